apiVersion: platform.example.org/v1alpha1
kind: Storefront
metadata:
  name: books
  namespace: shop
spec:
  version: "1.10"
