apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: storefront
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: Storefront
  mode: Pipeline
  pipeline:
  - step: storefront
    functionRef:
      name: function-kustomize
    input:
      apiVersion: kustomize.fn.crossplane.io/v1beta1
      kind: Input
      # What Flux's postBuild would give. Later entries win.
      substitute:
      - cluster_domain: apps.example.org
      - app: ${xr.metadata.name}
        version: ${xr.spec.version}
        replicas: ${xr.spec.?replicas}
      kustomization:
        resources: [web]
      files:
        web/deployment.yaml: |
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
        web/kustomization.yaml: |
          resources:
          - deployment.yaml
          configMapGenerator:
          - name: ${app}-scripts
            files: [start.sh]
            options:
              annotations:
                # The script's variables are the shell's.
                kustomize.toolkit.fluxcd.io/substitute: disabled
        web/start.sh: |
          exec storefront --url "${PUBLIC_URL}"
      # The files are written by `function-kustomize pack --into`.
