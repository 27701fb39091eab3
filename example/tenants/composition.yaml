apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: mailroom
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: Mailroom
  mode: Pipeline
  pipeline:
  - step: queues
    functionRef:
      name: function-kustomize
    input:
      apiVersion: kustomize.fn.crossplane.io/v1beta1
      kind: Input
      kustomization:
        resources:
        - ${xr.spec.tenants.map(t, 'tenants/' + t)}
        # The Queues in observed.yaml were made before this line was added.
        namePrefix: ${xr.metadata.name}-
      files:
        base/kustomization.yaml: |
          resources: [queues.yaml]
        base/queues.yaml: |
          apiVersion: sqs.aws.upbound.io/v1beta1
          kind: Queue
          metadata:
            name: jobs
          spec:
            forProvider: {region: eu-west-1}
          ---
          apiVersion: sqs.aws.upbound.io/v1beta1
          kind: Queue
          metadata:
            name: archive
            annotations:
              # It stays when its tenant goes, until someone releases the live one.
              kustomize.fn.crossplane.io/protect: "true"
          spec:
            forProvider: {region: eu-west-1, messageRetentionSeconds: 1209600}
        tenants/blue/kustomization.yaml: |
          resources: [../../base]
          namePrefix: blue-
        tenants/green/kustomization.yaml: |
          resources: [../../base]
          namePrefix: green-
