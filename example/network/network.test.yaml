composition: composition.yaml
xrd: xrd.yaml
tests:
- name: a new zone leaves the addresses of the others alone
  xr: xr.yaml
  set: {spec.zones: [c]}
  then:
  - set: {spec.zones: [a, c]}
    status:
      subnet[a]: {atProvider: {id: subnet-1}}
      subnet[c]: {atProvider: {id: subnet-3}}
    expect:
      resources:
        subnet[c]: {spec: {forProvider: {cidrBlock: 10.0.32.0/20}}}
        internet: {spec: {forProvider: {gatewayIdRef: {name: main-gateway}}}}
      status: {subnetIds: [subnet-1, subnet-3]}
