shared:
- &map {apiVersion: v1, kind: ConfigMap, metadata: {name: c}}
- &pod {apiVersion: v1, kind: Pod, metadata: {name: a, labels: {app: a}}, spec: {containers: [{name: a}]}}

scenarios:
- name: LocalsReadEachOther
  xr: {spec: {size: 2}}
  input:
    locals: {sizes: {small: "${xr.spec.size}", gone: "${xr.spec.?gone}"}, name: "n-${locals.sizes.small}", unset: "${xr.spec.?gone}", unused: "${xr.spec.gone}", a-b: 1}
    status: {sizes: "${locals.sizes}", name: "${locals.name}", unset: "${locals.?unset.orValue('default')}", index: "${locals['a-b'] + 1}"}
  status: {sizes: {small: 2}, name: n-2, unset: default, index: 2}
- name: ALoopsVariableMayHaveTheirName
  input: {status: {a: "${[1].map(locals, [2].map(required, locals + required))}"}}
  status: {a: [[3]]}
- name: AnEntrysLocalHidesTheInputs
  input:
    locals: {a: outer, b: "${locals.a}"}
    include: [{locals: {a: inner}, kustomization: {resources: [{<<: *map, data: {a: "${locals.a}", b: "${locals.b}"}}]}}]
  want: {configmap/c: {data: {a: inner, b: outer}}}
- name: ALocalKeepsWhoWroteEachPart
  xr: {spec: {path: $(PASSWORD)}}
  input:
    locals: {url: "$(HOST)/${xr.spec.path}"}
    kustomization: {resources: [{<<: *pod, spec: {containers: [{name: a, env: [{name: A, value: "${locals.url}"}]}]}}]}
  want: {pod/a: {"spec.containers[0].env[0].value": $(HOST)/$$(PASSWORD)}}
- name: AClaimCannotWidenALocalsSelector
  xr: {spec: {app: "a,!b"}}
  input:
    locals: {selector: "app=${xr.spec.app}"}
    kustomization: {resources: [*pod], patches: [{target: {labelSelector: "${locals.selector}"}, patch: [{op: add, path: /spec/a, value: 1}]}]}
  fails: true
- name: NorPinThroughALocal
  xr: {spec: {annotations: {crossplane.io/composition-resource-name: a}}}
  input: {locals: {a: "${{'team': 'a'}.merge(xr.spec.annotations)}"}, kustomization: {resources: [*map], commonAnnotations: "${locals.a}"}}
  fails: true
- name: ALocalThatWaitsHoldsOnlyItsReaders
  input:
    locals: {live: {a: "${observed.c.data.a}", b: 1}, plain: x}
    kustomization: {resources: [{<<: *map, data: {a: "${locals.plain}"}}, {<<: *pod, spec: "${locals.live}"}]}
  waits: true
  keys: [configmap/c]
- {name: AFailureBesideALateLocalIsNoWait, input: {locals: {late: "${observed.?c.hasValue()}", typo: "${xr.typo}"}, kustomization: {resources: [*map]}, status: {a: "${[locals.late, locals.typo]}"}}, fails: true}
- {name: AQuestionMarkHidesNoFailure, input: {locals: {a: "${xr.typo}"}, include: [{when: "${has(locals.a) || locals.?a.hasValue()}", kustomization: {resources: [*map]}}]}, fails: true}
- {name: NorAWait, input: {locals: {a: "${observed.c.data}"}, kustomization: {resources: [*map, {<<: *pod, spec: "${locals.?a.b}"}]}}, waits: true}
- {name: AFailureInABindingIsNoWait, input: {kustomization: {resources: [*map]}, status: {a: "${cel.bind(x, xr, [observed.?c, x.typo])}"}}, fails: true}
- {name: ASecretStaysOne, credentials: {db: {a: s3cret}}, input: {locals: {a: "${credentials.db.a}", b: ["${locals.a}"]}, status: {a: "${locals.b}"}}, fails: true}
- {name: ACircle, input: {locals: {a: "${locals.b}", b: {c: "${locals.c}"}, c: "${locals.a}"}}, fails: true}
- {name: AMisspeltLocal, input: {locals: {tags: a}, status: {a: "${locals.?tag}"}}, fails: true}
- {name: AnUnusedLocalIsStillParsed, input: {locals: {a: "${1 +}"}}, fails: true}
- {name: AnEmptyOptional, input: {locals: {a: "${xr.?gone}"}, status: {a: "${locals.a}"}}, fails: true}

# Functions.
- name: TheHelpers
  xr: {spec: {tags: {b: 2, a: 1, c: 3}}}
  input:
    status:
      ordered: ${xr.spec.tags.transformList(k, v, k + string(v))}
      indexed: ${['a', 'b'].transformMapEntry(i, v, {v:i})}
      merged: "${{'a': {'x': 0}, 'z': 0}.merge(xr.spec.tags)}"
      decoded: ${json.decode('{"a":[1, 1.5, null]}').a.map(n, type(n) == int)}
      yaml: "${yaml.encode({'a': ['no', 1]})}"
      digests: ${[sha256(''), sha256(b'')].map(d, d.substring(0, 8))}
      subnets: ${[cidrSubnet('10.1.2.3/16', 4, 15), cidrSubnet('10.0.0.0/8', 0, 0), cidrSubnet('fd00::/56', 8, 255)]}
      others: ${[math.least(2, 1), sets.contains([1, 2], [1]), regex.replace('a_b', '_', '-'), regex.extract('a1', '[0-9]').value()]}
  status:
    ordered: [a1, b2, c3]
    indexed: {a: 0, b: 1}
    merged: {a: 1, b: 2, c: 3, z: 0}
    decoded: [true, false, false]
    yaml: "a:\n- \"no\"\n- 1\n"
    digests: [e3b0c442, e3b0c442]
    subnets: [10.1.240.0/20, 10.0.0.0/8, "fd00:0:0:ff::/64"]
    others: [1, true, a-b, "1"]
- {name: NoJSON, input: {status: {a: "${json.decode('{s3' + 'cret')}"}}, fails: true}
- {name: NoCIDR, input: {status: {a: "${cidrSubnet('10.0.0.0', 1, 0)}"}}, fails: true}
- {name: TooManyBits, input: {status: {a: "${cidrSubnet('10.0.0.0/24', 9, 0)}"}}, fails: true}
- {name: AnIndexPastThem, input: {status: {a: "${cidrSubnet('10.0.0.0/16', 2, 4)}"}}, fails: true}
- {name: MergingAList, xr: {spec: {a: [1]}}, input: {status: {a: "${{}.merge(xr.spec.a)}"}}, fails: true}
- {name: NoPattern, input: {status: {a: "${regex.extract('a', '(')}"}}, fails: true}
- {name: SetsArePricedFirst, input: {status: {a: "${sets.intersects(lists.range(2000), lists.range(2000))}"}}, fails: true}

# Validations.
- name: AllThatFailAreTold
  xr: {spec: {size: 9}}
  input:
    locals: {most: 3}
    validations:
    - {rule: "${xr.spec.size <= locals.most}", message: "at most ${locals.most} replicas"}
    - {rule: "${true}", message: "${xr.spec.gone}"}
    - {rule: "${xr.spec.?agreed}", message: agree to the terms}
    - {rule: "${xr.spec.owner != ''}", message: name an owner}
    kustomization: {resources: [missing]}
  fails: true
- {name: AllPass, input: {validations: [{rule: "${true}", message: a}], kustomization: {resources: [*map]}}, keys: [configmap/c]}
- {name: ARuleThatIsNoExpression, input: {validations: [{rule: "true", message: a}]}, fails: true}
- {name: ARuleThatGivesText, input: {validations: [{rule: "${xr.kind}", message: a}]}, fails: true}
- {name: ARuleReadsNoLiveData, input: {validations: [{rule: "${observed.?a.hasValue()}", message: a}]}, fails: true}
- {name: AMessageReadsNoSecret, credentials: {db: {a: s3cret}}, input: {locals: {a: "${credentials.db.a}"}, validations: [{rule: "${true}", message: "${locals.a}"}]}, fails: true}
