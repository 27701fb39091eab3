# Keys are stored on live objects. No key in this file may ever change.
shared:
- &queue {apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, metadata: {name: jobs}, spec: {forProvider: {region: r}}}
- &pinned {<<: *queue, metadata: {name: jobs, annotations: {crossplane.io/composition-resource-name: pin}}}
- &liveQueue {apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, metadata: {name: cart-x7k2p}}
- &consumer {apiVersion: lambda.aws.upbound.io/v1beta2, kind: Function, metadata: {name: fn}, spec: {forProvider: {deadLetterConfig: {targetArnRef: {name: jobs}}}}}
- &map {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}
- &pod {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {hostname: x, volumes: [{name: v, configMap: {name: settings}}]}}
- &twice
  base/kustomization.yaml: "resources: [q.yaml]"
  base/q.yaml: "{apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, metadata: {name: q}, spec: {forProvider: {}}}"
  a/kustomization.yaml: "resources: [../base]\nnamePrefix: a-"
  b/kustomization.yaml: "resources: [../base]\nnamePrefix: b-"

scenarios:
- name: FormatOne
  input:
    kustomization:
      namePrefix: p-
      nameSuffix: "-2222222222"
      namespace: stamped
      resources:
      - *queue
      - *map
      - {apiVersion: v1, kind: Service, metadata: {name: web, namespace: default}}
      - {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}}
      - {apiVersion: sqs.aws.m.upbound.io/v1beta1, kind: Queue, metadata: {name: jobs}, spec: {forProvider: {}}}
      - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: "system:x"}}
      - {apiVersion: aws.platform.upbound.io/v1, kind: Cluster, metadata: {name: claim}, spec: {parameters: {}}}
      secretGenerator: [{name: db, literals: [a=b]}]
  keys:
  - cluster.aws.platform.upbound.io/claim
  - clusterrole.rbac.authorization.k8s.io/system:x
  - configmap/settings
  - deployment.apps/shop/web
  - queue.sqs.aws.m.upbound.io/jobs
  - queue.sqs.aws.upbound.io/jobs
  - secret/db-k695gkmbtk
  - service/default/web
  want:
    queue.sqs.aws.upbound.io/jobs: {metadata: {name: p-jobs-2222222222}}
    queue.sqs.aws.m.upbound.io/jobs: {metadata.namespace: stamped}
    cluster.aws.platform.upbound.io/claim: {metadata.namespace: stamped}

- name: RenamesOfEveryKindKeepTheKey
  input:
    kustomization:
      resources: [*queue, *map, *pod]
      patches:
      - {target: {kind: Queue}, patch: [{op: replace, path: /metadata/name, value: other}]}
      - {target: {kind: Pod}, patch: {kind: Pod, metadata: {name: other, annotations: {$patch: replace}}}, options: {allowNameChange: true}}
      replacements: [{sourceValue: other, targets: [{select: {kind: ConfigMap}}]}]
  keys: [configmap/settings, pod/p, queue.sqs.aws.upbound.io/jobs]

- name: AMergedGeneratorKeepsItsWrittenName
  input:
    files: {base/kustomization.yaml: "namePrefix: b-\nnamespace: ns\nconfigMapGenerator: [{name: settings, literals: [a=1]}]"}
    kustomization: {resources: [base], configMapGenerator: [{name: settings, behavior: merge, literals: [a=2]}]}
  keys: [configmap/settings-6gtghh96k8]

- {name: ABaseUsedTwice, input: {files: *twice, kustomization: {resources: [a, b]}}, keys: [queue.sqs.aws.upbound.io/a-q, queue.sqs.aws.upbound.io/b-q]}

- name: ASecondUseOfABaseKeepsTheFirst
  input: {files: *twice, kustomization: {resources: [a, b]}}
  observed: {queue.sqs.aws.upbound.io/q: {<<: *liveQueue, metadata: {name: a-q}}}
  keys: [queue.sqs.aws.upbound.io/b-q, queue.sqs.aws.upbound.io/q]

- name: ANewPrefixOnABaseUsedTwiceReplacesNothing
  input: {files: *twice, kustomization: {resources: [a, b], namePrefix: new-}}
  observed: {queue.sqs.aws.upbound.io/a-q: {<<: *liveQueue, metadata: {name: a-q}}}
  fails: true

- name: NorOnOneThatWasUsedTwice
  input: {files: *twice, kustomization: {resources: [a], namePrefix: new-}}
  observed: {queue.sqs.aws.upbound.io/a-q: {<<: *liveQueue, metadata: {name: a-q}}}
  fails: true

- name: TwoNamespacesThatANamespacedXRMakesOne
  onlyHere: true
  xr: {metadata: {name: cart, namespace: shop}}
  input: {kustomization: {resources: [{<<: *map, metadata: {name: c, namespace: a}}, {<<: *map, metadata: {name: c, namespace: b}}]}}
  fails: true

- {name: APin, input: {kustomization: {resources: [*pinned]}}, keys: [pin], want: {pin: {metadata: {name: jobs}}}}
- {name: ANewPin, input: {kustomization: {resources: [*pinned]}}, observed: {queue.sqs.aws.upbound.io/jobs: *liveQueue}, keys: [queue.sqs.aws.upbound.io/jobs]}
- {name: ALivePin, input: {kustomization: {resources: [*pinned]}}, observed: {pin: *liveQueue}, keys: [pin], want: {pin: {metadata.name: cart-x7k2p}}}
- {name: TheLiveNameComesFirst, input: {kustomization: {resources: [*pinned]}}, observed: {old: {<<: *queue, apiVersion: sqs.aws.upbound.io/v1beta2}}, keys: [old]}

- name: ANamespacedXRsResourcesAreFoundInItsNamespace
  xr: {metadata: {name: cart, namespace: shop}}
  input: {kustomization: {resources: [*map]}}
  observed: {old: {<<: *map, metadata: {name: settings, namespace: shop}}}
  keys: [old]

- name: ANamesakeInAnotherNamespaceIsNotIt
  input: {kustomization: {resources: [{<<: *map, metadata: {name: settings, namespace: a}}]}}
  observed: {old: {<<: *map, metadata: {name: settings, namespace: b}}}
  keys: [configmap/a/settings]

- name: ALiveResourceCannotMove
  input: {kustomization: {resources: [*map], namespace: new}}
  observed: {configmap/settings: {<<: *map, metadata: {name: settings, namespace: old}}}
  want: {configmap/settings: {metadata.namespace: old}}

- name: ReferencesFollowLiveNames
  input:
    kustomization:
      namePrefix: new-
      resources:
      - *map
      - *pod
      - *queue
      - *consumer
      replacements: [{source: {kind: Queue}, targets: [{select: {kind: Pod}, fieldPaths: [spec.hostname]}]}]
  observed: {configmap/settings: {<<: *map, metadata: {name: old-settings}}, queue.sqs.aws.upbound.io/jobs: *liveQueue}
  want:
    pod/p: {spec: {hostname: cart-x7k2p, volumes: [{name: v, configMap: {name: old-settings}}]}}
    function.lambda.aws.upbound.io/fn: {spec.forProvider.deadLetterConfig.targetArnRef.name: cart-x7k2p}

- name: AGeneratedResourceKeepsItsLiveName
  input: {kustomization: {resources: [*pod], namePrefix: new-, configMapGenerator: [{name: settings, literals: [a=2]}]}}
  observed: {configmap/settings-6gtghh96k8: {<<: *map, metadata: {name: old-settings-6gtghh96k8}}}
  keys: [configmap/settings-6gtghh96k8, pod/p]
  want: {pod/p: {"spec.volumes[0].configMap.name": old-settings-6gtghh96k8}}

- {name: TheGuard, input: {kustomization: {resources: [*queue]}}, observed: {theirs: *liveQueue}, fails: true}
- {name: TheGuardCoversAResourceThatWaits, input: {kustomization: {resources: [*map, {<<: *queue, spec: {forProvider: {a: "${observed.settings.data.a}"}}}]}}, observed: {theirs: *liveQueue}, fails: true}
- {name: TheGuardAcrossScopes, input: {kustomization: {resources: [{<<: *queue, apiVersion: sqs.aws.m.upbound.io/v1beta1}]}}, observed: {queue.sqs.aws.upbound.io/jobs: *liveQueue}, fails: true}
- {name: AnotherKindUnderALiveKey, input: {kustomization: {resources: [*pinned]}}, observed: {pin: *map}, fails: true}
- {name: AllowReplace, input: {allowReplace: true, kustomization: {resources: [*queue]}}, observed: {theirs: *liveQueue}, keys: [queue.sqs.aws.upbound.io/jobs]}
- {name: TheGuardSparesWhatAnEarlierStepClaims, input: {kustomization: {resources: [*queue]}}, desired: {theirs: *liveQueue}, observed: {theirs: *liveQueue}, keys: [queue.sqs.aws.upbound.io/jobs, theirs]}
- {name: OneWithNoRecordMayBeRenamed, input: {kustomization: {resources: [*queue]}}, observed: {queue.sqs.aws.upbound.io/dropped: *liveQueue}, fails: true}
- {name: OneKeyTwice, input: {kustomization: {resources: [*queue, *map], commonAnnotations: {crossplane.io/composition-resource-name: same}}}, fails: true}
- {name: AnEarlierStepsKey, input: {kustomization: {resources: [*pinned]}}, desired: {pin: *map}, fails: true}

- name: IncludeDesired
  input:
    includeDesired: true
    kustomization:
      namePrefix: p-
      resources: [*pod]
      patches:
      - {target: {name: "a-b"}, patch: [{op: add, path: /metadata/annotations, value: {only: this}}]}
      - {target: {name: dropped}, patch: {kind: Any, metadata: {name: any}, $patch: delete}}
  desired:
    named: *queue
    settings: {apiVersion: v1, kind: ConfigMap}
    a,b: {apiVersion: v1, kind: ConfigMap, metadata: {generateName: g-}}
    dropped: {apiVersion: v1, kind: ConfigMap}
  keys: ["a,b", named, pod/p, settings]
  want:
    named: {metadata: {name: p-jobs}}
    settings: {.: {apiVersion: v1, kind: ConfigMap}}
    a,b: {metadata: {generateName: g-, annotations: {only: this}}}
    pod/p: {"spec.volumes[0].configMap.name": settings}

- name: IncludeDesiredInTheTreesOwnRoot
  input: {includeDesired: true, files: {kustomization.yaml: "\uFEFFnamePrefix: p-\r\n"}}
  desired: {theirs: *queue}
  observed: {theirs: *liveQueue}
  want: {theirs: {metadata.name: cart-x7k2p}}

- {name: AnEarlierStepsObject, input: {kustomization: {resources: [*queue]}}, desired: {theirs: *queue}, fails: true}
- {name: ANamelessResourcesName, input: {includeDesired: true, kustomization: {resources: [*pod], replacements: [{source: {kind: Secret}, targets: [{select: {kind: Pod}, fieldPaths: [spec.hostname]}]}]}}, desired: {s: {apiVersion: v1, kind: Secret}}, fails: true}

- name: ClusterScopedKindsHaveNoNamespaceInTheirKey
  input:
    kustomization:
      resources:
      - {apiVersion: s3.aws.upbound.io/v1beta2, kind: Bucket, metadata: {name: b, namespace: stray}, spec: {deletionPolicy: Orphan}}
      - {apiVersion: flowcontrol.apiserver.k8s.io/v1, kind: FlowSchema, metadata: {name: f, namespace: stray}}
  want: {bucket.s3.aws.upbound.io/b: {metadata: {name: b}}, flowschema.flowcontrol.apiserver.k8s.io/f: {metadata: {name: f}}}

- name: ALaterOverlaySeesTheSameNamesOnceTheyAreLive
  input: {kustomization: {resources: [*queue]}}
  then:
  - includeDesired: true
    kustomization:
      namePrefix: p-
      resources: [*consumer]
      patches: [{patch: {<<: *queue, spec: {forProvider: {delay: 1}}}}]
  observed: {queue.sqs.aws.upbound.io/jobs: {<<: *liveQueue, metadata: {name: p-jobs}}}
  want:
    queue.sqs.aws.upbound.io/jobs: {metadata.name: p-jobs, spec.forProvider.delay: 1}
    function.lambda.aws.upbound.io/fn: {spec.forProvider.deadLetterConfig.targetArnRef.name: p-jobs}
