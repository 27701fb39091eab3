# What users may have done with a release. Each numbered file has what the release
# of that stored format left in the cluster, and this one must keep all of it.
shared:
- &logs {apiVersion: s3.aws.upbound.io/v1beta2, kind: Bucket, metadata: {name: logs}, spec: {forProvider: {region: r}}}
- &pinned {<<: *logs, metadata: {name: logs, annotations: {crossplane.io/composition-resource-name: store}}}
- &pod {spec: {containers: [{name: app, image: app, envFrom: [{configMapRef: {name: settings}}]}]}}
- &web {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: *pod}}
- &job {apiVersion: batch/v1, kind: Job, metadata: {name: migrate}, spec: {template: *pod}}
- &app
  resources: [*logs, *web, *job, {apiVersion: v1, kind: Service, metadata: {name: web, namespace: written}}]
  configMapGenerator: [{name: settings, literals: [MODE=a]}]
  secretGenerator: [{name: token, literals: [A=b]}]
  commonAnnotations: {team: shop}
- &tenants
  base/kustomization.yaml: "{resources: [r.yaml], configMapGenerator: [{name: settings, literals: [MODE=a]}]}"
  base/r.yaml: "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}}"
  a/kustomization.yaml: "{resources: [../base], namePrefix: a-}"
  b/kustomization.yaml: "{resources: [../base], namespace: b}"
  c/kustomization.yaml: "{resources: [../base], nameSuffix: -c, replacements: [{sourceValue: patched, targets: [{select: {kind: PersistentVolumeClaim}}]}]}"

scenarios:
- {name: DefaultKeys, input: {kustomization: {<<: *app, namePrefix: p-, namespace: shop}}}
- {name: ANamespacedXR, xr: {metadata: {name: cart, namespace: shop}}, input: {kustomization: {resources: [*web]}}}
- {name: APin, input: {kustomization: {resources: [*pinned]}}}
- {name: APinThatWasAdded, before: [{input: {kustomization: {resources: [*logs]}}}], input: {kustomization: {resources: [*pinned], namePrefix: p-}}}
- {name: AnOlderPrefix, before: [{input: {kustomization: {<<: *app, namePrefix: old-}}}], input: {kustomization: {<<: *app, namePrefix: new-}}}
- {name: AnOlderNamespace, before: [{input: {kustomization: {resources: [*web], namespace: old}}}], input: {kustomization: {resources: [*web], namespace: new}}}
- {name: Copies, input: {files: *tenants, kustomization: {resources: [a, b, c], namePrefix: p-}}}
- {name: ASecondCopy, before: [{input: {files: *tenants, kustomization: {resources: [a]}}}], input: {files: *tenants, kustomization: {resources: [a, b]}}}
- {name: TheLastCopy, before: [{input: {files: *tenants, kustomization: {resources: [a, c]}}}], input: {files: *tenants, kustomization: {resources: [c]}}}

- name: AWrittenNameThatChanged
  before: [{input: {kustomization: {resources: [*logs], namePrefix: a-}}}]
  input: {kustomization: {resources: [{<<: *logs, metadata: {name: a-logs}}]}}

- name: FromAnotherFunction
  before: [{observed: {store: {<<: *logs, metadata: {name: cart-x7k2p}}, by-name: *web}}]
  input: {kustomization: {resources: [*pinned, *web]}}

- name: ASupersededConfigMap
  before: [{input: {kustomization: {resources: [*web], configMapGenerator: [{name: settings, literals: [MODE=a]}]}}}]
  input: {kustomization: {resources: [*web], configMapGenerator: [{name: settings, literals: [MODE=b]}]}}

- name: OneThatWaits
  before: [{input: {kustomization: {resources: [*logs, *web]}}}]
  input: {kustomization: {resources: [*web, {<<: *logs, spec: {forProvider: {region: "${observed.web.status.region}"}}}]}}

- name: SeveralSteps
  input: {kustomization: *app}
  then:
  - {files: {}, env: [{select: {kind: Job}, from: [{A: b}]}]}
  - {includeDesired: true, files: *tenants, kustomization: {resources: [a, c], namePrefix: p-}}

- name: SlipsThatDeleteNothing
  input: {files: {kustomization.yaml: "resources: []\nresources: [empty.yaml, a.yaml]", empty.yaml: "", a.yaml: "{apiVersion: v1, kind: Service, metadata: {name: a}}"}}
  then: [{kustomization: {resources: [*logs]}}]

# From format 2 on.
- name: Items
  xr: {spec: {workers: [mail, sms]}}
  input:
    files: *tenants
    kustomization: {namePrefix: p-, namespace: shop}
    include: [{forEach: "${xr.spec.workers}", kustomization: {resources: [base, *pinned], nameSuffix: "-${item}"}}, {kustomization: {resources: [*logs]}}]

- name: AnotherOverlay
  before: [{xr: {spec: {env: a}}}]
  xr: {spec: {env: c}}
  input: {files: *tenants, kustomization: {resources: ["${xr.spec.env}"], namespace: shop}}

- name: ALoopAndANameFromAnExpression
  xr: {spec: {names: [one, two], name: mine}}
  input:
    kustomization:
      resources:
      - {<<: *logs, metadata: {name: "${xr.spec.name}"}}
      - "${xr.spec.names.map(n, {'apiVersion': 'sqs.aws.upbound.io/v1beta1', 'kind': 'Queue', 'metadata': {'name': n}, 'spec': {'forProvider': {'region': 'r'}}})}"

- name: AJobThatRanAgain
  before: [{xr: {spec: {tag: v1}}}]
  xr: {spec: {tag: v2}}
  input: {kustomization: {resources: [*job], namespace: shop, nameSuffix: "-${xr.spec.tag}", images: [{name: app, newTag: "${xr.spec.tag}"}]}}

- name: AProtectedOneThatLeft
  before: [{input: {kustomization: {resources: [*logs], commonAnnotations: {kustomize.fn.crossplane.io/protect: "true"}}}}]
  input: {kustomization: {resources: [*web], namespace: shop}}

- name: ADefaultKeyThatWasTaken
  before: [{input: {files: *tenants, kustomization: {resources: [a], namespace: shop}}}, {input: {files: *tenants, kustomization: {resources: [a, c], namespace: shop}}}]
  input: {files: *tenants, kustomization: {resources: [c, a], namePrefix: p-, namespace: shop}}

# Format 3.
- name: AnotherCluster
  before: [{}]
  input:
    deployTo: [{providerConfigRef: {name: eu}}]
    kustomization: {<<: *app, resources: [*logs, *web, *job, {apiVersion: v1, kind: Namespace, metadata: {name: other, annotations: {crossplane.io/composition-resource-name: space}}}], namePrefix: p-}

- name: ANamespacedXRsObjects
  xr: {metadata: {name: cart, namespace: shop}}
  input: {deployTo: [{providerConfigRef: {name: eu}}], include: [{forEach: [a], kustomization: {resources: [*web], namespace: apps}}]}

- name: AUsage
  before: [{}, {}]
  input: &using
    kustomization:
      resources:
      - {apiVersion: v1, kind: Secret, metadata: {name: of}}
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: by, annotations: {kustomize.fn.crossplane.io/uses: of}}}
      namespace: shop

- name: OneThatIsStillUsed
  before: [{input: *using}, {input: *using}, {input: *using}, {}]
  input: {kustomization: {resources: []}}
  cluster: [{apiVersion: v1, kind: ConfigMap, metadata: {name: by, namespace: shop}}]
