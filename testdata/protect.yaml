shared:
- &logs {apiVersion: s3.aws.upbound.io/v1beta2, kind: Bucket, metadata: {name: logs}, spec: {forProvider: {region: r}}}
- &protected {<<: *logs, metadata: &marked {name: logs, annotations: {kustomize.fn.crossplane.io/protect: "true"}}}
- &map {apiVersion: v1, kind: ConfigMap, metadata: {name: c}}
- &with {input: {kustomization: {resources: [*protected, *map]}}}
- &without {kustomization: {resources: [*map]}}
- &released {bucket.s3.aws.upbound.io/logs: {metadata: {annotations: {kustomize.fn.crossplane.io/protect: "false"}}}}

scenarios:
- name: ItStaysAndTheRestGoesAhead
  before: [*with]
  input: {kustomization: {resources: [{<<: *map, metadata: {name: new}}]}}
  protects: true
  creates: [new]
  deletes: [c]
  want: {bucket.s3.aws.upbound.io/logs: {.: *protected}}
  ready: {bucket.s3.aws.upbound.io/logs: "true"}

- {name: UntilItIsReleased, before: [*with, {}], input: *without, observed: *released, deletes: [logs]}

- name: TheBuildCannotDropTheAnnotation
  before: [*with, {input: {kustomization: {resources: [*logs, *map]}}}]
  input: *without
  protects: true

- name: NorSetItToFalse
  before: [*with]
  input: {kustomization: {resources: [*logs, *map], commonAnnotations: {kustomize.fn.crossplane.io/protect: "false"}}}
  want: {bucket.s3.aws.upbound.io/logs: {metadata: *marked}}

- name: OnceReleasedItIsNotPutBack
  before: [*with]
  input: {kustomization: {resources: [*logs, *map]}}
  observed: *released
  want: {bucket.s3.aws.upbound.io/logs: {.: *logs}}

- name: AMistypedReleaseIsNone
  before: [*with]
  input: *without
  observed: {bucket.s3.aws.upbound.io/logs: {metadata: {annotations: {kustomize.fn.crossplane.io/protect: fasle}}}}
  protects: true

- {name: AMistypedValueInTheBuild, input: {kustomization: {resources: [*logs], commonAnnotations: {kustomize.fn.crossplane.io/protect: "yes"}}}, fails: true}

- name: AnUnquotedTrue
  input: {files: {c.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: logs, annotations: {kustomize.fn.crossplane.io/protect: true}}}"}}
  want: {configmap/logs: {metadata: {<<: *marked, namespace: default}}}

- name: PodsDoNotGetIt
  input:
    kustomization:
      resources: [{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: logs}, spec: {template: {metadata: {labels: {a: b}}}}}]
      commonAnnotations: {kustomize.fn.crossplane.io/protect: "true"}
  want: {statefulset.apps/logs: {metadata: {<<: *marked, namespace: default}, spec.template.metadata: {labels: {a: b}}}}

- name: AResourceThatWaitsGetsIt
  before: [{input: {kustomization: {resources: [*logs, *map]}}}]
  input: {kustomization: {resources: [{<<: *protected, spec: {forProvider: {region: "${observed.c.data.a}"}}}, *map]}}
  waits: true
  want: {bucket.s3.aws.upbound.io/logs: {.: *protected}}

- name: BesideOneThatWaits
  before: [*with]
  input: {kustomization: {resources: [*map, {<<: *map, metadata: {name: d}, data: {a: "${observed.c.data.a}"}}]}}
  waits: true

- {name: ItComesBack, before: [*with, {input: *without}], input: {kustomization: {resources: [*protected, *map], namePrefix: p-}}}

- name: AnotherTenantDoesNotTakeIt
  before:
  - input:
      files: &tenants
        base/kustomization.yaml: "{resources: [r.yaml], commonAnnotations: {kustomize.fn.crossplane.io/protect: 'true'}}"
        base/r.yaml: "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}}"
        a/kustomization.yaml: "{resources: [../base], namePrefix: a-}"
        b/kustomization.yaml: "{resources: [../base], namePrefix: b-}"
      kustomization: {resources: [a]}
  - input: {files: *tenants, kustomization: {resources: []}}
  input: {files: *tenants, kustomization: {resources: [b]}}
  protects: true
  creates: [b-data]

- name: ALaterStepClaimsIt
  before: [{}]
  input: *without
  then: [{kustomization: {resources: [*protected], namePrefix: p-}}]
  ready: {bucket.s3.aws.upbound.io/logs: "false"}

- name: NoLaterStepChangesIt
  before: [*with]
  input: *without
  then:
  - includeDesired: true
    kustomization: {commonAnnotations: {a: b}}
    env: [{select: {name: .*}, toFieldPath: data, from: [{A: b}]}]
  protects: true
  want: {bucket.s3.aws.upbound.io/logs: {.: *protected}}

- name: ALaterStepsPatchCannotDeleteIt
  before: [*with]
  <<: *with
  then: [{includeDesired: true, kustomization: {patches: [{patch: {<<: *logs, $patch: delete}}]}}]
  protects: true

- name: AllowReplaceDoesNotTakeItsKey
  onlyHere: true
  before: [*with]
  input: {allowReplace: true, kustomization: {resources: [*map], commonAnnotations: {crossplane.io/composition-resource-name: bucket.s3.aws.upbound.io/logs}, nameSuffix: -z}}
  observed: {configmap/c: {metadata: {name: other, annotations: null}}}
  fails: true

- name: OneThatSomeoneDeletedIsLetGo
  before: [*with]
  input: *without
  observed: {bucket.s3.aws.upbound.io/logs: {metadata: {deletionTimestamp: "2026-01-01T00:00:00Z"}}}
  deletes: [logs]
