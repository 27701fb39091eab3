apiVersion: platform.example.org/v1alpha1
kind: Network
metadata:
  name: main
  namespace: shop
spec:
  region: eu-west-1
  cidr: 10.0.0.0/16
  zones: [a, c]
  tags:
    team: shop
