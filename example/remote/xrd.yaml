apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xworkloads.platform.example.org
spec:
  group: platform.example.org
  names: {kind: XWorkload, plural: xworkloads}
  claimNames: {kind: Workload, plural: workloads}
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
            required: [parameters]
            properties:
              parameters:
                type: object
                required: [cluster, image]
                properties:
                  cluster:
                    description: The name of an EKS cluster, and of its ProviderConfig.
                    type: string
                    enum: [prod-eu, staging-eu]
                  image: {type: string}
                  envVariables:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
          status:
            type: object
            properties:
              replicas: {type: integer}
