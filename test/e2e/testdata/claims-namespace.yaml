# A tree with no namespace.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: claims-namespace
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1alpha1, kind: XLambda}
  mode: Pipeline
  pipeline:
  - step: resources
    functionRef: {name: function-kustomize}
    input:
      apiVersion: kustomize.fn.crossplane.io/v1beta1
      kind: Input
      env: []
      kustomization:
        namePrefix: greeter-
        resources:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}
        - {apiVersion: v1, kind: ServiceAccount, metadata: {name: app}}
        - apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRoleBinding
          metadata: {name: app}
          roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
          subjects: [{kind: ServiceAccount, name: app}]
