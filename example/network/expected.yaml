---
apiVersion: platform.example.org/v1alpha1
kind: Network
metadata:
  name: main
  namespace: shop
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: InternetGateway
metadata:
  annotations:
    crossplane.io/composition-resource-name: internetgateway.ec2.aws.m.upbound.io/gateway
    kustomize.fn.crossplane.io/origin: '{"file":"vpc/gateway.yaml","via":["vpc"],"kind":"InternetGateway.ec2.aws.m.upbound.io","name":"gateway","final":"main-gateway","plain":true}'
  name: main-gateway
  namespace: shop
spec:
  forProvider:
    region: eu-west-1
    tags:
      network: main
      team: shop
    vpcIdRef:
      name: main-vpc
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: Route
metadata:
  annotations:
    crossplane.io/composition-resource-name: route.ec2.aws.m.upbound.io/internet
    kustomize.fn.crossplane.io/origin: '{"file":"vpc/gateway.yaml","via":["vpc"],"kind":"Route.ec2.aws.m.upbound.io","name":"internet","final":"main-internet","plain":true}'
  name: main-internet
  namespace: shop
spec:
  forProvider:
    destinationCidrBlock: 0.0.0.0/0
    gatewayIdRef:
      name: main-gateway
    region: eu-west-1
    routeTableIdRef:
      name: main-public
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: RouteTable
metadata:
  annotations:
    crossplane.io/composition-resource-name: routetable.ec2.aws.m.upbound.io/public
    kustomize.fn.crossplane.io/origin: '{"file":"vpc/gateway.yaml","via":["vpc"],"kind":"RouteTable.ec2.aws.m.upbound.io","name":"public","final":"main-public","plain":true}'
  name: main-public
  namespace: shop
spec:
  forProvider:
    region: eu-west-1
    tags:
      network: main
      team: shop
    vpcIdRef:
      name: main-vpc
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: RouteTableAssociation
metadata:
  annotations:
    crossplane.io/composition-resource-name: routetableassociation.ec2.aws.m.upbound.io/public-routes[a]
    kustomize.fn.crossplane.io/origin: '{"file":"zone/subnet.yaml","via":["zone"],"item":"a","kind":"RouteTableAssociation.ec2.aws.m.upbound.io","name":"public-routes","final":"main-public-routes-a","entry":"25956c98404c7fb7","plain":true}'
  name: main-public-routes-a
  namespace: shop
spec:
  forProvider:
    region: eu-west-1
    routeTableIdRef:
      name: main-public
    subnetIdRef:
      name: main-subnet-a
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: RouteTableAssociation
metadata:
  annotations:
    crossplane.io/composition-resource-name: routetableassociation.ec2.aws.m.upbound.io/public-routes[c]
    kustomize.fn.crossplane.io/origin: '{"file":"zone/subnet.yaml","via":["zone"],"item":"c","kind":"RouteTableAssociation.ec2.aws.m.upbound.io","name":"public-routes","final":"main-public-routes-c","entry":"25956c98404c7fb7","plain":true}'
  name: main-public-routes-c
  namespace: shop
spec:
  forProvider:
    region: eu-west-1
    routeTableIdRef:
      name: main-public
    subnetIdRef:
      name: main-subnet-c
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: Subnet
metadata:
  annotations:
    crossplane.io/composition-resource-name: subnet.ec2.aws.m.upbound.io/subnet[a]
    kustomize.fn.crossplane.io/origin: '{"file":"zone/subnet.yaml","via":["zone"],"item":"a","kind":"Subnet.ec2.aws.m.upbound.io","name":"subnet","final":"main-subnet-a","entry":"25956c98404c7fb7","plain":true}'
  name: main-subnet-a
  namespace: shop
spec:
  forProvider:
    availabilityZone: eu-west-1a
    cidrBlock: 10.0.0.0/20
    region: eu-west-1
    tags:
      network: main
      team: shop
    vpcIdRef:
      name: main-vpc
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: Subnet
metadata:
  annotations:
    crossplane.io/composition-resource-name: subnet.ec2.aws.m.upbound.io/subnet[c]
    kustomize.fn.crossplane.io/origin: '{"file":"zone/subnet.yaml","via":["zone"],"item":"c","kind":"Subnet.ec2.aws.m.upbound.io","name":"subnet","final":"main-subnet-c","entry":"25956c98404c7fb7","plain":true}'
  name: main-subnet-c
  namespace: shop
spec:
  forProvider:
    availabilityZone: eu-west-1c
    cidrBlock: 10.0.32.0/20
    region: eu-west-1
    tags:
      network: main
      team: shop
    vpcIdRef:
      name: main-vpc
---
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: VPC
metadata:
  annotations:
    crossplane.io/composition-resource-name: vpc.ec2.aws.m.upbound.io/vpc
    kustomize.fn.crossplane.io/origin: '{"file":"vpc/vpc.yaml","via":["vpc"],"kind":"VPC.ec2.aws.m.upbound.io","name":"vpc","final":"main-vpc","plain":true}'
  name: main-vpc
  namespace: shop
spec:
  forProvider:
    cidrBlock: 10.0.0.0/16
    enableDnsHostnames: true
    region: eu-west-1
    tags:
      network: main
      team: shop
