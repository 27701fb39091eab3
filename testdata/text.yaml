# The rules that keep a claim's text text, one by one. fn_text_test.go tries them all with awkward strings.
shared:
- &web {apiVersion: v1, kind: Pod, metadata: {name: web, labels: {tier: web}}, spec: {containers: [{name: web, image: web, env: [{name: A, value: a}]}]}}
- &head {apiVersion: v1, kind: Pod, metadata: {name: web}}
- &touch [{op: add, path: /spec/hostname, value: touched}]
- &bucket {apiVersion: s3.aws.upbound.io/v1beta2, kind: Bucket, metadata: {name: logs}, spec: {forProvider: {region: a}}}
- &nameless {apiVersion: s3.aws.upbound.io/v1beta2, kind: Bucket, spec: {forProvider: {region: b}}}
- &lambda {apiVersion: lambda.aws.upbound.io/v1beta2, kind: Function, metadata: {name: fn}, spec: {forProvider: {}}}
- &values {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {yaml: "country: se\nsize: 1"}}
- &password {db: {password: s3cret}}
- &sizes {sizes/small.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {hostname: small}}", other.txt: s3cret}
- &bySize {files: *sizes, kustomization: {resources: [*web], patchesStrategicMerge: ["sizes/${xr.spec.size}.yaml"]}}
- &byPath
  kustomization:
    resources: [*web]
    replacements: [{sourceValue: "true", targets: [{select: {kind: Pod}, fieldPaths: ["metadata.annotations.[${xr.spec.key}]"], options: {create: true}}]}]

scenarios:
# Paths.
- {name: AClaimChoosesAFile, xr: {spec: {size: small}}, input: *bySize, want: {pod/web: {spec.hostname: small}}}
- {name: ACarriageReturnInAPath, xr: {spec: {size: ": x\rapiVersion: v1\rkind: Pod\rmetadata: {name: web}\r$patch: delete\r#s3cret"}}, input: *bySize, fails: true}
- {name: ASecretWhereAPathBelongs, credentials: *password, input: {files: *sizes, kustomization: {resources: ["sizes/${credentials.db.password}"]}}, fails: true}
- {name: AnyResultUnderSecretGenerator, xr: {spec: {a: s3cret}}, input: {kustomization: {secretGenerator: [{name: a, files: ["k=${xr.spec.a}"]}]}}, fails: true}
- {name: AKeyThatLeavesTheDirectory, xr: {spec: {a: k=other.txt}}, input: {files: *sizes, kustomization: {configMapGenerator: [{name: a, files: ["sizes/${xr.spec.a}"]}]}}, fails: true}
- name: APluginsPathIsOnlyAPath
  xr: {spec: {a: "{apiVersion: v1, kind: Pod, metadata: {name: web}, $patch: delete}"}}
  input: {kustomization: {resources: [*web], transformers: [{apiVersion: builtin, kind: PatchStrategicMergeTransformer, metadata: {name: a}, paths: ["${xr.spec.a}"]}]}}
  fails: true

# Arguments, JSON and lines.
- name: AnExpandableVariable
  xr: {spec: {a: $(A)}}
  input: {kustomization: {resources: [*web]}, env: [{select: {kind: Pod}, from: [{B: "${xr.spec.a}", C: "${expandable(xr.spec.a)}"}]}]}
  want: {pod/web: {"spec.containers[0].env": [{name: A, value: a}, {name: B, value: $$(A)}, {name: C, value: $(A)}]}}
- {name: TwoValuesInJSON, xr: {spec: {a: "1, 2"}}, input: {kustomization: {resources: [{<<: *values, data: {a: "[${xr.spec.a}]"}}]}}, fails: true}
- {name: ANewLine, xr: {spec: {a: "a\ns3cret: 1"}}, input: {kustomization: {resources: [{<<: *values, data: {a: "role: ${xr.spec.a}\nuser: app"}}]}}, fails: true}
- name: ANewLineAtADelimiter
  xr: {spec: {a: "a\nadmin"}}
  input: {kustomization: {resources: [*values], replacements: [{sourceValue: "${xr.spec.a}", targets: [{select: {}, fieldPaths: [data.yaml], options: {delimiter: " ", index: 2}}]}]}}
  fails: true
- name: AQuoteAtADelimiter
  xr: {spec: {a: 'a","*'}}
  input:
    kustomization:
      resources: [{<<: *values, data: {json: '["arn"]'}}]
      replacements: [{sourceValue: "${xr.spec.a}", targets: [{select: {}, fieldPaths: [data.json], options: {delimiter: '"', index: 1}}]}]
  fails: true

# Keys and field paths.
- {name: AClaimNamesAnAnnotation, xr: {spec: {key: a.io/b}}, input: *byPath, want: {pod/web: {metadata.annotations: {a.io/b: "true"}}}}
- {name: AFieldPathCannotHide, xr: {spec: {key: config.kubernetes.io/local-config}}, input: *byPath, fails: true}
- {name: NorWithSpaceAroundIt, xr: {spec: {key: " config.kubernetes.io/local-config"}}, input: *byPath, fails: true}
- {name: NorReachOurAnnotations, xr: {spec: {key: kustomize.fn.crossplane.io/anything}}, input: *byPath, fails: true}
- name: NorThroughAFieldSpec
  xr: {spec: {key: 'config.kubernetes.io\/local-config'}}
  input:
    kustomization:
      resources: [*web]
      transformers: [{apiVersion: builtin, kind: PrefixTransformer, metadata: {name: a}, prefix: a, fieldSpecs: [{path: "metadata/annotations/${xr.spec.key}", create: true}]}]
  fails: true
- name: NorByRemovingThemAll
  xr: {spec: {key: annotations}}
  input: {kustomization: {resources: [*web], patches: [{target: {kind: Pod}, patch: [{op: remove, path: "/metadata/${xr.spec.key}"}]}]}}
  fails: true
- name: NorByRepeatingAKeyThatTheExpressionSpellsOut
  xr: {spec: {notes: {config.kubernetes.io/local-config: "true"}}}
  input: {kustomization: {resources: [*web], commonAnnotations: "${'config.kubernetes.io/local-config' in xr.spec ? {} : xr.spec.notes}"}}
  fails: true
- name: ALoopCannotPassAClaimsCELOn
  xr: {spec: {test: "true"}}
  input: {kustomization: {resources: [*web], commonAnnotations: "${{'kustomize.fn.crossplane.io/ready': xr.spec.test}}"}}
  fails: true
- name: ButItMayPassANumber
  xr: {spec: {least: 2}}
  input: {kustomization: {resources: [*web], commonAnnotations: "${{'kustomize.fn.crossplane.io/ready': 'self.count >= ' + string(xr.spec.least)}}"}}
  observed: {pod/web: {<<: *head, count: 2}}
  ready: {pod/web: "true"}
- name: APointerCannotPassCELOn
  xr: {spec: {test: "true"}}
  input: {kustomization: {resources: [*web], patches: [{target: {kind: Pod}, patch: [{op: add, path: /metadata/annotations/kustomize.fn.crossplane.io~1ready, value: "${xr.spec.test}"}]}]}}
  fails: true
- name: NorCanASourceValue
  xr: {spec: {test: "true"}}
  input:
    kustomization:
      resources: [*web]
      replacements: [{sourceValue: "${xr.spec.test}", targets: [{select: {kind: Pod}, fieldPaths: ["metadata.annotations.[kustomize.fn.crossplane.io/ready]"], options: {create: true}}]}]
  fails: true
- {name: AKeyWithAnEqualsSign, xr: {spec: {key: a=b}}, input: {kustomization: {configMapGenerator: [{name: c, literals: ["${xr.spec.key}=v"]}]}}, fails: true}
- name: AListAsAnAnnotation
  input: {kustomization: {resources: [*web], replacements: [{sourceValue: a, targets: [{select: {kind: Pod}, fieldPaths: ["metadata.annotations.teams[0]"], options: {create: true}}]}]}}
  fails: true

# Selectors.
- {name: ANegatedSelector, xr: {spec: {key: a!}}, input: {kustomization: {resources: [*web], patches: [{target: {labelSelector: "${xr.spec.key}=b"}, patch: *touch}]}}, fails: true}
- name: AJoinedListInASelector
  xr: {spec: {tiers: [db, web]}}
  input: {kustomization: {resources: [*web], patches: [{target: {labelSelector: "tier in (${xr.spec.tiers.join(',')})"}, patch: *touch}]}}
  want: {pod/web: {spec.hostname: touched}}
- name: AWholeSelector
  xr: {spec: {selector: tier!=db}}
  input: {kustomization: {resources: [*web], patches: [{target: {labelSelector: "${xr.spec.selector}"}, patch: *touch}]}}
  want: {pod/web: {spec.hostname: touched}}
- {name: AnImagesNameIsNoPattern, xr: {spec: {a: .*}}, input: {kustomization: {resources: [*web], images: [{name: "${xr.spec.a}", newTag: b}]}}, want: {pod/web: {"spec.containers[0].image": web}}}
- {name: ButItsLiteralsAre, xr: {spec: {a: eb}}, input: {kustomization: {resources: [*web], images: [{name: "${'.*' + xr.spec.a}", newTag: b}]}}, want: {pod/web: {"spec.containers[0].image": "web:b"}}}
- {name: AWildcardInAFieldPath, xr: {spec: {a: .*}}, input: &byName {kustomization: {resources: [*web], replacements: [{sourceValue: a, targets: [{select: {kind: Pod}, fieldPaths: ["spec.containers.[name=${xr.spec.a}].image"]}]}]}}, fails: true}
- {name: APatternInAFieldPath, xr: {spec: {a: a|web}}, input: *byName, fails: true}
- {name: NoFieldPathsLeft, input: {kustomization: {resources: [*web], replacements: [{sourceValue: a, targets: [{select: {kind: Pod}, fieldPaths: ["${[]}"]}]}]}}, fails: true}

# Dollars.
- name: OnlyAClaimsReferenceIsEscaped
  xr: {spec: {a: $(B), dollar: $, open: (B), accent: $é, price: 5$ each}}
  input:
    kustomization:
      resources:
      - <<: *head
        spec:
          containers:
          - name: web
            args: ["${xr.spec.a}", "${expandable(xr.spec.a) + xr.spec.a}"]
            env:
            - {name: BESIDE, value: "$(B)/${xr.spec.a}"}
            - {name: LITERAL, value: "${'$(B)/' + xr.spec.a}"}
            - {name: ADJACENT, value: "${xr.spec.dollar}${xr.spec.open}"}
            - {name: ACCENT, value: "${xr.spec.accent}"}
            - {name: HARMLESS, value: "${xr.spec.price}"}
  want:
    pod/web:
      spec.containers[0].args: [$$(B), "$(B)$$(B)"]
      spec.containers[0].env:
      - {name: BESIDE, value: $(B)/$$(B)}
      - {name: LITERAL, value: $(B)/$$(B)}
      - {name: ADJACENT, value: $$(B)}
      - {name: ACCENT, value: $$é}
      - {name: HARMLESS, value: 5$ each}
- name: AMergeEscapesAWholeValueAndToFieldPathOnlyTheResult
  xr: {spec: {a: $(B)}}
  input:
    kustomization: {resources: [*web]}
    env:
    - {select: {kind: Pod}, from: [{A: $(B), B: "${xr.spec.a}", C: "$(B)/${xr.spec.a}"}]}
    - {select: {kind: Pod}, format: NameValue, toFieldPath: "spec.containers[name=web].env", from: [{D: "$(B)/${xr.spec.a}"}]}
    - {select: {kind: Pod}, format: NameValue, toFieldPath: spec.other, from: [{E: "${xr.spec.a}"}]}
  want:
    pod/web:
      spec.containers[0].env: [{name: A, value: $(B)}, {name: B, value: $$(B)}, {name: C, value: $$(B)/$$(B)}, {name: D, value: $(B)/$$(B)}]
      spec.other: [{name: E, value: $(B)}]
- name: ADollarChangesNoHash
  xr: {spec: {a: $(B)}}
  input:
    kustomization:
      resources: [{<<: *head, spec: {containers: [{name: web, envFrom: [{configMapRef: {name: claimed}}]}]}}]
      configMapGenerator: [{name: claimed, literals: ["A=${xr.spec.a}"]}, {name: written, literals: [A=$(B)]}]
  keys: [configmap/claimed-kt2dbc9bg6, configmap/written-kt2dbc9bg6, pod/web]
  want: {pod/web: {"spec.containers[0].envFrom[0].configMapRef.name": claimed-kt2dbc9bg6}, configmap/claimed-kt2dbc9bg6: {data.A: $(B)}}
- name: AHarmlessDollarEqualsAWrittenOne
  xr: {spec: {a: a$b}}
  input:
    kustomization:
      resources: [{<<: *head, spec: {hostname: "${xr.spec.a}", containers: [{name: a$b, image: old}]}}]
      patches:
      - patch: {<<: *head, spec: {containers: [{name: "${xr.spec.a}", image: new}]}}
      - {target: {kind: Pod}, patch: [{op: test, path: /spec/hostname, value: a$b}]}
      replacements: [{source: {kind: Pod, fieldPath: spec.hostname, options: {delimiter: $}}, targets: [{select: {kind: Pod}, fieldPaths: [spec.hostname]}]}]
  want: {pod/web: {spec: {hostname: a, containers: [{name: a$b, image: new}]}}}
- name: AReferenceInJSON
  xr: {spec: {a: $(B)}}
  input: {kustomization: {resources: [{<<: *head, spec: {containers: [{env: [{value: "${json.encode(['$(A)', xr.spec.a])}"}, {value: "=${['$(A)', xr.spec.a]}"}]}]}}]}}
  want: {pod/web: {"spec.containers[0].env": [{value: '["$(A)","$$(B)"]'}, {value: '=["$(A)","$$(B)"]'}]}}
- name: ADollarInALiveName
  xr: {spec: {a: a$}}
  input: {kustomization: {resources: [{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: "${xr.spec.a}"}}], namePrefix: new-}}
  observed: {clusterrole.rbac.authorization.k8s.io/a$: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: old-a$}}}
  want: {clusterrole.rbac.authorization.k8s.io/a$: {metadata.name: old-a$}}
- {name: TheMarkInAResult, xr: {spec: {a: "\ufdd0(B)"}}, input: {kustomization: {resources: [*web], commonAnnotations: {a: "${xr.spec.a}"}}}, fails: true}
- {name: TheMarkInAFile, xr: {spec: {a: $}}, input: {files: {a.txt: "\ufdd0"}, kustomization: {resources: [*web], commonAnnotations: {a: "${xr.spec.a}"}}}, fails: true}

# Types.
- name: EachSourceValueHasItsOwnType
  xr: {spec: {a: "3"}}
  input:
    kustomization:
      resources: [*web]
      replacements:
      - {sourceValue: "${xr.spec.?gone}", targets: [{select: {name: "${xr.spec.gone}"}}]}
      - {sourceValue: "3", targets: [{select: {kind: Pod}, fieldPaths: [spec.priority], options: {create: true}}]}
      - {sourceValue: "${xr.spec.a}", targets: [{select: {kind: Pod}, fieldPaths: [spec.hostname], options: {create: true}}]}
  want: {pod/web: {spec.priority: 3, spec.hostname: "3"}}
- name: EmbeddedYAMLGetsQuotesOnlyWhereItNeedsThem
  xr: {spec: {country: "no", size: "2", city: oslo}}
  input:
    kustomization:
      resources: [*values]
      replacements:
      - {sourceValue: "${xr.spec.country}", targets: [{select: {name: c}, fieldPaths: [data.yaml.country]}]}
      - {sourceValue: "${xr.spec.size}", targets: [{select: {name: c}, fieldPaths: [data.yaml.size]}]}
      - {sourceValue: "${xr.spec.city}", targets: [{select: {name: c}, fieldPaths: [data.yaml.city], options: {create: true}}]}
  want: {configmap/c: {data.yaml: "country: \"no\"\nsize: 2\ncity: oslo"}}
- name: AWordInAnEmbeddedNumber
  xr: {spec: {size: s3cret}}
  input: {kustomization: {resources: [*values], replacements: [{sourceValue: "${xr.spec.size}", targets: [{select: {name: c}, fieldPaths: [data.yaml.size]}]}]}}
  fails: true
- {name: APrefixThatMakesANumber, xr: {spec: {a: "0x"}}, input: {kustomization: {resources: [{<<: *head, metadata: {name: a}}], namePrefix: "${xr.spec.a}"}}, fails: true}

# Messages.
- {name: AnOptionalEntryThatIsNone, credentials: *password, input: {connectionDetails: {a: "${{?'k': credentials.db.password}}"}}, fails: true}
- name: ASecretInASelector
  credentials: *password
  input: {kustomization: {resources: [*web], patches: [{target: {name: "${credentials.db.password}"}, patch: *touch}]}}
- name: ASecretInAPointer
  credentials: *password
  input: {kustomization: {resources: [*web], patches: [{target: {kind: Pod}, patch: [{op: remove, path: "/spec/${credentials.db.password}"}]}]}}
  fails: true
- {name: ASecretAsALiteralsKeyTwice, xr: {spec: {a: [s3cret=, s3cret==]}}, input: {kustomization: {secretGenerator: [{name: a, literals: "${xr.spec.a}"}]}}, fails: true}
- name: TheKeysOfAnEnvFile
  input:
    files: {a.env: "KEY=BEGIN\ns3cret\n"}
    kustomization: {secretGenerator: [{name: a, envs: [a.env]}], replacements: [{source: {kind: Secret, fieldPath: data.OTHER}, targets: [{select: {}}]}]}
  fails: true
- {name: AValueInAVariablesName, xr: {spec: {parameters: {envVariables: {DB=s3cret: a}}}}, input: {kustomization: {resources: [*lambda]}}, fails: true}
- {name: ASecretAsAVariablesName, credentials: {db: {password: s3cret-==}}, input: {kustomization: {resources: [*lambda]}, env: [{from: "${credentials.db.password}"}]}, fails: true}

# The root's own fields.
- name: LetterCaseMeansNothing
  input: {includeDesired: true, kustomization: {Resources: [*web], PATCHES: [{Target: {KIND: Pod}, Patch: "- {op: add, path: /spec/hostname, value: '${xr.kind}'}"}]}}
  desired: {logs: *bucket}
  keys: [logs, pod/web]
  want: {pod/web: {spec.hostname: App}}
- {name: AFieldInTwoCases, input: {kustomization: {Resources: [*web], resources: [*bucket]}}, fails: true}
- {name: AFieldThatKustomizeLacks, input: {kustomization: {resources: [*web], patches: [{taget: {kind: Pod}, patch: *touch}]}}, fails: true}
- name: APluginIgnoresOne
  input: {kustomization: {resources: [*web], transformers: [{apiVersion: builtin, kind: SuffixTransformer, metadata: {name: a}, suffix: "-${xr.metadata.name}", fieldSpecs: [{path: metadata/name, note: a b}]}]}}
  want: {pod/web: {metadata.name: web-cart}}
- {name: AKeyThatIsAnEarlierResourcesName, input: {includeDesired: true, kustomization: {namePrefix: p-}}, desired: {logs: *nameless, other: *bucket}, want: {logs: {.: *nameless}, other: {metadata.name: p-logs}}}
- name: AKeyThatIsANameInTheTree
  input: {includeDesired: true, kustomization: {resources: [*bucket], patches: [{target: {name: logs}, patch: [{op: add, path: /spec/a, value: 1}]}]}}
  desired: {logs: *nameless}
  want: {logs: {.: *nameless}, bucket.s3.aws.upbound.io/logs: {spec.a: 1}}
