apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${app}
spec:
  replicas: ${replicas:=2}
  selector:
    matchLabels:
      app: ${app}
  template:
    metadata:
      labels:
        app: ${app}
    spec:
      containers:
      - name: web
        image: example.org/storefront:${version}
        command: [sh, /scripts/start.sh]
        env:
        - name: PUBLIC_URL
          value: https://${app}.${cluster_domain}
        volumeMounts:
        - {name: scripts, mountPath: /scripts}
      volumes:
      - name: scripts
        configMap:
          name: ${app}-scripts
