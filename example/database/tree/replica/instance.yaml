apiVersion: rds.aws.m.upbound.io/v1beta1
kind: Instance
metadata:
  name: replica
  annotations:
    kustomize.fn.crossplane.io/depends-on: db
spec:
  forProvider:
    replicateSourceDbRef: {name: db}
    instanceClass: ${locals.class}
    storageEncrypted: true
    vpcSecurityGroupIdRefs: [{name: access}]
    skipFinalSnapshot: true
