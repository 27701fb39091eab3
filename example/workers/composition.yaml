apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: workers
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: XWorkerPool
  mode: Pipeline
  pipeline:
  - step: workers
    functionRef:
      name: function-kustomize
    input:
      apiVersion: kustomize.fn.crossplane.io/v1beta1
      kind: Input
      templates:
      - worker
      validations:
      - rule: ${size(xr.spec.workers) <= 20}
        message: a pool has at most 20 workers, and this has ${size(xr.spec.workers)}
      required:
        # From the claim's own namespace, if it names one.
        settings:
          apiVersion: v1
          kind: ConfigMap
          name: ${xr.spec.?settings}
          optional: true
      kustomization:
        resources: [shared]
        namePrefix: ${xr.metadata.name}-
      include:
      - forEach: ${xr.spec.workers}
        as: worker
        key: ${worker.name}
        kustomization:
          resources: [worker]
          nameSuffix: -${worker.name}
        env:
        - from:
          - variables: ${required.?settings.?data}
          - variables: ${worker.?envVariables}
          - QUEUE_URL: ${observed.jobs.status.atProvider.url}
      # The files are written by `function-kustomize pack --into`.
      files:
        shared/kustomization.yaml: |
          resources:
          - role.yaml
        shared/role.yaml: |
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
        worker/function.yaml: |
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
              s3Key: ${worker.code}
              roleRef: {name: role}
        worker/kustomization.yaml: |
          resources:
          - queue.yaml
          - function.yaml
          - trigger.yaml
        worker/queue.yaml: |
          apiVersion: sqs.aws.upbound.io/v1beta1
          kind: Queue
          metadata:
            name: jobs
          spec:
            forProvider:
              region: eu-west-1
              name: ${xr.metadata.name}-${worker.name}
              visibilityTimeoutSeconds: 180
        worker/trigger.yaml: |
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
