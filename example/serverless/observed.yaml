# The queue, once its provider has made it. Without this the Lambda and its trigger wait.
apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata:
  name: orders-jobs
  annotations:
    crossplane.io/composition-resource-name: queue.sqs.aws.upbound.io/jobs
spec:
  forProvider:
    region: eu-west-1
status:
  atProvider:
    arn: arn:aws:sqs:eu-west-1:123456789012:orders-jobs
    url: https://sqs.eu-west-1.amazonaws.com/123456789012/orders-jobs
  conditions:
  - {type: Ready, status: "True", reason: Available, lastTransitionTime: "2026-01-01T00:00:00Z"}
