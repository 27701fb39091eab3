---
apiVersion: platform.example.org/v1alpha1
kind: XConsumer
metadata:
  name: orders
status:
  queueUrl: https://sqs.eu-west-1.amazonaws.com/123456789012/orders-jobs
---
apiVersion: lambda.aws.upbound.io/v1beta2
kind: EventSourceMapping
metadata:
  annotations:
    crossplane.io/composition-resource-name: eventsourcemapping.lambda.aws.upbound.io/trigger
    kustomize.fn.crossplane.io/origin: '{"file":"base/trigger.yaml","via":["base"],"kind":"EventSourceMapping.lambda.aws.upbound.io","name":"trigger","final":"orders-trigger","plain":true}'
  name: orders-trigger
spec:
  forProvider:
    eventSourceArn: arn:aws:sqs:eu-west-1:123456789012:orders-jobs
    functionNameRef:
      name: orders-fn
    region: eu-west-1
---
apiVersion: lambda.aws.upbound.io/v1beta2
kind: Function
metadata:
  annotations:
    crossplane.io/composition-resource-name: function.lambda.aws.upbound.io/fn
    kustomize.fn.crossplane.io/origin: '{"file":"base/function.yaml","via":["base"],"kind":"Function.lambda.aws.upbound.io","name":"fn","final":"orders-fn","plain":true}'
  name: orders-fn
spec:
  forProvider:
    environment:
      variables:
        BATCH_SIZE: "10"
        LOG_LEVEL: info
        QUEUE_URL: https://sqs.eu-west-1.amazonaws.com/123456789012/orders-jobs
    handler: index.handler
    region: eu-west-1
    roleRef:
      name: orders-role
    runtime: python3.13
    s3Bucket: example-artifacts
    s3Key: orders.zip
    timeout: 30
---
apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata:
  annotations:
    crossplane.io/composition-resource-name: queue.sqs.aws.upbound.io/jobs
    kustomize.fn.crossplane.io/origin: '{"file":"base/queue.yaml","via":["base"],"kind":"Queue.sqs.aws.upbound.io","name":"jobs","final":"orders-jobs","plain":true}'
  name: orders-jobs
spec:
  forProvider:
    name: orders-jobs
    region: eu-west-1
    visibilityTimeoutSeconds: 180
---
apiVersion: iam.aws.upbound.io/v1beta1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: role.iam.aws.upbound.io/role
    kustomize.fn.crossplane.io/origin: '{"file":"base/role.yaml","via":["base"],"kind":"Role.iam.aws.upbound.io","name":"role","final":"orders-role","plain":true}'
  name: orders-role
spec:
  forProvider:
    assumeRolePolicy: |
      {
        "Version": "2012-10-17",
        "Statement": [{"Effect": "Allow", "Principal": {"Service": "lambda.amazonaws.com"}, "Action": "sts:AssumeRole"}]
      }
    managedPolicyArns:
    - arn:aws:iam::aws:policy/service-role/AWSLambdaSQSQueueExecutionRole
