apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: consumer
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: XConsumer
  writeConnectionSecretsToNamespace: crossplane-system
  mode: Pipeline
  pipeline:
  - step: consumer
    functionRef:
      name: function-kustomize
    input:
      apiVersion: kustomize.fn.crossplane.io/v1beta1
      kind: Input
      kustomization:
        resources: [base]
        # roleRef and functionNameRef follow the new names.
        namePrefix: ${xr.metadata.name}-
        patches:
        - target: {kind: Function}
          patch:
          - {op: add, path: /spec/forProvider/s3Key, value: "${xr.spec.parameters.code}"}
        # The prefix does not reach a queue's name in AWS, which is a field of its own.
        - target: {kind: Queue}
          patch:
          - {op: add, path: /spec/forProvider/name, value: "${xr.metadata.name}-jobs"}
        # A mapping has no reference to its queue, so it waits for the queue's ARN.
        - target: {kind: EventSourceMapping}
          patch:
          - {op: add, path: /spec/forProvider/eventSourceArn, value: "${observed.jobs.status.atProvider.arn}"}
      env:
      - from:
        - LOG_LEVEL: info
        - ${xr.spec.parameters.?envVariables}
        # The Lambda waits until its queue has a URL. Coming last, this wins over the claim.
        - QUEUE_URL: ${observed.jobs.status.atProvider.url}
      status:
        queueUrl: ${observed.jobs.status.atProvider.url}
        functionArn: ${observed.fn.status.atProvider.arn}
      connectionDetails:
        queueUrl: ${observed.jobs.status.atProvider.url}
        functionArn: ${observed.fn.status.atProvider.arn}
      files:
        base/kustomization.yaml: |
          resources: [role.yaml, queue.yaml, function.yaml, trigger.yaml]
        base/role.yaml: |
          apiVersion: iam.aws.upbound.io/v1beta1
          kind: Role
          metadata:
            name: role
          spec:
            forProvider:
              assumeRolePolicy: |
                {
                  "Version": "2012-10-17",
                  "Statement": [{"Effect": "Allow", "Principal": {"Service": "lambda.amazonaws.com"}, "Action": "sts:AssumeRole"}]
                }
              managedPolicyArns:
              - arn:aws:iam::aws:policy/service-role/AWSLambdaSQSQueueExecutionRole
        base/queue.yaml: |
          apiVersion: sqs.aws.upbound.io/v1beta1
          kind: Queue
          metadata:
            name: jobs
          spec:
            forProvider:
              region: eu-west-1
              visibilityTimeoutSeconds: 180
        base/function.yaml: |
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
              roleRef: {name: role}
        base/trigger.yaml: |
          apiVersion: lambda.aws.upbound.io/v1beta2
          kind: EventSourceMapping
          metadata:
            name: trigger
          spec:
            forProvider:
              region: eu-west-1
              functionNameRef: {name: fn}
