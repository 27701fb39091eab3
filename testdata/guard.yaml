# What holds data is deleted only if the user has taken it away.
shared:
- &logs {apiVersion: s3.aws.upbound.io/v1beta2, kind: Bucket, metadata: {name: logs}, spec: {forProvider: {}}}
- &assets {<<: *logs, metadata: {name: assets}}
- &named {<<: *logs, metadata: {name: "${xr.spec.name}"}}
- &map {apiVersion: v1, kind: ConfigMap, metadata: {name: c}}
- &data "{apiVersion: s3.aws.upbound.io/v1beta2, kind: Bucket, metadata: {name: data}, spec: {forProvider: {}}}"
- &store "{apiVersion: s3.aws.upbound.io/v1beta2, kind: Bucket, metadata: {name: store}, spec: {forProvider: {}}}"
- &tree
  base/kustomization.yaml: "resources: [b.yaml]"
  base/b.yaml: *data
  other/kustomization.yaml: "{resources: [b.yaml], namePrefix: other-}"
  other/b.yaml: *data
  blue/kustomization.yaml: "{resources: [../base], namePrefix: blue-}"
  green/kustomization.yaml: "{resources: [../base], namePrefix: green-}"
  red/kustomization.yaml: "{resources: [../base], namePrefix: red-}"
  dev/kustomization.yaml: "{resources: [../blue, ../green, ../other, scratch.yaml], namePrefix: dev-}"
  dev/scratch.yaml: "{apiVersion: s3.aws.upbound.io/v1beta2, kind: Bucket, metadata: {name: scratch}, spec: {forProvider: {}}}"
  prod/kustomization.yaml: "{resources: [../other, ../green, ../blue, audit.yaml], namePrefix: prod-}"
  prod/audit.yaml: "{apiVersion: s3.aws.upbound.io/v1beta2, kind: Bucket, metadata: {name: audit}, spec: {forProvider: {}}}"
  edge/kustomization.yaml: "{resources: [../blue, ../red], namePrefix: edge-}"
- &byEnv {files: *tree, kustomization: {resources: ["${xr.spec.env}"]}}
- &byList {files: *tree, kustomization: {resources: ["${xr.spec.list}"]}}
- &loop "${xr.spec.list.map(n, {'apiVersion': 's3.aws.upbound.io/v1beta2', 'kind': 'Bucket', 'metadata': {'name': n}})}"
- &otherLoop "${xr.spec.list.map(n, {'apiVersion': 's3.aws.upbound.io/v1beta2', 'kind': 'Bucket', 'metadata': {'name': n + '-v2'}})}"
- &blue [{xr: {spec: {list: [blue]}}}]
- &green {spec: {list: [green]}}
- &one [{xr: {spec: {name: one}}}]
- &two {spec: {name: two}}
- &each {forEach: "${xr.spec.list}", kustomization: {resources: [*logs], nameSuffix: "-${item}"}}

scenarios:
# Which kinds hold data.
- name: AnUnknownKind
  before: [{input: {kustomization: {resources: [{apiVersion: example.org/v1, kind: XDatabase, metadata: {name: a}}]}}}]
  input: {kustomization: {resources: [{apiVersion: example.org/v1, kind: XDatabase, metadata: {name: b}}]}}
  fails: true
- {name: ASecret, before: [{input: {kustomization: {resources: [{<<: *map, kind: Secret}]}}}], input: {kustomization: {resources: [{<<: *map, kind: Secret, metadata: {name: d}}]}}, fails: true}
- {name: NotAConfigMap, before: [{input: {kustomization: {resources: [*map]}}}], input: {kustomization: {resources: [{<<: *map, metadata: {name: d}}]}}, creates: [d], deletes: [c]}
- name: NorAGeneratedSecret
  before: *one
  xr: *two
  input: {kustomization: {secretGenerator: [{name: "${xr.spec.name}", literals: [a=b]}]}}
  creates: [two-k695gkmbtk]
  deletes: [one-k695gkmbtk]

# Overlays.
- {name: AChoiceKeepsEveryCopyOfEveryBase, before: [{xr: {spec: {env: dev}}}], xr: {spec: {env: prod}}, input: *byEnv, creates: [prod-audit], deletes: [dev-scratch]}
- {name: CopiesThatCannotBePaired, before: [{xr: {spec: {env: dev}}}], xr: {spec: {env: edge}}, input: *byEnv, fails: true}
- name: AChoiceWithARename
  before: [{xr: {spec: {env: blue}}, input: *byEnv}]
  xr: {spec: {env: green}}
  input: {<<: *byEnv, files: {<<: *tree, base/b.yaml: *store}}
  fails: true
- name: AFileThatIsCopiedUnderANewName
  before: [{input: {files: *tree, kustomization: {resources: [base]}}}]
  input: {files: {<<: *tree, base/new.yaml: *store, base/kustomization.yaml: "resources: [new.yaml]"}, kustomization: {resources: [base]}}
  fails: true
- name: AChoiceAmongWrittenLists
  before: *one
  xr: *two
  input: {files: *tree, kustomization: {resources: ["${xr.spec.name == 'one' ? ['blue'] : ['green']}"]}}
- {name: AWrittenListWithAPartFromTheXR, before: [{xr: {spec: {env: blue}}}], xr: {spec: {env: green}}, input: {files: *tree, kustomization: {resources: "${['./' + xr.spec.env]}"}}}
- {name: TheOnlyTenant, before: *blue, xr: *green, input: *byList, fails: true}
- {name: TheOnlyTenantOfALoop, before: *blue, xr: *green, input: {files: *tree, kustomization: {resources: "${xr.spec.list.map(t, './' + t)}"}}, fails: true}
- {name: TenantsWithFilesOfTheirOwn, before: [{xr: {spec: {list: [base]}}}], xr: {spec: {list: [other]}}, input: *byList, fails: true}
- {name: OneTenantOfSeveral, before: [{xr: {spec: {list: [red, blue]}}}], xr: {spec: {list: [red, green]}}, input: *byList, creates: [green-data], deletes: [blue-data]}
- {name: AnotherBaseIsNoCopyThatStays, before: [{xr: {spec: {list: [other, blue]}}}], xr: {spec: {list: [other, green]}}, input: *byList, fails: true}

# Names from expressions.
- name: ANameFromAnExpression
  before: *one
  xr: *two
  input: {kustomization: {resources: [*named, {apiVersion: example.org/v1, kind: User, metadata: {name: u}, spec: {ref: {kind: Bucket, name: "${xr.spec.name}"}}}]}}
  want: {user.example.org/u: {spec.ref.name: one}}
  origins: {bucket.s3.aws.upbound.io/one: {kind: Bucket.s3.aws.upbound.io, name: two, final: two, nameFrom: 893cfd513288e32d}}
- {name: ANamespaceFromOne, before: *one, xr: *two, input: {kustomization: {resources: [{<<: *map, kind: Secret, metadata: {name: s, namespace: "${xr.spec.name}"}}]}}}
- {name: AGeneratorsName, before: *one, xr: *two, input: {kustomization: {secretGenerator: [{name: "${xr.spec.name}", options: {disableNameSuffixHash: true}}]}}}
- name: ALoopInAFieldMakesNoResource
  before: *one
  xr: *two
  input:
    locals: {bucket: {<<: *named, spec: {forProvider: {tags: "${[1].map(i, i)}"}}}}
    kustomization: {resources: ["${[1].exists(i, i == 1) ? [locals.bucket] : []}"]}
- name: NamesThatShiftKeepTheirResources
  before: [{xr: {spec: {name: one, next: two}}}]
  xr: {spec: {name: two, next: three}}
  input: {kustomization: {resources: [*named, {<<: *logs, metadata: {name: "${xr.spec.next}"}}]}}
- name: AnEditOfTheExpression
  before: [{input: {kustomization: {resources: [*named]}}}]
  xr: *two
  input: {kustomization: {resources: [{<<: *logs, metadata: {name: "new-${xr.spec.name}"}}]}}
  fails: true
- {name: AKeyReplacesItOnPurpose, before: *one, xr: *two, input: {include: [{key: "${xr.spec.name}", kustomization: {resources: [*named]}}]}, creates: [two], deletes: [one]}

# Items and loops.
- {name: AnItemLeavesALoop, before: *blue, xr: *green, input: {kustomization: {resources: [*loop]}}, creates: [green], deletes: [blue]}
- {name: AlsoInALocal, before: *blue, xr: *green, input: {locals: {all: *loop}, kustomization: {resources: "${locals.all}"}}, creates: [green], deletes: [blue]}
- {name: AnEditOfTheLoop, before: [{input: {kustomization: {resources: [*loop]}}}], xr: *green, input: {kustomization: {resources: [*otherLoop]}}, fails: true}
- name: AnEditOfItsLocal
  before: [{input: {locals: {all: *loop}, kustomization: &all {resources: "${locals.all}"}}}]
  xr: *green
  input: {locals: {all: *otherLoop}, kustomization: *all}
  fails: true
- name: AWrittenItemIsSwapped
  before: [{input: {include: [{<<: *each, forEach: [a]}]}}]
  input: {include: [{<<: *each, forEach: [b]}]}
  creates: [logs-b]
  deletes: [logs-a]
- name: OneConditionForAnother
  before: *one
  xr: *two
  input: {include: [{when: "${xr.spec.name == 'one'}", kustomization: {resources: [*logs]}}, {when: "${xr.spec.name == 'two'}", kustomization: {resources: [*assets]}}]}
  creates: [assets]
  deletes: [logs]
- {name: ARenameInACopy, before: [{input: {include: [*each]}}], xr: *green, input: {include: [{<<: *each, kustomization: {resources: [*assets]}}]}, fails: true}
- name: AnEditOfTheKey
  before: [{input: {include: [*each]}}]
  xr: *green
  input: {include: [{<<: *each, key: "x-${item}", kustomization: {resources: [*logs], nameSuffix: "-x-${item}"}}]}
  fails: true
- name: FormatTwoKnowsNoLoop
  xr: *green
  input: {kustomization: {resources: [*loop]}}
  observed:
    bucket.s3.aws.upbound.io/blue:
      {<<: *logs, metadata: {name: blue, annotations: {kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"blue","final":"blue"}'}}}
  fails: true

# Steps.
- {name: ALaterStepsResource, before: [{input: {kustomization: {resources: []}}, then: &later [{kustomization: {resources: [*assets]}}]}], input: {kustomization: {resources: [*logs]}}, then: *later, creates: [logs]}
- name: ARenameIntoAnEarlierStep
  before: [{input: {kustomization: {resources: []}}, then: *later}]
  input: {kustomization: {resources: [*logs]}}
  then: [{kustomization: {resources: []}}]
  fails: true

# Other tools' words for protect.
- name: OtherWordsForKeep
  before:
  - input:
      kustomization:
        resources:
        - {<<: *map, metadata: {name: helm, annotations: {helm.sh/resource-policy: keep}}}
        - {<<: *map, metadata: {name: flux, labels: {kustomize.toolkit.fluxcd.io/prune: disabled}}}
        - {<<: *map, metadata: {name: argo, annotations: {argocd.argoproj.io/sync-options: "Validate=false, Delete=false"}}}
        - {<<: *map, metadata: {name: released, annotations: {helm.sh/resource-policy: keep, kustomize.fn.crossplane.io/protect: "false"}}}
        configMapGenerator: [{name: c, literals: [a=1], options: {annotations: {helm.sh/resource-policy: keep}}}]
  input: {kustomization: {resources: []}}
  protects: true
  deletes: [c-h29d89cmmt, released]
- name: TheyOutlastTheirAnnotation
  before: [{input: {kustomization: {resources: [*map], commonAnnotations: {helm.sh/resource-policy: keep}}}}, {input: {kustomization: {resources: [*map]}}}]
  input: {kustomization: {resources: []}}
  protects: true
