apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: database
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: Database
  mode: Pipeline
  pipeline:
  - step: database
    functionRef:
      name: function-kustomize
    input:
      apiVersion: kustomize.fn.crossplane.io/v1beta1
      kind: Input
      templates:
      - "."
      locals:
        classes: {small: db.t4g.small, large: db.m7g.large}
        class: ${locals.classes[xr.spec.size]}
      kustomization:
        resources: [primary]
        namePrefix: ${xr.metadata.name}-
        patches:
        - target: {group: .*aws.m.upbound.io}
          patch: {spec: {forProvider: {region: "${xr.spec.region}"}}}
      include:
      - when: ${xr.spec.?replica}
        kustomization:
          resources: [replica]
      status:
        address: ${observed.db.status.atProvider.address}
      files:
        primary/connection.yaml: |
          # This waits until the database has published its details.
          apiVersion: v1
          kind: Secret
          metadata:
            name: connection
          stringData:
            host: ${connections.db.address}
            port: ${connections.db.port}
            username: ${connections.db.username}
            password: ${connections.db.password}
            # Left out while there is no replica.
            readHost: ${observed.?replica.status.atProvider.address}
        primary/instance.yaml: |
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
        primary/kustomization.yaml: |
          resources:
          - network.yaml
          - instance.yaml
          - connection.yaml
        primary/network.yaml: |
          apiVersion: rds.aws.m.upbound.io/v1beta1
          kind: SubnetGroup
          metadata:
            name: subnets
          spec:
            forProvider:
              subnetIds: ${xr.spec.network.subnetIds}
          ---
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: SecurityGroup
          metadata:
            name: access
          spec:
            forProvider:
              vpcId: ${xr.spec.network.vpcId}
              description: Access to ${xr.metadata.name}
          ---
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: SecurityGroupIngressRule
          metadata:
            name: postgres
          spec:
            forProvider:
              securityGroupIdRef: {name: access}
              cidrIpv4: ${xr.spec.network.cidr}
              ipProtocol: tcp
              fromPort: 5432
              toPort: 5432
        replica/instance.yaml: |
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
        replica/kustomization.yaml: |
          resources:
          - instance.yaml
      # The files are written by `function-kustomize pack --into`.
