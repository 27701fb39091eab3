---
apiVersion: platform.example.org/v1alpha1
kind: Site
metadata:
  name: docs
  namespace: shop
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    crossplane.io/composition-resource-name: httproute.gateway.networking.k8s.io/web
    kustomize.fn.crossplane.io/origin: '{"file":"base/route.yaml","via":["base"],"kind":"HTTPRoute.gateway.networking.k8s.io","name":"web","final":"docs-web","plain":true}'
  name: docs-web
  namespace: shop
spec:
  hostnames:
  - docs.example.org
  parentRefs:
  - name: public
    namespace: gateways
  rules:
  - backendRefs:
    - name: web-legacy
      port: 80
    matches:
    - path:
        type: PathPrefix
        value: /old
  - backendRefs:
    - name: docs-web
      port: 8080
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: service/web
    kustomize.fn.crossplane.io/origin: '{"file":"base/service.yaml","via":["base"],"kind":"Service","name":"web","final":"docs-web","plain":true}'
  name: docs-web
  namespace: shop
spec:
  ports:
  - name: http
    port: 8080
    targetPort: http
  selector:
    app: web
