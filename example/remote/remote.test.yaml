composition: composition.yaml
xrd: xrd.yaml
tests:
- name: the application goes to the claim's cluster
  xr: claim.yaml
  status:
    web: {readyReplicas: 1}
  expect:
    resources:
      prod-eu:deployment.apps/web: {metadata: {namespace: shop}}
    status: {replicas: 1}
- name: not before its nodes are ready
  xr: claim.yaml
  status:
    nodes: {conditions: [{type: Ready, status: "False"}]}
  expect:
    waits: [web]
