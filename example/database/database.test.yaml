composition: composition.yaml
xrd: xrd.yaml
tests:
- name: the Secret has a host for reading while there is a replica
  xr: xr.yaml
  status:
    replica: {atProvider: {address: replica.example.org}}
  expect:
    resources:
      connection: {stringData: {readHost: replica.example.org}}
  then:
  - set: {spec.replica: false}
    expect:
      deleted: [replica]
      resources:
        connection: {stringData: {readHost: null}}
- name: the replica waits for the database
  xr: xr.yaml
  status:
    db: {conditions: [{type: Ready, status: "False"}]}
  expect:
    waits: [replica]
