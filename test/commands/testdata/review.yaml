# diff, and the flags and findings that it shares with render.
shared:
- &xr |
  apiVersion: example.org/v1
  kind: XApp
  metadata: {name: appNN}
  spec:
    claimRef: {apiVersion: example.org/v1, kind: App, namespace: teamNN, name: app}
    size: 256
- &xrd |
  apiVersion: apiextensions.crossplane.io/v1
  kind: CompositeResourceDefinition
  metadata: {name: xapps.example.org}
  spec:
    group: example.org
    names: {kind: XApp, plural: xapps}
    claimNames: {kind: App, plural: apps}
    versions:
    - name: v1
      served: true
      referenceable: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-validations: [{rule: self.timeout <= 900, message: a Lambda stops after 900 seconds}]
              properties:
                size: {type: integer, default: 128}
                timeout: {type: integer, default: 30}
                tier: {type: string, enum: [free, paid]}
            status:
              type: object
              properties:
                size: {type: integer}
- &crds |
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  spec:
    group: lambda.aws.upbound.io
    names: {kind: Function, plural: functions}
    scope: Cluster
    versions:
    - name: v1beta2
      served: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            status: {type: object, x-kubernetes-preserve-unknown-fields: true}
            spec:
              type: object
              properties:
                forProvider:
                  type: object
                  required: [region]
                  properties:
                    region: {type: string}
                    memorySize: {type: integer, maximum: 10240}
                    timeout: {type: integer}
                    lateInitialized: {type: boolean}
                    since: {type: string, format: date}
                    packageType: {type: string, x-kubernetes-validations: [{rule: self == oldSelf, message: it cannot change}]}
                    layers: {type: array, items: {type: object, properties: {arn: {type: string}, weight: {type: integer, default: 1}}}}
- &composition |
  apiVersion: apiextensions.crossplane.io/v1
  kind: Composition
  metadata: {name: app}
  spec:
    compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}
    pipeline:
    - step: app
      functionRef: {name: function-kustomize}
      input:
        apiVersion: kustomize.fn.crossplane.io/v1beta1
        kind: Input
        kustomization:
          namePrefix: ${xr.metadata.name}-
          resources:
          - {apiVersion: s3.aws.upbound.io/v1beta2, kind: Bucket, metadata: {name: logs}, spec: {forProvider: {region: eu-west-1}}}
          - apiVersion: lambda.aws.upbound.io/v1beta2
            kind: Function
            metadata: {name: fn}
            spec:
              forProvider:
                region: eu-west-1
                packageType: Zip
                layers: [{arn: a}]
                memorySize: ${xr.spec.?size}
                timeout: ${xr.spec.?timeout}

transcripts:
- name: diff-three-edits
  files: {xr.yaml: *xr, xrd.yaml: *xrd, crds/lambda.yaml: *crds, old.yaml: *composition}
  run:
  - deploy 50 xr.yaml old.yaml --xrd xrd.yaml
  - diff old.yaml --observed dump.yaml --xrd xrd.yaml
  - edit old.yaml region.yaml |eu-west-1|us-east-1|
  - diff region.yaml --observed dump.yaml --xrd xrd.yaml
  - diff region.yaml --observed dump.yaml --xrd xrd.yaml --fail-on delete
  - edit old.yaml typo.yaml |memorySize|memorySzie|
  - diff typo.yaml --observed dump.yaml --xrd xrd.yaml --crds crds --fail-on delete
  - edit old.yaml misread.yaml |?timeout|?timeuot|
  - diff misread.yaml --observed dump.yaml --xrd xrd.yaml
  - "edit region.yaml dropped.yaml |- {apiVersion: s3|# {apiVersion: s3|"
  - diff dropped.yaml --observed dump.yaml --xrd xrd.yaml --fail-on delete

- name: diff-many-outcomes
  files: {xr.yaml: *xr, old.yaml: *composition}
  run:
  - deploy 8 xr.yaml old.yaml
  - "edit old.yaml own.yaml |packageType: Zip|packageType: ${xr.metadata.name}|"
  - diff own.yaml --observed dump.yaml
  - "edit old.yaml fails.yaml |packageType: Zip|packageType: \"${xr.metadata.name == 'app03' ? xr.spec.none : 'Image'}\"|"
  - diff fails.yaml --observed dump.yaml
  - deploy 2 xr.yaml old.yaml
  - "edit old.yaml new.yaml |resources:|resources:\\n        - {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {a.txt: \"1\\u000a2\", b: '1'}}|"
  - diff new.yaml --observed dump.yaml
  - "edit old.yaml both.yaml |{apiVersion: s3.aws.upbound.io/v1beta2, kind: Bucket, metadata: {name: logs}, spec: {forProvider: {region: eu-west-1}}}|{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}|"
  - edit both.yaml both.yaml |eu-west-1|us-east-1|
  - diff both.yaml --observed dump.yaml -o json
  - "edit old.yaml waits.yaml |packageType: Zip|packageType: ${observed.logs.status.none}|"
  - diff waits.yaml --observed dump.yaml
  - edit old.yaml prefix.yaml |${xr.metadata.name}-|new-|
  - diff prefix.yaml --observed dump.yaml

- name: diff-dumps
  files: {xr.yaml: *xr, old.yaml: *composition, empty.yaml: "apiVersion: v1\nitems: []\nkind: List\n"}
  run:
  - deploy 2 xr.yaml old.yaml
  - diff old.yaml
  - diff old.yaml --observed empty.yaml
  - diff old.yaml --observed dump.yaml --observed dump.yaml
  - "edit old.yaml less.yaml |packageType: Zip|handler: main|"
  - diff less.yaml --observed dump.yaml
  - edit dump.yaml plain.yaml |managedFields|unmanagedFields|
  - diff less.yaml --observed plain.yaml
  - "edit dump.yaml lacks.yaml |\\n  kind: Bucket|\\n  kind: Unrelated|"
  - "edit lacks.yaml lacks.yaml |crossplane.io/composition-resource-name: bucket|unrelated: bucket|"
  - diff old.yaml --observed lacks.yaml
  - "edit old.yaml dropped.yaml |- {apiVersion: s3|# {apiVersion: s3|"
  - diff dropped.yaml --observed lacks.yaml
  - "edit dump.yaml others.yaml |namespace: team02|namespace: team02\\n    compositionRef: {name: other}|"
  - "edit others.yaml others.yaml |namespace: team01|namespace: team01\\n    compositionUpdatePolicy: Manual\\n    compositionRevisionSelector: {matchLabels: {channel: stable}}|"
  - diff less.yaml --observed others.yaml
  - "edit dump.yaml others.yaml |    size: 256|    size: 256\\n    compositionRef: {name: other}|"
  - diff old.yaml --observed others.yaml
  - "edit dump.yaml version.yaml |\\n- apiVersion: s3.aws.upbound.io/v1beta2|\\n- apiVersion: s3.aws.upbound.io/v1beta3|"
  - diff old.yaml --observed version.yaml
  - "edit dump.yaml one.yaml |name: app02\\n    uid: XApp..app02\\n  spec|name: app02\\n  kind: Other\\n  spec|"
  - "edit one.yaml one.yaml |  kind: XApp\\n  metadata:\\n    name: app02|  metadata:\\n    name: app02|"
  - diff old.yaml --observed one.yaml
  - edit xr.yaml second.yaml |NN|02|
  - render second.yaml old.yaml --observed dump.yaml --explain
  - "edit second.yaml claim.yaml |kind: XApp\\nmetadata: {name: app02}\\nspec:|kind: App\\nmetadata: {name: app, namespace: team02}\\nspec:\\n  resourceRef: {name: app02}|"
  - render claim.yaml old.yaml --observed dump.yaml --explain
  - edit xr.yaml third.yaml |NN|03|
  - render third.yaml old.yaml --observed dump.yaml --explain

- name: diff-other-cluster
  files:
    xr.yaml: *xr
    old.yaml: |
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
            deployTo: [{providerConfigRef: {name: eu}}]
            kustomization:
              namespace: apps
              resources:
              - {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 1, paused: false}}
              - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: reader}}
    none/crd.yaml: *crds
  run:
  - deploy 2 xr.yaml old.yaml
  - diff old.yaml --observed dump.yaml
  - "edit old.yaml new.yaml |replicas: 1, paused: false|replicas: 2|"
  - "edit new.yaml new.yaml |name: reader}|name: writer, annotations: {kustomize.fn.crossplane.io/uses: web}}|"
  - diff new.yaml --observed dump.yaml
  - edit xr.yaml first.yaml |NN|01|
  - render first.yaml new.yaml --explain
  - edit old.yaml typo.yaml |paused|pasued|
  - render first.yaml typo.yaml --crds none

- name: diff-crds
  files: {xr.yaml: *xr, xrd.yaml: *xrd, crds.yaml: *crds, old.yaml: *composition}
  run:
  - deploy 1 xr.yaml old.yaml
  - "edit dump.yaml dump.yaml |- arn: a|- {arn: a, weight: 1}|"
  - diff old.yaml --observed dump.yaml
  - diff old.yaml --observed dump.yaml --crds crds.yaml
  - edit old.yaml immutable.yaml |Zip|Image|
  - diff immutable.yaml --observed dump.yaml --crds crds.yaml
  - edit old.yaml unknown.yaml |s3.aws.upbound.io/v1beta2|v1|
  - diff unknown.yaml --observed dump.yaml --crds crds.yaml
  - diff old.yaml --observed dump.yaml --crds xr.yaml
  - "edit dump.yaml invalid.yaml |    size: 256|    size: 256\\n    tier: s3cret\\n    colour: s3cret|"
  - diff old.yaml --observed invalid.yaml --xrd xrd.yaml

- name: diff-secrets
  files:
    xr.yaml: *xr
    old-token.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: api, namespace: ops}, stringData: {token: old-s3cret$, pin: '41'}}"
    new-token.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: api, namespace: ops}, stringData: {token: new-s3cret$, pin: '42'}}"
    old.yaml: |
      apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      metadata: {name: app}
      spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}
        pipeline:
        - step: app
          credentials: [{name: api, source: Secret, secretRef: {namespace: ops, name: api}}]
          input:
            apiVersion: kustomize.fn.crossplane.io/v1beta1
            kind: Input
            kustomization:
              resources:
              - {apiVersion: v1, kind: Secret, metadata: {name: own}, data: {password: czNjcmV0LTE=}}
              - apiVersion: v1
                kind: Pod
                metadata: {name: web}
                spec: {containers: [{name: web, image: web}]}
            env:
            - select: {kind: Pod}
              from:
              - URL: https://me:${credentials.api.token}@example.org
                LOUD: ${credentials.api.token.upperAscii()}
                PIN: pin-${credentials.api.pin}
                PLAIN: one
    without.yaml: |
      apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      metadata: {name: app}
      spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}
        pipeline:
        - step: app
          input:
            apiVersion: kustomize.fn.crossplane.io/v1beta1
            kind: Input
            kustomization:
              resources:
              - {apiVersion: v1, kind: Secret, metadata: {name: own}, stringData: {password: s3cret-1}}
              - {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: web, image: web, env: [{name: URL, value: none}]}]}}
  run:
  - deploy 1 xr.yaml old.yaml --credentials old-token.yaml
  - edit old.yaml new.yaml |czNjcmV0LTE=|czNjcmV0LTI=|
  - "edit new.yaml new.yaml |PLAIN: one|PLAIN: two|"
  - diff new.yaml --observed dump.yaml --credentials new-token.yaml
  - diff without.yaml --observed dump.yaml --observed old.yaml --observed old-token.yaml
  - diff without.yaml --observed dump.yaml --observed old.yaml
  - diff without.yaml --observed dump.yaml
  - "edit old.yaml paths.yaml |PLAIN: one|PLAIN: one\\n        - {name: '${credentials.api.token}', value: a}|"
  - "edit paths.yaml paths.yaml |      kustomization:|      kustomization:\\n        replacements: [{source: {kind: Pod, fieldPath: spec.subdomain, options: {delimiter: '-', index: 1}}, targets: [{select: {kind: Pod}, fieldPaths: [spec.hostname], options: {create: true}}]}]|"
  - "edit paths.yaml paths.yaml |spec: {containers:|spec: {subdomain: '${credentials.api.token}', containers:|"
  - diff paths.yaml --observed dump.yaml --observed old.yaml --credentials old-token.yaml

- name: diff-skipped-step
  files: {xr.yaml: *xr, old.yaml: *composition}
  run:
  - deploy 2 xr.yaml old.yaml
  - "edit old.yaml mixed.yaml |  pipeline:|  pipeline:\\n  - {step: patches, functionRef: {name: function-patch-and-transform}}|"
  - diff mixed.yaml --observed dump.yaml
  - diff mixed.yaml --observed dump.yaml --skip-step patchs
  - diff mixed.yaml --observed dump.yaml --function patches=127.0.0.1:1
  - "edit mixed.yaml mixed.yaml |- {apiVersion: s3|# {apiVersion: s3|"
  - diff mixed.yaml --observed dump.yaml --skip-step patches
  - "edit dump.yaml theirs.yaml |bucket.s3.aws.upbound.io/logs|their-bucket|"
  - "edit theirs.yaml theirs.yaml |kustomize.fn.crossplane.io/origin: '{\"kind\":\"Bucket|unrelated: '{\"kind\":\"Bucket|"
  - diff mixed.yaml --observed theirs.yaml --skip-step patches

- name: diff-shared-names
  files: {xr.yaml: *xr, old.yaml: *composition}
  run:
  - deploy 2 xr.yaml old.yaml
  - "edit old.yaml cloud.yaml |metadata: {name: logs}|metadata: {name: logs, annotations: {crossplane.io/external-name: logs}}|"
  - diff cloud.yaml --observed dump.yaml
  - "edit old.yaml same.yaml |resources:|resources:\\n        - {apiVersion: v1, kind: Namespace, metadata: {name: shared}}|"
  - diff same.yaml --observed dump.yaml

- name: render-xrd
  files:
    xrd.yaml: *xrd
    crds.yaml: *crds
    composition.yaml: *composition
    claim.yaml: "{apiVersion: example.org/v1, kind: App, metadata: {name: cart, namespace: shop}, spec: {sise: s3cret, compositeDeletePolicy: Foreground}}"
  run:
  - render claim.yaml composition.yaml --xrd xrd.yaml --crds crds.yaml
  - "edit claim.yaml other.yaml |kind: App|kind: Other|"
  - render other.yaml composition.yaml --xrd xrd.yaml
  - "edit claim.yaml slow.yaml |sise: s3cret|timeout: 901|"
  - render slow.yaml composition.yaml --xrd xrd.yaml
  - edit claim.yaml mistyped.yaml |sise|size|
  - render mistyped.yaml composition.yaml --xrd xrd.yaml
  - render claim.yaml composition.yaml --xrd crds.yaml
  - "edit composition.yaml bad.yaml |region: eu-west-1\\n|since: s3cret\\n|"
  - "edit bad.yaml bad.yaml |${xr.spec.?size}|99999|"
  - "edit bad.yaml bad.yaml |resources:|resources:\\n        - {apiVersion: apps/v1, kind: Deployment, metadata: {name: d, labels: {a: not s3cret}}, spec: {replica: 1}}|"
  - "edit bad.yaml bad.yaml |resources:|resources:\\n        - {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {age: 15}}|"
  - "edit bad.yaml bad.yaml |resources:|resources:\\n        - {apiVersion: lambda.aws.upbound.io/v9, kind: Function, metadata: {name: v9}}|"
  - "edit bad.yaml bad.yaml |kind: Input|kind: Input\\n      status: {size: large, sise: 1}|"
  - render claim.yaml bad.yaml --xrd xrd.yaml --crds crds.yaml

- name: render-findings
  files:
    xr.yaml: "{apiVersion: example.org/v1, kind: XApp, metadata: {name: cart}}"
    composition.yaml: |
      kind: Composition
      spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}
        pipeline:
        - step: app
          input:
            apiVersion: kustomize.fn.crossplane.io/v1beta1
            kind: Input
            kustomization:
              resources: [base]
              namePrefix: a-
              commonAnnotations: {"${xr.metadata.name}": a}
              patches:
              - patch: |
                  apiVersion: v1
                  kind: Service
                  metadata: {name: db, labels: {"${xr.kind}": a}}
            files:
              base/kustomization.yaml: "resources: [all.yaml] # Not ${xr.metadata.name}"
              base/all.yaml: |
                {apiVersion: v1, kind: Service, metadata: {name: db}, spec: {selector: {app: db}, ports: [{name: db, port: 1}]}}
                ---
                {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: reader}}
                ---
                apiVersion: example.org/v1
                kind: Backup
                metadata: {name: nightly}
                spec:
                  script: echo ${HOME}
                  owner: ${xr.metadata.name}
                  image: db:15
                  serviceName: db
                  sourceRef: {name: db}
                  secretRef: {name: db}
                  otherRef: {kind: Database, name: db}
                  url: postgres://db:5432/shop
                  elsewhere: https://db.example.org/
  run:
  - render xr.yaml composition.yaml --explain
  - "edit xr.yaml namespaced.yaml |name: cart|name: cart, namespace: shop|"
  - render namespaced.yaml composition.yaml --explain
