apiVersion: platform.example.org/v1alpha1
kind: Workload
metadata:
  name: checkout
  namespace: shop
spec:
  parameters:
    cluster: prod-eu
    image: example.org/checkout:1.4
    envVariables: {PORT: 8080}
