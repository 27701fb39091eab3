# Resources in another cluster. Most other scenarios run a second time with their workloads in one.
shared:
- &map {apiVersion: v1, kind: ConfigMap, metadata: {name: c}}
- &volume {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}}
- &pinnedVolume {<<: *volume, metadata: {name: data, annotations: {crossplane.io/composition-resource-name: store}}}
- &bucket {apiVersion: s3.aws.upbound.io/v1beta2, kind: Bucket, metadata: {name: logs}, spec: {forProvider: {}}}
- &namespace {apiVersion: v1, kind: Namespace, metadata: {name: apps}}
- &web {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: {containers: [{name: a, envFrom: [{secretRef: {name: login}}]}]}}}}
- &toEU [{providerConfigRef: {name: eu}}]
- &there [{providerConfigRef: {name: "${xr.spec.cluster}"}}]
- &eu {spec: {cluster: eu}}
- &us {spec: {cluster: us}}
- &namespaced {metadata: {name: cart, namespace: shop}}
- &password {db: {password: "s3cret:b"}}
- &synced {conditions: [{type: Synced, status: "True"}], atProvider: {manifest: {<<: *map, data: {a: live}}}}
- &edited {"eu:configmap/c": {metadata: {generation: 2}, status: *synced}}
- &config
  apiVersion: kubernetes.crossplane.io/v1alpha1
  kind: ProviderConfig
  metadata: {name: eu}
  spec: {credentials: {source: Secret, secretRef: {namespace: apps, name: kubeconfig, key: a}}}
- &withConfig {kustomization: {namePrefix: p-, namespace: apps, resources: [*map, *config, {apiVersion: v1, kind: Secret, metadata: {name: kubeconfig}}]}, deployTo: *toEU}
- &object
  apiVersion: kubernetes.crossplane.io/v1alpha2
  kind: Object
  metadata: {name: by-hand}
  spec: {providerConfigRef: {name: eu}, forProvider: {manifest: {<<: *volume, metadata: {name: data, namespace: default}}}}

scenarios:
- name: TheWrapper
  input: {deployTo: *toEU, kustomization: {resources: [*bucket, *map, *object], commonAnnotations: {kustomize.fn.crossplane.io/protect: "true", a: b}}}
  keys: [bucket.s3.aws.upbound.io/logs, "eu:configmap/c", object.kubernetes.crossplane.io/by-hand]
  origins: {"eu:configmap/c": {kind: ConfigMap, name: c, final: c, cluster: eu}}
  want:
    "eu:configmap/c":
      .:
        apiVersion: kubernetes.crossplane.io/v1alpha2
        kind: Object
        metadata: {annotations: {kustomize.fn.crossplane.io/protect: "true"}}
        spec: {providerConfigRef: {name: eu}, watch: true, forProvider: {manifest: {<<: *map, metadata: {name: c, namespace: default, annotations: {a: b}}}}}
- name: TheFirstEntryThatSelects
  xr: *namespaced
  input:
    kustomization: {resources: [*bucket, *map, *volume, *namespace, {apiVersion: example.org/v1, kind: Thing, metadata: {name: a}}]}
    deployTo:
    - {providerConfigRef: {name: a, kind: ProviderConfig}, select: {key: configmap/c}}
    - {providerConfigRef: {name: b}, select: {kind: Bucket|ConfigMap|Namespace|Thing}}
    - {providerConfigRef: {name: c}, select: {name: typo}}
  keys: ["a:configmap/c", "b:bucket.s3.aws.upbound.io/logs", "b:namespace/apps", "b:thing.example.org/a", persistentvolumeclaim/data]
  want:
    "a:configmap/c": {apiVersion: kubernetes.m.crossplane.io/v1alpha1, spec.providerConfigRef: {kind: ProviderConfig, name: a}, spec.forProvider.manifest.metadata.namespace: shop}
    "b:thing.example.org/a": {spec.forProvider.manifest.metadata.namespace: shop}
    "b:namespace/apps": {spec.providerConfigRef.kind: ClusterProviderConfig, spec.managementPolicies: [Observe, Create, Update]}
- name: ADefinitionComesFirst
  input:
    deployTo: *toEU
    kustomization:
      resources:
      - {apiVersion: example.org/v1, kind: Thing, metadata: {name: a}}
      - {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.org}, spec: {group: example.org, names: {kind: Thing}, scope: Cluster}}
  keys: ["eu:customresourcedefinition.apiextensions.k8s.io/things.example.org"]
  want: {"eu:customresourcedefinition.apiextensions.k8s.io/things.example.org": {spec.deletionPolicy: Orphan}}
  waits: true
- {name: TheProviderIsNotInstalled, unserved: [Object], input: {deployTo: *toEU, kustomization: {resources: [*map]}}, fails: true}

# What is known of the target.
- name: ItIsReadOnceItIsSynced
  before: [{}]
  input: &reader {deployTo: *toEU, kustomization: {resources: [*map, {<<: *bucket, spec: {forProvider: {a: "${observed.?c.data.a}"}}}]}}
  observed: {"eu:configmap/c": {status: *synced}}
  want: {bucket.s3.aws.upbound.io/logs: {spec.forProvider.a: live}}
  ready: {"eu:configmap/c": "true"}
- name: AfterAnEditEvenAnOptionalReadWaits
  before: [{}, {observed: {"eu:configmap/c": {status: *synced}}}]
  input: *reader
  observed: *edited
  want: {bucket.s3.aws.upbound.io/logs: {spec.forProvider.a: live}}
  ready: {"eu:configmap/c": "false"}
  waits: true
- name: AndAFieldKeepsWhatWasSent
  before: [{input: {deployTo: *toEU, kustomization: {resources: [{<<: *map, data: {a: sent}}]}}}]
  input:
    deployTo: *toEU
    kustomization: {resources: [{<<: *map, data: {a: written}}], commonAnnotations: {kustomize.fn.crossplane.io/keep-observed: data.a, kustomize.fn.crossplane.io/ready: "true"}}
  observed: *edited
  want: {"eu:configmap/c": {spec.forProvider.manifest.data.a: sent}}
  ready: {"eu:configmap/c": "false"}
- name: ARefusedEdit
  before: [{}]
  input: {deployTo: *toEU, kustomization: {resources: [*map]}}
  observed: {"eu:configmap/c": {status: {<<: *synced, conditions: [{type: Ready, status: "True"}, {type: Synced, status: "False", message: s3cret}]}}}
  ready: {"eu:configmap/c": "false"}

# Moves.
- name: AWorkloadAndItsNamespaceMove
  before: [{xr: *eu}]
  xr: *us
  input: {deployTo: *there, kustomization: {resources: [*map, *namespace]}}
  creates: [apps, c]
  deletes: [apps, c]
- {name: DataDoesNot, before: [{xr: *eu}], xr: *us, input: {deployTo: *there, kustomization: {resources: [*volume]}}, fails: true}
- {name: NorFromTheControlPlane, before: [{input: {kustomization: {resources: [*volume]}}}], input: {deployTo: *toEU, kustomization: {resources: [*volume]}}, fails: true}
- name: NorALoopsWhenDeployToIsLost
  before: [{input: {deployTo: *toEU, kustomization: &loop {resources: ["${['a'].map(n, {'apiVersion': 'v1', 'kind': 'Secret', 'metadata': {'name': n}})}"]}}}]
  input: {kustomization: *loop}
  fails: true
- {name: UnlessThatIsAllowed, before: [{xr: *eu}], xr: *us, input: {allowReplace: true, deployTo: *there, kustomization: {resources: [*volume]}}, creates: [data], deletes: [data]}
- {name: APinNeverMoves, before: [{xr: *eu}], xr: *us, input: {allowReplace: true, deployTo: *there, kustomization: {resources: [*pinnedVolume]}}, fails: true}
- name: NorChangesItsKind
  before: [{input: {deployTo: *toEU, kustomization: {resources: [*pinnedVolume]}}}]
  input: {allowReplace: true, deployTo: *toEU, kustomization: {resources: [{<<: *pinnedVolume, kind: Secret}]}}
  fails: true
- name: AnObjectIsNeverPointedElsewhere
  xr: *namespaced
  before: [{input: {deployTo: *toEU, kustomization: {resources: [*map]}}}]
  input: {deployTo: [{providerConfigRef: {name: eu, kind: ProviderConfig}}], kustomization: {resources: [*map]}}
  fails: true
- name: AProtectedOneStaysBehind
  before: [{xr: *eu}]
  xr: *us
  input: {deployTo: *there, kustomization: {resources: [*volume], commonAnnotations: {helm.sh/resource-policy: keep}}}
  want: {"eu:persistentvolumeclaim/data": {spec.providerConfigRef.name: eu, spec.forProvider.manifest.metadata.name: data}}
  creates: [data]
  protects: true

# Hand-written Objects.
- name: OneIsTakenOverByItsPin
  before: [{observed: {store: *object}, input: {kustomization: {resources: [{<<: *object, metadata: {name: by-hand, annotations: {crossplane.io/composition-resource-name: store}}}]}}}]
  input: {deployTo: *toEU, kustomization: {resources: [*pinnedVolume], namePrefix: p-}}
  want: {store: {spec.forProvider.manifest.metadata.name: data, spec.watch: true}}
- name: OrByItsTarget
  before: [{input: {kustomization: {resources: [*object]}}}]
  input: {deployTo: *toEU, kustomization: {resources: [*volume]}}
  keys: [object.kubernetes.crossplane.io/by-hand]
- name: OrElseItsDataIsGuarded
  before: [{input: {kustomization: {resources: [*object]}}}]
  input: {deployTo: *toEU, kustomization: {resources: [*volume], namePrefix: p-}}
  fails: true
- name: AndGivenBack
  before: [{input: {deployTo: *toEU, kustomization: {resources: [*pinnedVolume]}}}]
  input: {kustomization: {resources: [{<<: *object, metadata: {annotations: {crossplane.io/composition-resource-name: store}}}]}}
  keys: [store]
- name: NotForAnotherCluster
  observed: {store: {<<: *object, spec: {providerConfigRef: {name: us}, forProvider: {manifest: *volume}}}}
  input: {deployTo: *toEU, kustomization: {resources: [*pinnedVolume]}}
  fails: true

# A ProviderConfig that is composed too.
- {name: ItsSecretComesFirstAndStays, input: *withConfig, keys: [secret/kubeconfig], waits: true}
- name: ThenTheObjects
  before: [{}, {}]
  input: *withConfig
  creates: [p-c, p-eu>p-kubeconfig]
  want: {"eu:configmap/c": {spec.providerConfigRef.name: p-eu}}
- name: AnEntryUses
  before: [{}, {observed: {bucket.s3.aws.upbound.io/logs: {status: {conditions: [{type: Ready, status: "True"}]}}}}]
  input: {deployTo: [{providerConfigRef: {name: eu}, uses: ["${'logs'}", "${xr.?spec.more}"]}], kustomization: {resources: [*map, *bucket]}}
  creates: [cart-76abe9d40b6c>logs]

# Secrets.
- name: ASecretThatAReplacementCuts
  credentials: *password
  input:
    deployTo: [{providerConfigRef: {name: eu}, select: {kind: ConfigMap}}]
    kustomization:
      resources: [*map, {apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a: "${credentials.db.password}"}}]
      replacements: [{source: {kind: Secret, fieldPath: stringData.a, options: {delimiter: ":", index: 1}}, targets: [{select: {name: c}, fieldPaths: [data.a], options: {create: true}}]}]
  fails: true
- name: InAVariable
  credentials: *password
  input: {deployTo: *toEU, kustomization: {resources: [*web]}, locals: {a: "${credentials.db.password}"}, env: [{select: {name: web}, from: [{A: "${size(locals.a)}"}]}]}
  fails: true
- name: InALaterStep
  credentials: *password
  input: {deployTo: *toEU, kustomization: {resources: [*web]}}
  then: [{env: [{select: {name: web}, from: [{A: "${credentials.db.password}"}]}]}]
  fails: true
- {name: AClaimsInAGenerator, xr: {spec: {a: s3cret}}, input: {deployTo: *toEU, kustomization: {secretGenerator: [{name: a, literals: ["a=${xr.spec.a}"]}]}}, fails: true}
- name: OnlyItsOwnEntryMustAllowIt
  credentials: {db: {user: web}}
  input:
    deployTo: [{providerConfigRef: {name: eu}, select: {kind: Secret}, allowSecrets: true}, {providerConfigRef: {name: eu}}]
    kustomization: {resources: [*web], secretGenerator: [{name: login, literals: ["user=${credentials.db.user}"]}]}
  then: [{env: []}]
  keys: ["eu:deployment.apps/web", "eu:secret/login-5tg8c8g48b"]

# Mistakes.
- {name: NoCluster, input: {deployTo: [{providerConfigRef: {name: "${xr.?spec.cluster}"}}], kustomization: {resources: [*map]}}, fails: true}
- {name: AClusterFromLiveData, input: {deployTo: [{providerConfigRef: {name: "${observed.c.data.a}"}}], kustomization: {resources: [*map]}}, fails: true}
- {name: NoTree, input: {deployTo: *toEU}, fails: true}
- {name: NoName, input: {deployTo: *toEU, kustomization: {resources: [{<<: *map, metadata: {annotations: {crossplane.io/composition-resource-name: a}}}]}}, fails: true}
- {name: AKindThatTheXRCannotUse, input: {deployTo: [{providerConfigRef: {name: eu, kind: ClusterProviderConfig}}], kustomization: {resources: [*map]}}, fails: true}
- {name: UsesATypo, input: {deployTo: [{providerConfigRef: {name: eu}, uses: lgos}], kustomization: {resources: [*map, *bucket]}}, fails: true}
