composition: composition.yaml
xrd: xrd.yaml
tests:
- name: a tenant that goes loses its jobs, and keeps its archive
  xr: xr.yaml
  observed: observed.yaml
  expect: {snapshot: expected.yaml}
  then:
  - set: {spec.tenants: [blue]}
    expect:
      deleted: [queue.sqs.aws.upbound.io/green-jobs]
      resources:
        queue.sqs.aws.upbound.io/green-archive: {kind: Queue}
