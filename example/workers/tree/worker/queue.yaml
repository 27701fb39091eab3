apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata:
  name: jobs
spec:
  forProvider:
    region: eu-west-1
    name: ${xr.metadata.name}-${worker.name}
    visibilityTimeoutSeconds: 180
