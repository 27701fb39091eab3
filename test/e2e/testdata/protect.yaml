# A Bucket that is protected, and a Queue that is not.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: protect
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
        resources:
        - apiVersion: s3.aws.upbound.io/v1beta2
          kind: Bucket
          metadata:
            name: logs
            annotations: {kustomize.fn.crossplane.io/protect: "true"}
          spec:
            forProvider: {region: eu-west-1}
        - apiVersion: sqs.aws.upbound.io/v1beta1
          kind: Queue
          metadata: {name: jobs}
          spec:
            forProvider: {region: eu-west-1}
