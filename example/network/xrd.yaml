apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: networks.platform.example.org
spec:
  group: platform.example.org
  scope: Namespaced
  names: {kind: Network, plural: networks}
  versions:
  - name: v1alpha1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [region, cidr, zones]
            properties:
              region: {type: string}
              cidr: {type: string}
              zones:
                description: The letters of the region's zones that get a subnet.
                type: array
                items: {type: string, enum: [a, b, c, d, e, f]}
              tags:
                type: object
                additionalProperties: {type: string}
          status:
            type: object
            properties:
              vpcId: {type: string}
              subnetIds: {type: array, items: {type: string}}
