composition: composition.yaml
xrd: xrd.yaml
tests:
- name: the Lambda and the claim get the queue's URL
  xr: claim.yaml
  status:
    jobs: {atProvider: {url: "https://sqs.example.org/jobs"}}
  expect:
    resources:
      fn: {spec: {forProvider: {environment: {variables: {QUEUE_URL: "https://sqs.example.org/jobs"}}}}}
    status: {queueUrl: "https://sqs.example.org/jobs"}
    connectionDetails: {queueUrl: "https://sqs.example.org/jobs"}
- name: without one the Lambda waits
  xr: claim.yaml
  status:
    jobs: {atProvider: {url: null}}
  expect:
    waits: [fn]
