---
apiVersion: platform.example.org/v1alpha1
kind: XWorkerPool
metadata:
  name: notify
---
apiVersion: lambda.aws.upbound.io/v1beta2
kind: EventSourceMapping
metadata:
  annotations:
    crossplane.io/composition-resource-name: eventsourcemapping.lambda.aws.upbound.io/trigger[mail]
    kustomize.fn.crossplane.io/origin: '{"file":"worker/trigger.yaml","via":["worker"],"item":"mail","kind":"EventSourceMapping.lambda.aws.upbound.io","name":"trigger","final":"notify-trigger-mail","entry":"2394ebfa869fe320","plain":true}'
  name: notify-trigger-mail
spec:
  forProvider:
    eventSourceArn: arn:aws:sqs:eu-west-1:123456789012:notify-mail
    functionNameRef:
      name: notify-fn-mail
    region: eu-west-1
---
apiVersion: lambda.aws.upbound.io/v1beta2
kind: Function
metadata:
  annotations:
    crossplane.io/composition-resource-name: function.lambda.aws.upbound.io/fn[mail]
    kustomize.fn.crossplane.io/origin: '{"file":"worker/function.yaml","via":["worker"],"item":"mail","kind":"Function.lambda.aws.upbound.io","name":"fn","final":"notify-fn-mail","entry":"2394ebfa869fe320","plain":true}'
  name: notify-fn-mail
spec:
  forProvider:
    environment:
      variables:
        BATCH_SIZE: "5"
        LOG_LEVEL: info
        QUEUE_URL: https://sqs.eu-west-1.amazonaws.com/123456789012/notify-mail
    handler: index.handler
    region: eu-west-1
    roleRef:
      name: notify-role
    runtime: python3.13
    s3Bucket: example-artifacts
    s3Key: mail.zip
    timeout: 30
---
apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata:
  annotations:
    crossplane.io/composition-resource-name: queue.sqs.aws.upbound.io/jobs[mail]
    kustomize.fn.crossplane.io/origin: '{"file":"worker/queue.yaml","via":["worker"],"item":"mail","kind":"Queue.sqs.aws.upbound.io","name":"jobs","final":"notify-jobs-mail","entry":"2394ebfa869fe320","plain":true}'
  name: notify-jobs-mail
spec:
  forProvider:
    name: notify-mail
    region: eu-west-1
    visibilityTimeoutSeconds: 180
---
apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata:
  annotations:
    crossplane.io/composition-resource-name: queue.sqs.aws.upbound.io/jobs[sms]
    kustomize.fn.crossplane.io/origin: '{"file":"worker/queue.yaml","via":["worker"],"item":"sms","kind":"Queue.sqs.aws.upbound.io","name":"jobs","final":"notify-jobs-sms","entry":"2394ebfa869fe320","plain":true}'
  name: notify-jobs-sms
spec:
  forProvider:
    name: notify-sms
    region: eu-west-1
    visibilityTimeoutSeconds: 180
---
apiVersion: iam.aws.upbound.io/v1beta1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: role.iam.aws.upbound.io/role
    kustomize.fn.crossplane.io/origin: '{"file":"shared/role.yaml","via":["shared"],"kind":"Role.iam.aws.upbound.io","name":"role","final":"notify-role","plain":true}'
  name: notify-role
spec:
  forProvider:
    assumeRolePolicy: |
      {
        "Version": "2012-10-17",
        "Statement": [{"Effect": "Allow", "Principal": {"Service": "lambda.amazonaws.com"}, "Action": "sts:AssumeRole"}]
      }
    managedPolicyArns:
    - arn:aws:iam::aws:policy/service-role/AWSLambdaSQSQueueExecutionRole
