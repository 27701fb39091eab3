composition: composition.yaml
xrd: xrd.yaml
tests:
- name: a variable has its default until the XR sets it
  xr: xr.yaml
  expect: {snapshot: expected.yaml}
  then:
  - set: {spec.replicas: 5}
    expect:
      resources:
        books: {spec: {replicas: 5}}
