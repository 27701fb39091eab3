# The nodes, once their provider has made them. Without this the Deployment waits.
apiVersion: eks.aws.upbound.io/v1beta2
kind: NodeGroup
metadata:
  name: checkout-nodes
  annotations:
    crossplane.io/composition-resource-name: nodegroup.eks.aws.upbound.io/nodes
status:
  conditions:
  - {type: Ready, status: "True", reason: Available, lastTransitionTime: "2026-01-01T00:00:00Z"}
