apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: Subnet
metadata:
  name: subnet
spec:
  forProvider:
    availabilityZone: ${xr.spec.region}${zone}
    cidrBlock: ${cidrSubnet(xr.spec.cidr, 4, locals.blocks[zone])}
    vpcIdRef: {name: vpc}
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: RouteTableAssociation
metadata:
  name: public-routes
spec:
  forProvider:
    routeTableIdRef: {name: public}
    subnetIdRef: {name: subnet}
