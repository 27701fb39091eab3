# Resources that have no name, are switched off, or depend on what is not there yet.
shared:
- &bucket {apiVersion: s3.aws.upbound.io/v1beta2, kind: Bucket, metadata: {name: logs}, spec: {forProvider: {}}}
- &nameless {<<: *bucket, metadata: {annotations: {crossplane.io/composition-resource-name: logs}}}
- &cache {when: "${xr.?spec.cache}", kustomization: {resources: [{<<: *bucket, metadata: {name: cache}}]}}
- &cert {kustomization: {resources: [{apiVersion: acm.aws.upbound.io/v1beta1, kind: Certificate, metadata: {name: cert}}]}}
- &records
  include:
  - forEach: "${observed.?cert.status.domains.orValue([])}"
    kustomization: {resources: [{<<: *bucket, metadata: {name: "r-${item}"}}]}
- &domains {certificate.acm.aws.upbound.io/cert: {status: {domains: [a]}}}

scenarios:
# No name.
- name: APinnedResourceNeedsNoName
  input:
    files: {a.yaml: "{apiVersion: s3.aws.upbound.io/v1beta2, kind: Bucket, metadata: {generateName: a-, annotations: {crossplane.io/composition-resource-name: other}}, spec: {forProvider: {}}}"}
    kustomization:
      namePrefix: p-
      resources: [a.yaml, {<<: *nameless, spec: {forProvider: {region: "${observed.other.status.region}"}}}]
      patches: [{target: {name: other}, patch: {spec: {forProvider: {region: r}}}}]
  keys: [other]
  want: {other: {metadata: {generateName: a-}, spec.forProvider: {region: r}}}
  waits: true
- name: ItKeepsItsKeyAndItsLiveName
  before: [{input: {kustomization: {resources: [*bucket]}}}, {input: {kustomization: {resources: [{<<: *bucket, metadata: {name: logs, annotations: {crossplane.io/composition-resource-name: logs}}}]}}}]
  input: {kustomization: {resources: [*nameless]}}
  keys: [bucket.s3.aws.upbound.io/logs]
- name: CopiesNeedNoSuffix
  before: [{}]
  input: {include: [{forEach: [a, b], kustomization: {resources: [*nameless]}}]}
  keys: ["logs[a]", "logs[b]"]
- {name: NoNameAndNoPin, input: {kustomization: {resources: [{<<: *bucket, metadata: {}}]}}, fails: true}

# Switched off.
- name: ANameThatIsSwitchedOff
  input:
    files: {extra/kustomization.yaml: "configMapGenerator: [{name: extra}]"}
    kustomization:
      resources:
      - {<<: *bucket, metadata: {name: logs, annotations: {kustomize.fn.crossplane.io/depends-on: [cache, extra, "cache[a]", spelled]}}, spec: {a: "${observed.?cache.status.a}"}}
      - "${has(xr.spec) ? [{'apiVersion': 'v1', 'kind': 'Pod', 'metadata': {'name': 'spelled'}}] : []}"
      patches: [{target: {name: cache}, patch: {spec: {a: a}}}, {target: {kind: ConfigMap}, patch: {data: {a: a}}}, {target: {name: typo}, patch: {a: a}}]
    include: [*cache]
  want: {bucket.s3.aws.upbound.io/logs: {spec: {}}}
- {name: ItIsNotWaitedFor, input: {include: [*cache], status: {a: "${observed.cache.status.a}"}}, fails: true}
- {name: ATypoIsStillAnError, input: {include: [*cache], status: {a: "${observed.?cahce.status.a}"}}, fails: true}

# await
- name: AwaitHoldsItsReader
  input: &awaiting {locals: {region: "${await(xr.?status.region)}"}, kustomization: {resources: [{<<: *bucket, spec: {a: "${locals.region}-${xr.kind}"}}]}}
  keys: []
  waits: true
- {name: UntilItIsThere, xr: {status: {region: r}}, input: *awaiting, want: {bucket.s3.aws.upbound.io/logs: {spec.a: r-App}}}
- {name: AnEntryAwaits, input: {include: [{<<: *cache, when: "${await(xr.?status.cache)}"}]}, keys: [], waits: true}

# An earlier step's live data.
- {name: ALoopOverLiveData, before: [{}], input: *cert, then: [*records], observed: *domains, creates: [r-a]}
- name: MissingDataDeletesNothing
  before: [{}, {observed: *domains}]
  input: *cert
  then: [*records, {env: []}]
  waits: true
- name: AnEmptyListDoes
  before: [{}, {observed: *domains}]
  input: *cert
  then: [*records]
  observed: {certificate.acm.aws.upbound.io/cert: {status: {domains: []}}}
  deletes: [r-a]
- name: WhatDependsOnTheEntryWaits
  input: *cert
  then:
  - include: [{<<: *cache, when: "${has(observed.cert.status.arn)}"}]
    kustomization: {resources: [{<<: *bucket, metadata: {name: logs, annotations: {kustomize.fn.crossplane.io/depends-on: cache}}}]}
  keys: [certificate.acm.aws.upbound.io/cert]
  waits: true
- name: AnEntryThatWaitsMayComputeItsNames
  input:
    include: [{when: "${await(xr.?status.on)}", kustomization: {resources: [{<<: *bucket, metadata: {name: "${'lo' + 'gs'}"}}]}}]
    status: {arn: "${observed.logs.status.arn}"}
  keys: []
  waits: true
- {name: NotThisStepsOwn, input: {<<: [*cert, *records]}, fails: true}

# Maps.
- name: KeysWithExpressions
  xr: {spec: {team: a}}
  input: {status: {"team-${xr.spec.team}": 1, "${xr.spec.?gone}": 2, "$${a}": 3, deep: "${{'m': {'x': 1, 'l': [1]}, 'k': 1}.deepMerge({'m': {'l': [2]}})}"}}
  status: {team-a: 1, "${a}": 3, deep: {m: {x: 1, l: [2]}, k: 1}}
- {name: AKeyTwice, xr: {spec: {a: a}}, input: {status: {a: 1, "${xr.spec.a}": 2}}, fails: true}
- {name: AClaimsKeyIsNoOrder, xr: {spec: {a: protect}}, input: {kustomization: {resources: [*bucket], commonAnnotations: {"kustomize.fn.crossplane.io/${xr.spec.a}": "true"}}}, fails: true}
- name: AllOfAKind
  xr: {metadata: {name: cart, namespace: shop}}
  cluster: [{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop}}]
  input: {required: {all: {apiVersion: v1, kind: ConfigMap, matchLabels: {}}}, status: {found: "${size(required.all)}"}}
  status: {found: 1}
- {name: NotByAClaimsEmptyMap, xr: {metadata: {namespace: shop}, spec: {a: {}}}, input: {required: {all: {apiVersion: v1, kind: Secret, matchLabels: "${xr.spec.a}"}}}, fails: true}
- name: AStepsOwnRequirementInALocal
  own: {app: [{apiVersion: v1, kind: ConfigMap, data: {a: b}}]}
  input: {locals: {app: "${required.app}"}, status: {a: "${locals.app.data.a}${locals.app[0].data.a}"}}
  status: {a: bb}
- {name: TwoGroups, input: {status: {a: "${regex.extract('ab', '(a)(b)')}"}}, fails: true}
- name: AnOptionalsValueKeepsItsType
  xr: {spec: {sizes: {a-b: 3}, list: [true]}}
  input: {status: {a: "${xr.spec.sizes[?'a-b'].optMap(v, string(v))}", b: "${string(xr.spec.?list[0].orValue(''))}"}}
  status: {a: "3", b: "true"}

# What patch-and-transform's users bring along.
- name: FunctionsOnText
  input:
    status:
      upper: ${upper('größe')}
      lower: ${lower('ÄB')}
      sha1: ${sha1('abc')}
      sha512: ${sha512('abc').substring(0, 8)}
      adler32: ${adler32('abc')}
      group: ${regex.group('ab-12', '([a-z]+)-([0-9]+)', 2)}
      quantity: ${quantity('2Ki') + quantity('500m')}
  status: {upper: GRÖßE, lower: äb, sha1: a9993e364706816aba3e25717850c26c9cd0d89d, sha512: ddaf35a1, adler32: "38600999", group: "12", quantity: 2048.5}
- {name: AGroupOfNoMatch, xr: {spec: {a: s3cret}}, input: {status: {a: "${regex.group(xr.spec.a, 'x', 0)}"}}, fails: true}
- {name: AQuantityThatWouldTakeMinutes, input: {status: {a: "${quantity('1e999999999')}"}}, fails: true}
- name: MergesByAPolicy
  input:
    locals: {a: {set: 1, empty: "", list: [1]}, b: {set: 2, empty: x, list: [1, 2]}}
    status:
      keep: ${mergeAs(locals.a, locals.b, 'MergeObjects')}
      force: ${mergeAs(locals.a, locals.b, 'ForceMergeObjectsAppendArrays')}
      outermost: ${mergeAs([1], [1, 2], 'MergeObjectsAppendArrays')}
  status: {keep: {set: 1, empty: x, list: [1]}, force: {set: 2, empty: x, list: [1, 1, 2]}, outermost: [1, 2]}
- {name: NoSuchPolicy, input: {status: {a: "${mergeAs({}, {}, 'Merge')}"}}, fails: true}
