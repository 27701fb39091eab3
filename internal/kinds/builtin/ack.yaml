# AWS Controllers for Kubernetes, from the CRDs and generator.yaml of
# aws-controllers-k8s/lambda-controller. In the other controllers' kinds, a
# reference's kind is taken from its field's name.

- group: lambda.services.k8s.aws
  kind: Function
  namespaced: true
  references:
    spec.code.s3BucketRef.from.name: Bucket.s3.services.k8s.aws
    spec.codeSigningConfigRef.from.name: CodeSigningConfig.lambda.services.k8s.aws
    spec.kmsKeyRef.from.name: Key.kms.services.k8s.aws
    spec.roleRef.from.name: Role.iam.services.k8s.aws
    spec.vpcConfig.securityGroupRefs.from.name: SecurityGroup.ec2.services.k8s.aws
    spec.vpcConfig.subnetRefs.from.name: Subnet.ec2.services.k8s.aws

- group: lambda.services.k8s.aws
  kind: EventSourceMapping
  namespaced: true
  references:
    spec.eventSourceRef.from.name: Cluster.kafka.services.k8s.aws
    spec.functionRef.from.name: Function.lambda.services.k8s.aws
    spec.queueRefs.from.name: Broker.mq.services.k8s.aws
    spec.amazonManagedKafkaEventSourceConfig.schemaRegistryConfig.accessConfigs.uriRef.from.name: Secret.secretsmanager.services.k8s.aws
    spec.selfManagedKafkaEventSourceConfig.schemaRegistryConfig.accessConfigs.uriRef.from.name: Secret.secretsmanager.services.k8s.aws
