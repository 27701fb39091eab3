# For `crossplane render`, which calls the function that you started with
# --insecure. To install it in a cluster, see docs/start/install.md.
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-kustomize
  annotations:
    render.crossplane.io/runtime: Development
    render.crossplane.io/runtime-development-target: localhost:9443
spec:
  package: ghcr.io/functionkustomize/function-kustomize:v0.1.0
