shared:
- &claimed {spec: {claimRef: {namespace: team}, name: settings}}
- &settings {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: team, labels: {use: a}}, data: {MODE: ours, PATH: $(PASSWORD)}}
- &secret {apiVersion: v1, kind: Secret, metadata: {name: db, namespace: team}, data: {password: czNjcmV0, binary: /w==}}
- &cluster
  - {<<: *settings, metadata: {name: z, namespace: team, labels: {use: a}}}
  - *settings
  - {<<: *settings, metadata: {name: settings, namespace: other, labels: {use: a}}, data: {MODE: theirs}}
  - *secret
  - {apiVersion: v1, kind: Namespace, metadata: {name: team}}
  - {apiVersion: platform.upbound.io/v1, kind: Claim, metadata: {name: a, namespace: other, labels: {use: a}}}
- &byName {apiVersion: v1, kind: ConfigMap, name: "${xr.spec.name}"}
- &db {apiVersion: v1, kind: Secret, name: db}
- &lambda {apiVersion: lambda.aws.upbound.io/v1beta2, kind: Function, metadata: {name: fn}, spec: {forProvider: {}}}
- &pod {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a}]}}
- &mode {name: MODE, valueFrom: {configMapKeyRef: {name: "${xr.spec.name}", key: MODE}}}
- &password {name: PASSWORD, valueFrom: {secretKeyRef: {name: db, key: password}}}
- &field {name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
- &all [configMapKeyRef, secretKeyRef, fieldRef, resourceFieldRef]

scenarios:
- name: ByNameByLabelsAndOptional
  xr: *claimed
  cluster: *cluster
  input:
    locals: {name: "${xr.spec.name}"}
    required:
      one: {<<: *byName, name: "${locals.name}"}
      all: {apiVersion: v1, kind: ConfigMap, matchLabels: {use: a}}
      theirs: {<<: *byName, namespace: other}
      namespace: {apiVersion: v1, kind: Namespace, name: team}
      missing: {<<: *byName, name: gone, optional: true}
      unnamed: {<<: *byName, name: "${xr.spec.?gone}", optional: true}
      claims: {apiVersion: platform.upbound.io/v1, kind: Claim, matchLabels: {use: a}}
      db: *db
    status:
      modes: ${[required.one.data.MODE, required.theirs.data.MODE]}
      all: ${required.all.map(c, c.metadata.namespace + '/' + c.metadata.name)}
      namespace: ${required['namespace'].metadata.name}
      missing: ${[has(required.missing), required.?unnamed.hasValue(), size(required.claims) > 0]}
    connectionDetails: {password: "${required.db.stringData.password}"}
  status: {modes: [ours, theirs], all: [team/settings, team/z], namespace: team, missing: [false, false, false]}
  details: {password: s3cret}
- name: ItDecidesWhatExistsAndAskingDeletesNothing
  xr: *claimed
  cluster: *cluster
  before: [{}]
  input:
    required: {one: *byName}
    include: [{forEach: "${required.one.data}", kustomization: {resources: [*pod], nameSuffix: "-${item.key.lowerAscii()}"}}]
  keys: ["pod/a[MODE]", "pod/a[PATH]"]
- name: TheStepsOwnAreAListOrAnObject
  own: {one: [*settings], none: [], two: [*secret, *secret]}
  input: {locals: {mode: "${required.one.data.MODE}"}, status: {a: "${[locals.mode, required.one[0].kind, required.one.map(c, c.kind), required.none, required.none.?data.hasValue()]}"}}
  status: {a: [ours, ConfigMap, [ConfigMap], [], false]}
- {name: AndTheirSecretsAreSecret, own: {db: [*secret]}, input: {status: {a: "${required.db.kind}"}}, fails: true}
- {name: AFieldOfSeveral, own: {two: [*settings, *settings]}, input: {status: {a: "${required.two.kind}"}}, fails: true}
- {name: AMissingOne, xr: *claimed, input: {required: {one: *byName}}, fails: true}
- {name: AValidationSaysItBetter, xr: {spec: {}}, input: {required: {one: *byName}, validations: [{rule: "${has(xr.spec.name)}", message: name a ConfigMap}, {rule: "${required.one.kind != ''}", message: a}]}, fails: true}
- {name: AValidationReadsOne, xr: *claimed, cluster: *cluster, input: {required: {one: *byName}, validations: [{rule: "${has(required.one.data.A)}", message: "${required.one.metadata.name} lacks A"}]}, fails: true}
- {name: AnOptionalOneReadAsIfItWereNot, xr: *claimed, input: {required: {one: {<<: *byName, optional: true}}, status: {a: "${required.one.data}"}}, fails: true}
- {name: AMisspeltOneIsNotAMissingOne, xr: *claimed, input: {required: {one: {<<: *byName, optional: true}}, status: {a: "${required.?onr.hasValue()}"}}, fails: true}
- {name: NoNamespaceToUse, input: {required: {db: *db}}, fails: true}
- {name: AnExpressionAsTheNamespace, input: {required: {db: {<<: *db, namespace: "${xr.spec.name}"}}}, fails: true}
- {name: AnEmptyName, xr: {spec: {claimRef: {namespace: team}, name: ""}}, input: {required: {one: *byName}}, fails: true}
- {name: APathAsAName, xr: {spec: {claimRef: {namespace: team}, name: ../other/a}}, input: {required: {one: *byName}}, fails: true}
- {name: NoLabels, xr: *claimed, input: {required: {all: {apiVersion: v1, kind: Secret, matchLabels: "${{}}"}}}, fails: true}
- {name: ALabelWithNoValue, xr: *claimed, input: {required: {all: {apiVersion: v1, kind: Secret, matchLabels: {a: b, c: "${xr.spec.?gone}"}}}}, fails: true}
- {name: OneNamedByAnother, xr: *claimed, input: {required: {a: *byName, b: {<<: *byName, name: "${required.a.data.MODE}"}}}, fails: true}
- {name: ASecretInTheStatus, xr: *claimed, cluster: *cluster, input: {required: {db: *db}, status: {a: "${required.db.metadata.name}"}}, fails: true}
- {name: ASecretAsAName, xr: *claimed, cluster: *cluster, input: {required: {db: *db}, kustomization: {resources: [*pod], namePrefix: "_${required.db.stringData.password}"}}, fails: true}

# valueFrom.
- name: ALambdaGetsValuesInASecondRound
  xr: *claimed
  cluster: *cluster
  before: [{}]
  input:
    required: {one: *byName}
    kustomization: {resources: [*lambda]}
    env:
    - allowValueFrom: *all
      from:
      - {KEPT: default}
      - *mode
      - {name: KEPT, valueFrom: {configMapKeyRef: {name: gone, key: a, optional: true}}}
      - {name: UNSET, valueFrom: {secretKeyRef: {name: db, key: gone, optional: true}}}
    - {allowValueFrom: *all, from: [*password]}
  want: {function.lambda.aws.upbound.io/fn: {spec.forProvider.environment.variables: {MODE: ours, KEPT: default, PASSWORD: s3cret}}}
- name: AContainerGetsTheEntry
  xr: *claimed
  input:
    kustomization: {resources: [*pod]}
    env: [{select: {kind: Pod}, allowValueFrom: *all, from: [*mode, *field, {name: CPU, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1}}}]}]
  want:
    pod/a:
      spec.containers[0].env:
      - {name: CPU, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: "1"}}}
      - {name: MODE, valueFrom: {configMapKeyRef: {name: settings, key: MODE}}}
      - *field
- name: InAnotherNamespaceOnlyTheCompositionsOwn
  xr: *claimed
  input: {kustomization: {resources: [*pod], namespace: other}, env: [{select: {kind: Pod}, allowValueFrom: *all, from: [*password]}]}
  want: {pod/a: {"spec.containers[0].env": [*password]}}
- {name: AndNotAClaims, xr: *claimed, input: {kustomization: {resources: [*pod], namespace: other}, env: [&claims {select: {name: a}, allowValueFrom: *all, from: [*mode]}]}, fails: true}
- {name: NorInOneThatStayedThere, xr: *claimed, observed: {pod/a: {<<: *pod, metadata: {name: a, namespace: other}}}, input: {kustomization: {resources: [*pod]}, env: [*claims]}, fails: true}
- name: NorInAnObjectsManifest
  xr: {metadata: {name: a, namespace: team}, spec: {name: settings}}
  input:
    kustomization: {resources: [{apiVersion: kubernetes.m.crossplane.io/v1alpha1, kind: Object, metadata: {name: a}, spec: {forProvider: {manifest: {<<: *pod, metadata: {namespace: other}}}}}]}
    env: [*claims]
  fails: true
- name: AllThatALambdaCannotGet
  xr: *claimed
  cluster: *cluster
  input:
    kustomization: {resources: [*lambda]}
    env:
    - allowValueFrom: *all
      from:
      - {name: AA, valueFrom: {configMapKeyRef: {name: gone, key: a}}}
      - {name: BB, valueFrom: {secretKeyRef: {name: db, key: gone}}}
      - {name: CC, valueFrom: {secretKeyRef: {name: db, key: binary}}}
  fails: true
- {name: NorAField, xr: *claimed, input: {kustomization: {resources: [*lambda]}, env: [{allowValueFrom: *all, from: [*field]}]}, fails: true}
- name: EntriesThatKubernetesWouldRefuse
  xr: *claimed
  input:
    kustomization: {resources: [*pod]}
    env:
    - select: {kind: Pod}
      allowValueFrom: [configMapKeyRef]
      from:
      - *password
      - {name: A, valueFrom: s3cret}
      - {name: B, value: s3cret, valueFrom: {configMapKeyRef: {name: a, key: a}}}
      - {name: C, valueFrom: {configMapKeyRef: {name: a, key: a, namespace: other}}}
      - {name: D, valueFrom: {configMapKeyRef: {name: a}}}
      - {name: E, valueFrom: {configMapKeyRef: {name: a, key: a, optional: "yes"}}}
  fails: true
- {name: AnUnknownSource, input: {env: [{allowValueFrom: [secretRef]}]}, fails: true}
- name: TooManyToFetch
  xr: *claimed
  input: {kustomization: {resources: [*lambda]}, env: [{allowValueFrom: *all, from: "${lists.range(101).map(i, {'name': 'AA' + string(i), 'valueFrom': {'secretKeyRef': {'name': string(i), 'key': 'a'}}})}"}]}
  fails: true
