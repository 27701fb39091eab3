# Recorded by the release of this format. It must never change.
ADefaultKeyThatWasTaken:
  configmap/settings-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["a","base"],"kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"shop/p-a-settings","plain":true}'
      name: a-settings-kdkkf5f9gt
      namespace: shop
  configmap/shop/settings-c-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["c","base"],"kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"shop/p-settings-c","plain":true}'
      name: settings-c-kdkkf5f9gt
      namespace: shop
  persistentvolumeclaim/data:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["a","base"],"kind":"PersistentVolumeClaim","name":"data","final":"shop/p-a-data","plain":true}'
      name: a-data
      namespace: shop
  persistentvolumeclaim/shop/patched:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["c","base"],"kind":"PersistentVolumeClaim","name":"data","final":"shop/p-patched","plain":true}'
      name: patched
      namespace: shop
AJobThatRanAgain:
  job.batch/migrate@migrate-v2:
    apiVersion: batch/v1
    kind: Job
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Job.batch","name":"migrate","final":"shop/migrate-v2","template":"748436581ffa1ff3","plain":true}'
      name: migrate-v2
      namespace: shop
    spec:
      template:
        spec:
          containers:
          - envFrom:
            - configMapRef:
                name: settings
            image: app:v2
            name: app
ALoopAndANameFromAnExpression:
  bucket.s3.aws.upbound.io/mine:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"mine","final":"mine","nameFrom":"893cfd513288e32d","plain":true}'
      name: mine
    spec:
      forProvider:
        region: r
  queue.sqs.aws.upbound.io/one:
    apiVersion: sqs.aws.upbound.io/v1beta1
    kind: Queue
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Queue.sqs.aws.upbound.io","name":"one","final":"one","loop":"efc991568e3bfb36","plain":true}'
      name: one
    spec:
      forProvider:
        region: r
  queue.sqs.aws.upbound.io/two:
    apiVersion: sqs.aws.upbound.io/v1beta1
    kind: Queue
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Queue.sqs.aws.upbound.io","name":"two","final":"two","loop":"efc991568e3bfb36","plain":true}'
      name: two
    spec:
      forProvider:
        region: r
ANamespacedXR:
  deployment.apps/web:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Deployment.apps","name":"web","final":"web","plain":true}'
      name: web
      namespace: shop
    spec:
      template:
        spec:
          containers:
          - envFrom:
            - configMapRef:
                name: settings
            image: app
            name: app
ANamespacedXRsObjects:
  eu:deployment.apps/web[a]:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"item":"a","kind":"Deployment.apps","name":"web","final":"apps/web","cluster":"eu","entry":"595247229e9dbf8d","plain":true}'
      name: cart-1a1f25940b20
      namespace: shop
    spec:
      forProvider:
        manifest:
          apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: web
            namespace: apps
          spec:
            template:
              spec:
                containers:
                - envFrom:
                  - configMapRef:
                      name: settings
                  image: app
                  name: app
      providerConfigRef:
        kind: ClusterProviderConfig
        name: eu
      watch: true
APin:
  store:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"logs","pin":"store","final":"logs","plain":true}'
      name: logs
    spec:
      forProvider:
        region: r
APinThatWasAdded:
  bucket.s3.aws.upbound.io/logs:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"logs","pin":"store","final":"p-logs","plain":true}'
      name: logs
    spec:
      forProvider:
        region: r
AProtectedOneThatLeft:
  bucket.s3.aws.upbound.io/logs:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"logs","final":"logs","plain":true,"left":true}'
        kustomize.fn.crossplane.io/protect: "true"
      name: logs
    spec:
      forProvider:
        region: r
  deployment.apps/web:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Deployment.apps","name":"web","final":"shop/web","plain":true}'
      name: web
      namespace: shop
    spec:
      template:
        spec:
          containers:
          - envFrom:
            - configMapRef:
                name: settings
            image: app
            name: app
ASecondCopy:
  configmap/b/settings-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["b","base"],"kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"b/settings","plain":true}'
      name: settings-kdkkf5f9gt
      namespace: b
  configmap/settings-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["a","base"],"kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"a-settings","plain":true}'
      name: a-settings-kdkkf5f9gt
      namespace: default
  persistentvolumeclaim/b/data:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["b","base"],"kind":"PersistentVolumeClaim","name":"data","final":"b/data","plain":true}'
      name: data
      namespace: b
  persistentvolumeclaim/data:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["a","base"],"kind":"PersistentVolumeClaim","name":"data","final":"a-data","plain":true}'
      name: a-data
      namespace: default
ASupersededConfigMap:
  configmap/settings-5fmbmhbt9k:
    apiVersion: v1
    data:
      MODE: b
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","kind":"ConfigMap","name":"settings","hash":"5fmbmhbt9k","final":"settings","plain":true}'
      name: settings-5fmbmhbt9k
      namespace: default
  configmap/settings-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"settings","plain":true}'
      name: settings-kdkkf5f9gt
      namespace: default
  deployment.apps/web:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Deployment.apps","name":"web","final":"web","plain":true}'
      name: web
      namespace: default
    spec:
      template:
        spec:
          containers:
          - envFrom:
            - configMapRef:
                name: settings-5fmbmhbt9k
            image: app
            name: app
AUsage:
  configmap/by:
    apiVersion: v1
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"ConfigMap","name":"by","final":"shop/by","plain":true}'
      name: by
      namespace: shop
  configmap/shop/by uses secret/shop/of:
    apiVersion: protection.crossplane.io/v1beta1
    kind: Usage
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"uses","kind":"Usage.protection.crossplane.io","namespace":"shop","name":"by","final":"","plain":true}'
      name: cart-dc473a12bb12
      namespace: shop
    spec:
      by:
        apiVersion: v1
        kind: ConfigMap
        resourceRef:
          name: by
      of:
        apiVersion: v1
        kind: Secret
        resourceRef:
          name: of
          namespace: shop
      replayDeletion: true
  secret/of:
    apiVersion: v1
    kind: Secret
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Secret","name":"of","final":"shop/of","plain":true}'
      name: of
      namespace: shop
AWrittenNameThatChanged:
  bucket.s3.aws.upbound.io/logs:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"a-logs","final":"a-logs","plain":true}'
      name: a-logs
    spec:
      forProvider:
        region: r
AnOlderNamespace:
  deployment.apps/web:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Deployment.apps","name":"web","final":"new/web","plain":true}'
      name: web
      namespace: old
    spec:
      template:
        spec:
          containers:
          - envFrom:
            - configMapRef:
                name: settings
            image: app
            name: app
AnOlderPrefix:
  bucket.s3.aws.upbound.io/logs:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"logs","final":"new-logs","plain":true}'
        team: shop
      name: old-logs
    spec:
      forProvider:
        region: r
  configmap/settings-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"new-settings","plain":true}'
        team: shop
      name: old-settings-kdkkf5f9gt
      namespace: default
  deployment.apps/web:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Deployment.apps","name":"web","final":"new-web","plain":true}'
        team: shop
      name: old-web
      namespace: default
    spec:
      template:
        metadata:
          annotations:
            team: shop
        spec:
          containers:
          - envFrom:
            - configMapRef:
                name: old-settings-kdkkf5f9gt
            image: app
            name: app
  job.batch/migrate:
    apiVersion: batch/v1
    kind: Job
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Job.batch","name":"migrate","final":"new-migrate","template":"033372dba8cae839","plain":true}'
        team: shop
      name: old-migrate
      namespace: default
    spec:
      template:
        metadata:
          annotations:
            team: shop
        spec:
          containers:
          - envFrom:
            - configMapRef:
                name: old-settings-kdkkf5f9gt
            image: app
            name: app
  secret/token-6ftc5d8475:
    apiVersion: v1
    data:
      A: Yg==
    kind: Secret
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"secretGenerator","kind":"Secret","name":"token","hash":"6ftc5d8475","final":"new-token","plain":true}'
        team: shop
      name: old-token-6ftc5d8475
      namespace: default
    type: Opaque
  service/written/web:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Service","namespace":"written","name":"web","final":"written/new-web","plain":true}'
        team: shop
      name: old-web
      namespace: written
AnotherCluster:
  bucket.s3.aws.upbound.io/logs:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"logs","final":"p-logs","plain":true}'
        team: shop
      name: p-logs
    spec:
      forProvider:
        region: r
  eu:configmap/settings-kdkkf5f9gt:
    apiVersion: kubernetes.crossplane.io/v1alpha2
    kind: Object
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"p-settings","cluster":"eu","plain":true}'
      name: cart-8ca3d6892173
    spec:
      forProvider:
        manifest:
          apiVersion: v1
          data:
            MODE: a
          kind: ConfigMap
          metadata:
            annotations:
              team: shop
            name: p-settings-kdkkf5f9gt
            namespace: default
      providerConfigRef:
        name: eu
      watch: true
  eu:deployment.apps/web:
    apiVersion: kubernetes.crossplane.io/v1alpha2
    kind: Object
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Deployment.apps","name":"web","final":"p-web","cluster":"eu","plain":true}'
      name: cart-31d729a71b56
    spec:
      forProvider:
        manifest:
          apiVersion: apps/v1
          kind: Deployment
          metadata:
            annotations:
              team: shop
            name: p-web
            namespace: default
          spec:
            template:
              metadata:
                annotations:
                  team: shop
              spec:
                containers:
                - envFrom:
                  - configMapRef:
                      name: p-settings-kdkkf5f9gt
                  image: app
                  name: app
      providerConfigRef:
        name: eu
      watch: true
  eu:job.batch/migrate:
    apiVersion: kubernetes.crossplane.io/v1alpha2
    kind: Object
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Job.batch","name":"migrate","final":"p-migrate","cluster":"eu","template":"882ab0ffa4f7a2de","plain":true}'
      name: cart-b5fc37122946
    spec:
      forProvider:
        manifest:
          apiVersion: batch/v1
          kind: Job
          metadata:
            annotations:
              team: shop
            name: p-migrate
            namespace: default
          spec:
            template:
              metadata:
                annotations:
                  team: shop
              spec:
                containers:
                - envFrom:
                  - configMapRef:
                      name: p-settings-kdkkf5f9gt
                  image: app
                  name: app
      providerConfigRef:
        name: eu
      watch: true
  eu:secret/token-6ftc5d8475:
    apiVersion: kubernetes.crossplane.io/v1alpha2
    kind: Object
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"secretGenerator","kind":"Secret","name":"token","hash":"6ftc5d8475","final":"p-token","cluster":"eu","plain":true}'
      name: cart-82b19306a027
    spec:
      forProvider:
        manifest:
          apiVersion: v1
          data:
            A: Yg==
          kind: Secret
          metadata:
            annotations:
              team: shop
            name: p-token-6ftc5d8475
            namespace: default
          type: Opaque
      providerConfigRef:
        name: eu
      watch: true
  space:
    apiVersion: kubernetes.crossplane.io/v1alpha2
    kind: Object
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Namespace","name":"other","pin":"space","final":"other","cluster":"eu","plain":true}'
      name: cart-3f49dbbfe051
    spec:
      deletionPolicy: Orphan
      forProvider:
        manifest:
          apiVersion: v1
          kind: Namespace
          metadata:
            annotations:
              team: shop
            name: other
      providerConfigRef:
        name: eu
      watch: true
AnotherOverlay:
  configmap/settings-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["c","base"],"kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"shop/settings-c","plain":true}'
      name: a-settings-kdkkf5f9gt
      namespace: shop
  persistentvolumeclaim/data:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["c","base"],"kind":"PersistentVolumeClaim","name":"data","final":"shop/patched","plain":true}'
      name: a-data
      namespace: shop
Copies:
  configmap/b/p-settings-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["b","base"],"kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"b/p-settings","plain":true}'
      name: p-settings-kdkkf5f9gt
      namespace: b
  configmap/p-a-settings-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["a","base"],"kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"p-a-settings","plain":true}'
      name: p-a-settings-kdkkf5f9gt
      namespace: default
  configmap/p-settings-c-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["c","base"],"kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"p-settings-c","plain":true}'
      name: p-settings-c-kdkkf5f9gt
      namespace: default
  persistentvolumeclaim/b/p-data:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["b","base"],"kind":"PersistentVolumeClaim","name":"data","final":"b/p-data","plain":true}'
      name: p-data
      namespace: b
  persistentvolumeclaim/p-a-data:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["a","base"],"kind":"PersistentVolumeClaim","name":"data","final":"p-a-data","plain":true}'
      name: p-a-data
      namespace: default
  persistentvolumeclaim/p-patched:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["c","base"],"kind":"PersistentVolumeClaim","name":"data","final":"p-patched","plain":true}'
      name: p-patched
      namespace: default
DefaultKeys:
  bucket.s3.aws.upbound.io/logs:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"logs","final":"p-logs","plain":true}'
        team: shop
      name: p-logs
    spec:
      forProvider:
        region: r
  configmap/settings-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"shop/p-settings","plain":true}'
        team: shop
      name: p-settings-kdkkf5f9gt
      namespace: shop
  deployment.apps/web:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Deployment.apps","name":"web","final":"shop/p-web","plain":true}'
        team: shop
      name: p-web
      namespace: shop
    spec:
      template:
        metadata:
          annotations:
            team: shop
        spec:
          containers:
          - envFrom:
            - configMapRef:
                name: p-settings-kdkkf5f9gt
            image: app
            name: app
  job.batch/migrate:
    apiVersion: batch/v1
    kind: Job
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Job.batch","name":"migrate","final":"shop/p-migrate","template":"882ab0ffa4f7a2de","plain":true}'
        team: shop
      name: p-migrate
      namespace: shop
    spec:
      template:
        metadata:
          annotations:
            team: shop
        spec:
          containers:
          - envFrom:
            - configMapRef:
                name: p-settings-kdkkf5f9gt
            image: app
            name: app
  secret/token-6ftc5d8475:
    apiVersion: v1
    data:
      A: Yg==
    kind: Secret
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"secretGenerator","kind":"Secret","name":"token","hash":"6ftc5d8475","final":"shop/p-token","plain":true}'
        team: shop
      name: p-token-6ftc5d8475
      namespace: shop
    type: Opaque
  service/written/web:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Service","namespace":"written","name":"web","final":"shop/p-web","plain":true}'
        team: shop
      name: p-web
      namespace: shop
FromAnotherFunction:
  by-name:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Deployment.apps","name":"web","final":"web","plain":true}'
      name: web
    spec:
      template:
        spec:
          containers:
          - envFrom:
            - configMapRef:
                name: settings
            image: app
            name: app
  store:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"logs","pin":"store","final":"logs","plain":true}'
      name: cart-x7k2p
    spec:
      forProvider:
        region: r
Items:
  bucket.s3.aws.upbound.io/logs:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"logs","final":"p-logs","entry":"595247229e9dbf8d","plain":true}'
      name: p-logs
    spec:
      forProvider:
        region: r
  configmap/settings-kdkkf5f9gt[mail]:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["base"],"item":"mail","kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"shop/p-settings-mail","entry":"04986b527e1e7d44","plain":true}'
      name: p-settings-mail-kdkkf5f9gt
      namespace: shop
  configmap/settings-kdkkf5f9gt[sms]:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["base"],"item":"sms","kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"shop/p-settings-sms","entry":"04986b527e1e7d44","plain":true}'
      name: p-settings-sms-kdkkf5f9gt
      namespace: shop
  persistentvolumeclaim/data[mail]:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["base"],"item":"mail","kind":"PersistentVolumeClaim","name":"data","final":"shop/p-data-mail","entry":"04986b527e1e7d44","plain":true}'
      name: p-data-mail
      namespace: shop
  persistentvolumeclaim/data[sms]:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["base"],"item":"sms","kind":"PersistentVolumeClaim","name":"data","final":"shop/p-data-sms","entry":"04986b527e1e7d44","plain":true}'
      name: p-data-sms
      namespace: shop
  store[mail]:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"item":"mail","kind":"Bucket.s3.aws.upbound.io","name":"logs","pin":"store[mail]","final":"p-logs-mail","entry":"04986b527e1e7d44","plain":true}'
      name: p-logs-mail
    spec:
      forProvider:
        region: r
  store[sms]:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"item":"sms","kind":"Bucket.s3.aws.upbound.io","name":"logs","pin":"store[sms]","final":"p-logs-sms","entry":"04986b527e1e7d44","plain":true}'
      name: p-logs-sms
    spec:
      forProvider:
        region: r
OneThatIsStillUsed:
  configmap/shop/by uses secret/shop/of:
    apiVersion: protection.crossplane.io/v1beta1
    kind: Usage
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"uses","kind":"Usage.protection.crossplane.io","namespace":"shop","name":"by","final":"","plain":true}'
      name: cart-dc473a12bb12
      namespace: shop
    spec:
      by:
        apiVersion: v1
        kind: ConfigMap
        resourceRef:
          name: by
      of:
        apiVersion: v1
        kind: Secret
        resourceRef:
          name: of
          namespace: shop
      replayDeletion: false
  secret/of:
    apiVersion: v1
    kind: Secret
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Secret","name":"of","final":"shop/of","plain":true}'
        kustomize.fn.crossplane.io/usages: '[{"apiVersion":"protection.crossplane.io/v1beta1","kind":"Usage","namespace":"shop","name":"cart-dc473a12bb12"}]'
      name: of
      namespace: shop
OneThatWaits:
  bucket.s3.aws.upbound.io/logs:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"logs","final":"logs","plain":true}'
      name: logs
    spec:
      forProvider:
        region: r
  deployment.apps/web:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Deployment.apps","name":"web","final":"web","plain":true}'
      name: web
      namespace: default
    spec:
      template:
        spec:
          containers:
          - envFrom:
            - configMapRef:
                name: settings
            image: app
            name: app
SeveralSteps:
  bucket.s3.aws.upbound.io/logs:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"logs","final":"logs","plain":true}'
        team: shop
      name: p-logs
    spec:
      forProvider:
        region: r
  configmap/p-a-settings-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["a","base"],"kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"p-a-settings","step":2,"plain":true}'
      name: p-a-settings-kdkkf5f9gt
      namespace: default
  configmap/p-settings-c-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["c","base"],"kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"p-settings-c","step":2,"plain":true}'
      name: p-settings-c-kdkkf5f9gt
      namespace: default
  configmap/settings-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"settings","plain":true}'
        team: shop
      name: p-settings-kdkkf5f9gt
      namespace: default
  deployment.apps/web:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Deployment.apps","name":"web","final":"web","plain":true}'
        team: shop
      name: p-web
      namespace: default
    spec:
      template:
        metadata:
          annotations:
            team: shop
        spec:
          containers:
          - envFrom:
            - configMapRef:
                name: p-settings-kdkkf5f9gt
            image: app
            name: app
  job.batch/migrate:
    apiVersion: batch/v1
    kind: Job
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Job.batch","name":"migrate","final":"migrate","template":"b6c15d0ec68deda3","plain":true}'
        team: shop
      name: p-migrate
      namespace: default
    spec:
      template:
        metadata:
          annotations:
            team: shop
        spec:
          containers:
          - env:
            - name: A
              value: b
            envFrom:
            - configMapRef:
                name: p-settings-kdkkf5f9gt
            image: app
            name: app
  persistentvolumeclaim/p-a-data:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["a","base"],"kind":"PersistentVolumeClaim","name":"data","final":"p-a-data","step":2,"plain":true}'
      name: p-a-data
      namespace: default
  persistentvolumeclaim/p-patched:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["c","base"],"kind":"PersistentVolumeClaim","name":"data","final":"p-patched","step":2,"plain":true}'
      name: p-patched
      namespace: default
  secret/token-6ftc5d8475:
    apiVersion: v1
    data:
      A: Yg==
    kind: Secret
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"secretGenerator","kind":"Secret","name":"token","hash":"6ftc5d8475","final":"token","plain":true}'
        team: shop
      name: p-token-6ftc5d8475
      namespace: default
    type: Opaque
  service/written/web:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Service","namespace":"written","name":"web","final":"written/web","plain":true}'
        team: shop
      name: p-web
      namespace: written
SlipsThatDeleteNothing:
  bucket.s3.aws.upbound.io/logs:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"logs","final":"logs","step":1,"plain":true}'
      name: logs
    spec:
      forProvider:
        region: r
  service/a:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"a.yaml","kind":"Service","name":"a","final":"a","plain":true}'
      name: a
      namespace: default
TheLastCopy:
  configmap/settings-c-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["c","base"],"kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"settings-c","plain":true}'
      name: settings-c-kdkkf5f9gt
      namespace: default
  persistentvolumeclaim/patched:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["c","base"],"kind":"PersistentVolumeClaim","name":"data","final":"patched","plain":true}'
      name: patched
      namespace: default
