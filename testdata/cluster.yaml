# What the function asks the cluster, so that no XR gets stuck or takes over what is not its own.
shared:
- &claim {metadata: {name: cart, uid: own}, spec: {claimRef: {namespace: shop, name: cart}}}
- &map {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}
- &relay {apiVersion: example.org/v1, kind: Relay, metadata: {name: one}}
- &relays
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: relays.example.org}
  spec: &relaysSpec {group: example.org, scope: Namespaced, names: {kind: Relay}, versions: [{name: v1}]}
- &established {status: {conditions: [{type: Established, status: "True"}]}}
- &bucket {apiVersion: s3.aws.upbound.io/v1beta2, kind: Bucket, metadata: {name: logs}, spec: {forProvider: {}}}
- &isReady {status: {conditions: [{type: Ready, status: "True"}]}}
- &namespace {apiVersion: v1, kind: Namespace, metadata: {name: app}}
- &job {apiVersion: batch/v1, kind: Job}

scenarios:
# Kinds that are not served.
- {name: AKindThatIsNotServed, onlyHere: true, unserved: [Relay], input: {kustomization: {resources: [*map, *relay]}}, fails: true}
- {name: AVersionThatKubernetesMayLack, onlyHere: true, unserved: [Ingress], input: {kustomization: {resources: [{apiVersion: networking.k8s.io/v1beta1, kind: Ingress, metadata: {name: a}}]}}, fails: true}
- {name: AnEarlierStepsKind, unserved: [Relay], desired: {a: *relay}, input: {}, fails: true}
- {name: NoStableKindIsAskedFor, unserved: [ConfigMap], input: {kustomization: {resources: [*map]}}, keys: [configmap/settings]}
- {name: NorOneThatIsLive, unserved: [Relay], observed: {a: *relay}, input: {kustomization: {resources: [*relay]}}, keys: [a]}
- name: NorOneThatIsHeldBack
  unserved: [Relay]
  input: {kustomization: {resources: [*bucket, {<<: *relay, spec: {a: "${observed.logs.status.a}"}}]}}
  waits: true
- name: AResourceWaitsForItsCRD
  unserved: [Relay]
  input: {kustomization: {resources: [*relays, *relay]}}
  keys: [customresourcedefinition.apiextensions.k8s.io/relays.example.org]
  waits: true
- name: AndTakesItsScope
  xr: *claim
  before: [{}]
  input: {kustomization: {resources: [*relays, *relay]}}
  observed: {customresourcedefinition.apiextensions.k8s.io/relays.example.org: *established}
  creates: [one]
  want: {relay.example.org/one: {metadata.namespace: shop}}
- name: ALiveOneWaitsForItsNewVersion
  observed: {crd: {<<: [*relays, *established]}, relay: *relay}
  input: {kustomization: {resources: [{<<: *relays, spec: {<<: *relaysSpec, versions: [{name: v1}, {name: v2}]}}, {<<: *relay, apiVersion: example.org/v2}]}}
  want: {relay: {apiVersion: example.org/v1}}
  waits: true

# Scope.
- {name: TheClustersCRD, xr: *claim, cluster: [*relays], input: {kustomization: {resources: [*relay]}}, want: {relay.example.org/one: {metadata.namespace: shop}}}
- name: AnotherPlural
  cluster: [{<<: *relays, metadata: {name: policies.example.org}, spec: {<<: *relaysSpec, names: {kind: Policy}}}]
  input: {kustomization: {resources: [{<<: *relay, kind: Policy}]}}
  want: {policy.example.org/one: {metadata.namespace: default}}
- {name: NoAnswer, xr: *claim, input: {kustomization: {resources: [*relay]}}, want: {relay.example.org/one: {metadata: {name: one}}}}
- name: ALiveOneSaysIt
  xr: *claim
  observed: {one: {<<: *relay, metadata: {name: one, namespace: shop}}}
  input: {kustomization: {resources: [*relay, {<<: *relay, metadata: {name: two}}]}}
  want: {relay.example.org/two: {metadata.namespace: shop}}
- name: DefaultOutlastsALaterBuild
  before: [{}]
  input:
    kustomization:
      resources:
      - {apiVersion: v1, kind: ServiceAccount, metadata: {name: a}}
      - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: a}, subjects: [{kind: ServiceAccount, name: a}]}
  then: [{includeDesired: true, kustomization: {resources: []}}]
  want: {serviceaccount/a: {metadata.namespace: default}, clusterrolebinding.rbac.authorization.k8s.io/a: {"subjects[0].namespace": default}}
- name: LabelsFindAClusterScopedKind
  xr: *claim
  cluster: [{<<: *relays, spec: {<<: *relaysSpec, scope: Cluster}}, {<<: *relay, metadata: {name: one, labels: {a: b}}}]
  input: {required: {all: {apiVersion: example.org/v1, kind: Relay, matchLabels: {a: b}}}, status: {found: "${size(required.all)}"}}
  status: {found: 1}
- name: ManyOptionalValuesSettle
  xr: *claim
  cluster: [{<<: *map, metadata: {name: c0, namespace: shop}, data: {a: first}}]
  input:
    kustomization: {resources: [{apiVersion: lambda.aws.upbound.io/v1beta2, kind: Function, metadata: {name: fn}, spec: {forProvider: {}}}]}
    env: [{allowValueFrom: [configMapKeyRef], from: ["${lists.range(20).map(i, {'name': 'AB', 'valueFrom': {'configMapKeyRef': {'name': 'c' + string(i), 'key': 'a', 'optional': true}}})}"]}]
  want: {function.lambda.aws.upbound.io/fn: {spec.forProvider.environment.variables: {AB: first}}}

# The XR stays unready.
- name: AReadyResourceStandsIn
  before: [{}]
  input: &waiting {kustomization: {resources: [*bucket, {<<: *map, data: {a: "${observed.logs.status.a}"}}]}}
  observed: {bucket.s3.aws.upbound.io/logs: *isReady}
  ready: {bucket.s3.aws.upbound.io/logs: "false"}
  waits: true
- name: WhichHoldsNothingBack
  before: [{}]
  input: *waiting
  then: [{kustomization: {resources: [{<<: *relay, metadata: {name: one, annotations: {kustomize.fn.crossplane.io/depends-on: logs}}}]}}]
  observed: {bucket.s3.aws.upbound.io/logs: *isReady}
  creates: [one]
  waits: true

# What is left out.
- name: TheClaimsOwnNamespace
  onlyHere: true
  xr: *claim
  input: {kustomization: {namespace: shop, resources: [*namespace, {<<: *map, metadata: {name: a, annotations: {kustomize.fn.crossplane.io/depends-on: app}}}]}}
  keys: [configmap/a]
- {name: ANamespaceThatExists, onlyHere: true, cluster: [*namespace], input: {kustomization: {resources: [*namespace]}}, keys: []}
- {name: ANewNamespace, input: {kustomization: {resources: [*namespace]}}, keys: [namespace/app]}
- {name: ALiveNamespace, cluster: [*namespace], observed: {a: *namespace}, input: {kustomization: {resources: [*namespace]}}, keys: [a]}
- name: ItsOwnThatIsNotObservedYet
  xr: *claim
  cluster: [{<<: *namespace, metadata: {name: app, ownerReferences: [{uid: own, controller: true}]}}]
  input: {kustomization: {resources: [*namespace]}}
  keys: [namespace/app]
- name: Hooks
  observed: {live: &liveHook {<<: *job, metadata: {name: live, annotations: {helm.sh/hook: test}}}}
  input:
    kustomization:
      resources:
      - *liveHook
      - {<<: *job, metadata: {name: wipe, annotations: {helm.sh/hook: "pre-delete,post-rollback"}}}
      - {<<: *job, metadata: {name: migrate, annotations: {helm.sh/hook: "pre-delete, post-upgrade"}}}
  keys: [job.batch/migrate, live]
