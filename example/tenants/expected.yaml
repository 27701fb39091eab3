---
apiVersion: platform.example.org/v1alpha1
kind: Mailroom
metadata:
  name: mail
---
apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata:
  annotations:
    crossplane.io/composition-resource-name: queue.sqs.aws.upbound.io/blue-archive
    kustomize.fn.crossplane.io/origin: '{"file":"base/queues.yaml","via":["tenants/blue","base"],"kind":"Queue.sqs.aws.upbound.io","name":"archive","final":"mail-blue-archive","plain":true}'
    kustomize.fn.crossplane.io/protect: "true"
  name: blue-archive
spec:
  forProvider:
    messageRetentionSeconds: 1209600
    region: eu-west-1
---
apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata:
  annotations:
    crossplane.io/composition-resource-name: queue.sqs.aws.upbound.io/blue-jobs
    kustomize.fn.crossplane.io/origin: '{"file":"base/queues.yaml","via":["tenants/blue","base"],"kind":"Queue.sqs.aws.upbound.io","name":"jobs","final":"mail-blue-jobs","plain":true}'
  name: blue-jobs
spec:
  forProvider:
    region: eu-west-1
---
apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata:
  annotations:
    crossplane.io/composition-resource-name: queue.sqs.aws.upbound.io/green-archive
    kustomize.fn.crossplane.io/origin: '{"file":"base/queues.yaml","via":["tenants/green","base"],"kind":"Queue.sqs.aws.upbound.io","name":"archive","final":"mail-green-archive","plain":true}'
    kustomize.fn.crossplane.io/protect: "true"
  name: green-archive
spec:
  forProvider:
    messageRetentionSeconds: 1209600
    region: eu-west-1
---
apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata:
  annotations:
    crossplane.io/composition-resource-name: queue.sqs.aws.upbound.io/green-jobs
    kustomize.fn.crossplane.io/origin: '{"file":"base/queues.yaml","via":["tenants/green","base"],"kind":"Queue.sqs.aws.upbound.io","name":"jobs","final":"mail-green-jobs","plain":true}'
  name: green-jobs
spec:
  forProvider:
    region: eu-west-1
