composition: composition.yaml
xrd: xrd.yaml
tests:
- name: the route follows its Service
  xr: xr.yaml
  expect: {snapshot: expected.yaml}
  then:
  - set: {spec.port: 9090}
    expect:
      resources:
        httproute.gateway.networking.k8s.io/web:
          spec:
            rules:
            - backendRefs: [{name: web-legacy, port: 80}]
            - backendRefs: [{name: docs-web, port: 9090}]
