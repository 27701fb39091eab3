composition: composition.yaml
xrd: xrd.yaml
requiredResources: required.yaml
tests:
- name: each worker has its own queue, and goes alone
  xr: claim.yaml
  status:
    jobs[sms]: {atProvider: {url: "https://sqs.example.org/sms"}}
  expect:
    resources:
      fn[mail]: {spec: {forProvider: {environment: {variables: {BATCH_SIZE: "5", LOG_LEVEL: info}}}}}
      fn[sms]: {spec: {forProvider: {environment: {variables: {BATCH_SIZE: "1", QUEUE_URL: "https://sqs.example.org/sms"}}}}}
  then:
  - set: {spec.workers: [{name: sms, code: sms.zip}]}
    expect:
      deleted: ["fn[mail]", "jobs[mail]", "trigger[mail]"]
