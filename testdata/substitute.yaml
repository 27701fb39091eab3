# Flux's variables.
shared:
- &queue {apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, metadata: {name: jobs}, spec: {forProvider: {}}}
- &reader {a.yaml: '{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: "${A}"}}', b.yaml: '{apiVersion: v1, kind: ConfigMap, metadata: {name: b}, data: {b: "${B}"}}'}

scenarios:
- name: TheSyntax
  input:
    substitute: {A: app.v1.tar, EMPTY: "", LIST: [a, 1]}
    files:
      a.yaml: |
        apiVersion: v1
        kind: ConfigMap
        metadata: {name: a}
        data:
          defaults: ${NONE:=a} ${EMPTY:-b} ${NONE=${A}} ${A:=c}
          dollars: $A $$ $${A} $$(A)
          operators: ${#A} ${A^^} ${A:4:2} ${A%%.*} ${A#*.} ${A//./-}
          list: ${LIST}
          ${A}: in a key
  want:
    configmap/a:
      data: {defaults: a b app.v1.tar app.v1.tar, dollars: "$A $ ${A} $(A)", operators: 10 APP.V1.TAR v1 app v1.tar app-v1-tar, list: '["a",1]', app.v1.tar: in a key}
- name: Types
  input:
    substitute: {SIZE: "3", T: true, V: "1.10", Z: "010", E: "", M: "{a: 1}", DIGITS: "1234"}
    files:
      a.yaml: |
        apiVersion: example.org/v1
        kind: Thing
        metadata:
          name: ${SIZE}
          annotations:
            t: ${T}
        spec:
          plain:
          - ${SIZE}
          - ${T}
          - ${NONE:=0.5}
          - ${V}
          - ${Z}
          - ${E}
          - ${M}
          - ${SIZE}0
          quoted: "${SIZE}"
          matchLabels:
            a: ${SIZE}
        ---
        apiVersion: v1
        kind: Secret
        metadata: {name: a}
        data:
          a: ${DIGITS}
  want:
    thing.example.org/3: {metadata.annotations: {t: "true"}, spec: {plain: [3, true, 0.5, "1.10", "010", "", "{a: 1}", "30"], quoted: "3", matchLabels: {a: "3"}}}
    secret/a: {data.a: "1234"}
- name: LaterOnesWin
  xr: {spec: {vars: {A: claim, no.name: a}}}
  input: {files: *reader, substitute: [{A: a, B: b}, "${xr.spec.vars}", "${xr.spec.?more}", {B: "${xr.spec.?gone}"}]}
  want: {configmap/a: {data.a: claim}, configmap/b: {data.b: b}}
- name: BesideATemplate
  input: {files: {<<: *reader, b.yaml: '{apiVersion: v1, kind: ConfigMap, metadata: {name: b}, data: {b: "${xr.kind} $$"}}'}, templates: [b.yaml], substitute: {A: a}}
  want: {configmap/a: {data.a: a}, configmap/b: {data.b: App $$}}
- name: InAKustomization
  input:
    substitute: {SIZE: "2", TAG: "1.10", NS: shop}
    files:
      kustomization.yaml: |
        namespace: ${NS}
        resources: [web.yaml]
        images:
        - name: app
          newTag: ${TAG}
        patches:
        - target: {kind: Deployment}
          patch: |
            - op: add
              path: /spec/replicas
              value: ${SIZE}
        configMapGenerator:
        - {name: c, literals: ["A=${SIZE}"]}
      web.yaml: "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: {containers: [{name: a, image: app}]}}}}"
  keys: [configmap/c-tf28tfk457, deployment.apps/web]
  want: {deployment.apps/web: {metadata.namespace: shop, spec.replicas: 2, "spec.template.spec.containers[0].image": "app:1.10"}}
- name: WhatIsSpared
  input:
    substitute: {}
    kustomization: {resources: [generated, all, one.yaml]}
    files:
      one.yaml: '{apiVersion: v1, kind: ConfigMap, metadata: {name: one, labels: {kustomize.toolkit.fluxcd.io/substitute: disabled}}, data: {a: "${A} $$"}}'
      generated/kustomization.yaml: |
        configMapGenerator:
        - {name: g, files: [a.sh], literals: ["b=${B} $$"], options: {disableNameSuffixHash: true, annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}}}
      generated/a.sh: ${a[0]}
      all/kustomization.yaml: "{resources: [a.yaml], commonAnnotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}}"
      all/a.yaml: '{apiVersion: v1, kind: ConfigMap, metadata: {name: all}, data: {a: "${A}"}}'
  want: {configmap/one: {data.a: "${A} $$"}, configmap/g: {data: {a.sh: "${a[0]}", b: "${B} $$"}}, configmap/all: {data.a: "${A}"}}
- name: AValueIsAClaimsText
  xr: {spec: {a: '$(TOKEN)","*'}}
  input:
    substitute: {A: "${xr.spec.a}", B: "${expandable('$(POD)')}"}
    files: {a.yaml: '{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {hostname: ''["${A}"]'', containers: [{name: a, args: ["${A}", "${B}"]}]}}'}
  want: {pod/a: {spec.hostname: '["$(TOKEN)\",\"*"]', "spec.containers[0].args": ['$$(TOKEN)","*', $(POD)]}}
- name: OnlyItsReadersWait
  input: {files: *reader, kustomization: {resources: [a.yaml, b.yaml, *queue]}, substitute: {A: "${observed.jobs.status.url}", B: b}}
  keys: [configmap/b, queue.sqs.aws.upbound.io/jobs]
  waits: true
- name: AMapThatWaitsMayReplaceEarlierOnes
  input: {files: *reader, kustomization: {resources: [a.yaml, b.yaml, *queue]}, substitute: [{A: a}, "${observed.jobs.status.vars}", {B: b}]}
  keys: [configmap/b, queue.sqs.aws.upbound.io/jobs]
  waits: true
- {name: AllThatAreMissing, input: {files: {<<: *reader, c.yaml: "a: b\nc: ${C:=${D}}-${A}"}, substitute: {}}, fails: true}
- {name: NotFluxsSyntax, input: {files: {a.txt: "a\n${s3cret.b}"}, kustomization: {secretGenerator: [{name: a, files: [a.txt]}]}, substitute: {}}, fails: true}
- {name: NoName, input: {files: *reader, substitute: {my-name: a}}, fails: true}
- {name: NoMap, input: {files: *reader, substitute: "${xr.kind}"}, fails: true}
- {name: ASecretInAName, credentials: {db: {a: s3cret!}}, input: {files: {a.yaml: '{apiVersion: v1, kind: Pod, metadata: {name: "${A}"}}'}, substitute: {A: "${credentials.db.a}"}}, fails: true}
- name: APatternOnALongValue
  input: {files: {a.yaml: 'a: ${A##*b}'}, substitute: {A: "${lists.range(2000).map(i, 'aaaaaaaaaa').join()}"}}
  fails: true
