apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: queue
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: XQueue
  mode: Pipeline
  pipeline:
  - step: resources
    functionRef:
      name: function-kustomize
    input:
      apiVersion: kustomize.fn.crossplane.io/v1beta1
      kind: Input
      env: []
      kustomization:
        resources:
        - apiVersion: sqs.aws.upbound.io/v1beta1
          kind: Queue
          metadata:
            annotations:
              crossplane.io/composition-resource-name: queue
          spec:
            forProvider:
              region: ${xr.spec.?region.orValue('eu-west-1')}
              name: ${xr.metadata.name}-jobs
        - apiVersion: iam.aws.upbound.io/v1beta1
          kind: Policy
          metadata:
            annotations:
              crossplane.io/composition-resource-name: reader
          spec:
            forProvider:
              policy: |
                {
                  "Version": "2012-10-17",
                  "Statement": [{"Effect": "Allow", "Action": "sqs:ReceiveMessage", "Resource": "${await(xr.?status.arn)}"}]
                }
      status:
        arn: ${observed.queue.status.atProvider.arn}
