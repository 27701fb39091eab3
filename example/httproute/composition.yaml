apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: site
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: Site
  mode: Pipeline
  pipeline:
  - step: site
    functionRef:
      name: function-kustomize
    input:
      apiVersion: kustomize.fn.crossplane.io/v1beta1
      kind: Input
      templates: [base]
      kustomization:
        resources: [base]
        # The route's backend follows the Service's new name. web-legacy and the
        # Gateway are not part of the build, and keep theirs.
        namePrefix: ${xr.metadata.name}-
        replacements:
        # In a bracket path a selector matches the whole value: web, and not web-legacy.
        - source: {kind: Service, name: web, fieldPath: "spec.ports[name=http].port"}
          targets:
          - select: {kind: HTTPRoute}
            fieldPaths:
            - spec.rules[*].backendRefs[name=web].port
      files:
        base/kustomization.yaml: |
          resources: [service.yaml, route.yaml]
        base/service.yaml: |
          apiVersion: v1
          kind: Service
          metadata:
            name: web
          spec:
            selector: {app: web}
            ports:
            - name: http
              port: ${xr.spec.port}
              targetPort: http
        base/route.yaml: |
          apiVersion: gateway.networking.k8s.io/v1
          kind: HTTPRoute
          metadata:
            name: web
          spec:
            hostnames:
            - ${xr.spec.host}
            parentRefs:
            - {name: public, namespace: gateways}
            rules:
            - matches:
              - path: {type: PathPrefix, value: /old}
              backendRefs:
              - {name: web-legacy, port: 80}
            - backendRefs:
              - {name: web, port: 80}
