apiVersion: lambda.aws.upbound.io/v1beta2
kind: Function
metadata:
  name: fn
spec:
  forProvider:
    region: eu-west-1
    runtime: python3.13
    handler: index.handler
    timeout: 30
    s3Bucket: example-artifacts
    s3Key: ${worker.code}
    roleRef: {name: role}
