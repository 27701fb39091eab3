# Recorded by the release of this format. It must never change.
ADefaultKeyThatWasTaken:
  configmap/settings-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["a","base"],"kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"shop/p-a-settings"}'
      name: a-settings-kdkkf5f9gt
      namespace: shop
  configmap/shop/settings-c-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["c","base"],"kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"shop/p-settings-c"}'
      name: settings-c-kdkkf5f9gt
      namespace: shop
  persistentvolumeclaim/data:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["a","base"],"kind":"PersistentVolumeClaim","name":"data","final":"shop/p-a-data"}'
      name: a-data
      namespace: shop
  persistentvolumeclaim/shop/patched:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["c","base"],"kind":"PersistentVolumeClaim","name":"data","final":"shop/p-patched"}'
      name: patched
      namespace: shop
AJobThatRanAgain:
  job.batch/migrate@migrate-v2:
    apiVersion: batch/v1
    kind: Job
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Job.batch","name":"migrate","final":"shop/migrate-v2","template":"748436581ffa1ff3"}'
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
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"mine","final":"mine"}'
      name: mine
    spec:
      forProvider:
        region: r
  queue.sqs.aws.upbound.io/one:
    apiVersion: sqs.aws.upbound.io/v1beta1
    kind: Queue
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Queue.sqs.aws.upbound.io","name":"one","final":"one"}'
      name: one
    spec:
      forProvider:
        region: r
  queue.sqs.aws.upbound.io/two:
    apiVersion: sqs.aws.upbound.io/v1beta1
    kind: Queue
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Queue.sqs.aws.upbound.io","name":"two","final":"two"}'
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
        kustomize.fn.crossplane.io/origin: '{"kind":"Deployment.apps","name":"web","final":"web"}'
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
APin:
  store:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"logs","pin":"store","final":"logs"}'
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
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"logs","pin":"store","final":"p-logs"}'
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
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"logs","final":"logs","left":true}'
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
        kustomize.fn.crossplane.io/origin: '{"kind":"Deployment.apps","name":"web","final":"shop/web"}'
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
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["b","base"],"kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"b/settings"}'
      name: settings-kdkkf5f9gt
      namespace: b
  configmap/settings-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["a","base"],"kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"a-settings"}'
      name: a-settings-kdkkf5f9gt
  persistentvolumeclaim/b/data:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["b","base"],"kind":"PersistentVolumeClaim","name":"data","final":"b/data"}'
      name: data
      namespace: b
  persistentvolumeclaim/data:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["a","base"],"kind":"PersistentVolumeClaim","name":"data","final":"a-data"}'
      name: a-data
ASupersededConfigMap:
  configmap/settings-5fmbmhbt9k:
    apiVersion: v1
    data:
      MODE: b
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","kind":"ConfigMap","name":"settings","hash":"5fmbmhbt9k","final":"settings"}'
      name: settings-5fmbmhbt9k
  configmap/settings-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"settings"}'
      name: settings-kdkkf5f9gt
  deployment.apps/web:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Deployment.apps","name":"web","final":"web"}'
      name: web
    spec:
      template:
        spec:
          containers:
          - envFrom:
            - configMapRef:
                name: settings-5fmbmhbt9k
            image: app
            name: app
AWrittenNameThatChanged:
  bucket.s3.aws.upbound.io/logs:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"a-logs","final":"a-logs"}'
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
        kustomize.fn.crossplane.io/origin: '{"kind":"Deployment.apps","name":"web","final":"new/web"}'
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
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"logs","final":"new-logs"}'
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
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"new-settings"}'
        team: shop
      name: old-settings-kdkkf5f9gt
  deployment.apps/web:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Deployment.apps","name":"web","final":"new-web"}'
        team: shop
      name: old-web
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
        kustomize.fn.crossplane.io/origin: '{"kind":"Job.batch","name":"migrate","final":"new-migrate","template":"033372dba8cae839"}'
        team: shop
      name: old-migrate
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
        kustomize.fn.crossplane.io/origin: '{"generator":"secretGenerator","kind":"Secret","name":"token","hash":"6ftc5d8475","final":"new-token"}'
        team: shop
      name: old-token-6ftc5d8475
    type: Opaque
  service/written/web:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Service","namespace":"written","name":"web","final":"written/new-web"}'
        team: shop
      name: old-web
      namespace: written
AnotherOverlay:
  configmap/settings-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["c","base"],"kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"shop/settings-c"}'
      name: a-settings-kdkkf5f9gt
      namespace: shop
  persistentvolumeclaim/data:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["c","base"],"kind":"PersistentVolumeClaim","name":"data","final":"shop/patched"}'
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
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["b","base"],"kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"b/p-settings"}'
      name: p-settings-kdkkf5f9gt
      namespace: b
  configmap/p-a-settings-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["a","base"],"kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"p-a-settings"}'
      name: p-a-settings-kdkkf5f9gt
  configmap/p-settings-c-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["c","base"],"kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"p-settings-c"}'
      name: p-settings-c-kdkkf5f9gt
  persistentvolumeclaim/b/p-data:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["b","base"],"kind":"PersistentVolumeClaim","name":"data","final":"b/p-data"}'
      name: p-data
      namespace: b
  persistentvolumeclaim/p-a-data:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["a","base"],"kind":"PersistentVolumeClaim","name":"data","final":"p-a-data"}'
      name: p-a-data
  persistentvolumeclaim/p-patched:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["c","base"],"kind":"PersistentVolumeClaim","name":"data","final":"p-patched"}'
      name: p-patched
DefaultKeys:
  bucket.s3.aws.upbound.io/logs:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"logs","final":"p-logs"}'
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
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"shop/p-settings"}'
        team: shop
      name: p-settings-kdkkf5f9gt
      namespace: shop
  deployment.apps/web:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Deployment.apps","name":"web","final":"shop/p-web"}'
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
        kustomize.fn.crossplane.io/origin: '{"kind":"Job.batch","name":"migrate","final":"shop/p-migrate","template":"882ab0ffa4f7a2de"}'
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
        kustomize.fn.crossplane.io/origin: '{"generator":"secretGenerator","kind":"Secret","name":"token","hash":"6ftc5d8475","final":"shop/p-token"}'
        team: shop
      name: p-token-6ftc5d8475
      namespace: shop
    type: Opaque
  service/written/web:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Service","namespace":"written","name":"web","final":"shop/p-web"}'
        team: shop
      name: p-web
      namespace: shop
FromAnotherFunction:
  by-name:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Deployment.apps","name":"web","final":"web"}'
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
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"logs","pin":"store","final":"logs"}'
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
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"logs","final":"p-logs"}'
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
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["base"],"item":"mail","kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"shop/p-settings-mail"}'
      name: p-settings-mail-kdkkf5f9gt
      namespace: shop
  configmap/settings-kdkkf5f9gt[sms]:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["base"],"item":"sms","kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"shop/p-settings-sms"}'
      name: p-settings-sms-kdkkf5f9gt
      namespace: shop
  persistentvolumeclaim/data[mail]:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["base"],"item":"mail","kind":"PersistentVolumeClaim","name":"data","final":"shop/p-data-mail"}'
      name: p-data-mail
      namespace: shop
  persistentvolumeclaim/data[sms]:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["base"],"item":"sms","kind":"PersistentVolumeClaim","name":"data","final":"shop/p-data-sms"}'
      name: p-data-sms
      namespace: shop
  store[mail]:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"item":"mail","kind":"Bucket.s3.aws.upbound.io","name":"logs","pin":"store[mail]","final":"p-logs-mail"}'
      name: p-logs-mail
    spec:
      forProvider:
        region: r
  store[sms]:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"item":"sms","kind":"Bucket.s3.aws.upbound.io","name":"logs","pin":"store[sms]","final":"p-logs-sms"}'
      name: p-logs-sms
    spec:
      forProvider:
        region: r
OneThatWaits:
  bucket.s3.aws.upbound.io/logs:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"logs","final":"logs"}'
      name: logs
    spec:
      forProvider:
        region: r
  deployment.apps/web:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Deployment.apps","name":"web","final":"web"}'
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
SeveralSteps:
  bucket.s3.aws.upbound.io/logs:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"logs","final":"logs"}'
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
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["a","base"],"kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"p-a-settings","step":2}'
      name: p-a-settings-kdkkf5f9gt
  configmap/p-settings-c-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["c","base"],"kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"p-settings-c","step":2}'
      name: p-settings-c-kdkkf5f9gt
  configmap/settings-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"settings"}'
        team: shop
      name: p-settings-kdkkf5f9gt
  deployment.apps/web:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Deployment.apps","name":"web","final":"web"}'
        team: shop
      name: p-web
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
        kustomize.fn.crossplane.io/origin: '{"kind":"Job.batch","name":"migrate","final":"migrate","template":"b6c15d0ec68deda3"}'
        team: shop
      name: p-migrate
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
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["a","base"],"kind":"PersistentVolumeClaim","name":"data","final":"p-a-data","step":2}'
      name: p-a-data
  persistentvolumeclaim/p-patched:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["c","base"],"kind":"PersistentVolumeClaim","name":"data","final":"p-patched","step":2}'
      name: p-patched
  secret/token-6ftc5d8475:
    apiVersion: v1
    data:
      A: Yg==
    kind: Secret
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"secretGenerator","kind":"Secret","name":"token","hash":"6ftc5d8475","final":"token"}'
        team: shop
      name: p-token-6ftc5d8475
    type: Opaque
  service/written/web:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Service","namespace":"written","name":"web","final":"written/web"}'
        team: shop
      name: p-web
      namespace: written
SlipsThatDeleteNothing:
  bucket.s3.aws.upbound.io/logs:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"kind":"Bucket.s3.aws.upbound.io","name":"logs","final":"logs","step":1}'
      name: logs
    spec:
      forProvider:
        region: r
  service/a:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"a.yaml","kind":"Service","name":"a","final":"a"}'
      name: a
TheLastCopy:
  configmap/settings-c-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["c","base"],"kind":"ConfigMap","name":"settings","hash":"kdkkf5f9gt","final":"settings-c"}'
      name: settings-c-kdkkf5f9gt
  persistentvolumeclaim/patched:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        kustomize.fn.crossplane.io/origin: '{"file":"base/r.yaml","via":["c","base"],"kind":"PersistentVolumeClaim","name":"data","final":"patched"}'
      name: patched
