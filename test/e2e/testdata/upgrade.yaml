# Each way in which format 1 chose a key, and each kind of pod that an upgrade could restart.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: upgrade
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1alpha1, kind: XLambda}
  mode: Pipeline
  pipeline:
  - step: resources
    functionRef: {name: function-kustomize}
    input:
      apiVersion: kustomize.fn.crossplane.io/v1beta1
      kind: Input
      env: []
      kustomization:
        namePrefix: ${xr.metadata.name}-
        namespace: shop
        resources:
        - logs
        - assets
        - pods.yaml
        - {apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, metadata: {name: jobs}, spec: {forProvider: {region: eu-west-1}}}
        - apiVersion: sqs.aws.upbound.io/v1beta1
          kind: Queue
          metadata: {name: mail, annotations: {crossplane.io/composition-resource-name: pinned}}
          spec: {forProvider: {region: eu-west-1}}
        configMapGenerator: [{name: settings, literals: [MODE=live]}]
        patches:
        - target: {name: worker}
          patch: [{op: add, path: /spec/template/spec/containers/0/args, value: ["${observed.jobs.status.atProvider.url}"]}]
      files:
        base/kustomization.yaml: "resources: [bucket.yaml, service.yaml]"
        base/bucket.yaml: "{apiVersion: s3.aws.upbound.io/v1beta2, kind: Bucket, metadata: {name: placeholder}, spec: {forProvider: {region: eu-west-1}}}"
        base/service.yaml: "{apiVersion: v1, kind: Service, metadata: {name: store}, spec: {ports: [{port: 80}]}}"
        logs/kustomization.yaml: |
          resources: [../base]
          nameSuffix: -l
          replacements: [{sourceValue: logs, targets: [{select: {kind: Bucket}}]}]
        assets/kustomization.yaml: |
          resources: [../base]
          nameSuffix: -a
          replacements: [{sourceValue: assets, targets: [{select: {kind: Bucket}}]}]
        pods.yaml: |
          apiVersion: v1
          kind: List
          items:
          - &web
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web}}
                spec:
                  containers: &containers
                  - name: app
                    image: app
                    envFrom: [{configMapRef: {name: settings}}]
                    env: [{name: EMPTY, value: ""}, {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
                    resources: {limits: {cpu: "0.5", memory: 1024Mi}}
          - {<<: *web, metadata: {name: worker}}
          - {<<: *web, kind: StatefulSet, metadata: {name: db}}
          - {<<: *web, apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: canary}}
          - {apiVersion: batch/v1, kind: Job, metadata: {name: migrate}, spec: {template: {spec: {restartPolicy: Never, containers: *containers}}}}
