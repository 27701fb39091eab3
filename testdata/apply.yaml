# What server-side apply would make of a step's resources, and what the function does not pass over in silence.
shared:
- &claim {spec: {claimRef: {namespace: shop, name: cart}, port: 5432, ratio: 0.0000001}}
- &bucket {apiVersion: s3.aws.upbound.io/v1beta2, kind: Bucket, metadata: {name: logs}, spec: {forProvider: {region: r}}}
- &secret {apiVersion: v1, kind: Secret, metadata: {name: login}}
- &pod {apiVersion: v1, kind: Pod, metadata: {name: web}}
- &isReady {status: {conditions: [{type: Ready, status: "True"}]}}
- &task
  apiVersion: ecs.aws.upbound.io/v1beta2
  kind: TaskDefinition
  metadata: {name: task}
  spec: {forProvider: {containerDefinitions: '[{"name":"app","secrets":[{"name":"PASSWORD","valueFrom":"arn"}]}]'}}

scenarios:
- name: StringDataIsSentAsData
  xr: *claim
  input:
    kustomization: {resources: [{<<: *secret, data: {a: YQ==, b: YQ==, port: "${xr.spec.port}"}, stringData: {b: b, number: "${xr.spec.port}"}}]}
    env: [{select: {kind: Secret}, toFieldPath: stringData, from: [{C: c}]}]
  then: [{env: [{select: {kind: Secret}, toFieldPath: stringData, from: [{D: d}]}]}]
  want: {secret/login: {.: {<<: *secret, metadata: {name: login, namespace: shop}, data: {a: YQ==, b: Yg==, C: Yw==, D: ZA==, number: NTQzMg==, port: NTQzMg==}}}}
- {name: StringDataThatIsNoText, input: {kustomization: {resources: [{<<: *secret, stringData: {a: [s3cret]}}]}}, fails: true}
- name: AnotherFunctionsResourcesStay
  desired: {theirs: &theirs {<<: *secret, metadata: {name: login, namespace: a}, stringData: {a: a}, type: null}}
  input: {includeDesired: true, kustomization: {resources: []}}
  want: {theirs: {.: *theirs}}

- name: Nulls
  input:
    files:
      web.yaml: "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: , template: {spec: {containers: [{name: a, resources: }]}}}}"
      job.yaml: "{apiVersion: batch/v1, kind: Job, metadata: {name: a}, spec: {ttlSecondsAfterFinished: 0, template: {metadata: {creationTimestamp: null}}}}"
      chart.yaml: "{apiVersion: helm.crossplane.io/v1beta1, kind: Release, metadata: {name: a}, spec: {forProvider: {wait: null, values: {probe: null}}}}"
      other.yaml: "{apiVersion: example.org/v1, kind: Other, metadata: {name: a, labels: null}, spec: {a: null}}"
  want:
    deployment.apps/web: {spec: {template: {spec: {containers: [{name: a}]}}}}
    job.batch/a: {spec: {template: {metadata: {}}}}
    release.helm.crossplane.io/a: {spec.forProvider: {values: {probe: null}}}
    other.example.org/a: {metadata: {name: a}, spec: {a: null}}

- name: AnEmptiedMap
  before: [{xr: {spec: {tags: {a: b}}}}]
  xr: {spec: {tags: {}}}
  input: &tagged
    kustomization:
      resources:
      - {<<: *bucket, spec: {forProvider: {tags: "${xr.spec.tags}", environment: {variables: "${xr.spec.tags}"}}}}
      - {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a}, spec: {podSelector: {matchLabels: "${xr.spec.tags}"}}}
  want: {bucket.s3.aws.upbound.io/logs: {spec.forProvider: {}}, networkpolicy.networking.k8s.io/a: {spec: {podSelector: {}}}}
- name: AMapThatWasEmpty
  before: [{}]
  xr: {spec: {tags: {}}}
  input: *tagged
  want: {bucket.s3.aws.upbound.io/logs: {spec.forProvider: {tags: {}, environment: {variables: {}}}}}

- name: AReferenceToNothing
  xr: {spec: {}}
  input:
    kustomization:
      resources:
      - <<: *bucket
        spec: {forProvider: {roleRef: "${{?'name': xr.spec.?role}}", subnetIdRefs: [{name: "${xr.spec.?subnet}"}], writtenRef: {}}, providerConfigRef: {name: "${xr.spec.?account}"}}
      patches: [{target: {kind: Bucket}, patch: [{op: add, path: /spec/forProvider/keyRef, value: {name: "${xr.spec.?key}"}}]}]
  want: {bucket.s3.aws.upbound.io/logs: {spec: {forProvider: {subnetIdRefs: [], writtenRef: {}}}}}

- name: AVariableTwice
  input:
    kustomization:
      resources:
      - <<: *pod
        spec:
          containers:
          - name: web
            env: [{name: A, value: a}, {name: B, value: b}, {name: PATH, value: /bin}, {name: A, value: z}, {name: B, value: $(PATH)}, {name: PATH, value: "$(PATH):/opt"}]
  want: {pod/web: {"spec.containers[0].env": [{name: A, value: z}, {name: PATH, value: "/bin:/opt"}, {name: B, value: $(PATH)}]}}
- {name: AVariableThatIsAnECSSecret, input: {kustomization: {resources: [*task]}, env: [{select: {kind: TaskDefinition}, from: [{PASSWORD: s3cret}]}]}, fails: true}
- name: WithKeepTheSecretWins
  input: {kustomization: {resources: [*task]}, env: [{select: {kind: TaskDefinition}, onConflict: Keep, from: [{PASSWORD: s3cret, A: a}]}]}
  want:
    taskdefinition.ecs.aws.upbound.io/task:
      spec.forProvider.containerDefinitions: '[{"environment":[{"name":"A","value":"a"}],"name":"app","secrets":[{"name":"PASSWORD","valueFrom":"arn"}]}]'

- name: WhereOnlyTextWillDo
  xr: *claim
  input:
    files: {c.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {version: 1.10}}"}
    kustomization:
      resources: [c.yaml, {<<: *pod, spec: {containers: [{name: a, args: ["${xr.spec.port}"], env: [{name: A, value: "${true}"}], ports: [{containerPort: "${xr.spec.port}"}]}]}}]
      patches: [{patch: {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {ratio: "${xr.spec.ratio}"}}}]
  want:
    configmap/c: {data: {version: "1.10", ratio: "0.0000001"}}
    pod/web: {"spec.containers[0]": {name: a, args: ["5432"], env: [{name: A, value: "true"}], ports: [{containerPort: 5432}]}}

- name: AListInStatusDoesNotShift
  before: [{}]
  input: {kustomization: {resources: [*bucket]}, status: {ids: ["${observed.logs.status.id}", second], names: ["${xr.?gone}", second]}}
  status: {names: [second]}

# Nothing is ignored in silence.
- {name: AMisspeltAnnotation, input: {kustomization: {resources: [*bucket], commonAnnotations: {kustomize.fn.crossplane.io/protected: "true"}}}, fails: true}
- name: KeepObservedTakesAList
  before: [{}]
  input: {kustomization: {resources: [*bucket], commonAnnotations: {kustomize.fn.crossplane.io/keep-observed: [spec.forProvider.region, spec.a]}}}
  observed: {bucket.s3.aws.upbound.io/logs: {spec: {a: 1, forProvider: {region: moved}}}}
  want: {bucket.s3.aws.upbound.io/logs: {spec: {a: 1, forProvider: {region: moved}}}}
- name: AProviderRefusesAnUpdate
  before: [{}]
  input: {kustomization: {resources: [*bucket]}}
  observed: {bucket.s3.aws.upbound.io/logs: {status: {conditions: [{type: Ready, status: "True"}, {type: Synced, status: "False", message: s3cret}]}}}
- name: AConnectionThatIsNeverWritten
  before: [{}]
  input: {kustomization: {resources: [*bucket]}, connectionDetails: {a: "${connections.logs.a}"}}
  observed: {bucket.s3.aws.upbound.io/logs: *isReady}
- name: AConnectionThatWillCome
  before: [{}]
  input: {kustomization: {resources: [{<<: *bucket, spec: {writeConnectionSecretToRef: {name: a}}}]}, connectionDetails: {a: "${connections.logs.a}"}}
  observed: {bucket.s3.aws.upbound.io/logs: *isReady}
- name: PackagesAndDefinitions
  before: [{}]
  input:
    kustomization:
      resources:
      - {apiVersion: pkg.crossplane.io/v1, kind: Provider, metadata: {name: a}}
      - {apiVersion: pkg.crossplane.io/v1, kind: Function, metadata: {name: a}}
      - {apiVersion: apiextensions.crossplane.io/v1, kind: CompositeResourceDefinition, metadata: {name: a}}
      - {apiVersion: apiextensions.crossplane.io/v1, kind: CompositeResourceDefinition, metadata: {name: b}, spec: {claimNames: {kind: B}}}
      - {apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, metadata: {name: a}}
      - {apiVersion: monitoring.coreos.com/v1, kind: Prometheus, metadata: {name: a}}
  observed:
    provider.pkg.crossplane.io/a: {status: {conditions: [{type: Installed, status: "True"}, {type: Healthy, status: "True"}]}}
    function.pkg.crossplane.io/a: {status: {conditions: [{type: Installed, status: "True"}]}}
    compositeresourcedefinition.apiextensions.crossplane.io/a: &established {status: {conditions: [{type: Established, status: "True"}]}}
    compositeresourcedefinition.apiextensions.crossplane.io/b: *established
  ready:
    provider.pkg.crossplane.io/a: "true"
    function.pkg.crossplane.io/a: "false"
    compositeresourcedefinition.apiextensions.crossplane.io/a: "true"
    compositeresourcedefinition.apiextensions.crossplane.io/b: "false"
    servicemonitor.monitoring.coreos.com/a: "true"
    prometheus.monitoring.coreos.com/a: "false"
- name: ReferencesInAnnotations
  onlyHere: true
  xr: {metadata: {name: cart, namespace: shop}}
  input:
    kustomization:
      namePrefix: p-
      resources:
      - {<<: *secret, metadata: {name: login, namespace: base}}
      - {apiVersion: cert-manager.io/v1, kind: Issuer, metadata: {name: ca, namespace: base}}
      - apiVersion: networking.k8s.io/v1
        kind: Ingress
        metadata:
          name: web
          namespace: base
          annotations: {cert-manager.io/issuer: ca, nginx.ingress.kubernetes.io/auth-secret: login, nginx.ingress.kubernetes.io/proxy-ssl-secret: base/login}
  want:
    ingress.networking.k8s.io/base/web:
      metadata.annotations: {cert-manager.io/issuer: p-ca, nginx.ingress.kubernetes.io/auth-secret: p-login, nginx.ingress.kubernetes.io/proxy-ssl-secret: shop/p-login}
- name: TheAccountDefaultFollows
  onlyHere: true
  xr: {metadata: {name: cart, namespace: shop}}
  input:
    include:
    - kustomization: {namespace: base, resources: [&binding {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: a}, subjects: [{kind: ServiceAccount, name: default}]}]}
    - kustomization: {resources: [{<<: *binding, metadata: {name: b, namespace: base}, subjects: [{kind: ServiceAccount, name: default, namespace: base}]}]}
  want:
    rolebinding.rbac.authorization.k8s.io/a: {"subjects[0].namespace": shop}
    rolebinding.rbac.authorization.k8s.io/base/b: {"subjects[0].namespace": base}
- name: AHostWhoseLabelIsAValue
  xr: {spec: {v: svc}}
  input:
    kustomization:
      namePrefix: p-
      resources:
      - {apiVersion: v1, kind: Service, metadata: {name: db, namespace: shop}}
      - {apiVersion: networking.istio.io/v1, kind: DestinationRule, metadata: {name: a}, spec: {host: "db.shop.${xr.spec.v}.cluster.local"}}
  want: {destinationrule.networking.istio.io/a: {spec.host: p-db.shop.svc.cluster.local}}
