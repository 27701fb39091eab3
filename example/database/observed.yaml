# The database, once its provider has made it. Without this the replica waits too.
apiVersion: rds.aws.m.upbound.io/v1beta1
kind: Instance
metadata:
  name: orders-db
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: instance.rds.aws.m.upbound.io/db
spec:
  writeConnectionSecretToRef: {name: orders-instance}
status:
  atProvider:
    address: orders.example.eu-west-1.rds.amazonaws.com
  conditions:
  - {type: Ready, status: "True", reason: Available, lastTransitionTime: "2026-01-01T00:00:00Z"}
