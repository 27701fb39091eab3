# Inputs for TestAClaimsTextStaysText, which puts an expression into each of
# their strings in turn. An Input that has VALUE gets it only there.
files:
  base/kustomization.yaml: "resources: [pod.yaml]"
  base/pod.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: web, labels: {app: web}}, spec: {containers: [{name: web, image: web, env: [{name: A, value: a}]}]}}"
  part/kustomization.yaml: "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, commonAnnotations: {part: a}}"
  patch.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {hostname: a}}"
  plugin.yaml: "{apiVersion: builtin, kind: HashTransformer, metadata: {name: a}}"
  replacement.yaml: "{sourceValue: b, targets: [{select: {kind: Pod}, fieldPaths: [spec.containers.0.image]}]}"
  configuration.yaml: "images: []"
  definitions.json: "{}"
  a.env: "A=a"

parts:
- &web {apiVersion: v1, kind: Pod, metadata: {name: web}}
- &toEnv [{select: {kind: Pod}, fieldPaths: ["spec.containers[0].env[0].value"]}]
- &values {apiVersion: v1, kind: ConfigMap, metadata: {name: values}, data: {yaml: "a: b", json: '{"a": "b"}'}}
- &noHash {disableNameSuffixHash: true}
- &lambda {apiVersion: lambda.aws.upbound.io/v1beta2, kind: Function, metadata: {name: fn}, spec: {forProvider: {}}}

inputs:
  AnEntry: {include: [{kustomization: {resources: [base], commonAnnotations: {a: a}, patches: [{target: {kind: Pod}, patch: [{op: add, path: /spec/containers/0/env/0/value, value: a}]}]}}]}
  AnItem:
    include:
    - forEach: [{text: VALUE}]
      key: a
      kustomization: {resources: [base], patches: [{target: {kind: Pod}, patch: [{op: add, path: "/metadata/labels/${item.text}", value: a}, {op: add, path: /spec/containers/0/env/0/value, value: "$(B)${item.text}"}]}]}
      env: [{select: {kind: Pod}, from: [{C: "${item.text}"}]}]
  AnItemsKey: {include: [{key: VALUE, kustomization: {resources: [*web]}}]}
  ALocal:
    locals: {path: /metadata/labels/VALUE, value: $(B)VALUE, both: ["${locals.path}", "${locals.value}"]}
    kustomization: {resources: [base], patches: [{target: {kind: Pod}, patch: [{op: add, path: "${locals.both[0]}", value: a}, {op: add, path: /spec/containers/0/env/0/value, value: "${locals.both[1]}"}]}]}
  Paths: {kustomization: {resources: [base], components: [part], configurations: [configuration.yaml], crds: [definitions.json], openapi: {path: definitions.json}}}
  OlderPaths: {kustomization: {bases: [base], patchesStrategicMerge: [patch.yaml], transformers: [plugin.yaml], validators: [plugin.yaml]}}
  FilesOfEntries: {kustomization: {resources: [base], patches: [{path: patch.yaml}], replacements: [{path: replacement.yaml}]}}
  Metadata:
    kustomization: {resources: [base], namePrefix: a, nameSuffix: a, namespace: a, commonLabels: {a: a}, commonAnnotations: {a: a}, labels: [{pairs: {b: a}}]}
  Images: {kustomization: {resources: [base], images: [{name: web, newName: a, newTag: a, digest: a}]}}
  Replicas: {kustomization: {resources: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}], replicas: [{name: VALUE, count: 2}]}}
  AResource:
    kustomization:
      resources:
      - {apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {a: a}}, spec: {initContainers: [{name: a, args: [a], env: [{name: A, value: $(B)}]}]}}
  AResourceInText: {kustomization: {resources: ["apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  a: VALUE\n"]}}
  AnObjectsManifest:
    kustomization:
      resources:
      - apiVersion: kubernetes.crossplane.io/v1alpha2
        kind: Object
        metadata: {name: a}
        spec: {forProvider: {manifest: {spec: {template: {spec: {containers: [{env: [{name: A, value: VALUE}]}]}}}}}}
  AMergePatch: {kustomization: {resources: [base], patches: [{patch: {<<: *web, spec: {containers: [{name: web, env: [{name: B, value: b}]}]}}}]}}
  AMergePatchInText: {kustomization: {resources: [base], patchesStrategicMerge: ["apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  hostname: VALUE\n"]}}
  AJSONPatch: {kustomization: {resources: [base], patchesJson6902: [{target: {kind: Pod, name: web}, patch: [{op: add, path: /spec/containers/0/env/0/value, value: VALUE}]}]}}
  APointer: {kustomization: {resources: [base], commonAnnotations: {a: a}, patches: [{target: {kind: Pod}, patch: [{op: add, path: /metadata/annotations/VALUE, value: a}]}]}}
  ATarget:
    kustomization: {resources: [base], patches: [{target: {version: v1, kind: Pod, name: web, namespace: default}, patch: [{op: add, path: /spec/a, value: 1}]}]}
  ALabelsValue: {kustomization: {resources: [base], patches: [{target: {labelSelector: app=VALUE}, patch: [{op: add, path: /spec/a, value: 1}]}]}}
  ALabelsKey: {kustomization: {resources: [base], patches: [{target: {annotationSelector: VALUE=web}, patch: [{op: add, path: /spec/a, value: 1}]}]}}
  ASourceValue: {kustomization: {resources: [base], replacements: [{sourceValue: a, targets: *toEnv}]}}
  ACreatedField: {kustomization: {resources: [base], replacements: [{sourceValue: VALUE, targets: [{select: {kind: Pod}, fieldPaths: [spec.a], options: {create: true}}]}]}}
  AFieldPath:
    kustomization: {resources: [base], replacements: [{sourceValue: a, targets: [{select: {kind: Pod}, fieldPaths: ["metadata.annotations.[a.VALUE]"], options: {create: true}}]}]}
  ABracketPath:
    kustomization: {resources: [base], replacements: [{sourceValue: a, targets: [{select: {kind: Pod}, fieldPaths: ["metadata.annotations[VALUE]"], options: {create: true}}]}]}
  ACopiedLabel:
    kustomization: {resources: [base], commonAnnotations: {a: VALUE}, replacements: [{source: {kind: Pod, fieldPath: metadata.annotations.a}, targets: *toEnv}]}
  ACopiedLiteral:
    kustomization:
      resources: [base]
      configMapGenerator: [{name: a, literals: [A=VALUE], options: *noHash}]
      replacements: [{source: {kind: ConfigMap, fieldPath: data.A}, targets: *toEnv}]
  ASource: {kustomization: {resources: [base], replacements: [{source: {kind: Pod, name: web, fieldPath: spec.containers.0.name}, targets: *toEnv}]}}
  EmbeddedText:
    kustomization:
      resources: [*values]
      replacements: [{sourceValue: VALUE, targets: [{select: {kind: ConfigMap}, fieldPaths: [data.yaml.a, data.json.a, data.yaml.b, data.json.b], options: {create: true}}]}]
  AVar:
    kustomization:
      resources: [{<<: *web, metadata: {name: web, annotations: {a: VALUE}}, spec: {containers: [{name: a, args: [VALUE], env: [{name: A, value: $(A)}]}]}}]
      vars: [{name: A, objref: {apiVersion: v1, kind: Pod, name: web}, fieldref: {fieldPath: metadata.annotations.a}}]
  Generators:
    kustomization:
      configMapGenerator: [{name: a, namespace: a, files: [a.env], options: {labels: {a: a}}}]
      secretGenerator: [{name: a, envs: [a.env], type: a}]
      generatorOptions: *noHash
  ASecretsLiteral: {kustomization: {secretGenerator: [{name: a, literals: [A=VALUE], options: *noHash}]}}
  ALiteralsKey: {kustomization: {secretGenerator: [{name: a, literals: [VALUE=a], files: [xVALUE=a.env], options: *noHash}]}}
  AGeneratorPlugin: {kustomization: {generators: [{apiVersion: builtin, kind: SecretGenerator, metadata: {name: a}, literals: [A=VALUE], options: *noHash}]}}
  APluginThatPrintsYAML:
    kustomization:
      generators:
      - {apiVersion: builtin, kind: IAMPolicyGenerator, metadata: {name: a}, cloud: gke, kubernetesService: {name: a}, serviceAccount: {name: aVALUE, projectId: a}}
  TransformerPlugins:
    kustomization:
      resources: [base]
      transformers:
      - {apiVersion: builtin, kind: AnnotationsTransformer, metadata: {name: a}, annotations: {a: VALUE}, fieldSpecs: [{path: metadata/annotations, create: true}]}
      - {apiVersion: builtin, kind: PrefixTransformer, metadata: {name: a}, prefix: VALUE, fieldSpecs: [{path: spec/containers/env/value}]}
      - {apiVersion: builtin, kind: ReplacementTransformer, metadata: {name: a}, replacements: [{sourceValue: VALUE, targets: [{select: {kind: Pod}, fieldPaths: [spec.a], options: {create: true}}]}]}
  PatchPlugins:
    kustomization:
      resources: [base]
      transformers:
      - {apiVersion: builtin, kind: PatchStrategicMergeTransformer, metadata: {name: a}, paths: [patch.yaml]}
      - {apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, target: {name: web}, patch: '[{"op": "add", "path": "/spec/a", "value": "a"}]'}
  KeysOfAMap: {kustomization: {resources: [base], commonAnnotations: "${{NAME: 'true'}}"}}
  KeysOfAPatch: {kustomization: {resources: [base], patches: [{patch: {<<: *web, spec: "${{NAME: 'delete'}}"}}]}}
  ALambda: {kustomization: {resources: [*lambda]}, env: [{from: [{AB: VALUE}, CD=VALUE, {name: EF, value: VALUE}]}]}
  AVariablesName: {kustomization: {resources: [*lambda]}, env: [{from: [{name: VALUE, value: a}]}]}
  AContainer: {kustomization: {resources: [base]}, env: [{select: {kind: Pod}, from: [{B: VALUE}, C=VALUEVALUE]}]}
  AContainerByPath: {kustomization: {resources: [base]}, env: [{select: {kind: Pod}, format: NameValue, toFieldPath: "spec.containers[0].env", from: [{B: $(A)VALUE(A)}]}]}
  TheXR: {status: {a: VALUE}}
  Arguments:
    kustomization:
      resources: [{<<: *web, spec: {containers: [{name: a, command: [VALUE], args: [$(A)VALUE(A)], readinessProbe: {exec: {command: [VALUE]}}}]}}]
  APolicy: {kustomization: {resources: [{<<: *values, data: {policy: '{"Resource": ["arn:VALUE"], "kVALUE": ${json.encode(NAME)}}'}}]}}
  APolicyOfAnExpression: {kustomization: {resources: [{<<: *values, data: {policy: '${''["'' + NAME + ''"]''}'}}]}}
  APolicyInALiteral: {locals: {doc: '{"a": "VALUE"}'}, kustomization: {configMapGenerator: [{name: a, literals: ['policy=[${locals.doc}, "VALUE"]'], options: *noHash}]}}
  Lines: {kustomization: {resources: [{<<: *values, data: {lines: "- role: VALUE\n  user: app\n"}}]}}
  ATemplate:
    templates: [t.yaml]
    kustomization: {resources: [t.yaml]}
    files:
      t.yaml: |
        apiVersion: v1
        kind: Pod
        metadata:
          name: web
          annotations:
            a: VALUE
            bVALUE: b
        spec:
          containers:
          - {name: a, args: ["$(A)VALUE"], env: [{name: A, value: "VALUE"}]}
  ATemplatesTexts:
    templates: [t]
    kustomization: {resources: [t]}
    files:
      t/kustomization.yaml: "configMapGenerator: [{name: a, files: [policy, lines], literals: ['b=VALUE'], options: {disableNameSuffixHash: true}}]"
      t/policy: '{"Resource": ["arn:VALUE"]}'
      t/lines: "role: VALUE\nuser: app\n"
  ATemplatesPatches:
    templates: [t]
    kustomization: {resources: [t]}
    files:
      t/kustomization.yaml: "{resources: [../base], commonAnnotations: {a: 'VALUE'}, patches: [{path: json.yaml, target: {kind: Pod}}, {path: merge.yaml}], replacements: [{path: r.yaml}]}"
      t/json.yaml: "[{op: add, path: '/metadata/labels/VALUE', value: a}]"
      t/merge.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {hostname: 'VALUE'}}"
      t/r.yaml: "{sourceValue: 'VALUE', targets: [{select: {kind: Pod}, fieldPaths: ['spec.containers[0].env[0].value']}]}"
  AVariableOfFlux:
    substitute: {V: VALUE}
    kustomization: {resources: [t.yaml]}
    files:
      t.yaml: |
        {apiVersion: v1, kind: Pod, metadata: {name: web, annotations: {a: "${V}"}}, spec: {containers: [{name: a, args: ["${UNSET:=${V}}"]}]}}
        ---
        {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {policy: '["${V}"]', lines: "a: ${V}\nb: c"}}
  AKey: {kustomization: {resources: [base], commonAnnotations: {VALUE: a}}}
