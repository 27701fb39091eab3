# Expressions in the tree's files.
shared:
- &queue {apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, metadata: {name: jobs}, spec: {forProvider: {}}}
- &url {queue.sqs.aws.upbound.io/jobs: {<<: *queue, status: {url: u}}}
- &map "{apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {a: a}}"
- &password {db: {password: s3cret}}
- &bucket |
  apiVersion: s3.aws.upbound.io/v1beta2
  kind: Bucket
  metadata:
    name: ${xr.spec.name}
  spec: {forProvider: {}}
- &patched
  templates: [.]
  kustomization: {resources: [base, *queue]}
  files:
    base/kustomization.yaml: |
      resources: [all.yaml]
      patches:
      - path: merge.yaml
      - {path: json.yaml, target: {name: json}}
      - target: {name: inline}
        patch: |
          - {op: add, path: /data, value: {url: "${observed.jobs.status.url}"}}
      replacements: [{path: replacement.yaml}]
    base/all.yaml: |
      {apiVersion: v1, kind: ConfigMap, metadata: {name: merge}}
      ---
      {apiVersion: v1, kind: ConfigMap, metadata: {name: json}}
      ---
      {apiVersion: v1, kind: ConfigMap, metadata: {name: inline}}
      ---
      {apiVersion: v1, kind: ConfigMap, metadata: {name: replaced}}
      ---
      {apiVersion: v1, kind: ConfigMap, metadata: {name: free}}
    base/merge.yaml: '{apiVersion: v1, kind: ConfigMap, metadata: {name: merge}, data: {url: "${observed.jobs.status.url}"}}'
    base/json.yaml: '[{op: add, path: /data, value: {url: "${observed.jobs.status.url}"}}]'
    base/replacement.yaml: '{sourceValue: "${observed.jobs.status.url}", targets: [{select: {name: replaced}, fieldPaths: [data.url], options: {create: true}}]}'

scenarios:
- name: AsIfItWereWritten
  xr: {spec: {size: 3, zones: [a, b], team: shop}}
  input:
    templates: [a.yaml]
    files:
      a.yaml: |
        # ${no.comment.is.evaluated}
        apiVersion: example.org/v1
        kind: Thing
        metadata:
          name: a
          labels:
            size: ${xr.spec.size}
            team-${xr.spec.team}: "true"
        spec:
          base: &base {mode: 0644, version: "1.10"}
          size: ${xr.spec.size}
          gone: ${xr.spec.?gone}
          zones: [first, "${xr.spec.zones}"]
          merged:
            <<: *base
            text: $${HOME} ${xr.spec.size}
        ---
        "${xr.spec.zones.map(z, {'apiVersion': 'v1', 'kind': 'ConfigMap', 'metadata': {'name': z}})}"
        ---
        ${xr.spec.?extra}
  keys: [configmap/a, configmap/b, thing.example.org/a]
  want:
    thing.example.org/a:
      metadata.labels: {size: "3", team-shop: "true"}
      spec: {base: {mode: 420, version: "1.10"}, size: 3, zones: [first, a, b], merged: {mode: 420, version: "1.10", text: "${HOME} 3"}}
- name: AsPeopleSaveIt
  input:
    templates: [./a.yml, b.json]
    files:
      a.yml: "\uFEFF---\r\n---\r\napiVersion: v1\r\nkind: ConfigMap\r\nmetadata: {name: a}\r\ndata:\r\n  a: |\r\n    ${xr.kind}\r\n    b\r\n"
      b.json: '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "b"}, "data": {"a": "${xr.kind}"}}'
  want: {configmap/a: {data.a: "App\nb\n"}, configmap/b: {data.a: App}}
- name: OnlyWhatTheBuildReads
  input: {templates: [.], kustomization: {resources: [dev.yaml, _fetched/a.yaml]}, files: {dev.yaml: *map, prod.yaml: "a: ${xr.gone}", _fetched/a.yaml: '{apiVersion: v1, kind: Secret, metadata: {name: a}, type: "${A}"}'}}
  want: {secret/a: {type: "${A}"}}
- name: TheTreesOwnRoot
  xr: {spec: {a: $(A)}}
  input:
    templates: [.]
    files:
      kustomization.yaml: |
        namePrefix: ${xr.metadata.name}-
        resources: [pod.yaml]
        replicas: [{name: web, count: "${xr.spec.?replicas}"}]
        configMapGenerator: [{name: c, envs: [a.env], literals: ["B=${xr.spec.a}"]}]
        secretGenerator: [{name: s, files: [a.json], options: {disableNameSuffixHash: true}}]
      a.env: "# ${a.comment}\nA=${xr.spec.a}"
      a.json: '["${xr.spec.a}"]'
      pod.yaml: '{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: a, args: ["${xr.spec.a}"]}]}}'
  want: {pod/web: {metadata.name: cart-web, "spec.containers[0].args": [$$(A)]}, secret/s: {data: {a.json: WyIkKEEpIl0=}}, configmap/c-mh9ft8khmk: {data: {A: $(A), B: $(A)}}}
- name: APlugin
  xr: {spec: {a: "1"}}
  input:
    templates: [plugin.yaml]
    files:
      c.yaml: *map
      plugin.yaml: '{apiVersion: builtin, kind: ReplacementTransformer, metadata: {name: p}, replacements: [{sourceValue: "${xr.spec.a}", targets: [{select: {}, fieldPaths: [b], options: {create: true}}]}]}'
    kustomization: {resources: [c.yaml], transformers: [plugin.yaml]}
  want: {configmap/c: {b: "1"}}

# Waiting.
- {name: EachKindOfPatchWaits, input: *patched, keys: [configmap/free, queue.sqs.aws.upbound.io/jobs], waits: true}
- name: AndIsApplied
  input: *patched
  observed: *url
  want: {configmap/merge: &filled {data: {url: u}}, configmap/json: *filled, configmap/inline: *filled, configmap/replaced: *filled}
- name: EachCopyWaitsForItsOwn
  input:
    templates: [base]
    files:
      base/kustomization.yaml: "resources: [a.yaml]"
      base/a.yaml: |
        {apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, metadata: {name: jobs}}
        ---
        {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {url: "${item}:${observed.jobs.status.url}"}}
    include: [{forEach: [a, b], kustomization: {resources: [base], nameSuffix: "-${item}"}}]
  observed: {"queue.sqs.aws.upbound.io/jobs[a]": {<<: *queue, metadata: {name: jobs-a}, status: {url: u}}}
  want: {"configmap/c[a]": {data.url: "a:u"}}
  waits: true

# What is deleted.
- {name: ANameFromAnExpression, before: [{xr: {spec: {name: one}}}], xr: {spec: {name: two}}, input: {templates: [a.yaml], files: {a.yaml: *bucket}}}
- name: InABaseThatIsUsedTwice
  before: [{xr: {spec: {name: one}}}]
  xr: {spec: {name: two}}
  input:
    templates: [base]
    kustomization: {resources: [a, b]}
    files:
      base/kustomization.yaml: "resources: [a.yaml]"
      base/a.yaml: *bucket
      a/kustomization.yaml: "{resources: [../base], namePrefix: a-}"
      b/kustomization.yaml: "{resources: [../base], namePrefix: b-}"
- name: ALoopsItemIsSwapped
  before: [{xr: {spec: {names: [one]}}}]
  xr: {spec: {names: [two]}}
  input: {templates: [a.yaml], files: {a.yaml: "\"${xr.spec.names.map(n, {'apiVersion': 'v1', 'kind': 'Secret', 'metadata': {'name': n}})}\""}}
  creates: [two]
  deletes: [one]

# Mistakes.
- {name: NotInTheTree, input: {templates: [bsae], files: {base/a.yaml: *map}}, fails: true}
- {name: AFieldIsMissing, xr: {spec: {}}, input: {templates: [a.yaml], files: {a.yaml: *bucket}}, fails: true}
- name: AShellsVariable
  input: {templates: [a.yaml], files: {a.yaml: "kind: ConfigMap\napiVersion: v1\nmetadata: {name: a}\ndata:\n  run.sh: |\n    set -e\n    cd ${HOME}\n"}}
  fails: true
- name: AnIAMVariable
  input: {templates: [a.json], files: {a.json: "{\n\"a\": \"${aws:username}\"}"}, kustomization: {configMapGenerator: [{name: c, files: [a.json]}]}}
  fails: true
- name: InACopysPatch
  input:
    templates: [base]
    files: {base/kustomization.yaml: "patches:\n- target: {kind: Pod}\n  patch: |\n    - op: add\n      path: /a\n      value: ${item.gone}\n"}
    include: [{forEach: [{name: a}], key: "${item.name}", kustomization: {resources: [base]}}]
  fails: true
- {name: NotQuoted, input: {templates: [a.yaml], files: {a.yaml: "a: b\nc: ${true ? 1 : 2}\n"}}, fails: true}
- {name: InAPath, input: {templates: [.], files: {kustomization.yaml: "resources:\n- ${xr.kind}.yaml", App.yaml: *map}}, fails: true}
- name: InAPathThatALoopGives
  input: {templates: [.], files: {kustomization.yaml: "resources: [a.yaml]\npatches: \"${[{'path': 'a.yaml'}]}\"", a.yaml: *map}}
  fails: true
- name: LiveDataInAGenerator
  input: {templates: [a.txt], files: {a.txt: "${connections.jobs.url}"}, kustomization: {resources: [*queue], secretGenerator: [{name: s, files: [a.txt]}]}}
  fails: true
- name: ALineInAnEnvFile
  xr: {spec: {a: "a\nADMIN=s3cret"}}
  input: {templates: [a.env], files: {a.env: "A=${xr.spec.a}"}, kustomization: {configMapGenerator: [{name: c, envs: [a.env]}]}}
  fails: true
- name: ASecretThatABaseCopies
  credentials: *password
  input:
    templates: [base]
    kustomization: {resources: [base]}
    files:
      base/kustomization.yaml: "{resources: [a.yaml], replacements: [{source: {kind: Pod, fieldPath: spec.hostname}, targets: [{select: {}}]}]}"
      base/a.yaml: '{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {hostname: "${credentials.db.password}!"}}'
  fails: true
