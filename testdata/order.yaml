shared:
- &main {apiVersion: eks.aws.upbound.io/v1beta2, kind: Cluster, metadata: {name: main}, spec: {forProvider: {}}}
- &nodes {<<: *main, kind: NodeGroup, metadata: {name: nodes, annotations: {kustomize.fn.crossplane.io/depends-on: main}}}
- &addon {<<: *main, kind: Addon, metadata: {name: dns, annotations: {kustomize.fn.crossplane.io/depends-on: "nodes, main"}}}
- &ready {status: {conditions: [{type: Ready, status: "True"}]}}
- &chain {kustomization: {resources: [*main, *nodes, *addon]}}
- &web {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: {volumes: [{configMap: {name: settings}}]}}}}
- &afterMain {kustomize.fn.crossplane.io/depends-on: main}

scenarios:
- {name: AtFirst, input: *chain, waits: true, keys: [cluster.eks.aws.upbound.io/main]}
- name: OneStepFurther
  before: [{}]
  observed: {cluster.eks.aws.upbound.io/main: *ready}
  input: *chain
  waits: true
  creates: [nodes]
  want: {nodegroup.eks.aws.upbound.io/nodes: {metadata: {name: nodes}}}
- name: ALiveOneIsUpdated
  observed: {cluster.eks.aws.upbound.io/main: *main, nodegroup.eks.aws.upbound.io/nodes: *nodes}
  input: {kustomization: {resources: [*main, {<<: *nodes, spec: {forProvider: {size: 2}}}]}}
  want: {nodegroup.eks.aws.upbound.io/nodes: {spec.forProvider.size: 2}}
- name: EachCopyDependsOnItsOwn
  before: [{}]
  observed: {"cluster.eks.aws.upbound.io/main[b]": *ready}
  input: {include: [{forEach: [a, b], kustomization: {resources: [*main, *nodes], nameSuffix: "-${item}"}}]}
  waits: true
  creates: [nodes-b]
- name: OnAnotherFunctionsResourceAndALaterStepLeavesItHeld
  desired: {main: *main, other: {<<: *main, metadata: {name: other}}}
  observed: {main: {<<: [*main, *ready]}, other: {<<: *main, metadata: {name: other}}}
  input: {kustomization: {resources: [*nodes, {<<: *addon, metadata: {name: dns, annotations: {kustomize.fn.crossplane.io/depends-on: other}}}]}}
  then: [{includeDesired: true, kustomization: {commonAnnotations: {a: b}}}]
  waits: true
  keys: [main, nodegroup.eks.aws.upbound.io/nodes, other]
- name: ANewVersionOfALiveConfigMapDoesNotWait
  before: [{input: {kustomization: {resources: [*main]}, include: [{kustomization: {resources: [*web], configMapGenerator: [{name: settings, literals: [a=1]}]}}]}}]
  input: {kustomization: {resources: [*main]}, include: [{kustomization: {resources: [*web], configMapGenerator: [{name: settings, literals: [a=2]}], commonAnnotations: *afterMain}}]}
  creates: [settings-6gtghh96k8]
  want: {deployment.apps/web: {spec.template.metadata: {}}}
- {name: AnUnknownName, input: {kustomization: {resources: [*nodes]}}, fails: true}
- name: AListInAFile
  input: {files: {a.yaml: "kind: Pod\napiVersion: v1\nmetadata:\n  name: a\n  annotations:\n    kustomize.fn.crossplane.io/depends-on:\n    - main # The cluster.\n"}, kustomization: {resources: [a.yaml, *main]}}
  waits: true
- name: AListInAPatch
  input: {kustomization: {resources: [*main, *nodes], patches: [{target: {name: nodes}, patch: [{op: add, path: /metadata/annotations/kustomize.fn.crossplane.io~1depends-on, value: [main]}]}]}}
  waits: true
- name: AListInAKustomizationsPatch
  input:
    files:
      a/kustomization.yaml: |
        resources: [a.yaml]
        patches:
        - target: {kind: Pod}
          patch: '[{"op": "add", "path": "/metadata/annotations", "value": {"kustomize.fn.crossplane.io/depends-on": ["main"]}}]'
      a/a.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: a}}"
    kustomization: {resources: [a, *main]}
  waits: true
- name: AListFromAnExpression
  xr: {spec: {after: [main]}}
  input: {kustomization: {resources: [*main, {<<: *nodes, metadata: {name: nodes, annotations: {kustomize.fn.crossplane.io/depends-on: "${xr.spec.after}"}}}]}}
  waits: true
- name: AListOfMaps
  input: {kustomization: {resources: [{<<: *nodes, metadata: {name: nodes, annotations: {kustomize.fn.crossplane.io/depends-on: [{name: main}]}}}]}}
  fails: true
- {name: ASecretAsOne, credentials: {db: {a: s3cret}}, input: {kustomization: {resources: [*main], commonAnnotations: {kustomize.fn.crossplane.io/depends-on: "${credentials.db.a}"}}}, fails: true}
- {name: ACircle, input: {kustomization: {resources: [{<<: *main, metadata: {name: main, annotations: {kustomize.fn.crossplane.io/depends-on: dns}}}, *nodes, *addon]}}, fails: true}
- {name: AClaimCannotSetIt, xr: {spec: {a: *afterMain}}, input: {kustomization: {resources: [*main], commonAnnotations: "${xr.spec.a}"}}, fails: true}
