# Two XRs of an earlier revision of ../lambda/composition.yaml, from
# kubectl get xlambdas,managed -A -o yaml --show-managed-fields
apiVersion: v1
items:
- apiVersion: platform.example.org/v1alpha1
  kind: XLambda
  metadata:
    creationTimestamp: "2026-12-26T12:43:35Z"
    finalizers:
    - composite.apiextensions.crossplane.io
    generation: 4
    labels:
      crossplane.io/claim-name: greeter
      crossplane.io/claim-namespace: shop
      crossplane.io/composite: greeter-2v9ph
    name: greeter-2v9ph
    resourceVersion: "563"
    uid: 7332249b-1a3a-45a8-8911-7703893b1b98
  spec:
    claimRef:
      apiVersion: platform.example.org/v1alpha1
      kind: Lambda
      name: greeter
      namespace: shop
    compositionRef:
      name: lambda
    compositionRevisionRef:
      name: lambda-a757948
    compositionUpdatePolicy: Automatic
    parameters:
      env: prod
    resourceRefs:
    - apiVersion: lambda.aws.upbound.io/v1beta2
      kind: Function
      name: shop-greeter-2v9ph-fn
    - apiVersion: sqs.aws.upbound.io/v1beta1
      kind: Queue
      name: shop-greeter-2v9ph-dead-letters
  status:
    claimConditionTypes:
    - Rendered
    conditions:
    - lastTransitionTime: "2026-12-26T12:43:36Z"
      reason: Rendered
      status: "True"
      type: Rendered
    - lastTransitionTime: "2026-12-26T12:43:36Z"
      observedGeneration: 4
      reason: ReconcileSuccess
      status: "True"
      type: Synced
    - lastTransitionTime: "2026-12-26T12:43:36Z"
      message: 'Unready resources: function.lambda.aws.upbound.io/fn, queue.sqs.aws.upbound.io/dead-letters'
      observedGeneration: 4
      reason: Creating
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-26T12:43:36Z"
      observedGeneration: 4
      reason: WatchCircuitClosed
      status: "True"
      type: Responsive
- apiVersion: platform.example.org/v1alpha1
  kind: XLambda
  metadata:
    creationTimestamp: "2026-12-26T12:43:36Z"
    finalizers:
    - composite.apiextensions.crossplane.io
    generation: 4
    labels:
      crossplane.io/claim-name: mailer
      crossplane.io/claim-namespace: shop
      crossplane.io/composite: mailer-898gz
    name: mailer-898gz
    resourceVersion: "587"
    uid: e85eb4bb-4901-4350-9cf5-078937ca8427
  spec:
    claimRef:
      apiVersion: platform.example.org/v1alpha1
      kind: Lambda
      name: mailer
      namespace: shop
    compositionRef:
      name: lambda
    compositionRevisionRef:
      name: lambda-a757948
    compositionUpdatePolicy: Automatic
    parameters:
      env: dev
    resourceRefs:
    - apiVersion: lambda.aws.upbound.io/v1beta2
      kind: Function
      name: shop-mailer-898gz-fn
    - apiVersion: sqs.aws.upbound.io/v1beta1
      kind: Queue
      name: shop-mailer-898gz-dead-letters
  status:
    claimConditionTypes:
    - Rendered
    conditions:
    - lastTransitionTime: "2026-12-26T12:43:36Z"
      reason: Rendered
      status: "True"
      type: Rendered
    - lastTransitionTime: "2026-12-26T12:43:36Z"
      observedGeneration: 4
      reason: ReconcileSuccess
      status: "True"
      type: Synced
    - lastTransitionTime: "2026-12-26T12:43:36Z"
      message: 'Unready resources: function.lambda.aws.upbound.io/fn, queue.sqs.aws.upbound.io/dead-letters'
      observedGeneration: 4
      reason: Creating
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-26T12:43:36Z"
      observedGeneration: 4
      reason: WatchCircuitClosed
      status: "True"
      type: Responsive
- apiVersion: lambda.aws.upbound.io/v1beta2
  kind: Function
  metadata:
    annotations:
      crossplane.io/composition-resource-name: function.lambda.aws.upbound.io/fn
      kustomize.fn.crossplane.io/origin: '{"file":"base/function.yaml","via":["overlays/prod","base"],"kind":"Function.lambda.aws.upbound.io","name":"fn","final":"shop-greeter-2v9ph-fn","plain":true}'
    creationTimestamp: "2026-12-26T12:43:36Z"
    generation: 1
    labels:
      crossplane.io/claim-name: greeter
      crossplane.io/claim-namespace: shop
      crossplane.io/composite: greeter-2v9ph
      env: prod
    managedFields:
    - apiVersion: lambda.aws.upbound.io/v1beta2
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:crossplane.io/composition-resource-name: {}
            f:kustomize.fn.crossplane.io/origin: {}
          f:labels:
            f:crossplane.io/claim-name: {}
            f:crossplane.io/claim-namespace: {}
            f:crossplane.io/composite: {}
            f:env: {}
          f:ownerReferences:
            k:{"uid":"7332249b-1a3a-45a8-8911-7703893b1b98"}: {}
        f:spec:
          f:forProvider:
            f:environment:
              f:variables:
                f:LOG_LEVEL: {}
            f:handler: {}
            f:memorySize: {}
            f:region: {}
            f:role: {}
            f:runtime: {}
            f:s3Bucket: {}
            f:s3Key: {}
      manager: apiextensions.crossplane.io/composed/180b923e54a6b47108f8c4cfeed42742d95a4e11f4907ad1a574b64438121921
      operation: Apply
      time: "2026-12-26T12:43:36Z"
    name: shop-greeter-2v9ph-fn
    ownerReferences:
    - apiVersion: platform.example.org/v1alpha1
      blockOwnerDeletion: true
      controller: true
      kind: XLambda
      name: greeter-2v9ph
      uid: 7332249b-1a3a-45a8-8911-7703893b1b98
    resourceVersion: "544"
    uid: 12cdb6a5-6172-479e-91f0-dac986ad5955
  spec:
    deletionPolicy: Delete
    forProvider:
      environment:
        variables:
          LOG_LEVEL: info
      handler: index.handler
      memorySize: 512
      region: eu-west-1
      role: arn:aws:iam::123456789012:role/lambda
      runtime: python3.12
      s3Bucket: example-artifacts
      s3Key: greeter.zip
    managementPolicies:
    - '*'
    providerConfigRef:
      name: default
- apiVersion: lambda.aws.upbound.io/v1beta2
  kind: Function
  metadata:
    annotations:
      crossplane.io/composition-resource-name: function.lambda.aws.upbound.io/fn
      kustomize.fn.crossplane.io/origin: '{"file":"base/function.yaml","via":["overlays/dev","base"],"kind":"Function.lambda.aws.upbound.io","name":"fn","final":"shop-mailer-898gz-fn","plain":true}'
    creationTimestamp: "2026-12-26T12:43:36Z"
    generation: 1
    labels:
      crossplane.io/claim-name: mailer
      crossplane.io/claim-namespace: shop
      crossplane.io/composite: mailer-898gz
      env: dev
    managedFields:
    - apiVersion: lambda.aws.upbound.io/v1beta2
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:crossplane.io/composition-resource-name: {}
            f:kustomize.fn.crossplane.io/origin: {}
          f:labels:
            f:crossplane.io/claim-name: {}
            f:crossplane.io/claim-namespace: {}
            f:crossplane.io/composite: {}
            f:env: {}
          f:ownerReferences:
            k:{"uid":"e85eb4bb-4901-4350-9cf5-078937ca8427"}: {}
        f:spec:
          f:forProvider:
            f:environment:
              f:variables:
                f:LOG_LEVEL: {}
            f:handler: {}
            f:memorySize: {}
            f:region: {}
            f:role: {}
            f:runtime: {}
            f:s3Bucket: {}
            f:s3Key: {}
      manager: apiextensions.crossplane.io/composed/bdc3ea2b6949d60e0453b8d3ae4e49ba4391f8be2823d346e428d1428c2e8108
      operation: Apply
      time: "2026-12-26T12:43:36Z"
    name: shop-mailer-898gz-fn
    ownerReferences:
    - apiVersion: platform.example.org/v1alpha1
      blockOwnerDeletion: true
      controller: true
      kind: XLambda
      name: mailer-898gz
      uid: e85eb4bb-4901-4350-9cf5-078937ca8427
    resourceVersion: "574"
    uid: 756ee0ec-0fab-438c-8ae1-fb9810ea94bf
  spec:
    deletionPolicy: Delete
    forProvider:
      environment:
        variables:
          LOG_LEVEL: info
      handler: index.handler
      memorySize: 128
      region: eu-west-1
      role: arn:aws:iam::123456789012:role/lambda
      runtime: python3.12
      s3Bucket: example-artifacts
      s3Key: greeter.zip
    managementPolicies:
    - '*'
    providerConfigRef:
      name: default
- apiVersion: sqs.aws.upbound.io/v1beta1
  kind: Queue
  metadata:
    annotations:
      crossplane.io/composition-resource-name: queue.sqs.aws.upbound.io/dead-letters
      kustomize.fn.crossplane.io/origin: '{"kind":"Queue.sqs.aws.upbound.io","name":"dead-letters","final":"shop-greeter-2v9ph-dead-letters","plain":true}'
    creationTimestamp: "2026-12-26T12:43:36Z"
    generation: 1
    labels:
      crossplane.io/claim-name: greeter
      crossplane.io/claim-namespace: shop
      crossplane.io/composite: greeter-2v9ph
    managedFields:
    - apiVersion: sqs.aws.upbound.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:crossplane.io/composition-resource-name: {}
            f:kustomize.fn.crossplane.io/origin: {}
          f:labels:
            f:crossplane.io/claim-name: {}
            f:crossplane.io/claim-namespace: {}
            f:crossplane.io/composite: {}
          f:ownerReferences:
            k:{"uid":"7332249b-1a3a-45a8-8911-7703893b1b98"}: {}
        f:spec:
          f:forProvider:
            f:region: {}
      manager: apiextensions.crossplane.io/composed/180b923e54a6b47108f8c4cfeed42742d95a4e11f4907ad1a574b64438121921
      operation: Apply
      time: "2026-12-26T12:43:36Z"
    name: shop-greeter-2v9ph-dead-letters
    ownerReferences:
    - apiVersion: platform.example.org/v1alpha1
      blockOwnerDeletion: true
      controller: true
      kind: XLambda
      name: greeter-2v9ph
      uid: 7332249b-1a3a-45a8-8911-7703893b1b98
    resourceVersion: "545"
    uid: 89a62552-a071-4bc1-9fba-5db9a258cd97
  spec:
    deletionPolicy: Delete
    forProvider:
      region: eu-west-1
    managementPolicies:
    - '*'
    providerConfigRef:
      name: default
- apiVersion: sqs.aws.upbound.io/v1beta1
  kind: Queue
  metadata:
    annotations:
      crossplane.io/composition-resource-name: queue.sqs.aws.upbound.io/dead-letters
      kustomize.fn.crossplane.io/origin: '{"kind":"Queue.sqs.aws.upbound.io","name":"dead-letters","final":"shop-mailer-898gz-dead-letters","plain":true}'
    creationTimestamp: "2026-12-26T12:43:36Z"
    generation: 1
    labels:
      crossplane.io/claim-name: mailer
      crossplane.io/claim-namespace: shop
      crossplane.io/composite: mailer-898gz
    managedFields:
    - apiVersion: sqs.aws.upbound.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:crossplane.io/composition-resource-name: {}
            f:kustomize.fn.crossplane.io/origin: {}
          f:labels:
            f:crossplane.io/claim-name: {}
            f:crossplane.io/claim-namespace: {}
            f:crossplane.io/composite: {}
          f:ownerReferences:
            k:{"uid":"e85eb4bb-4901-4350-9cf5-078937ca8427"}: {}
        f:spec:
          f:forProvider:
            f:region: {}
      manager: apiextensions.crossplane.io/composed/bdc3ea2b6949d60e0453b8d3ae4e49ba4391f8be2823d346e428d1428c2e8108
      operation: Apply
      time: "2026-12-26T12:43:36Z"
    name: shop-mailer-898gz-dead-letters
    ownerReferences:
    - apiVersion: platform.example.org/v1alpha1
      blockOwnerDeletion: true
      controller: true
      kind: XLambda
      name: mailer-898gz
      uid: e85eb4bb-4901-4350-9cf5-078937ca8427
    resourceVersion: "576"
    uid: b32db30a-5723-44a4-b577-972a42175d8e
  spec:
    deletionPolicy: Delete
    forProvider:
      region: eu-west-1
    managementPolicies:
    - '*'
    providerConfigRef:
      name: default
kind: List
metadata:
  resourceVersion: ""
