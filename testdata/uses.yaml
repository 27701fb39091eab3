# The order of deletion. TestUsesOrdersEveryDeletion tries sequences of edits.
shared:
- &of {apiVersion: v1, kind: Secret, metadata: {name: of, namespace: b}}
- &by {apiVersion: v1, kind: ConfigMap, metadata: {name: by, namespace: a, annotations: &uses {kustomize.fn.crossplane.io/uses: [of]}}}
- &free {<<: *by, metadata: {name: by, namespace: a}}
- &role {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: of}}
- &binding {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: by, annotations: *uses}}
- &both {kustomization: {resources: [*of, *by]}}
- &none {kustomization: {resources: []}}
- &made {input: *both}
- &usage {apiVersion: protection.crossplane.io/v1beta1, kind: Usage, metadata: {name: cart-49d7fb2bc297, namespace: a}}

scenarios:
- {name: ItWaitsAsForDependsOn, input: *both, keys: [secret/b/of], waits: true}
- name: TwoNamespaces
  before: [{}, {}]
  input: *both
  creates: [by>of]
  ready: {configmap/a/by uses secret/b/of: "false"}
  want:
    configmap/a/by uses secret/b/of:
      .:
        <<: *usage
        metadata: {namespace: a}
        spec:
          by: {apiVersion: v1, kind: ConfigMap, resourceRef: {name: by}}
          of: {apiVersion: v1, kind: Secret, resourceRef: {name: of, namespace: b}}
          replayDeletion: true
- name: TheUsedOneHasNone
  before: [{}, {}]
  input: {kustomization: {resources: [*role, *by]}}
  creates: [by>of]
  want: {configmap/a/by uses clusterrole.rbac.authorization.k8s.io/of: {kind: Usage, metadata.namespace: a, spec.of.resourceRef.namespace: ""}}
- name: TheUserHasNone
  before: [{}, {}]
  input: {kustomization: {resources: [*of, *binding]}}
  creates: [by>of]
  want: {clusterrolebinding.rbac.authorization.k8s.io/by uses secret/b/of: {kind: Usage, metadata.namespace: b}}
- name: NeitherHasOne
  before: [{}, {}]
  input: {kustomization: {resources: [*role, *binding]}}
  creates: [by>of]
  want: {clusterrolebinding.rbac.authorization.k8s.io/by uses clusterrole.rbac.authorization.k8s.io/of: {kind: ClusterUsage, spec.of.resourceRef: {name: of}}}
- name: ARefusedDeletionIsNeverReplayed
  before: [{}, {}, {}]
  input: *both
  observed: {secret/b/of: {metadata: {annotations: {usage.crossplane.io/deletion-attempt-with-policy: Background}}}}
  want: {configmap/a/by uses secret/b/of: {spec.replayDeletion: false}}
- {name: Crossplane1, before: [{}], observed: {configmap/a/by: *free}, unserved: [Usage], input: *both, fails: true}
- {name: ACircle, input: {kustomization: {resources: [*by, {<<: *of, metadata: {name: of, annotations: {kustomize.fn.crossplane.io/depends-on: by}}}]}}, fails: true}

# An edit drops both.
- {name: TheUserGoesFirst, before: [*made, *made, *made], input: *none, deletes: [by]}
- {name: TheUsageWaitsUntilItIsGone, before: [*made, *made, *made, {}], input: *none, cluster: [*free]}
- {name: AndThenGoes, before: [*made, *made, *made, {}], input: *none, deletes: [by>of]}
- {name: TheUsedOneWaitsForThat, before: [*made, *made, *made, {}, {}], input: *none, cluster: [*usage]}
- {name: AndGoesLast, before: [*made, *made, *made, {}, {}], input: *none, deletes: [of]}
- name: AProtectedUserKeepsWhatItUses
  before: [*made, *made, *made, {observed: {configmap/a/by: {metadata: {annotations: {kustomize.fn.crossplane.io/protect: "true"}}}}}, {}]
  input: *none
  protects: true
- name: ItsSuccessorIsNoRename
  before: [*made, *made, *made, {input: *none}]
  input: {kustomization: {resources: [{<<: *of, metadata: {name: new}}]}}
  cluster: [*free]
  creates: [new]
- name: ButAUsageDoesNotExcuseOne
  before: [*made, *made, *made]
  input: {kustomization: {resources: [*free]}}
  then: [{kustomization: {resources: [{apiVersion: v1, kind: Secret, metadata: {name: new}}]}}]
  fails: true
