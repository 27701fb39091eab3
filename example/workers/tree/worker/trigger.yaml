apiVersion: lambda.aws.upbound.io/v1beta2
kind: EventSourceMapping
metadata:
  name: trigger
spec:
  forProvider:
    region: eu-west-1
    functionNameRef: {name: fn}
    # This worker's own queue.
    eventSourceArn: ${observed.jobs.status.atProvider.arn}
