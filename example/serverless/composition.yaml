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
      templates: [base]
      kustomization:
        resources: [base]
        # roleRef and functionNameRef follow the new names.
        namePrefix: ${xr.metadata.name}-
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
              # The prefix does not reach a queue's name in AWS.
              name: ${xr.metadata.name}-jobs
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
              s3Key: ${xr.spec.parameters.code}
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
              # A mapping has no reference to its queue, so it waits for the queue's ARN.
              eventSourceArn: ${observed.jobs.status.atProvider.arn}
