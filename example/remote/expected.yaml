---
apiVersion: platform.example.org/v1alpha1
kind: XWorkload
metadata:
  name: checkout
---
apiVersion: eks.aws.upbound.io/v1beta2
kind: NodeGroup
metadata:
  annotations:
    crossplane.io/composition-resource-name: nodegroup.eks.aws.upbound.io/nodes
    kustomize.fn.crossplane.io/origin: '{"file":"base/nodes.yaml","via":["base"],"kind":"NodeGroup.eks.aws.upbound.io","name":"nodes","final":"checkout-nodes","plain":true}'
  labels:
    app: checkout
  name: checkout-nodes
spec:
  forProvider:
    clusterName: prod-eu
    labels:
      pool: checkout
    nodeRoleArn: arn:aws:iam::123456789012:role/nodes
    region: eu-west-1
    scalingConfig:
      desiredSize: 1
      maxSize: 3
      minSize: 1
    subnetIdSelector:
      matchLabels:
        cluster: prod-eu
---
apiVersion: kubernetes.crossplane.io/v1alpha2
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: prod-eu:deployment.apps/web
    kustomize.fn.crossplane.io/origin: '{"file":"base/web.yaml","via":["base"],"kind":"Deployment.apps","name":"web","final":"checkout-web","cluster":"prod-eu","plain":true}'
spec:
  forProvider:
    manifest:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        labels:
          app: checkout
        name: checkout-web
        namespace: shop
      spec:
        selector:
          matchLabels:
            app: checkout
        template:
          metadata:
            labels:
              app: checkout
          spec:
            containers:
            - env:
              - name: PORT
                value: "8080"
              image: example.org/checkout:1.4
              name: web
            nodeSelector:
              pool: checkout
  providerConfigRef:
    name: prod-eu
  watch: true
