apiVersion: platform.example.org/v1alpha1
kind: Database
metadata:
  name: orders
  namespace: shop
spec:
  region: eu-west-1
  size: small
  storageGB: 20
  replica: true
  network:
    vpcId: vpc-0a1b2c3d
    subnetIds: [subnet-0a1b2c3d, subnet-4e5f6a7b]
    cidr: 10.0.0.0/16
