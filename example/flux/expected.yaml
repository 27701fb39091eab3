---
apiVersion: platform.example.org/v1alpha1
kind: Storefront
metadata:
  name: books
  namespace: shop
---
apiVersion: v1
data:
  start.sh: |
    exec storefront --url "${PUBLIC_URL}"
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: configmap/books-scripts-dbc99gckdd
    kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","via":["web"],"kind":"ConfigMap","name":"books-scripts","hash":"dbc99gckdd","final":"books-scripts","plain":true}'
    kustomize.toolkit.fluxcd.io/substitute: disabled
  name: books-scripts-dbc99gckdd
  namespace: shop
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    crossplane.io/composition-resource-name: deployment.apps/books
    kustomize.fn.crossplane.io/origin: '{"file":"web/deployment.yaml","via":["web"],"kind":"Deployment.apps","name":"books","final":"books","plain":true}'
  name: books
  namespace: shop
spec:
  replicas: 2
  selector:
    matchLabels:
      app: books
  template:
    metadata:
      labels:
        app: books
    spec:
      containers:
      - command:
        - sh
        - /scripts/start.sh
        env:
        - name: PUBLIC_URL
          value: https://books.apps.example.org
        image: example.org/storefront:1.10
        name: web
        volumeMounts:
        - mountPath: /scripts
          name: scripts
      volumes:
      - configMap:
          name: books-scripts-dbc99gckdd
        name: scripts
