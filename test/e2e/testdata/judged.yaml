# One of each kind whose rules diff knows without a CRD.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: judged}
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1alpha1, kind: XLambda}
  mode: Pipeline
  pipeline:
  - step: all
    functionRef: {name: function-kustomize}
    input:
      apiVersion: kustomize.fn.crossplane.io/v1beta1
      kind: Input
      env: []
      kustomization:
        resources:
        - {apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, metadata: {name: jobs}, spec: {forProvider: {region: eu-west-1}}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {a: b}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: frozen}, immutable: true, data: {a: b}}
        - {apiVersion: v1, kind: Secret, metadata: {name: login}, type: Opaque, stringData: {password: s3cret}}
        - {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}]}}
        - {apiVersion: v1, kind: LimitRange, metadata: {name: limits}, spec: {limits: [{type: Container, max: {cpu: "2"}, min: {memory: 1Mi}}]}}
        - apiVersion: apps/v1
          kind: Deployment
          metadata: {name: deployment}
          spec:
            strategy: {}
            selector: {matchLabels: {app: a}}
            template: &pod {metadata: {labels: {app: a, tier: b}}, spec: {containers: [{name: web, image: web}]}}
        - apiVersion: apps/v1
          kind: StatefulSet
          metadata: {name: set}
          spec: {serviceName: web, selector: {matchLabels: {app: a}}, template: *pod}
        - {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: readers}, roleRef: {kind: ClusterRole, name: view}}
