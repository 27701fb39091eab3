# The kinds that the scenarios compose, each with the schema of its spec per
# version. Only a Lambda's environment is strict: the rest takes any field.
schemas:
- &any {type: object, x-kubernetes-preserve-unknown-fields: true}
- &environment
  type: object
  properties:
    variables:
      type: object
      additionalProperties: {type: string}
- &lambda
  <<: *any
  properties:
    environment: *environment
- &managedLambda
  <<: *any
  properties:
    forProvider: *lambda
- &managedLambdaWithList
  <<: *any
  properties:
    forProvider:
      <<: *any
      properties:
        environment: {type: array, items: *environment}

kinds:
- {group: lambda.aws.upbound.io, kind: Function, scope: Cluster, storage: v1beta2, specs: {v1beta1: *managedLambdaWithList, v1beta2: *managedLambda}}
- {group: lambda.aws.m.upbound.io, kind: Function, scope: Namespaced, storage: v1beta1, specs: {v1beta1: *managedLambda}}
- {group: lambda.aws.crossplane.io, kind: Function, scope: Cluster, storage: v1beta1, specs: {v1alpha1: *managedLambda, v1beta1: *managedLambda}}
- {group: lambda.services.k8s.aws, kind: Function, scope: Namespaced, storage: v1alpha1, specs: {v1alpha1: *lambda}}
- {group: lambda.aws.upbound.io, kind: EventSourceMapping, scope: Cluster, storage: v1beta2, specs: {v1beta2: *any}}
- {group: sqs.aws.upbound.io, kind: Queue, scope: Cluster, storage: v1beta1, specs: {v1beta1: *any}}
# No scenario reads its spec but for the region, so $CRDS need not have it.
- {group: s3.aws.upbound.io, kind: Bucket, scope: Cluster, storage: v1beta2, specs: {v1beta2: *any}, optional: true}
- {group: iam.aws.upbound.io, kind: Role, scope: Cluster, storage: v1beta1, specs: {v1beta1: *any}}
- {group: argoproj.io, kind: Rollout, scope: Namespaced, storage: v1alpha1, specs: {v1alpha1: *any}}
- {group: gateway.networking.k8s.io, kind: HTTPRoute, scope: Namespaced, storage: v1, specs: {v1: *any}}
