apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: workload
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: XWorkload
  mode: Pipeline
  pipeline:
  - step: workload
    functionRef:
      name: function-kustomize
    input:
      apiVersion: kustomize.fn.crossplane.io/v1beta1
      kind: Input
      templates: [base]
      kustomization:
        resources: [base]
        namePrefix: ${xr.metadata.name}-
        labels:
        - pairs: {app: "${xr.metadata.name}"}
          includeSelectors: true
      # The NodeGroup is a managed resource, and stays. The rest goes to the claim's
      # cluster once the nodes are ready, and leaves before they do.
      deployTo:
      - providerConfigRef:
          name: ${xr.spec.parameters.cluster}
        uses: nodes
      env:
      - select: {kind: Deployment}
      status:
        replicas: ${observed.web.status.?readyReplicas}
      files:
        base/kustomization.yaml: |
          resources: [nodes.yaml, web.yaml]
        base/nodes.yaml: |
          apiVersion: eks.aws.upbound.io/v1beta2
          kind: NodeGroup
          metadata:
            name: nodes
          spec:
            forProvider:
              region: eu-west-1
              clusterName: ${xr.spec.parameters.cluster}
              nodeRoleArn: arn:aws:iam::123456789012:role/nodes
              subnetIdSelector:
                matchLabels:
                  cluster: ${xr.spec.parameters.cluster}
              scalingConfig: {minSize: 1, desiredSize: 1, maxSize: 3}
              labels:
                pool: ${xr.metadata.name}
        base/web.yaml: |
          apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: web
          spec:
            template:
              spec:
                nodeSelector:
                  pool: ${xr.metadata.name}
                containers:
                - name: web
                  image: ${xr.spec.parameters.image}
