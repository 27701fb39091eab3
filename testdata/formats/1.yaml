# Recorded by the release of this format. It must never change.
ANamespacedXR:
  deployment.apps/web:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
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
      name: logs
    spec:
      forProvider:
        region: r
APinThatWasAdded:
  bucket.s3.aws.upbound.io/logs:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      name: logs
    spec:
      forProvider:
        region: r
ASecondCopy:
  configmap/b/settings-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      name: settings-kdkkf5f9gt
      namespace: b
  configmap/settings-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      name: a-settings-kdkkf5f9gt
  persistentvolumeclaim/b/data:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: data
      namespace: b
  persistentvolumeclaim/data:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: a-data
ASupersededConfigMap:
  configmap/settings-5fmbmhbt9k:
    apiVersion: v1
    data:
      MODE: b
    kind: ConfigMap
    metadata:
      name: settings-5fmbmhbt9k
  configmap/settings-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      name: settings-kdkkf5f9gt
  deployment.apps/web:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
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
      name: a-logs
    spec:
      forProvider:
        region: r
AnOlderNamespace:
  deployment.apps/web:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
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
        team: shop
      name: old-settings-kdkkf5f9gt
  deployment.apps/web:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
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
        team: shop
      name: old-token-6ftc5d8475
    type: Opaque
  service/written/web:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        team: shop
      name: old-web
      namespace: written
Copies:
  configmap/b/p-settings-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      name: p-settings-kdkkf5f9gt
      namespace: b
  configmap/p-a-settings-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      name: p-a-settings-kdkkf5f9gt
  configmap/p-settings-c-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      name: p-settings-c-kdkkf5f9gt
  persistentvolumeclaim/b/p-data:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: p-data
      namespace: b
  persistentvolumeclaim/p-a-data:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: p-a-data
  persistentvolumeclaim/p-patched:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: p-patched
DefaultKeys:
  bucket.s3.aws.upbound.io/logs:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      annotations:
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
        team: shop
      name: p-settings-kdkkf5f9gt
      namespace: shop
  deployment.apps/web:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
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
        team: shop
      name: p-token-6ftc5d8475
      namespace: shop
    type: Opaque
  service/written/web:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        team: shop
      name: p-web
      namespace: shop
FromAnotherFunction:
  by-name:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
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
      name: cart-x7k2p
    spec:
      forProvider:
        region: r
OneThatWaits:
  bucket.s3.aws.upbound.io/logs:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      name: logs
    spec:
      forProvider:
        region: r
  deployment.apps/web:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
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
      name: p-a-settings-kdkkf5f9gt
  configmap/p-settings-c-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      name: p-settings-c-kdkkf5f9gt
  configmap/settings-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      annotations:
        team: shop
      name: p-settings-kdkkf5f9gt
  deployment.apps/web:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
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
      name: p-a-data
  persistentvolumeclaim/p-patched:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: p-patched
  secret/token-6ftc5d8475:
    apiVersion: v1
    data:
      A: Yg==
    kind: Secret
    metadata:
      annotations:
        team: shop
      name: p-token-6ftc5d8475
    type: Opaque
  service/written/web:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        team: shop
      name: p-web
      namespace: written
SlipsThatDeleteNothing:
  bucket.s3.aws.upbound.io/logs:
    apiVersion: s3.aws.upbound.io/v1beta2
    kind: Bucket
    metadata:
      name: logs
    spec:
      forProvider:
        region: r
  service/a:
    apiVersion: v1
    kind: Service
    metadata:
      name: a
TheLastCopy:
  configmap/settings-c-kdkkf5f9gt:
    apiVersion: v1
    data:
      MODE: a
    kind: ConfigMap
    metadata:
      name: settings-c-kdkkf5f9gt
  persistentvolumeclaim/patched:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: patched
