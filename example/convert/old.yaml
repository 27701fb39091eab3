apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: queue
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: XQueue
  resources:
  - name: queue
    base:
      apiVersion: sqs.aws.upbound.io/v1beta1
      kind: Queue
      spec:
        forProvider:
          region: eu-west-1
    patches:
    - fromFieldPath: spec.region
      toFieldPath: spec.forProvider.region
    - fromFieldPath: metadata.name
      toFieldPath: spec.forProvider.name
      transforms:
      - type: string
        string:
          fmt: "%s-jobs"
    - type: ToCompositeFieldPath
      fromFieldPath: status.atProvider.arn
      toFieldPath: status.arn
  - name: reader
    base:
      apiVersion: iam.aws.upbound.io/v1beta1
      kind: Policy
    patches:
    - type: CombineFromComposite
      toFieldPath: spec.forProvider.policy
      policy:
        fromFieldPath: Required
      combine:
        strategy: string
        variables:
        - fromFieldPath: status.arn
        string:
          fmt: |
            {
              "Version": "2012-10-17",
              "Statement": [{"Effect": "Allow", "Action": "sqs:ReceiveMessage", "Resource": "%s"}]
            }
