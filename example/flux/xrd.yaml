apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: storefronts.platform.example.org
spec:
  group: platform.example.org
  scope: Namespaced
  names: {kind: Storefront, plural: storefronts}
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
            required: [version]
            properties:
              version: {type: string}
              replicas: {type: integer}
