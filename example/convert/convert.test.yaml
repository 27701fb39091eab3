composition: converted.yaml
tests:
- name: the policy gets the queue's ARN, and both keep their old keys
  xr: {apiVersion: platform.example.org/v1alpha1, kind: XQueue, metadata: {name: shop}, spec: {}}
  status:
    queue: {atProvider: {arn: "arn:aws:sqs:eu-west-1:123456789012:shop-jobs"}}
  expect:
    resources:
      queue: {spec: {forProvider: {name: shop-jobs, region: eu-west-1}}}
      reader: {kind: Policy}
    status: {arn: "arn:aws:sqs:eu-west-1:123456789012:shop-jobs"}
