# An origin is stored on live objects. No field in this file may ever change its meaning.
shared:
- &logs {apiVersion: s3.aws.upbound.io/v1beta2, kind: Bucket, metadata: {name: logs}, spec: {forProvider: {}}}
- &pinned {<<: *logs, metadata: {name: logs, annotations: {crossplane.io/composition-resource-name: store}}}
- &map {apiVersion: v1, kind: ConfigMap, metadata: {name: c}}
- &claim "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}}"
- &tenants
  base/kustomization.yaml: "resources: [r.yaml]"
  base/r.yaml: *claim
  a/kustomization.yaml: "{resources: [../base], namePrefix: a-}"
  b/kustomization.yaml: "{resources: [../base], namePrefix: b-}"
  c/kustomization.yaml: "{resources: [../base], namePrefix: c-}"
- &movedTenants
  base/kustomization.yaml: "resources: [r.yaml]"
  base/r.yaml: *claim
  x/a/kustomization.yaml: "{resources: [../../base], namePrefix: a-}"
  x/b/kustomization.yaml: "{resources: [../../base], namePrefix: b-}"
- &ab {files: *tenants, kustomization: {resources: [a, b], namePrefix: old-}}
- &web {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: {volumes: [{name: v, configMap: {name: settings}}]}}}}

scenarios:
- name: FormatTwo
  input:
    files:
      base/kustomization.yaml: "{resources: [./sub/list.yaml], secretGenerator: [{name: db, literals: [a=b]}]}"
      base/sub/list.yaml: "{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: Service, metadata: {labels: {a: &n web}, name: *n, namespace: shop}}]}"
      plain/kustomization.yaml: "resources: [../base]"
      extra/kustomization.yaml: "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, generators: [g.yaml]}"
      extra/g.yaml: "{apiVersion: builtin, kind: ConfigMapGenerator, metadata: {name: settings}, literals: [a=2]}"
    kustomization: {resources: [plain/, *pinned], components: [extra], namePrefix: p-, namespace: ns}
  then: [{env: []}, {kustomization: {resources: [*map]}}]
  origins:
    service/shop/web: {file: base/sub/list.yaml, via: [plain, base], kind: Service, namespace: shop, name: web, final: ns/p-web}
    secret/db-k695gkmbtk: {generator: secretGenerator, via: [plain, base], kind: Secret, name: db, hash: k695gkmbtk, final: ns/p-db}
    configmap/settings-6gtghh96k8: {generator: generators, via: [extra], components: [extra], kind: ConfigMap, name: settings, hash: 6gtghh96k8, final: ns/p-settings}
    store: {kind: Bucket.s3.aws.upbound.io, name: logs, pin: store, final: p-logs}
    configmap/c: {kind: ConfigMap, name: c, final: c, step: 1, position: 2}

- name: EachCopyHasItsOwnWay
  input:
    files:
      base/kustomization.yaml: "configMapGenerator: [{name: c, options: {disableNameSuffixHash: true}}]"
      a/kustomization.yaml: "{resources: [../base], commonAnnotations: {renamed: not}}"
      b/kustomization.yaml: "{resources: [../base], namePrefix: b-, configMapGenerator: [{name: c, behavior: merge, options: {disableNameSuffixHash: true}}]}"
      c/kustomization.yaml: "{resources: [../a], namePrefix: c-, configMapGenerator: [{name: c, behavior: replace, options: {disableNameSuffixHash: true}}]}"
    kustomization: {resources: [a, b, c]}
  origins:
    configmap/c: {generator: configMapGenerator, via: [a, base], kind: ConfigMap, name: c, final: c}
    configmap/b-c: {generator: configMapGenerator, via: [b, base], kind: ConfigMap, name: c, final: b-c}
    configmap/c-c: {generator: configMapGenerator, via: [c, a, base], kind: ConfigMap, name: c, final: c-c}

- name: ACopyThatIsReadFirstAndSeenLast
  input: {files: *tenants, kustomization: {resources: [base, a]}}
  origins:
    persistentvolumeclaim/data: {file: base/r.yaml, via: [base], kind: PersistentVolumeClaim, name: data, final: data}
    persistentvolumeclaim/a-data: {file: base/r.yaml, via: [a, base], kind: PersistentVolumeClaim, name: data, final: a-data}

- name: ARenamedResourceRecordsWhatTheBuildCallsIt
  before: [{input: {kustomization: {configMapGenerator: [{name: settings, literals: [a=2]}]}}}]
  input: {kustomization: {configMapGenerator: [{name: settings, literals: [a=2]}], namePrefix: p-}}
  origins: {configmap/settings-6gtghh96k8: {generator: configMapGenerator, kind: ConfigMap, name: settings, hash: 6gtghh96k8, final: p-settings}}

- name: OnlyTheFunctionWritesAnOrigin
  desired: {theirs: {<<: *map, metadata: {name: theirs}}}
  input: {kustomization: {resources: [{<<: *map, metadata: {name: c, annotations: {kustomize.fn.crossplane.io/origin: pasted}}}]}}
  then:
  - includeDesired: true
    kustomization: {patches: [{target: {kind: ConfigMap}, patch: [{op: add, path: /metadata/annotations, value: {kustomize.fn.crossplane.io/origin: patched}}]}]}
  origins: {configmap/c: {kind: ConfigMap, name: c, final: c}, theirs: null}

- name: NorCanAVariable
  xr: {spec: {name: kustomize.fn.crossplane.io/origin}}
  input: {kustomization: {resources: [*map]}, env: [{select: {kind: ConfigMap}, toFieldPath: metadata.annotations, from: [[{name: "${xr.spec.name}", value: x}]]}]}
  fails: true

- name: AnUnreadableRecordIsNone
  before: [{}]
  input: {kustomization: {resources: [*logs]}}
  observed: {bucket.s3.aws.upbound.io/logs: {metadata: {annotations: {kustomize.fn.crossplane.io/origin: "{"}}}}
  origins: {bucket.s3.aws.upbound.io/logs: {kind: Bucket.s3.aws.upbound.io, name: logs, final: logs}}

- name: AResourceThatWaitsGetsItsNewRecord
  before: [{input: {kustomization: {resources: [*map, *logs]}}}]
  input: {kustomization: {resources: [*map, {<<: *logs, spec: {forProvider: {a: "${observed.c.data.a}"}}}], namePrefix: p-}}
  waits: true
  want: {bucket.s3.aws.upbound.io/logs: {.: *logs}}
  origins: {bucket.s3.aws.upbound.io/logs: {kind: Bucket.s3.aws.upbound.io, name: logs, final: p-logs}}

# The rules.
- {name: ANewPrefixOnCopies, before: [{input: *ab}], input: {files: *tenants, kustomization: {resources: [a, b], namePrefix: new-}}}

- name: CopiesThatSwapTheirNames
  before: [{input: *ab}]
  input: {<<: *ab, files: {<<: *tenants, a/kustomization.yaml: "{resources: [../base], namePrefix: b-}", b/kustomization.yaml: "{resources: [../base], namePrefix: a-}"}}
  origins: {persistentvolumeclaim/old-a-data: {file: base/r.yaml, via: [a, base], kind: PersistentVolumeClaim, name: data, final: old-b-data}}

- name: OverlaysMoveAfterANewPrefix
  before: [{input: *ab}, {input: {files: *tenants, kustomization: {resources: [a, b], namePrefix: new-}}}]
  input: {files: *movedTenants, kustomization: {resources: [x/a, x/b], namePrefix: new-}}

- name: TheBaseMovesWithANewPrefix
  before: [{input: *ab}]
  input:
    files:
      kit/kustomization.yaml: "resources: [data.yaml]"
      kit/data.yaml: *claim
      a/kustomization.yaml: "{resources: [../kit], namePrefix: a-}"
      b/kustomization.yaml: "{resources: [../kit], namePrefix: b-}"
    kustomization: {resources: [a, b], namePrefix: new-}

- name: AlsoWhereTheRootUsesTheBaseItself
  before: [{input: {files: *tenants, kustomization: {resources: [base, a]}}}]
  input: {files: {<<: *tenants, base/kustomization.yaml: "resources: [data.yaml]", base/data.yaml: *claim}, kustomization: {resources: [base, a], namePrefix: new-}}

- name: ALayerIsAddedWithItsPrefix
  before: [{input: *ab}]
  input: {files: &regions {<<: *tenants, eu/kustomization.yaml: "{resources: [../a, ../b], namePrefix: eu-}", us/kustomization.yaml: "{resources: [../a, ../b], namePrefix: us-}"}, kustomization: {resources: [eu]}}

- {name: OrRemoved, before: [{input: {files: *regions, kustomization: {resources: [eu]}}}], input: *ab}

- name: ANewResourceWhoseDefaultKeyIsTaken
  before: [{input: {kustomization: {resources: [*logs], namePrefix: a-}}}, {input: {kustomization: {resources: [&renamed {<<: *logs, metadata: {name: a-logs}}]}}}]
  input: {kustomization: {resources: [*renamed, *logs], nameSuffix: -v2}}
  keys: [bucket.s3.aws.upbound.io/logs, bucket.s3.aws.upbound.io/logs-v2]
  creates: [logs-v2]

- name: TheSecondCopyDoesNotTakeTheFirstOnesKey
  before: [{input: {files: *tenants, kustomization: {resources: [a]}}}, {input: {files: *tenants, kustomization: {resources: [a, b]}}}]
  input: {files: *tenants, kustomization: {resources: [b], namePrefix: new-, commonAnnotations: {crossplane.io/composition-resource-name: pin}}}
  deletes: [a-data]

- name: APinThatWasAddedProtectsARename
  before: [{input: {kustomization: {resources: [*logs]}}}, {input: {kustomization: {resources: [*pinned]}}}]
  input: {kustomization: {resources: [{<<: *logs, metadata: {name: archive, annotations: {crossplane.io/composition-resource-name: store}}}]}}

- name: APinIsRemovedAfterANewPrefix
  before: [{input: {kustomization: {resources: [*pinned]}}}, {input: {kustomization: {resources: [*pinned], namePrefix: p-}}}]
  input: {kustomization: {resources: [*logs], namePrefix: p-}}
  keys: [store]

- name: AResourceMovesToALaterStep
  before: [{input: {kustomization: {resources: [*map, *pinned]}}}]
  input: {kustomization: {resources: [*map]}}
  then: [{kustomization: {resources: [*pinned], namePrefix: p-}}]

- name: OneTreeInTwoSteps
  before: [{input: *ab, then: [{files: *tenants, kustomization: {resources: [a, b], namePrefix: two-}}]}]
  input: {files: *tenants, kustomization: {resources: [a, b], namePrefix: new-}}
  then: [{files: *tenants, kustomization: {resources: [a, b], namePrefix: newer-}}]

- name: EachGetsItsOwnCopy
  before: [{input: {files: &maps {<<: *tenants, base/r.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}"}, kustomization: {resources: [a, b]}}, then: &us [{files: *maps, kustomization: {resources: [a, c], namePrefix: us-}}]}]
  input: {files: *maps, kustomization: {resources: [a, b, c]}}
  then: *us
  creates: [c-c]

- name: AnEarlierStepCannotTakeIt
  before: [{input: {kustomization: {resources: [*logs]}}, then: *us}]
  input: {files: *maps, kustomization: {resources: [*logs, a, b], namePrefix: eu-}}
  then: [{files: *maps, kustomization: {resources: [a, c], namePrefix: new-}}]
  fails: true

- name: TheStepBeforeIsRemovedWithANewPrefix
  before: [{input: {kustomization: {resources: [*logs]}}, then: [*ab]}]
  input: {files: *tenants, kustomization: {resources: [a, b], namePrefix: new-}}
  deletes: [logs]

- name: ANewResourceCannotTakeALiveName
  before: [{input: {kustomization: {resources: [*logs], namePrefix: a-}}}]
  input: {kustomization: {resources: [*logs, {<<: *logs, metadata: {name: a-logs}}]}}
  fails: true

- {name: ATenantGoes, before: [{input: *ab}], input: {files: *tenants, kustomization: {resources: [b], namePrefix: new-}}, deletes: [old-a-data]}

- name: AnotherOverlayOfTheLastCopyIsAChoice
  before: [{input: *ab}, {input: {files: *tenants, kustomization: {resources: [b], namePrefix: old-}}}]
  input: {files: *tenants, kustomization: {resources: [c], namePrefix: old-}}

- name: OneIsSwappedAndItsOverlayIsGone
  before: [{input: {files: {<<: *tenants, d/kustomization.yaml: "{resources: [../base], namePrefix: d-}"}, kustomization: {resources: [a, d]}}}]
  input: {files: *tenants, kustomization: {resources: [a, c]}}
  fails: true

- name: APinnedResourceGoesAsAnotherComes
  before: [{input: {kustomization: {resources: [*pinned]}}}]
  input: {kustomization: {resources: [{<<: *logs, metadata: {name: assets}}]}}
  fails: true

- name: OverlaysMoveWithANewPrefix
  before: [{input: *ab}]
  input: {files: *movedTenants, kustomization: {resources: [x/a, x/b], namePrefix: new-}}
  fails: true

- {name: AnotherLayerIsChosen, before: [{input: {files: *regions, kustomization: {resources: [eu]}}}], input: {files: *regions, kustomization: {resources: [us]}}}
- {name: ABaseBecomesTwoCopies, before: [{input: {files: *tenants, kustomization: {resources: [base]}}}], input: *ab, fails: true}

- name: AnOlderWrittenNameAndAnotherOverlay
  before:
  - input: {kustomization: {resources: [{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: ata}}], namePrefix: a-d}}
  - input: {files: *tenants, kustomization: {resources: [a]}}
  input: {files: *tenants, kustomization: {resources: [b]}}

- name: OneResourcesNameAndAnothersPin
  before: [{input: {kustomization: {resources: [*logs, {<<: *logs, metadata: {name: new, annotations: {crossplane.io/composition-resource-name: store}}}]}}}]
  input: {kustomization: {resources: [*pinned]}}
  fails: true

- name: APinnedBaseIsUsedAgain
  before: [{input: {files: *tenants, kustomization: {resources: [a], commonAnnotations: &pin {crossplane.io/composition-resource-name: pin}}}}]
  input: {files: *tenants, kustomization: {resources: [a, b], commonAnnotations: *pin}}
  fails: true

- name: ANewPinWithANewName
  before: [{input: {kustomization: {resources: [*pinned]}}}]
  input: &repinned {kustomization: {resources: [*logs], nameSuffix: -v2, commonAnnotations: {crossplane.io/composition-resource-name: v2}}}
  fails: true

- {name: ThatReplacesItIfAllowed, before: [{input: {kustomization: {resources: [*pinned]}}}], input: {<<: *repinned, allowReplace: true}, creates: [logs-v2], deletes: [logs]}

- name: AnAdoptedResourceAndAnotherOverlay
  before: [{input: {files: *tenants, kustomization: {resources: [a]}}, observed: {theirs: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a-data}}}}]
  input: {files: *tenants, kustomization: {resources: [b]}}

- name: ASecondTenantWithNoRecord
  input: {files: *tenants, kustomization: {resources: [a, b], namePrefix: new-}}
  observed: {persistentvolumeclaim/data: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: old-a-data}}}
  fails: true

- name: CopiesThatPatchesNameWithNoRecord
  input:
    files:
      <<: *tenants
      a/kustomization.yaml: "{resources: [../base], replacements: [{sourceValue: logs, targets: [{select: {name: data}}]}]}"
    kustomization: {resources: [a, b], namePrefix: new-}
  observed:
    persistentvolumeclaim/old-logs: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: old-logs}}
    persistentvolumeclaim/new-b-data: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: new-b-data}}
  fails: true

- name: AStatefulSetUnderAnotherFunctionsKey
  input: {kustomization: {resources: [{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}}]}}
  observed: {theirs: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: cart-x7k2p}}}
  fails: true

# Generated resources.
- name: AnOldVersionOfACopyStaysAfterANewPrefix
  before:
  - input:
      files: &generating
        <<: *tenants
        base/kustomization.yaml: "{resources: [r.yaml], configMapGenerator: [{name: settings, literals: [a=1]}]}"
        base/r.yaml: "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: {volumes: [{name: v, configMap: {name: settings}}]}}}}"
      kustomization: {resources: [a, b]}
  input:
    files: {<<: *generating, base/kustomization.yaml: "{resources: [r.yaml], configMapGenerator: [{name: settings, literals: [a=2]}]}"}
    kustomization: {resources: [a, b], namePrefix: p-}
  creates: [p-a-settings-6gtghh96k8, p-b-settings-6gtghh96k8]

- name: APinnedOneChangesInPlace
  before: [{xr: {spec: {a: 1}}}]
  xr: {spec: {a: 2}}
  input: {kustomization: {configMapGenerator: [{name: settings, literals: ["a=${xr.spec.a}"], options: {annotations: {crossplane.io/composition-resource-name: pin}}}]}}
  want: {pin: {data.a: "2"}}

- name: ANewOneGoesWhereItsUsersStayed
  before: [{xr: {spec: {namespace: a, a: 1}}}]
  xr: {spec: {namespace: b, a: 2}}
  input:
    kustomization: &moving
      resources: [*web]
      namespace: ${xr.spec.namespace}
      configMapGenerator: [{name: settings, literals: ["a=${xr.spec.a}"]}, {name: unused, literals: ["a=${xr.spec.a}"]}]
  creates: [settings-6gtghh96k8, unused-6gtghh96k8]
  want: {configmap/settings-6gtghh96k8: {metadata.namespace: a}, configmap/unused-6gtghh96k8: {metadata.namespace: b}}

- name: AlsoUnderALaterStepsNamespace
  before: [{xr: {spec: {namespace: a, a: 1}}}]
  xr: {spec: {namespace: b, a: 2}}
  input: {kustomization: {resources: [*web], configMapGenerator: [{name: settings, literals: ["a=${xr.spec.a}"]}]}}
  then: [{includeDesired: true, kustomization: {namespace: "${xr.spec.namespace}"}}]
  creates: [settings-6gtghh96k8]
  want: {configmap/settings-6gtghh96k8: {metadata.namespace: a}}

- name: ItCannotBeInTwoNamespaces
  before: [{xr: {spec: {namespace: a, a: 1}}, input: {kustomization: *moving}}, {xr: {spec: {namespace: b, a: 1}}}]
  xr: {spec: {namespace: b, a: 2}}
  input: {kustomization: {<<: *moving, resources: [*web, {<<: *web, metadata: {name: worker}}]}}
  fails: true
