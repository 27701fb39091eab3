apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: network
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: Network
  mode: Pipeline
  pipeline:
  - step: network
    functionRef:
      name: function-kustomize
    input:
      apiVersion: kustomize.fn.crossplane.io/v1beta1
      kind: Input
      templates:
      - vpc
      - zone
      locals:
        tags: "${xr.spec.?tags.orValue({}).merge({'network': xr.metadata.name})}"
        # A zone's addresses go by its letter, so they stay when the list changes.
        blocks: {a: 0, b: 1, c: 2, d: 3, e: 4, f: 5}
      kustomization:
        resources: [vpc]
        namePrefix: ${xr.metadata.name}-
        # What many resources share is a patch. What one has stands in its file.
        patches:
        - target: {group: ec2.aws.m.upbound.io}
          patch: {spec: {forProvider: {region: "${xr.spec.region}"}}}
        - target: {kind: VPC|Subnet|InternetGateway|RouteTable}
          patch: {spec: {forProvider: {tags: "${locals.tags}"}}}
      include:
      - forEach: ${xr.spec.zones}
        as: zone
        kustomization:
          resources: [zone]
          nameSuffix: -${zone}
      status:
        vpcId: ${observed.vpc.status.atProvider.id}
        subnetIds: ${xr.spec.zones.map(zone, observed['subnet[' + zone + ']'].status.atProvider.id)}
      # The files are written by `function-kustomize pack --into`.
      files:
        vpc/gateway.yaml: |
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
        vpc/kustomization.yaml: |
          resources:
          - vpc.yaml
          - gateway.yaml
        vpc/vpc.yaml: |
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: VPC
          metadata:
            name: vpc
          spec:
            forProvider:
              cidrBlock: ${xr.spec.cidr}
              enableDnsHostnames: true
        zone/kustomization.yaml: |
          resources:
          - subnet.yaml
        zone/subnet.yaml: |
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: Subnet
          metadata:
            name: subnet
          spec:
            forProvider:
              availabilityZone: ${xr.spec.region}${zone}
              cidrBlock: ${cidrSubnet(xr.spec.cidr, 4, locals.blocks[zone])}
              vpcIdRef: {name: vpc}
          ---
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: RouteTableAssociation
          metadata:
            name: public-routes
          spec:
            forProvider:
              routeTableIdRef: {name: public}
              subnetIdRef: {name: subnet}
