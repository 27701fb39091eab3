shared:
- &bare {apiVersion: lambda.aws.upbound.io/v1beta2, kind: Function, spec: {forProvider: {region: r}}}
- &preset {apiVersion: lambda.aws.upbound.io/v1beta2, kind: Function, spec: {forProvider: {environment: {variables: {MODE: base, WORKERS: 4}}}}}
- &live {apiVersion: lambda.aws.upbound.io/v1beta2, kind: Function, metadata: {name: f}, spec: {forProvider: {environment: {variables: {OLD: x}}}}}
- &age {spec: {parameters: {envVariables: [{variables: {age: 15}}]}}}
- &aged {variables: {age: "15"}}
- &pod {containers: [{name: proxy}, {name: web, env: [{name: PORT, value: 80}, {name: TOKEN, valueFrom: {secretKeyRef: {name: s, key: k}}}, {name: GONE, value: x}]}]}
- &web {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, labels: {tier: front}}, spec: {template: {spec: *pod}}}

scenarios:
- name: EachAPIHasItsShape
  xr: *age
  desired:
    a: {apiVersion: lambda.aws.upbound.io/v1beta1, kind: Function}
    b: *bare
    c: {apiVersion: lambda.aws.m.upbound.io/v1beta1, kind: Function, spec: {forProvider: {environment: []}}}
    d: {apiVersion: lambda.aws.crossplane.io/v1alpha1, kind: Function}
    e: {apiVersion: lambda.services.k8s.aws/v1alpha1, kind: Function}
    f: {apiVersion: pkg.crossplane.io/v1, kind: Function, spec: {package: p}}
  want:
    a: {spec.forProvider.environment: [*aged]}
    b: {spec.forProvider: {region: r, environment: *aged}}
    c: {spec.forProvider.environment: *aged}
    d: {spec.forProvider.environment: *aged}
    e: {spec: {environment: *aged}}
    f: {spec: {package: p}}

- name: EveryFormOfEntry
  xr:
    spec:
      parameters:
        envVariables:
        - {variables: {name: only}}
        - {variables: [{name: P1, value: 1}]}
        - {variables: null}
        - [{key: P2, value: true}, {Name: P3, Value: ""}, ["P4=a=b", "P5="]]
        - {NAME: caps, VALUE: too}
        - {name: demo, age: 15}
        - {name: P1, value: null}
  desired: {fn: *bare}
  want:
    fn: {spec.forProvider.environment.variables: {name: demo, age: "15", P2: "true", P3: "", P4: a=b, P5: "", NAME: caps, VALUE: too}}

- name: Coercion
  xr: {spec: {parameters: {envVariables: {BIG: 9007199254740991, TINY: 0.0000001, HALF: -0.5, LIST: [1.5, "<&>", {b: 3000000000, a: null}], TEXT: " a\r\n\tb ${xr} "}}}}
  desired: {fn: *preset}
  want:
    fn:
      spec.forProvider.environment.variables:
        {BIG: "9007199254740991", TINY: "0.0000001", HALF: "-0.5", LIST: '[1.5,"<&>",{"a":null,"b":3000000000}]', TEXT: " a\r\n\tb ${xr} ", MODE: base, WORKERS: "4"}

- name: LaterEntriesWin
  xr: {spec: {vars: {MODE: claim, WORKERS: null, OWNER: claim}}}
  environment: {defaults: {MODE: environment, STAGE: prod}}
  input: {env: [{from: [{MODE: first}, "${environment.defaults}", "${environment.?none}", "${xr.spec.vars}", "OWNER=${xr.metadata.name}"]}]}
  desired: {fn: *preset}
  want: {fn: {spec.forProvider.environment.variables: {MODE: claim, STAGE: prod, OWNER: cart}}}

- name: KeepProtectsTheResourcesOwn
  input: {env: [{onConflict: Keep, from: [{MODE: mine, WORKERS: null, NEW: a}, {NEW: b}]}]}
  desired: {fn: *preset}
  want: {fn: {spec.forProvider.environment.variables: {MODE: base, WORKERS: "4", NEW: b}}}

- name: AllFaultsAtOnce
  xr:
    spec:
      parameters:
        envVariables:
        - {variables: {AWS_REGION: s3cret, _HANDLER: s3cret, X: s3cret, a-b: s3cret, ID: 9007199254740993, AWS_XRAY_ON: ok, TZ: ok}}
        - s3cret
        - 7
        - {name: ALONE}
        - {name: FROM, valueFrom: {secretKeyRef: {name: s3cret}}}
        - {name: AA, value: s3cret, note: s3cret}
        - {name: 5, value: s3cret}
        - {variables: {}, STRAY: s3cret}
        - =s3cret
        - postgres://u:s3cret@host/db?ssl=true
  desired: {fn: *bare}
  fails: true

- name: ExactlyTheLimitFits
  input: {env: [{from: [{AB: "${lists.range(4087).map(i, 'x').join()}"}]}]}
  desired: {fn: *bare}
  keys: [fn]

- name: AQuoteCostsTwoBytes
  input: {env: [{from: [{AB: "${lists.range(4086).map(i, 'x').join()}\""}]}]}
  desired: {fn: *bare}
  fails: true

- name: AnEnvironmentInNoKnownShape
  desired: {fn: {apiVersion: lambda.aws.upbound.io/v1beta2, kind: Function, spec: {forProvider: {environment: {KEY: s3cret}}}}}
  fails: true

- name: NoVariablesLeavesEnvironmentOut
  xr: {spec: {parameters: {envVariables: [{MODE: null, WORKERS: null}]}}}
  desired: {fn: *preset}
  want: {fn: {spec.forProvider: {}}}

- name: ThePlaceholderIsForLiveUpboundLambdas
  desired: {fn: *bare, ack: {apiVersion: lambda.services.k8s.aws/v1alpha1, kind: Function, spec: {name: a}}, never: *bare}
  observed:
    fn: *live
    ack: {apiVersion: lambda.services.k8s.aws/v1alpha1, kind: Function, spec: {environment: {variables: {OLD: x}}}}
    never: *bare
  want:
    fn: {spec.forProvider.environment.variables: {NO_VARIABLES: "true"}}
    ack: {spec: {name: a}}
    never: {spec.forProvider: {region: r}}

- name: ThePlaceholderGoesWhenALaterStepHasAVariable
  then: [{env: [{from: [REAL=1]}]}]
  desired: {fn: *bare}
  observed: {fn: *live}
  want: {fn: {spec.forProvider.environment.variables: {REAL: "1"}}}

- name: TheDefaultMergeSkipsWhatAnEarlierStepMergedInto
  xr: *age
  input: {env: [{select: {key: one}, from: [age=enforced]}]}
  then: [{}]
  desired: {one: *bare, two: *bare}
  want:
    one: {spec.forProvider.environment.variables: {age: enforced}}
    two: {spec.forProvider.environment: *aged}

- name: AnEmptyListMergesNothing
  xr: *age
  input: {env: []}
  desired: {fn: *preset}
  want: {fn: {spec.forProvider.environment.variables: {MODE: base, WORKERS: 4}}}

- name: AContainerIsChangedInPlace
  input: {env: [{select: {labelSelector: tier=front}, container: web, from: [{ZZ: z, TOKEN: plain, GONE: null, AA: a}]}]}
  desired: {web: *web}
  want:
    web:
      spec.template.spec.containers:
      - {name: proxy}
      - {name: web, env: [{name: PORT, value: "80"}, {name: TOKEN, value: plain}, {name: AA, value: a}, {name: ZZ, value: z}]}

- name: AClaimCannotUseKubernetesExpansion
  xr: {spec: {vars: {PEEK: $(TOKEN), PASS: pa$$word$1}}}
  input: {env: [{select: {kind: Pod}, from: [["${xr.spec.vars}", {URL: "http://$(HOST)"}]]}]}
  desired: {pod: {apiVersion: v1, kind: Pod, spec: {containers: [{name: a}]}}}
  want:
    pod:
      spec.containers[0].env: [{name: PASS, value: pa$$$word$1}, {name: PEEK, value: $$(TOKEN)}, {name: URL, value: "http://$(HOST)"}]

- name: PodTemplatesOfCronJobsAndDescribedKinds
  input:
    kinds: [{group: example.org, version: v1, kind: Worker, podTemplate: spec.pod}]
    env: [{select: {kind: CronJob|Worker}, from: [AA=1]}]
  desired:
    cron: {apiVersion: batch/v1, kind: CronJob, spec: {jobTemplate: {spec: {template: {spec: {containers: [{name: a}]}}}}}}
    worker: {apiVersion: example.org/v1, kind: Worker, spec: {pod: {spec: {containers: [{name: a}]}}}}
  want:
    cron: {"spec.jobTemplate.spec.template.spec.containers[0].env": [{name: AA, value: "1"}]}
    worker: {"spec.pod.spec.containers[0].env": [{name: AA, value: "1"}]}

- name: SelectByWrittenName
  input:
    kustomization: {namePrefix: p-, resources: [{<<: *bare, metadata: {name: a}}, {<<: *bare, metadata: {name: ab}}]}
    env: [{select: {name: a}, from: [AA=1]}]
  want:
    function.lambda.aws.upbound.io/a: {spec.forProvider.environment.variables: {AA: "1"}}
    function.lambda.aws.upbound.io/ab: {spec.forProvider: {region: r}}

- name: OtherFields
  xr: *age
  input:
    env:
    - {select: {key: run}, toFieldPath: "spec.containers[name=web].env", format: NameValue}
    - {select: {key: runner}, toFieldPath: "spec.source[0].variables"}
    - {select: {key: empty}, toFieldPath: spec.a.b, from: []}
  desired:
    run: {apiVersion: example.org/v1, kind: Run, spec: {containers: [{name: other}, {name: web}]}}
    runner: {apiVersion: example.org/v1, kind: Runner}
    empty: {apiVersion: example.org/v1, kind: Runner}
  want:
    run: {spec.containers: [{name: other}, {name: web, env: [{name: age, value: "15"}]}]}
    runner: {spec.source: [*aged]}
    empty: {.: {apiVersion: example.org/v1, kind: Runner}}

- {name: NoSuchContainer, input: {env: [{select: {kind: Deployment}, container: app}]}, desired: {web: *web}, fails: true}
- {name: NoKnownPlace, input: {env: [{select: {kind: Bucket}}]}, desired: {b: {apiVersion: example.org/v1, kind: Bucket}}, fails: true}
- {name: AListWhereAMapIsWanted, input: {env: [{select: {kind: Deployment}, toFieldPath: spec.template.spec.containers}]}, desired: {web: *web}, fails: true}
- {name: ABadSelector, input: {env: [{select: {kind: "("}}]}, fails: true}
- {name: NoLambda, xr: *age, keys: []}
- {name: NothingSelected, xr: *age, input: {env: [{select: {name: nobody}}]}, desired: {fn: *bare}, want: {fn: {spec.forProvider: {region: r}}}}

- name: SelectFindsALiveResourceAsItWouldANewOne
  input:
    kustomization: {namePrefix: new-, resources: [{<<: *bare, metadata: {name: f, annotations: {crossplane.io/composition-resource-name: old}}}]}
    env: [{select: {name: new-f}, from: [AA=1]}, {select: {key: function.lambda.aws.upbound.io/f}, from: [BB=2]}]
  then: [{env: [{select: {name: new-f}, from: [CC=3]}]}]
  observed: {old: {<<: *live, metadata: {name: old-f}}}
  want: {old: {spec.forProvider.environment.variables: {AA: "1", BB: "2", CC: "3"}}}

- name: APairWithAnEmptyOptionalIsLeftOut
  input:
    env:
    - format: Map
      from:
      - {name: AA, value: "${xr.?a}"}
      - [{Key: BB, Value: "${xr.?a}"}, CC=c]
      - {variables: {name: kept, value: "${xr.?a}"}}
  desired: {fn: *bare}
  want: {fn: {spec.forProvider.environment.variables: {CC: c, name: kept}}}

- name: NoWarningForWhatAnEarlierStepPutInAContainer
  xr: *age
  input: {env: [{select: {kind: Deployment}}]}
  then: [{}]
  desired: {web: *web}
  keys: [web]
- name: AnAppendedVariableComesAfterThoseItReads
  xr: {spec: {text: $(Z)}}
  input:
    kustomization: {resources: [{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, env: [{name: OWN, value: $(Z)}]}]}}]}
    env:
    - {select: {kind: Pod}, from: [{A: "${xr.spec.text}", B: $(C)$(OWN), C: $(B), D: $(E)$$(Z), E: $(LATER), Z: z}]}
    - {select: {kind: Pod}, container: a, from: [{LATER: l}]}
  want:
    pod/a:
      spec.containers[0].env:
      - {name: OWN, value: $(Z)}
      - {name: A, value: $$(Z)}
      - {name: B, value: $(C)$(OWN)}
      - {name: C, value: $(B)}
      - {name: LATER, value: l}
      - {name: E, value: $(LATER)}
      - {name: D, value: $(E)$$(Z)}
      - {name: Z, value: z}
