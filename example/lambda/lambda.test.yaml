composition: composition.yaml
xrd: xrd.yaml
tests:
- name: the claim gets its Lambda
  xr: claim.yaml
  expect: {snapshot: expected.yaml}
- name: prod has more memory, and going back deletes nothing
  xr: claim.yaml
  expect:
    resources:
      fn: {spec: {forProvider: {memorySize: 1024, environment: {variables: {age: "15"}}}}}
  then:
  - set: {spec.parameters.env: dev}
    expect:
      resources:
        fn: {spec: {forProvider: {memorySize: 128}}}
- name: a reserved variable is refused
  xr: claim.yaml
  set: {spec.parameters.envVariables: [{variables: {AWS_REGION: x}}]}
  expect: {fails: AWS_REGION}
