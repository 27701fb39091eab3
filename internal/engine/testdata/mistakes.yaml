# Each is a kustomization that Kustomize refuses, beside the files that all share.
# mistakes.messages has what a user is told.
files:
  app.yaml: |
    {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: {containers: [{name: web, image: web, args: [s3cret]}]}}}}
    ---
    {apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: s3cret}}
  base/kustomization.yaml: "configMapGenerator: [{name: c}]"
  part/kustomization.yaml: "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, namePrefix: a}"
  empty/kustomization.yaml: ""
  text.txt: s3cret
  labels.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: p, labels: [s3cret]}}"
  image.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{image: [s3cret]}]}}"
  tag.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {a: !!int s3cret}}"

mistakes:
  AnEmptyKustomization: "resources: [empty]"
  AnotherKind: "{kind: Overlay, resources: [app.yaml]}"
  AnotherAPIVersion: "{apiVersion: v2, resources: [app.yaml]}"
  AComponentAsAResource: "resources: [part]"
  ABaseAsAComponent: "components: [base]"
  AFileAsAComponent: "components: [app.yaml]"
  AnAbsolutePath: "components: [/function-kustomize-tree/part]"
  AStringForAList: "{resources: s3cret}"
  AStringForANumber: "{resources: [app.yaml], replicas: [{name: web, count: s3cret}]}"
  ANumberForAString: "{resources: [app.yaml], commonLabels: {a: 1}}"
  AListAtTheTop: "[s3cret]"
  NotYAML: "resources: [a\nnamePrefix: s3cret: b"
  ADirectoryAsAPatch: "{resources: [app.yaml], patches: [{path: base}]}"
  APatchWithNothing: "{resources: [app.yaml], patches: [{target: {kind: Secret}}]}"
  SeveralPatchesWithATarget: '{resources: [app.yaml], patches: [{target: {kind: Secret}, path: app.yaml}]}'
  AnOldPatchForNobody: '{resources: [base], patchesStrategicMerge: [app.yaml]}'
  AnOldJSONPatchWithNoName: '{resources: [app.yaml], patchesJson6902: [{target: {kind: Secret}, patch: "[]"}]}'
  AnUnknownOperation: '{resources: [app.yaml], patches: [{target: {kind: Secret}, patch: "- {op: s3cret, path: /a}"}]}'
  AnOperationWithNoPath: '{resources: [app.yaml], patches: [{target: {kind: Secret}, patch: "- {op: add, value: s3cret}"}]}'
  RemovingWhatIsNotThere: '{resources: [app.yaml], patches: [{target: {kind: Secret}, patch: "- {op: remove, path: /a}"}]}'
  ReplacingWhatIsNotThere: '{resources: [app.yaml], patches: [{target: {kind: Secret}, patch: "- {op: replace, path: /a/b, value: s3cret}"}]}'
  AddingBelowWhatIsNotThere: '{resources: [app.yaml], patches: [{target: {kind: Secret}, patch: "- {op: add, path: /a/b, value: s3cret}"}]}'
  AddingPastTheEnd: '{resources: [app.yaml], patches: [{target: {kind: Deployment}, patch: "- {op: add, path: /spec/template/spec/containers/5, value: s3cret}"}]}'
  MovingWhatIsNotThere: '{resources: [app.yaml], patches: [{target: {kind: Secret}, patch: "- {op: move, from: /a/b, path: /c}"}]}'
  ABadPattern: '{resources: [app.yaml], patches: [{target: {name: "(s3cret"}, patch: "- {op: remove, path: /a}"}]}'
  ABadLabelSelector: '{resources: [app.yaml], patches: [{target: {labelSelector: "a in s3cret"}, patch: "- {op: remove, path: /a}"}]}'
  ABadLabelsValue: '{resources: [app.yaml], patches: [{target: {labelSelector: "a=s3cret@"}, patch: "- {op: remove, path: /a}"}]}'
  ReplicasOfNobody: "{resources: [app.yaml], replicas: [{name: api, count: 1}]}"
  LabelsThatAreAList: "{resources: [labels.yaml], labels: [{pairs: {a: b}}]}"
  AnImageThatIsAList: "{resources: [image.yaml], images: [{name: a, newTag: b}]}"
  AValueThatIsNotOfItsTag: '{resources: [tag.yaml], patches: [{target: {kind: Pod}, patch: "- {op: add, path: /a, value: a}"}]}'
  ADelimiterInAMap: "{resources: [app.yaml], replacements: [{sourceValue: s3cret, targets: [{select: {kind: Secret}, fieldPaths: [stringData], options: {delimiter: a}}]}]}"
  AVarOfNobody: "{resources: [app.yaml], vars: [{name: A, objref: {apiVersion: v1, kind: Secret, name: other}}]}"
  AVarOfNoField: "{resources: [app.yaml], vars: [{name: A, objref: {apiVersion: v1, kind: Secret, name: db}, fieldref: {fieldPath: data.a}}]}"
  AVarTwice: "{resources: [app.yaml], vars: [{name: A, objref: {apiVersion: v1, kind: Secret, name: db}}, {name: A, objref: {apiVersion: apps/v1, kind: Deployment, name: web}}]}"
  AGeneratorWithNoName: "secretGenerator: [{literals: [a=s3cret]}]"
  AFileWithTwoKeys: "secretGenerator: [{name: a, files: [a=b=text.txt]}]"
  AFileTwice: "secretGenerator: [{name: a, files: [text.txt, text.txt]}]"
  AnUnknownBuiltin: '{resources: [app.yaml], transformers: ["{apiVersion: builtin, kind: Other, metadata: {name: a}, a: s3cret}"]}'
  AGeneratorAsATransformer: '{resources: [app.yaml], transformers: ["{apiVersion: builtin, kind: SecretGenerator, metadata: {name: a}, literals: [a=s3cret]}"]}'
  APluginsMissingFile: '{generators: ["{apiVersion: builtin, kind: SecretGenerator, metadata: {name: a}, files: [gone.txt]}"]}'
  AValidatorThatChanges: '{resources: [app.yaml], validators: ["{apiVersion: builtin, kind: PrefixTransformer, metadata: {name: a}, prefix: a, fieldSpecs: [{path: metadata/name}]}"]}'
  AnUnknownOrder: "{resources: [app.yaml], sortOptions: {order: s3cret}}"
  ConflictingFieldSpecs: "{resources: [app.yaml], labels: [{pairs: {a: b}, includeSelectors: true, fields: [{path: metadata/labels, create: false}]}]}"
  AConfigurationThatIsText: "{resources: [app.yaml], configurations: [text.txt]}"
  DefinitionsThatAreText: "{resources: [app.yaml], crds: [text.txt]}"
  AnUnknownSchemaVersion: "{resources: [app.yaml], openapi: {version: s3cret}}"
