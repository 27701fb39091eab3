apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: databases.platform.example.org
spec:
  group: platform.example.org
  scope: Namespaced
  names: {kind: Database, plural: databases}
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
            required: [region, size, storageGB, network]
            properties:
              region: {type: string}
              size: {type: string, enum: [small, large]}
              storageGB: {type: integer, minimum: 20}
              version: {type: string}
              replica: {type: boolean}
              network:
                type: object
                required: [vpcId, subnetIds, cidr]
                properties:
                  vpcId: {type: string}
                  subnetIds: {type: array, items: {type: string}}
                  cidr:
                    description: The addresses that may connect.
                    type: string
          status:
            type: object
            properties:
              address: {type: string}
