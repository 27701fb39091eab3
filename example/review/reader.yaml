# All that `diff --context` needs. It can write nothing.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: composition-reviewer
rules:
# Your XRs.
- apiGroups: [platform.example.org]
  resources: ["*"]
  verbs: [list]
# What they compose and require. A requirement by labels also needs list.
- apiGroups: [iam.aws.upbound.io, lambda.aws.upbound.io, sqs.aws.upbound.io]
  resources: ["*"]
  verbs: [get]
- apiGroups: [apiextensions.crossplane.io]
  resources: [compositions, compositionrevisions, compositeresourcedefinitions]
  verbs: [get]
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  verbs: [get]
