apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xworkerpools.platform.example.org
spec:
  group: platform.example.org
  names: {kind: XWorkerPool, plural: xworkerpools}
  claimNames: {kind: WorkerPool, plural: workerpools}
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
            required: [workers]
            properties:
              settings:
                description: A ConfigMap with variables for all workers.
                type: string
              workers:
                type: array
                items:
                  type: object
                  required: [name, code]
                  properties:
                    name:
                      description: Identifies the worker. Another name is another worker.
                      type: string
                    code:
                      description: The key of the function's zip file.
                      type: string
                    envVariables:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
