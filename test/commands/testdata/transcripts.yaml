shared:
- &claim "\uFEFF# A claim.\r\n---\r\napiVersion: example.org/v1\r\nkind: App\r\nmetadata: {name: cart, namespace: shop}\r\nspec:\r\n  parameters: {env: prod, envVariables: [{variables: {MODE: s3cret, FAST: yes}}]}\r\n---\r\n"
- &composition |
  apiVersion: apiextensions.crossplane.io/v1
  kind: Composition
  spec:
    compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}
    pipeline:
    # Ours.
    - step: app
      functionRef: {name: function-kustomize}

transcripts:
- name: version
  run: [--version, "", build a b, --insecure --max-resources 0]

- name: render
  files:
    claim.yaml: *claim
    environment.yaml: "{apiVersion: apiextensions.crossplane.io/v1beta1, kind: EnvironmentConfig, data: {vars: {STAGE: prod}}}"
    secret.json: '{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "api"}, "data": {"token": "dG9rZW4="}}'
    live/queue.yml: |
      apiVersion: sqs.aws.upbound.io/v1beta1
      kind: Queue
      metadata: {name: jobs, annotations: {crossplane.io/composition-resource-name: old-key}}
      status: {url: u}
    live/list.yaml: |
      kind: List
      items: [{apiVersion: v1, kind: ConfigMap, metadata: {name: c, annotations: {crossplane.io/composition-resource-name: dropped}}}]
    composition.yaml: |
      apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}
        pipeline:
        - {step: environment, functionRef: {name: function-environment-configs}}
        - step: app
          functionRef: {name: any-name}
          credentials: [{name: api, source: Secret, secretRef: {namespace: a, name: api}}]
          input:
            apiVersion: kustomize.fn.crossplane.io/v1beta1
            kind: Input
            kustomization:
              resources:
              - {apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, metadata: {name: jobs}}
              - {apiVersion: lambda.aws.upbound.io/v1beta2, kind: Function, metadata: {name: fn}, spec: {forProvider: {environment: {variables: {OWN: a}}}}}
            env:
            - from:
              - ${environment.vars}
              - ${xr.spec.parameters.envVariables}
              - {MODE: "${xr.spec.claimRef.namespace}", TOKEN: "${credentials.api.token}"}
              - URL=${observed.jobs.status.url}
  run:
  - render claim.yaml composition.yaml
  - render claim.yaml composition.yaml --environment environment.yaml
  - render claim.yaml composition.yaml --environment environment.yaml --credentials secret.json
  - render claim.yaml composition.yaml --environment environment.yaml --credentials secret.json --explain
  - render claim.yaml composition.yaml --environment environment.yaml --credentials secret.json --observed live
  - render claim.yaml composition.yaml --environment environment.yaml --credentials secret.json --observed live --explain

- name: render-protected
  files:
    claim.yaml: *claim
    composition.yaml: |
      apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}
        pipeline:
        - {step: first, functionRef: {name: function-kustomize}, input: {apiVersion: kustomize.fn.crossplane.io/v1beta1, kind: Input, env: []}}
        - step: second
          functionRef: {name: function-kustomize}
          input:
            apiVersion: kustomize.fn.crossplane.io/v1beta1
            kind: Input
            kustomization: {namePrefix: new-, resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: stays}}]}
            env: []
    live.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: old-stays
        annotations:
          crossplane.io/composition-resource-name: stays
          kustomize.fn.crossplane.io/origin: '{"kind":"ConfigMap","name":"stays","final":"old-stays"}'
          kustomize.fn.crossplane.io/protect: "true"
      ---
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: left, annotations: {crossplane.io/composition-resource-name: left, kustomize.fn.crossplane.io/protect: "true"}}
  run:
  - render claim.yaml composition.yaml --observed live.yaml
  - render claim.yaml composition.yaml --observed live.yaml --explain

- name: render-bad-files
  files:
    claim.yaml: *claim
    composition.yaml: *composition
    tab.yaml: "kind: App\nspec:\n\ta: s3cret\n"
    twice.yaml: "apiVersion: example.org/v1\nkind: App\nspec: {a: s3cret, a: s3cret}\n"
    other.yaml: "{apiVersion: other.org/v1, kind: App, metadata: {name: a}}"
    empty.yaml: ""
  run:
  - render composition.yaml claim.yaml
  - render nothing.yaml composition.yaml
  - render tab.yaml composition.yaml
  - render twice.yaml composition.yaml
  - render other.yaml composition.yaml
  - render empty.yaml composition.yaml
  - render claim.yaml composition.yaml --observed other.yaml

- name: build
  files:
    good/kustomization.yaml: "resources: [route.yaml]\nreplacements: [{sourceValue: b, targets: [{select: {name: r}, fieldPaths: ['spec.rules[*].name']}]}]"
    good/route.yaml: {base64: //57AGEAcABpAFYAZQByAHMAaQBvAG4AOgAgAHYAMQAsACAAawBpAG4AZAA6ACAAUgAsACAAbQBlAHQAYQBkAGEAdABhADoAIAB7AG4AYQBtAGUAOgAgAHIAfQAsACAAcwBwAGUAYwA6ACAAewByAHUAbABlAHMAOgAgAFsAewBuAGEAbQBlADoAIABhAH0AXQB9AH0A} # UTF-16
    mistyped/kustomization.yaml: "resources: [a.yaml]\nreplacements: [{sourceValue: s3cret, targets: [{select: {name: a}, fieldPaths: [size]}]}]"
    latin/kustomization.yaml: "secretGenerator: [{name: s, envs: [a.env]}]"
    latin/a.env: {base64: QT1zM2NyZXT/}
    mistyped/a.yaml: "{apiVersion: v1, kind: A, metadata: {name: a}, size: 1}"
  run: [build good, build good --stock, build good -o out.yaml, cat out.yaml, build mistyped, build latin, build nowhere, build ., build file:///nowhere/repo.git]

- name: pack
  files:
    claim.yaml: *claim
    composition.yaml: *composition
    app/base/kustomization.yaml: "resources: [map.yaml]\r\n"
    app/base/map.yaml: {link: real.yaml}
    app/base/real.yaml: "\uFEFFapiVersion: v1\r\nkind: ConfigMap\r\nmetadata: {name: c}\r\n"
    app/base/unread.yaml: "{"
    app/overlays/dev/kustomization.yaml: "resources: [../../base]\n"
    app/overlays/prod/kustomization.yaml: "resources: [../../base]\nsecretGenerator: [{name: s, files: [key]}]\n"
    app/overlays/prod/key: "a\r\n"
    app/extra/kustomization.yaml: "kind: Component\npatches: [{path: patch.yaml}]\n"
    app/extra/patch.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}\n"
    named.yaml: |
      spec:
        pipeline:
        - input:
            apiVersion: kustomize.fn.crossplane.io/v1beta1
            kustomization: {resources: [base], components: [extra]}
    binary/kustomization.yaml: "configMapGenerator: [{name: c, files: [logo.png]}]"
    binary/logo.png: {base64: iVBORw==}
  run:
  - pack app/base
  - pack app/overlays/dev app/extra
  - pack app/overlays/prod app/overlays/dev --into composition.yaml --check
  - pack app/overlays/prod app/overlays/dev --into composition.yaml
  - pack app/overlays/dev app/overlays/prod --into composition.yaml --check
  - cat composition.yaml
  - render claim.yaml composition.yaml
  - pack app/base --into named.yaml
  - pack binary
  - pack app/base --check

- name: pack-paths
  files:
    claim.yaml: *claim
    composition.yaml: *composition
    repo/manifests/base/kustomization.yaml: "resources: [map.yaml]\n"
    repo/manifests/base/map.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}\n"
    repo/manifests/prod/kustomization.yaml: "resources: [../../manifests/base]\n"
    repo/manifests/patch.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {from: disk}}\r\n"
    repo/manifests/new.env: "A=b\r\n"
    plugin/kustomization.yaml: "generators: ['{apiVersion: builtin, kind: ConfigMapGenerator, metadata: {name: c}, files: [../plugin/a]}']"
    plugin/a: a
    nameless/kustomization.yaml: "resources: [a.yaml]"
    nameless/a.yaml: "{kind: A, metadata: {name: a}}"
    remote/kustomization.yaml: "resources: ['http://user:s3cret@127.0.0.1:1/org/repo?ref=v1']"
    chart/kustomization.yaml: "helmCharts: [{name: web, valuesInline: {password: s3cret}}]"
    singles.yaml: |
      spec:
        pipeline:
        - input:
            apiVersion: kustomize.fn.crossplane.io/v1beta1
            kustomization:
              resources: [manifests/prod]
              patches: [{path: manifests/patch.yaml}, {path: only-here.yaml}]
              configMapGenerator: [{name: g, envs: [manifests/new.env]}]
            files: {manifests/patch.yaml: stale, only-here.yaml: kept}
    low.yaml: |
      spec:
        pipeline:
        - input:
            apiVersion: kustomize.fn.crossplane.io/v1beta1
            include: [{kustomization: {resources: [prod]}}]
    low-root.yaml: |
      spec:
        pipeline:
        - input:
            apiVersion: kustomize.fn.crossplane.io/v1beta1
            kustomization: {resources: ["pro${xr.spec.letter}"]}
    sometimes.yaml: |
      spec:
        pipeline:
        - input:
            apiVersion: kustomize.fn.crossplane.io/v1beta1
            kustomization: {resources: [base, "sizes/${xr.spec.size}"]}
            include: [{when: "${xr.spec.cache}", kustomization: {resources: [redis]}}]
    sourced.yaml: |
      spec:
        pipeline:
        - input:
            apiVersion: kustomize.fn.crossplane.io/v1beta1
            kustomization: {resources: [base, elsewhere], patches: [{path: patch.yaml}]}
            sources: [{directory: d}]
    overlays/dev/kustomization.yaml: "configMapGenerator: [{name: dev}]"
    overlays/prod/kustomization.yaml: "configMapGenerator: [{name: prod}]"
    no-base.yaml: |
      spec:
        pipeline:
        - input:
            apiVersion: kustomize.fn.crossplane.io/v1beta1
            kustomization: {resources: ["overlays/${xr.spec.env}"]}
    url.yaml: |
      spec:
        pipeline:
        - input:
            apiVersion: kustomize.fn.crossplane.io/v1beta1
            kustomization: {resources: [base, "http://user:s3cret@127.0.0.1:1/a.yaml"]}
  run:
  - pack repo/manifests/prod --into composition.yaml
  - cat composition.yaml
  - render claim.yaml composition.yaml
  - pack repo/manifests/prod --into low.yaml
  - pack repo/manifests/prod --into low-root.yaml
  - pack overlays/dev overlays/prod --into no-base.yaml
  - cat no-base.yaml
  - pack plugin
  - pack nameless
  - pack remote
  - pack chart
  - pack http://user:s3cret@127.0.0.1:1/org/repo
  - pack repo/manifests/prod --into singles.yaml
  - cat singles.yaml
  - pack repo/manifests/base --into sometimes.yaml
  - pack repo/manifests/base --into sometimes.yaml --check
  - pack repo/manifests/base --into sourced.yaml
  - pack repo/manifests/base --into sourced.yaml --check
  - cat sourced.yaml
  - pack repo/manifests/base --into url.yaml

- name: include
  files:
    claim.yaml: "{apiVersion: example.org/v1, kind: App, metadata: {name: cart, namespace: shop}, spec: {sizes: [small]}}"
    composition.yaml: |
      kind: Composition
      spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}
        pipeline:
        - step: app
          requirements:
            requiredResources: [{requirementName: own, apiVersion: v1, kind: ConfigMap, namespace: platform, name: c}]
          input:
            apiVersion: kustomize.fn.crossplane.io/v1beta1
            kind: Input
            kinds: [{group: example.org, version: v1, kind: Worker, replicas: spec.count}]
            required: {settings: {apiVersion: v1, kind: ConfigMap, name: c}}
            include:
            - kustomization:
                resources: [bases/db]
            - forEach: ${xr.spec.sizes}
              kustomization:
                resources: ["sizes/${item}"]
                patches: [{path: patches/a.yaml}]
                commonAnnotations: {from: "${required.own.data.a} ${required.settings.data.a}"}
    cluster.yaml: "\uFEFFkind: List\r\nitems:\r\n- {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: shop}, data: {a: shop}}\r\n- {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: platform}, data: {a: platform}}\r\n"
    live.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: db, annotations: {crossplane.io/composition-resource-name: configmap/db}}}"
    app/bases/db/kustomization.yaml: "resources: [db.yaml]\n"
    app/bases/db/db.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: db}}\n"
    app/bases/worker/kustomization.yaml: "resources: [worker.yaml]\n"
    app/bases/worker/worker.yaml: "{apiVersion: example.org/v1, kind: Worker, metadata: {name: w}}\n"
    app/bases/unused/kustomization.yaml: "resources: []\n"
    app/sizes/small/kustomization.yaml: "{resources: [../../bases/worker], replicas: [{name: w, count: 1}]}\n"
    app/sizes/notes/README.md: Not an overlay.
    app/sizes/.env: A=s3cret
    chosen.yaml: |
      spec:
        pipeline:
        - input:
            apiVersion: kustomize.fn.crossplane.io/v1beta1
            include: [{kustomization: {resources: ["${xr.spec.base}"]}}]
    app/patches/a.yaml: "{apiVersion: example.org/v1, kind: Worker, metadata: {name: w, annotations: {kustomize.fn.crossplane.io/depends-on: db}}}\n"
  run:
  - pack app/bases/db --into composition.yaml
  - pack app/sizes/small app/bases/db app/bases/worker --into composition.yaml --check
  - pack app/bases/db --into chosen.yaml
  - cat chosen.yaml
  - cat composition.yaml
  - render claim.yaml composition.yaml
  - render claim.yaml composition.yaml --required-resources cluster.yaml --explain
  - render claim.yaml composition.yaml --required-resources cluster.yaml --observed live.yaml

- name: pack-what-is-prepared
  files:
    app/kustomization.yaml: "resources: [a.yaml]"
    app/a.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, args: [1], env: [{name: A, value: a}, {name: A, value: 2}]}]}}"
  run: [pack app]

- name: templates
  files:
    claim.yaml: *claim
    composition.yaml: *composition
    # Stock Kustomize could not build this without values.
    app/base/kustomization.yaml: |
      resources: [all.yml]
      patches: [{path: patch.json, target: {kind: Deployment}}]
      replicas: [{name: web, count: "${xr.spec.?size}"}]
      configMapGenerator: [{name: c, envs: [a.env]}]
    app/base/a.env: "\uFEFFENV=${xr.spec.parameters.env}\r\n"
    app/base/patch.json: '[{"op": "add", "path": "/spec/paused", "value": "${xr.spec.parameters.env == ''prod''}"}]'
    app/base/all.yml: "\uFEFF---\r\napiVersion: apps/v1\r\nkind: Deployment\r\nmetadata: {name: web}\r\nspec:\r\n  minReadySeconds: ${xr.spec.parameters.?dealy}\r\n---\r\napiVersion: v1\r\nkind: Secret\r\nmetadata: {name: s}\r\nstringData:\r\n  a: ${xr.kind}\r\n"
    app/prod/kustomization.yaml: "resources: [../base]"
    plain/kustomization.yaml: "resources: [a.yaml]"
    plain/a.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n# ${xr.kind}\ndata:\n  a: ${xr.kind}\n"
    plain.yaml: *composition
    gone/kustomization.yaml: 'resources: ["${xr.kind}.yaml"]'
    xrd.yaml: |
      apiVersion: apiextensions.crossplane.io/v1
      kind: CompositeResourceDefinition
      spec:
        group: example.org
        names: {kind: XApp, plural: xapps}
        claimNames: {kind: App, plural: apps}
        versions:
        - name: v1
          served: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec:
                  type: object
                  properties:
                    size: {type: integer}
                    parameters: {type: object, properties: {env: {type: string}, delay: {type: integer}, envVariables: {x-kubernetes-preserve-unknown-fields: true}}}
  run:
  - pack app/prod
  - pack app/prod --template plain
  - pack gone --template gone
  - pack plain --template plain/a.yaml
  - pack app/prod --template app/base --into composition.yaml
  - pack app/prod --into composition.yaml --check
  - cat composition.yaml
  - render claim.yaml composition.yaml
  - render claim.yaml composition.yaml --explain
  - render claim.yaml composition.yaml --xrd xrd.yaml
  - pack plain --into plain.yaml
  - render claim.yaml plain.yaml

- name: substitute
  files:
    claim.yaml: *claim
    composition.yaml: |
      apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}
        pipeline:
        - step: app
          input:
            apiVersion: kustomize.fn.crossplane.io/v1beta1
            kind: Input
            env: []
            substitute: [{ENV: dev, SIZE: 2}, {ENV: "${xr.spec.parameters.env}"}]
    app/kustomization.yaml: |
      resources: [web.yaml]
      replicas:
      - name: web-${ENV}
        count: ${SIZE}
    app/web.yaml: '{apiVersion: apps/v1, kind: Deployment, metadata: {name: "web-${ENV}"}}'
  run:
  - pack app --into composition.yaml
  - render claim.yaml composition.yaml
  - render claim.yaml composition.yaml --explain

- name: krm
  stdin: |
    apiVersion: config.kubernetes.io/v1
    kind: ResourceList
    items:
    - apiVersion: example.org/v1
      kind: Worker
      metadata: {name: w, annotations: {config.kubernetes.io/index: "0"}}
      spec: {jobs: [{id: a, size: 1}, {id: b, size: 1}]}
    functionConfig:
      apiVersion: kustomize.fn.crossplane.io/v1beta1
      kind: Transformer
      metadata: {name: edits}
      kinds: [{group: example.org, version: v1, kind: Worker, mergeKeys: {spec.jobs: id}}]
      patches: [{path: patch.yaml}]
      replacements: [{sourceValue: "3", targets: [{select: {kind: Worker}, fieldPaths: ["spec.jobs[id=b].size"]}]}]
  files:
    patch.yaml: "{apiVersion: example.org/v1, kind: Worker, metadata: {name: w}, spec: {jobs: [{id: a, size: 2}]}}"
  run: [krm]

- name: krm-misspelt
  stdin: "{apiVersion: config.kubernetes.io/v1, kind: ResourceList, items: [], functionConfig: {kind: Transformer, patchs: []}}"
  run: [krm]
