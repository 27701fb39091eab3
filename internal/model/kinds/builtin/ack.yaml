# AWS Controllers for Kubernetes, from the CRDs and generator.yaml of each
# controller in aws-controllers-k8s. A ...Ref.from.name that is not listed takes
# its kind from its field's name.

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

# Of EC2, EKS, IAM, RDS, SNS and SQS, these are the fields whose name does not tell.
- {group: ec2.services.k8s.aws, kind: FlowLog, references: {spec.deliverLogsPermissionRef.from.name: Role.iam.services.k8s.aws}}
- {group: ec2.services.k8s.aws, kind: NATGateway, references: {spec.allocationRef.from.name: ElasticIPAddress.ec2.services.k8s.aws}}
- {group: ec2.services.k8s.aws, kind: RouteTable, references: {spec.routes.gatewayRef.from.name: InternetGateway.ec2.services.k8s.aws}}
- {group: ec2.services.k8s.aws, kind: VPCEndpoint, references: {spec.serviceRef.from.name: VPCEndpointServiceConfiguration.ec2.services.k8s.aws}}
- group: ec2.services.k8s.aws
  kind: SecurityGroup
  references:
    spec.egressRules.userIDGroupPairs.groupRef.from.name: SecurityGroup.ec2.services.k8s.aws
    spec.ingressRules.userIDGroupPairs.groupRef.from.name: SecurityGroup.ec2.services.k8s.aws
- &principal {group: iam.services.k8s.aws, kind: Role, references: {spec.permissionsBoundaryRef.from.name: Policy.iam.services.k8s.aws}}
- {<<: *principal, kind: User}
- &database {group: rds.services.k8s.aws, kind: DBCluster, references: {spec.masterUserPassword.name: Secret}}
- {<<: *database, kind: DBInstance}
- group: sns.services.k8s.aws
  kind: PlatformApplication
  references:
    spec.eventEndpointCreatedRef.from.name: Topic.sns.services.k8s.aws
    spec.eventEndpointDeletedRef.from.name: Topic.sns.services.k8s.aws
    spec.eventEndpointUpdatedRef.from.name: Topic.sns.services.k8s.aws
