# An XLambda that composes another, which has a second Queue in prod.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: outer}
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
        - apiVersion: platform.example.org/v1alpha1
          kind: XLambda
          metadata: {annotations: {crossplane.io/composition-resource-name: inner}}
          spec: {compositionRef: {name: inner}, parameters: {env: prod}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: inner}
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
      include:
      - when: ${xr.spec.parameters.env == 'prod'}
        kustomization:
          resources:
          - {apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, metadata: {name: dead-letters}, spec: {forProvider: {region: eu-west-1}}}
