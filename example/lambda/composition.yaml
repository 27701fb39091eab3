apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: lambda
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: XLambda
  mode: Pipeline
  pipeline:
  - step: lambda
    functionRef:
      name: function-kustomize
    input:
      apiVersion: kustomize.fn.crossplane.io/v1beta1
      kind: Input
      kustomization:
        resources:
        - overlays/${xr.spec.parameters.env}
        # Claims in two namespaces may share a name, and their Lambdas may not. The
        # XR's name is unique in the cluster, and the namespace says whose it is. A claim
        # whose names would pass Lambda's 64 characters is told so.
        namePrefix: ${xr.spec.?claimRef.namespace.orValue('xr')}-${xr.metadata.name}-
      # There is no env: by default, spec.parameters.envVariables goes into every Lambda.
      # The files are written by `function-kustomize pack --into`.
      files:
        base/function.yaml: |
          apiVersion: lambda.aws.upbound.io/v1beta2
          kind: Function
          metadata:
            name: fn
          spec:
            forProvider:
              region: eu-west-1
              runtime: python3.13
              handler: index.handler
              role: arn:aws:iam::123456789012:role/lambda
              s3Bucket: example-artifacts
              s3Key: greeter.zip
              memorySize: 128
              environment:
                variables:
                  LOG_LEVEL: info
        base/kustomization.yaml: |
          resources:
          - function.yaml
        overlays/dev/kustomization.yaml: |
          resources:
          - ../../base
          labels:
          - pairs: {env: dev}
        overlays/prod/kustomization.yaml: |
          resources:
          - ../../base
          labels:
          - pairs: {env: prod}
          patches:
          - target: {kind: Function}
            patch: |
              - {op: replace, path: /spec/forProvider/memorySize, value: 1024}
