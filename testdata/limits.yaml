shared:
- &pod {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: app, image: app}], volumes: [{name: v, list: []}]}}
- &loop "apiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec: &self {again: *self}\n"
- &secret {apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: s3cret}}

scenarios:
- name: AnAnchoredSelectorCreatesItsEntry
  input:
    kustomization:
      resources: [*pod]
      replacements: [{sourceValue: x, targets: [{select: {kind: Pod}, fieldPaths: ["spec.initContainers.[name=^a\\.b$].image"], options: {create: true}}]}]
  want: {pod/p: {spec.initContainers: [{name: a.b, image: x}]}}

- name: APatternCreatesNothing
  input:
    stock: true
    kustomization:
      resources: [*pod]
      replacements: [{sourceValue: x, targets: [{select: {kind: Pod}, fieldPaths: ["spec.containers.[name=x+y].image"], options: {create: true}}]}]
  fails: true

- name: ASelectorBeforeAnEmptyWildcard
  input:
    kustomization:
      resources: [*pod]
      replacements: [{sourceValue: x, targets: [{select: {kind: Pod}, fieldPaths: ["spec.volumes.[name=v].list.*.a"], options: {create: true}}]}]
  fails: true

- {name: AnAnchorInItself, input: {files: {a.yaml: *loop}}, fails: true}
- {name: AnAnchorInItselfInAPatch, input: {kustomization: {resources: [*pod], patches: [{patch: *loop}]}}, fails: true}
- {name: AnAnchorInItselfInAnOldPatch, input: {kustomization: {resources: [*pod], patchesStrategicMerge: [*loop]}}, fails: true}
- {name: AnAnchorInItselfInAPlugin, input: {kustomization: {resources: [*pod], transformers: [*loop]}}, fails: true}
- {name: AnAnchorInItselfBesideAnExpression, input: {kustomization: {resources: [*pod], patches: [{patch: "a: &a [*a, '${xr.kind}']"}]}}, fails: true}
- {name: AnAnchorInItselfIsFineAsData, input: {files: {a.yaml: *loop}, kustomization: {configMapGenerator: [{name: c, files: [a.yaml], options: {disableNameSuffixHash: true}}]}}, want: {configmap/c: {"data[a.yaml]": *loop}}}

- name: AliasesThatMultiply
  input:
    files:
      a.yaml: |
        apiVersion: v1
        kind: Pod
        metadata: {name: p}
        a: &a [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
        b: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a]
        c: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b]
        d: [*c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c]
  fails: true

- {name: ASchemaThatIsNotYAML, input: {files: {s.json: "{"}, kustomization: {openapi: {path: s.json}, resources: [*pod]}}, fails: true}
- {name: ASchemaWithHalfAKind, input: {files: {s.json: '{"definitions": {"a": {"x-kubernetes-group-version-kind": [{}]}}}'}, kustomization: {openapi: {path: s.json}, resources: [*pod]}}, fails: true}
- {name: ACostlyExpression, input: {status: {a: "${lists.range(999).map(a, lists.range(999).map(b, b))}"}}, fails: true}
- {name: ACheapExpressionWithAHugeResult, input: {status: {a: "${[lists.range(99)].map(a, [lists.range(99).map(i, a)].map(b, lists.range(99).map(i, b)))}"}}, fails: true}
- {name: OneTextManyTimes, input: {status: {a: "${[lists.range(9999).map(i, 'x').join()].map(s, lists.range(999).map(i, s))}"}}, fails: true}
- {name: AReplaceThatSquares, input: {status: {a: "${[lists.range(2000).map(i, 'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx').join()].map(s, s.replace('', s))}"}}, fails: true}
- {name: AJoinThatSquares, input: {status: {a: "${[lists.range(2000).map(i, 'xxxxxxxxxxxxxxxxxxxx').join()].map(s, s.split('').join(s))}"}}, fails: true}
- {name: AListThatIsLargeOnlyWhenWalked, input: {status: {a: "${[lists.range(99)].map(a, lists.range(99).map(i, a)).map(a, lists.range(99).map(i, a)).map(a, a == a)}"}}, fails: true}
- name: ManyCheapExpressions
  input: {status: {a: "${lists.range(3000).map(a, a).size()}", b: "${lists.range(3000).map(b, b).size()}", c: "${lists.range(3000).map(i, i).size()}"}}
  fails: true
- name: ARepeatedExpressionRunsOnce
  input: {status: {a: &third "${lists.range(3000).map(i, i).size()}", b: *third, c: *third, d: *third}}
  status: {a: 3000, b: 3000, c: 3000, d: 3000}
- {name: AComparisonInALoop, input: {status: {a: "${[dyn({'k': lists.range(999)})].map(m, lists.range(999).all(i, m == m))}"}}, fails: true}
- {name: AComparisonOfSizesInALoop, input: {status: {a: "${[dyn(lists.range(9999))].all(l, lists.range(999).all(i, l != []))}"}}, status: {a: true}}
- {name: AMapThatIsSortedInALoop, input: {status: {a: "${[lists.range(999).transformMapEntry(i, k, {k: i})].map(m, lists.range(999).all(i, m.exists(k, true)))}"}}, fails: true}
- {name: ATextThatIsMeasuredInALoop, input: {status: {a: "${[lists.range(999).map(i, 'xxxxxxxxxxxxxxxx').join()].map(s, lists.range(999).all(i, size(s) > 0))}"}}, fails: true}
- {name: ATextThatIsJoinedInALoop, input: {status: {a: "${[dyn(lists.range(999).map(i, 'xxxxxxxxxxxxxxxx').join())].map(s, lists.range(999).all(i, s + s != ''))}"}}, fails: true}
- {name: TooManyGenerators, input: {kustomization: {configMapGenerator: ["${lists.range(1001).map(i, {'name': 'c' + string(i)})}"]}}, fails: true}
- name: VariablesThatAreTooLargeForAllTheirPlaces
  input:
    kustomization: {resources: ["${lists.range(300).map(i, {'apiVersion': 'v1', 'kind': 'Pod', 'metadata': {'name': 'p' + string(i)}, 'spec': {'containers': [{'name': 'app'}]}})}"]}
    env: [{select: {kind: Pod}, from: [{values: {A: "${lists.range(999).map(i, 'xxxxxxxxxxxxxxxx').join()}"}}]}]
  fails: true
- {name: TooManyResources, input: {kustomization: {resources: ["${lists.range(1001).map(i, {'apiVersion': 'v1', 'kind': 'Pod', 'metadata': {'name': 'p' + string(i)}})}"]}}, fails: true}

- {name: AURL, input: {kustomization: {resources: ["http://user:s3cret@127.0.0.1:1/a.yaml?token=s3cret"]}}, fails: true}
- {name: AGitBase, input: {files: {a/kustomization.yaml: "components: ['file:///nowhere/repo.git']"}, kustomization: {resources: [a]}}, fails: true}
- {name: AURLInAPlugin, input: {kustomization: {resources: [*pod], transformers: ["{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: 'http://127.0.0.1:1/p.yaml'}"]}}, fails: true}
- {name: ArgosSchemaByURL, input: {kustomization: {resources: [*pod], openapi: {path: "http://127.0.0.1:1/argoproj/argo-schema-generator/schema.json"}}}, fails: true}
- {name: ArgosConfigurationByURL, input: {kustomization: {resources: [*pod], configurations: ["http://127.0.0.1:1/argo-rollouts/features/kustomize/rollout-transform.yaml"]}}, fails: true}
- {name: AHelmChart, input: {kustomization: {helmCharts: [{name: a}]}}, fails: true}
- {name: AHelmPlugin, input: {kustomization: {generators: ["{apiVersion: builtin, kind: HelmChartInflationGenerator, metadata: {name: a}, name: a, valuesInline: {a: s3cret}}"]}}, fails: true}
- {name: AnExternalPlugin, input: {kustomization: {generators: ["{apiVersion: example.org/v1, kind: Vault, metadata: {name: a}, token: s3cret}"]}}, fails: true}

- {name: AnEnvFileThatRepeatsAKey, input: {files: {a.env: "A=s3cret\nA=s3cret"}, kustomization: {secretGenerator: [{name: db, envs: [a.env]}]}}, fails: true}
- {name: ARepeatedLiteral, input: {kustomization: {secretGenerator: [{name: db, literals: [A=s3cret, A=s3cret]}]}}, fails: true}
- {name: ALiteralWithNoKey, input: {kustomization: {secretGenerator: [{name: db, literals: [A=s3cret, s3cret]}]}}, fails: true}
- {name: ALiteralWithNoKeyInAPlugin, input: {kustomization: {generators: ["{apiVersion: builtin, kind: SecretGenerator, metadata: {name: a}, literals: [s3cret]}"]}}, fails: true}
- {name: AGeneratorOverAResource, input: {kustomization: {resources: [*secret], secretGenerator: [{name: db, literals: [A=s3cret]}]}}, fails: true}
- {name: AGeneratorWithNothingToMerge, input: {kustomization: {secretGenerator: [{name: db, behavior: merge, literals: [A=s3cret]}]}}, fails: true}
- {name: APatchThatIsNotYAML, input: {kustomization: {resources: [*secret], patches: [{patch: "a: s3cret\n b: c"}]}}, fails: true}
- {name: APatchFileThatIsNotYAML, input: {files: {p.yaml: "a: s3cret\n b: c"}, kustomization: {resources: [*secret], patches: [{path: p.yaml}]}}, fails: true}
- {name: AJSONPatchThatIsNotJSON, input: {kustomization: {resources: [*secret], patches: [{target: {kind: Secret}, patch: "[{op: add, value: s3cret}]"}]}}, fails: true}
- {name: APatchAndAPath, input: {files: {p.yaml: ""}, kustomization: {resources: [*secret], patches: [{path: p.yaml, patch: *secret}]}}, fails: true}
- {name: AJSONPatchWithNoTarget, input: {kustomization: {resources: [*secret], patches: [{patch: [{op: add, path: /a, value: s3cret}]}]}}, fails: true}
- {name: AJSONPatchThatDoesNotApply, input: {kustomization: {resources: [*secret], patches: [{target: {kind: Secret}, patch: [{op: replace, path: /a/b, value: s3cret}]}]}}, fails: true}
- {name: AJSONTestThatFails, input: {kustomization: {resources: [*secret], patches: [{target: {kind: Secret}, patch: [{op: test, path: /stringData/password, value: s3cret2}]}]}}, fails: true}
- {name: APatchOfAnotherShape, input: {kustomization: {resources: [*secret], patches: [{patch: {<<: *secret, stringData: [s3cret]}}]}}, fails: true}
- {name: APatchForNobody, input: {kustomization: {resources: [*pod], patches: [{patch: *secret}]}}, fails: true}
- {name: AnUnknownDirective, input: {kustomization: {resources: [*secret], patches: [{patch: {<<: *secret, stringData: {$patch: drop, a: s3cret}}}]}}, fails: true}
- {name: TwoNamespacesBecomeOne, input: {kustomization: {namespace: c, resources: [{<<: *secret, metadata: {name: db, namespace: a}}, {<<: *secret, metadata: {name: db, namespace: b}}]}}, fails: true}

- name: ASecretInANumbersPlace
  input:
    kustomization:
      resources: [*secret, {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {priority: 1}}]
      replacements: [{source: {kind: Secret, fieldPath: stringData.password}, targets: [{select: {kind: Pod}, fieldPaths: [spec.priority]}]}]
  fails: true

- name: APartThatASecretLacks
  input:
    kustomization:
      resources: [*secret, *pod]
      replacements: [{source: {kind: Secret, fieldPath: stringData.password, options: {delimiter: ":", index: 3}}, targets: [{select: {kind: Pod}}]}]
  fails: true

- name: AnAmbiguousReference
  input:
    files:
      a/kustomization.yaml: "secretGenerator: [{name: db, literals: [A=s3cret]}]\npatches: [{target: {name: db}, patch: '- {op: replace, path: /metadata/name, value: a}'}]"
      b/kustomization.yaml: "secretGenerator: [{name: db, literals: [A=s3cret]}]\npatches: [{target: {name: db}, patch: '- {op: replace, path: /metadata/name, value: b}'}]"
    kustomization:
      resources: [a, b, {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {imagePullSecrets: [{name: db}], hostname: s3cret}}]
  fails: true
