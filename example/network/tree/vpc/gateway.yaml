apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: InternetGateway
metadata:
  name: gateway
spec:
  forProvider:
    vpcIdRef: {name: vpc}
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: RouteTable
metadata:
  name: public
spec:
  forProvider:
    vpcIdRef: {name: vpc}
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: Route
metadata:
  name: internet
  annotations:
    kustomize.fn.crossplane.io/depends-on: gateway
spec:
  forProvider:
    destinationCidrBlock: 0.0.0.0/0
    gatewayIdRef: {name: gateway}
    routeTableIdRef: {name: public}
