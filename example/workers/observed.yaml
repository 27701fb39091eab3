# The queue of mail is there, and that of sms is not yet. So only the Lambda and trigger of sms wait.
apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata:
  name: notify-jobs-mail
  annotations:
    crossplane.io/composition-resource-name: queue.sqs.aws.upbound.io/jobs[mail]
spec:
  forProvider:
    region: eu-west-1
status:
  atProvider:
    arn: arn:aws:sqs:eu-west-1:123456789012:notify-mail
    url: https://sqs.eu-west-1.amazonaws.com/123456789012/notify-mail
  conditions:
  - {type: Ready, status: "True", reason: Available, lastTransitionTime: "2026-01-01T00:00:00Z"}
