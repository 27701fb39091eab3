# A base that names another namespace than the XR's. The Composition has the
# name of the Rollout example's, so that the XR has only one to choose.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: app
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1alpha1, kind: App}
  mode: Pipeline
  pipeline:
  - step: resources
    functionRef: {name: function-kustomize}
    input:
      apiVersion: kustomize.fn.crossplane.io/v1beta1
      kind: Input
      env: []
      kustomization:
        resources: [base]
        namePrefix: cart-
      files:
        base/kustomization.yaml: |
          namespace: prod
          resources: [access.yaml]
        base/access.yaml: |
          apiVersion: v1
          kind: ServiceAccount
          metadata: {name: app}
          ---
          apiVersion: rbac.authorization.k8s.io/v1
          kind: RoleBinding
          metadata: {name: app}
          roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: edit}
          subjects:
          - {kind: ServiceAccount, name: app}
          - {kind: ServiceAccount, name: scraper, namespace: monitoring}
