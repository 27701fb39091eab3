# The Lambda needs the Queue's URL, which passes through the environment.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: convert}
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1alpha1, kind: XLambda}
  mode: Pipeline
  pipeline:
  - step: resources
    functionRef: {name: function-patch-and-transform}
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      patchSets:
      - name: tags
        patches:
        - {fromFieldPath: spec.parameters.env, toFieldPath: spec.forProvider.tags.env}
      resources:
      - name: queue
        base: {apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, spec: {forProvider: {region: eu-west-1}}}
        patches:
        - {type: PatchSet, patchSetName: tags}
        - {fromFieldPath: metadata.name, toFieldPath: metadata.name, transforms: [{type: string, string: {type: Format, fmt: "%s-jobs"}}]}
        - {type: ToEnvironmentFieldPath, fromFieldPath: status.atProvider.url, toFieldPath: queueUrl}
      - name: lambda
        base: {apiVersion: lambda.aws.upbound.io/v1beta2, kind: Function, spec: {forProvider: {region: eu-west-1, memorySize: 128}}}
        patches:
        - {type: PatchSet, patchSetName: tags}
        - {fromFieldPath: spec.parameters.env, toFieldPath: spec.forProvider.memorySize, transforms: [{type: map, map: {dev: 256, prod: 1024}}]}
        - {type: FromEnvironmentFieldPath, fromFieldPath: queueUrl, toFieldPath: spec.forProvider.environment.variables.QUEUE_URL, policy: {fromFieldPath: Required}}
