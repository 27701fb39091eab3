apiVersion: rds.aws.m.upbound.io/v1beta1
kind: SubnetGroup
metadata:
  name: subnets
spec:
  forProvider:
    subnetIds: ${xr.spec.network.subnetIds}
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: SecurityGroup
metadata:
  name: access
spec:
  forProvider:
    vpcId: ${xr.spec.network.vpcId}
    description: Access to ${xr.metadata.name}
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: SecurityGroupIngressRule
metadata:
  name: postgres
spec:
  forProvider:
    securityGroupIdRef: {name: access}
    cidrIpv4: ${xr.spec.network.cidr}
    ipProtocol: tcp
    fromPort: 5432
    toPort: 5432
