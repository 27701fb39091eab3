# What Crossplane makes of claim.yaml, for `crossplane render`.
apiVersion: platform.example.org/v1alpha1
kind: XWorkload
metadata:
  name: checkout
spec:
  claimRef: {apiVersion: platform.example.org/v1alpha1, kind: Workload, namespace: shop, name: checkout}
  parameters:
    cluster: prod-eu
    image: example.org/checkout:1.4
    envVariables: {PORT: 8080}
