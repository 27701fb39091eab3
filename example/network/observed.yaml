# The gateway is ready, so the Route that depends on it is created.
apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: InternetGateway
metadata:
  name: main-gateway
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: internetgateway.ec2.aws.m.upbound.io/gateway
spec:
  forProvider:
    region: eu-west-1
status:
  conditions:
  - {type: Ready, status: "True", reason: Available, lastTransitionTime: "2026-01-01T00:00:00Z"}
