composition: composition.yaml
xrd: xrd.yaml
tests:
- name: a new image keeps the sidecar
  xr: xr.yaml
  expect: {snapshot: expected.yaml}
  then:
  - set: {spec.parameters.image: "example.org/cart:2", spec.parameters.greeting: hey}
    expect:
      resources:
        app: {spec: {template: {spec: {containers: [{image: "example.org/cart:2"}, {name: proxy}]}}}}
        settings: {data: {GREETING: hey}}
