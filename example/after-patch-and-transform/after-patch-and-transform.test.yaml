# Run it with --function function-patch-and-transform=ADDRESS.
composition: composition.yaml
tests:
- name: the other function's Lambda gets the variables
  xr: xr.yaml
  expect:
    resources:
      lambda: {spec: {forProvider: {environment: [{variables: {age: "15"}}]}}}
