---
apiVersion: platform.example.org/v1alpha1
kind: App
metadata:
  name: cart
  namespace: shop
---
apiVersion: v1
data:
  GREETING: hello
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: configmap/settings-f655md8fbd
    kustomize.fn.crossplane.io/origin: '{"generator":"configMapGenerator","kind":"ConfigMap","name":"settings","hash":"f655md8fbd","final":"cart-settings","plain":true}'
  labels:
    app: cart
  name: cart-settings-f655md8fbd
  namespace: shop
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    crossplane.io/composition-resource-name: httproute.gateway.networking.k8s.io/route
    kustomize.fn.crossplane.io/origin: '{"file":"base/route.yaml","via":["base"],"kind":"HTTPRoute.gateway.networking.k8s.io","name":"route","final":"cart-route","plain":true}'
  labels:
    app: cart
  name: cart-route
  namespace: shop
spec:
  parentRefs:
  - name: public
    namespace: gateways
  rules:
  - backendRefs:
    - name: cart-stable
      port: 80
      weight: 100
    - name: cart-canary
      port: 80
      weight: 0
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata:
  annotations:
    crossplane.io/composition-resource-name: rollout.argoproj.io/app
    kustomize.fn.crossplane.io/origin: '{"file":"base/rollout.yaml","via":["base"],"kind":"Rollout.argoproj.io","name":"app","final":"cart-app","plain":true}'
  labels:
    app: cart
  name: cart-app
  namespace: shop
spec:
  replicas: 3
  selector:
    matchLabels:
      app: cart
      role: web
  strategy:
    canary:
      canaryService: cart-canary
      stableService: cart-stable
      steps:
      - setWeight: 20
      - pause:
          duration: 5m
      trafficRouting:
        plugins:
          argoproj-labs/gatewayAPI:
            httpRoute: cart-route
  template:
    metadata:
      labels:
        app: cart
        role: web
    spec:
      containers:
      - env:
        - name: LOG_LEVEL
          value: debug
        - name: RETRIES
          value: "5"
        envFrom:
        - configMapRef:
            name: cart-settings-f655md8fbd
        image: example.org/cart:1.4.2
        name: app
        ports:
        - containerPort: 8080
          name: http
      - image: example.org/proxy:2
        name: proxy
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: service/canary
    kustomize.fn.crossplane.io/origin: '{"file":"base/services.yaml","via":["base"],"kind":"Service","name":"canary","final":"cart-canary","plain":true}'
  labels:
    app: cart
  name: cart-canary
  namespace: shop
spec:
  ports:
  - port: 80
    targetPort: http
  selector:
    app: cart
    role: web
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: service/stable
    kustomize.fn.crossplane.io/origin: '{"file":"base/services.yaml","via":["base"],"kind":"Service","name":"stable","final":"cart-stable","plain":true}'
  labels:
    app: cart
  name: cart-stable
  namespace: shop
spec:
  ports:
  - port: 80
    targetPort: http
  selector:
    app: cart
    role: web
