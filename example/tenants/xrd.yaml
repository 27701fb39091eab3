apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: mailrooms.platform.example.org
spec:
  group: platform.example.org
  scope: Cluster
  names: {kind: Mailroom, plural: mailrooms}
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
            required: [tenants]
            properties:
              tenants:
                type: array
                x-kubernetes-list-type: set
                items: {type: string, enum: [blue, green]}
