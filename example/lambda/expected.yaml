---
apiVersion: platform.example.org/v1alpha1
kind: XLambda
metadata:
  name: greeter
---
apiVersion: lambda.aws.upbound.io/v1beta2
kind: Function
metadata:
  annotations:
    crossplane.io/composition-resource-name: function.lambda.aws.upbound.io/fn
    kustomize.fn.crossplane.io/origin: '{"file":"base/function.yaml","via":["overlays/prod","base"],"kind":"Function.lambda.aws.upbound.io","name":"fn","final":"shop-greeter-fn","plain":true}'
  labels:
    env: prod
  name: shop-greeter-fn
spec:
  forProvider:
    environment:
      variables:
        LOG_LEVEL: debug
        TRACING: "true"
        age: "15"
        name: demo
    handler: index.handler
    memorySize: 1024
    region: eu-west-1
    role: arn:aws:iam::123456789012:role/lambda
    runtime: python3.13
    s3Bucket: example-artifacts
    s3Key: greeter.zip
