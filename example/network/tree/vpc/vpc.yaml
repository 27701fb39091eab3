apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: VPC
metadata:
  name: vpc
spec:
  forProvider:
    cidrBlock: ${xr.spec.cidr}
    enableDnsHostnames: true
