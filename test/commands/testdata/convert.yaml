shared:
- &xrd |
  apiVersion: apiextensions.crossplane.io/v1
  kind: CompositeResourceDefinition
  metadata: {name: xqueues.example.org}
  spec:
    group: example.org
    names: {kind: XQueue, plural: xqueues}
    versions:
    - name: v1
      served: true
      referenceable: true
      schema:
        openAPIV3Schema:
          properties:
            spec:
              type: object
              required: [region, days]
              properties:
                region: {type: string}
                days: {type: integer}
                size: {type: string}
                tags: {type: object, additionalProperties: {type: string}}
            status: {type: object, properties: {arn: {type: string}}}
- &old |
  # A licence.

  apiVersion: apiextensions.crossplane.io/v1
  kind: Composition
  metadata: {name: queue}
  spec:
    compositeTypeRef: {apiVersion: example.org/v1, kind: XQueue}
    patchSets:
    - name: common
      patches:
      - fromFieldPath: metadata.name
        toFieldPath: metadata.name
        transforms: [{type: string, string: {fmt: "%s-jobs"}}]
      - {fromFieldPath: spec.region, toFieldPath: spec.forProvider.region}
    resources:
    # Where the work waits.
    - name: queue
      base:
        apiVersion: sqs.aws.upbound.io/v1beta1
        kind: Queue
        spec:
          forProvider:
            fifoQueue: no
            maxMessageSize: 1024  # The least.
            policy:
            tags: {since: 2024-01-01, shell: "${HOME}"}
      patches:
      - {type: PatchSet, patchSetName: common}
      # The provider counts seconds.
      - fromFieldPath: spec.days
        toFieldPath: spec.forProvider.messageRetentionSeconds
        transforms: [{type: math, math: {multiply: 86400}}]
      - fromFieldPath: spec.size
        toFieldPath: spec.forProvider.maxMessageSize
        transforms: [{type: map, map: {small: 2048, large: 262144}}]
      - {fromFieldPath: spec.tags, toFieldPath: spec.forProvider.tags, policy: {mergeOptions: {keepMapValues: true}}}
      - {type: ToCompositeFieldPath, fromFieldPath: status.atProvider.arn, toFieldPath: status.arn}
      connectionDetails:
      - {fromConnectionSecretKey: url}
      readinessChecks:
      - {type: MatchInteger, fieldPath: status.atProvider.delaySeconds, matchInteger: 5}
    - name: reader
      base: {apiVersion: iam.aws.upbound.io/v1beta1, kind: Policy}
      patches:
      - {type: PatchSet, patchSetName: common}
      - type: CombineFromComposite
        toFieldPath: spec.forProvider.policy
        policy: {fromFieldPath: Required}
        combine:
          strategy: string
          variables: [{fromFieldPath: status.arn}]
          string:
            fmt: |
              {"Statement": [
                {"Effect": "Allow", "Action": "sqs:ReceiveMessage", "Resource": "%s"}
              ]}
- &xr "{apiVersion: example.org/v1, kind: XQueue, metadata: {name: cart}, spec: {region: eu-west-1, days: 2, tags: {team: a}}}"

transcripts:
- name: convert
  files: {old.yaml: *old, xrd.yaml: *xrd}
  run:
  - convert old.yaml
  - convert old.yaml --xrd xrd.yaml --tree tree
  - cat tree/queue.yaml
  - convert old.yaml --tree tree

- name: convert-no-equal
  files:
    old.yaml: *old
    xr.yaml: *xr
    other.yaml: "{apiVersion: v1, kind: ConfigMap}"
    steps.yaml: |
      apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: XQueue}
        pipeline:
        - step: first
          functionRef: {name: patch}
          input:
            apiVersion: pt.fn.crossplane.io/v1beta1
            kind: Resources
            resources:
            - name: earlier
              patches: [{fromFieldPath: spec.region}]
            - name: queue
              base: {apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, spec: {forProvider: {}}}
              patches:
              - {fromFieldPath: spec.days, toFieldPath: spec.forProvider.name, transforms: [{type: string, string: {type: Format, fmt: "%03d"}}]}
              - {fromFieldPath: spec.region, toFieldPath: spec.forProvider.region, polcy: {}}
              - {type: ToCompositeFieldPath, fromFieldPath: metadata.name, toFieldPath: spec.queue}
              - {type: ToEnvironmentFieldPath, fromFieldPath: metadata.name, toFieldPath: queue}
              - {type: PatchSet, patchSetName: none}
        - step: second
          functionRef: {name: function-go-templating}
          input: {apiVersion: gotemplating.fn.crossplane.io/v1beta1, kind: GoTemplate}
    legacy.json: |
      {"apiVersion": "apiextensions.crossplane.io/v1", "kind": "Composition", "spec": {
        "environment": {"environmentConfigs": [{"ref": {"name": "cluster"}}], "policy": {"resolve": "Always", "resolution": "Required"}},
        "resources": [{
          "base": {"apiVersion": "v1", "kind": "ConfigMap", "data": {"on": "yes", "n": "1"}},
          "patches": [
            {"type": "FromEnvironmentFieldPath", "fromFieldPath": "zone", "toFieldPath": "data.zone", "note": "a"},
            {"type": "ToCompositeFieldPath", "fromFieldPath": "metadata.name", "toFieldPath": "metadata.labels.name"}
          ]
        }]
      }}
  run:
  - convert steps.yaml
  - convert legacy.json
  - convert other.yaml
  - convert missing.yaml
