# Trees that Kustomize refuses. Our message must hold each of `says`, and never
# hunter2, which stands for a secret.
NoKustomization:
  says: [kustomization.yaml]
  files: {a.yaml: "{}"}
EmptyKustomization:
  says: [kustomization.yaml]
  files: {kustomization.yaml: "# Nothing.\n"}
TwoKustomizations:
  says: [multiple]
  files: {kustomization.yaml: "resources: [base]", kustomization.yml: "resources: [base]"}
UnknownField:
  says: [kustomization.yaml, namespce]
  files: {kustomization.yaml: "{resources: [base], namespce: a}"}
MissingFile:
  says: [kustomization.yaml, absent.yaml]
  files: {kustomization.yaml: "resources: [absent.yaml]"}
Cycle:
  says: [cycle]
  files: {kustomization.yaml: "resources: [a]", a/kustomization.yaml: "resources: [..]"}
FileOutsideTheRoot:
  says: [a.yaml]
  files: {overlay/kustomization.yaml: "resources: [../a.yaml]", a.yaml: "{apiVersion: v1, kind: Service, metadata: {name: a}}"}
ComponentAsResource:
  says: [part]
  files: {kustomization.yaml: "resources: [part]", part/kustomization.yaml: "{kind: Component, namePrefix: a}"}
ResourceTwice:
  says: [again.yaml]
  files: {kustomization.yaml: "resources: [base, again.yaml]", again.yaml: "{apiVersion: v1, kind: Service, metadata: {name: web}}"}
BrokenYAML:
  says: [secret.yaml]
  files: {kustomization.yaml: "resources: [secret.yaml]", secret.yaml: "kind: Secret\nstringData: {a: hunter2\n"}
SecretWithoutName:
  says: [secret.yaml, metadata.name]
  files: {kustomization.yaml: "resources: [secret.yaml]", secret.yaml: "{apiVersion: v1, kind: Secret, stringData: {a: hunter2}}"}
SecretReadAsAlias:
  says: [secret.yaml]
  files: {kustomization.yaml: "resources: [secret.yaml]", secret.yaml: "kind: Secret\nstringData:\n  a: *hunter2\n"}
KeyTwice:
  says: [Secret a]
  files: {kustomization.yaml: "resources: [secret.yaml]", secret.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a: hunter2, a: hunter2}}"}
LiteralWithoutKey:
  says: [kustomization.yaml, "literals[0]"]
  files: {kustomization.yaml: "secretGenerator: [{name: a, literals: [hunter2]}]"}
LiteralTwice:
  says: [password]
  files: {kustomization.yaml: "secretGenerator: [{name: a, literals: [password=hunter2, password=hunter2]}]"}
EnvFileThatIsNotUTF8:
  says: [login.env, UTF-8]
  files: {kustomization.yaml: "secretGenerator: [{name: a, envs: [login.env]}]", login.env: "A=hunter2<latin-1>"}
GeneratorWithoutBehavior:
  says: [login, behavior]
  files: {kustomization.yaml: "{resources: [base], secretGenerator: [{name: login, literals: [a=hunter2]}]}"}
GeneratorWithNothingToMerge:
  says: [absent]
  files: {kustomization.yaml: "secretGenerator: [{name: absent, behavior: merge, literals: [a=hunter2]}]"}
PatchWithoutTarget:
  says: [kustomization.yaml, "patches[0]"]
  files:
    kustomization.yaml: "{resources: [base], patches: [{path: patch.yaml}]}"
    patch.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: absent}, stringData: {a: hunter2}}"
PatchThatIsNeither:
  says: [kustomization.yaml, "patches[0]"]
  files: {kustomization.yaml: "{resources: [base], patches: [{patch: 'a: hunter2'}]}"}
JSONPatchWithoutTarget:
  says: [kustomization.yaml, "patches[0]"]
  files: {kustomization.yaml: "{resources: [base], patches: [{patch: '- {op: add, path: /a, value: hunter2}'}]}"}
JSONPatchToNowhere:
  says: [kustomization.yaml, /no/where]
  files: {kustomization.yaml: "{resources: [base], patches: [{target: {kind: Secret}, patch: '- {op: add, path: /no/where, value: hunter2}'}]}"}
ReplicasOfNothing:
  says: [kustomization.yaml, absent]
  files: {kustomization.yaml: "{resources: [base], replicas: [{name: absent, count: 1}]}"}
ReplacementFromSeveral:
  says: [kustomization.yaml, "replacements[0]"]
  files: {kustomization.yaml: "{resources: [base], replacements: [{source: {name: web}, targets: [{select: {kind: Secret}}]}]}"}
ReplacementToNowhere:
  says: [kustomization.yaml, Secret login, data.absent]
  files: {kustomization.yaml: "{resources: [base], replacements: [{sourceValue: hunter2, targets: [{select: {kind: Secret}, fieldPaths: [data.absent]}]}]}"}
ReplacementOfTheWrongType:
  says: [Deployment web, spec.replicas]
  files: {kustomization.yaml: "{resources: [base], replacements: [{sourceValue: hunter2, targets: [{select: {kind: Deployment}, fieldPaths: [spec.replicas]}]}]}"}
ReplacementPartOutOfRange:
  says: [kustomization.yaml, data.password]
  files:
    kustomization.yaml: |
      resources: [base]
      replacements: [{source: {kind: Secret, fieldPath: data.password, options: {delimiter: ":", index: 3}}, targets: [{select: {kind: Service}}]}]
AmbiguousReference:
  says: [secretName]
  files:
    kustomization.yaml: "resources: [a, b, pod.yaml]"
    a/kustomization.yaml: "{secretGenerator: [{name: login, literals: [a=hunter2]}], patches: [{target: {name: login}, patch: '- {op: add, path: /metadata/name, value: a}'}]}"
    b/kustomization.yaml: "{secretGenerator: [{name: login, literals: [b=hunter2]}], patches: [{target: {name: login}, patch: '- {op: add, path: /metadata/name, value: b}'}]}"
    pod.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: a, secret: {secretName: login}}]}}"
VarOfNothing:
  says: [HOST]
  files: {kustomization.yaml: "{resources: [base], vars: [{name: HOST, objref: {apiVersion: v1, kind: Service, name: absent}}]}"}
ValidatorThatChanges:
  says: [validator]
  files:
    kustomization.yaml: "{resources: [base], validators: [labels.yaml]}"
    labels.yaml: "{apiVersion: builtin, kind: LabelTransformer, metadata: {name: l}, labels: {a: b}, fieldSpecs: [{kind: Secret, path: metadata/labels, create: true}]}"
ExternalPlugin:
  says: [Decrypt, starts no program]
  files: {kustomization.yaml: "generators: [plugin.yaml]", plugin.yaml: "{apiVersion: example.org/v1, kind: Decrypt, metadata: {name: a}, key: hunter2}"}
HelmCharts:
  says: [kustomization.yaml, --enable-helm]
  files: {kustomization.yaml: "{helmGlobals: {chartHome: charts}, helmCharts: [{name: web, valuesInline: {password: hunter2}}]}"}
HelmChartInflationGenerator:
  says: [kustomization.yaml, --enable-helm]
  files: {kustomization.yaml: "helmChartInflationGenerator: [{chartName: web}]"}
