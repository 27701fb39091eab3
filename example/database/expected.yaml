---
apiVersion: platform.example.org/v1alpha1
kind: Database
metadata:
  name: orders
  namespace: shop
status:
  address: orders.example.eu-west-1.rds.amazonaws.com
---
apiVersion: rds.aws.m.upbound.io/v1beta1
kind: Instance
metadata:
  annotations:
    crossplane.io/composition-resource-name: instance.rds.aws.m.upbound.io/db
    kustomize.fn.crossplane.io/origin: '{"file":"primary/instance.yaml","via":["primary"],"kind":"Instance.rds.aws.m.upbound.io","name":"db","final":"orders-db","plain":true}'
    kustomize.fn.crossplane.io/protect: "true"
  name: orders-db
  namespace: shop
spec:
  forProvider:
    allocatedStorage: 20
    autoGeneratePassword: true
    backupRetentionPeriod: 7
    dbSubnetGroupNameRef:
      name: orders-subnets
    engine: postgres
    finalSnapshotIdentifier: shop-orders-final
    instanceClass: db.t4g.small
    passwordSecretRef:
      key: password
      name: orders-password
    region: eu-west-1
    storageEncrypted: true
    username: app
    vpcSecurityGroupIdRefs:
    - name: orders-access
  writeConnectionSecretToRef:
    name: orders-instance
---
apiVersion: rds.aws.m.upbound.io/v1beta1
kind: Instance
metadata:
  annotations:
    crossplane.io/composition-resource-name: instance.rds.aws.m.upbound.io/replica
    kustomize.fn.crossplane.io/origin: '{"file":"replica/instance.yaml","via":["replica"],"kind":"Instance.rds.aws.m.upbound.io","name":"replica","final":"orders-replica","entry":"39b43661d1cf7eb2","plain":true}'
  name: orders-replica
  namespace: shop
spec:
  forProvider:
    instanceClass: db.t4g.small
    region: eu-west-1
    replicateSourceDbRef:
      name: orders-db
    skipFinalSnapshot: true
    storageEncrypted: true
    vpcSecurityGroupIdRefs:
    - name: orders-access
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: SecurityGroup
metadata:
  annotations:
    crossplane.io/composition-resource-name: securitygroup.ec2.aws.m.upbound.io/access
    kustomize.fn.crossplane.io/origin: '{"file":"primary/network.yaml","via":["primary"],"kind":"SecurityGroup.ec2.aws.m.upbound.io","name":"access","final":"orders-access","plain":true}'
  name: orders-access
  namespace: shop
spec:
  forProvider:
    description: Access to orders
    region: eu-west-1
    vpcId: vpc-0a1b2c3d
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: SecurityGroupIngressRule
metadata:
  annotations:
    crossplane.io/composition-resource-name: securitygroupingressrule.ec2.aws.m.upbound.io/postgres
    kustomize.fn.crossplane.io/origin: '{"file":"primary/network.yaml","via":["primary"],"kind":"SecurityGroupIngressRule.ec2.aws.m.upbound.io","name":"postgres","final":"orders-postgres","plain":true}'
  name: orders-postgres
  namespace: shop
spec:
  forProvider:
    cidrIpv4: 10.0.0.0/16
    fromPort: 5432
    ipProtocol: tcp
    region: eu-west-1
    securityGroupIdRef:
      name: orders-access
    toPort: 5432
---
apiVersion: rds.aws.m.upbound.io/v1beta1
kind: SubnetGroup
metadata:
  annotations:
    crossplane.io/composition-resource-name: subnetgroup.rds.aws.m.upbound.io/subnets
    kustomize.fn.crossplane.io/origin: '{"file":"primary/network.yaml","via":["primary"],"kind":"SubnetGroup.rds.aws.m.upbound.io","name":"subnets","final":"orders-subnets","plain":true}'
  name: orders-subnets
  namespace: shop
spec:
  forProvider:
    region: eu-west-1
    subnetIds:
    - subnet-0a1b2c3d
    - subnet-4e5f6a7b
