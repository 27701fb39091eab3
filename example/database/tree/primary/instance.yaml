apiVersion: rds.aws.m.upbound.io/v1beta1
kind: Instance
metadata:
  name: db
  annotations:
    kustomize.fn.crossplane.io/protect: "true"
spec:
  forProvider:
    engine: postgres
    engineVersion: ${xr.spec.?version}
    instanceClass: ${locals.class}
    allocatedStorage: ${xr.spec.storageGB}
    storageEncrypted: true
    dbSubnetGroupNameRef: {name: subnets}
    vpcSecurityGroupIdRefs: [{name: access}]
    # A replica needs backups.
    backupRetentionPeriod: 7
    finalSnapshotIdentifier: ${xr.metadata.namespace}-${xr.metadata.name}-final
    username: app
    autoGeneratePassword: true
    passwordSecretRef:
      name: ${xr.metadata.name}-password
      key: password
  writeConnectionSecretToRef:
    name: ${xr.metadata.name}-instance
