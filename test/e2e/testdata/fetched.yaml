# A step for `pack` to fill with a git base and a chart.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: fetched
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
        namespace: ${xr.spec.claimRef.namespace}
        resources: [app]
