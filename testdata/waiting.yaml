shared:
- &queue {apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, metadata: {name: jobs, annotations: {crossplane.io/composition-resource-name: queue}}, spec: {forProvider: {}}}
- &fn {apiVersion: lambda.aws.upbound.io/v1beta2, kind: Function, metadata: {name: fn, annotations: {crossplane.io/composition-resource-name: fn}}, spec: {forProvider: {timeout: 3}}}
- &map {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {a: a, b: b}}
- &madeQueue {apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, metadata: {name: jobs}, status: {url: u, delay: 9, list: []}}
- &wired {kustomization: {resources: [*fn, *queue]}, env: &wiredEnv [{from: [{name: URL, value: "${observed.queue.status.url}"}]}]}
- &timeoutPatch {patch: {<<: *fn, spec: {forProvider: {timeout: "${observed.jobs.status.delay}"}}}}

scenarios:
- {name: ANewResourceIsHeldBack, input: *wired, waits: true, keys: [queue]}
- {name: ThenItGetsItsValue, input: *wired, observed: {queue: *madeQueue}, want: {fn: {spec.forProvider.environment.variables: {URL: u}}}}
- {name: AFieldThatIsNotThereYet, input: *wired, observed: {queue: {<<: *madeQueue, status: null}}, waits: true, keys: [queue]}
- {name: AnEntryThatIsNotThereYet, input: {<<: *wired, env: [{from: ["AA=${observed.queue.status.list[0]}"]}]}, observed: {queue: *madeQueue}, waits: true, keys: [queue]}
- {name: AnOptionalDoesNotWait, input: {<<: *wired, env: [{from: [{URL: "${observed.?queue.status.url.orValue('none')}"}]}]}, want: {fn: {spec.forProvider.environment.variables: {URL: none}}}}
- {name: AMissingFieldOfTheXRIsNoWait, input: {<<: *wired, env: [{from: [{URL: "${observed.queue.status.url + xr.suffix}"}]}]}, observed: {queue: *madeQueue}, fails: true}
- {name: AnUnknownName, input: {<<: *wired, status: {a: "${observed.job.status.url}"}}, fails: true}
- {name: AnAmbiguousName, input: {kustomization: {resources: [*queue, {<<: *map, metadata: {name: jobs}}]}, status: {a: "${observed.jobs.kind}"}}, fails: true}

- name: ALiveResourceKeepsWhatCrossplaneApplied
  input: *wired
  observed:
    fn:
      apiVersion: lambda.aws.upbound.io/v1beta2
      kind: Function
      metadata:
        name: fn
        uid: u
        finalizers: [provider]
        annotations: {ours: a, crossplane.io/external-name: theirs}
        managedFields:
        - manager: apiextensions.crossplane.io/composed/0123
          operation: Apply
          apiVersion: lambda.aws.upbound.io/v1beta2
          fieldsV1:
            f:metadata: {f:annotations: {f:ours: {}}, f:ownerReferences: {}}
            f:spec:
              f:forProvider:
                f:environment: {f:variables: {f:URL: {}}}
                f:layers: {}
                f:tags: {}
                f:ports: {'k:{"port":80}': {.: {}, f:port: {}}}
                f:set: {'v:"ours"': {}}
        - manager: provider
          operation: Update
          apiVersion: lambda.aws.upbound.io/v1beta2
          fieldsV1: {f:spec: {f:forProvider: {f:memorySize: {}, f:tags: {f:theirs: {}}}}}
      spec:
        deletionPolicy: Delete
        forProvider:
          environment: {variables: {URL: old}}
          layers: [a, b]
          memorySize: 128
          tags: {theirs: x}
          ports: [{port: 81}, {port: 80, protocol: TCP}]
          set: [theirs, ours]
      status: {conditions: [{type: Ready, status: "True"}]}
  waits: true
  ready: {fn: "true", queue: "false"}
  want:
    fn:
      .:
        <<: *fn
        metadata: {name: fn, annotations: {ours: a}}
        spec: {forProvider: {environment: {variables: {URL: old}}, layers: [a, b], tags: {}, ports: [{port: 80}], set: [ours]}}

- name: WithoutManagedFieldsItKeepsEverything
  input: *wired
  observed: {fn: {<<: *fn, metadata: {name: fn, resourceVersion: "7", ownerReferences: [{}]}, spec: {forProvider: {timeout: 5}}, status: {a: b}}}
  waits: true
  want: {fn: {.: {<<: *fn, metadata: {name: fn}, spec: {forProvider: {timeout: 5}}}}}

- {name: APatchHoldsBackItsTarget, input: {kustomization: {resources: [*fn, *queue, *map], patches: [*timeoutPatch]}}, waits: true, keys: [configmap/c, queue]}
- {name: ThenThePatchApplies, input: {kustomization: {resources: [*fn, *queue], patches: [*timeoutPatch]}}, observed: {queue: *madeQueue}, want: {fn: {spec.forProvider.timeout: 9}}}

- name: ASourceValueHoldsBackItsTargets
  input:
    kustomization:
      resources: [*fn, *queue]
      replacements: [{sourceValue: "${observed.queue.status.delay}", targets: [{select: {kind: Function}, fieldPaths: [spec.forProvider.timeout]}]}]
  waits: true
  keys: [queue]

- name: AnInlineFieldHoldsBackItsResource
  input:
    kustomization:
      resources: [*queue, {<<: *map, data: {url: "${observed.queue.status.url}"}}]
      patches: [{target: {kind: ConfigMap}, patch: [{op: copy, from: /data/url, path: /data/again}]}]
  waits: true
  keys: [queue]

- name: AMergeKeyThatWaits
  input:
    kustomization:
      resources: [*queue, {apiVersion: v1, kind: Service, metadata: {name: s}, spec: {ports: [{port: 80}]}}]
      patches: [{patch: {apiVersion: v1, kind: Service, metadata: {name: s}, spec: {ports: [{name: b, port: "${observed.queue.status.delay}"}]}}}]
  waits: true
  keys: [queue]

- name: AWaitSpreadsOnlyThroughTheFieldThatWaits
  input:
    kustomization:
      resources: [*fn, *queue, *map]
      patches: [*timeoutPatch]
      replacements:
      - {source: {kind: Function, fieldPath: spec.forProvider.timeout}, targets: [{select: {kind: ConfigMap}, fieldPaths: [data.a]}]}
      - {source: {kind: Function}, targets: [{select: {kind: Queue}, fieldPaths: [spec.forProvider.consumer], options: {create: true}}]}
  waits: true
  keys: [queue]
  want: {queue: {spec.forProvider.consumer: fn}}

- name: ALaterStepKnowsWhatWaits
  xr: {spec: {parameters: {envVariables: [AA=1]}}}
  input: *wired
  then:
  - includeDesired: true
    kustomization: {patches: [{patch: {<<: *fn, spec: {forProvider: {timeout: 9}}}}]}
    status: {arn: "${observed.fn.status.arn}", url: "${observed.jobs.status.url}"}
  waits: true
  keys: [queue]

- name: ALaterStepLeavesAWaitingResourceAsItIs
  input: *wired
  then: [{includeDesired: true, kustomization: {commonAnnotations: {new: a}}, env: [{from: [AA=1]}]}]
  observed: {fn: {<<: *fn, metadata: {name: fn}}}
  waits: true
  want: {fn: {metadata: {name: fn}, spec: {forProvider: {timeout: 3}}}, queue: {metadata.annotations: {new: a}}}

- name: ALaterStepWaitsForAnEarlierStepsResource
  input: {kustomization: {resources: [*queue], namePrefix: p-}}
  then: [{kustomization: {resources: [*fn]}, env: [{from: [{URL: "${observed.jobs.status.url}"}]}]}]
  waits: true
  keys: [queue]

- {name: AnotherFunctionsLambdaWaitsToo, input: {env: *wiredEnv}, desired: {fn: *fn, queue: *queue}, waits: true, keys: [queue]}

- {name: LiveDataInAName, input: {kustomization: {resources: [*queue, {<<: *map, metadata: {name: "${observed.queue.status.url}"}}]}}, fails: true}
- {name: LiveDataInAPrefix, input: {kustomization: {resources: [*queue], namePrefix: "${observed.?queue.status.url}"}}, fails: true}
- {name: LiveDataInALoop, input: {kustomization: {resources: [*queue, "${observed.queue.status.list}"]}}, fails: true}
- {name: LiveDataInALiteral, input: {kustomization: {resources: [*queue], configMapGenerator: [{name: c, literals: ["a=${connections.queue.a}"]}]}}, fails: true}
- {name: LiveDataInATarget, input: {kustomization: {resources: [*queue], patches: [{target: {name: "${observed.queue.kind}"}, patch: *map}]}}, fails: true}
- {name: LiveDataInANameByJSONPatch, input: {kustomization: {resources: [*queue, *map], patches: [{target: {name: c}, patch: [{op: replace, path: /metadata/name, value: "${observed.queue.kind}"}]}]}}, fails: true}
- {name: LiveDataInANameByReplacement, input: {kustomization: {resources: [*queue, *map], replacements: [{sourceValue: "${observed.queue.kind}", targets: [{select: {name: c}}]}]}}, fails: true}
- {name: LiveDataInAHash, input: {kustomization: {resources: [*queue], configMapGenerator: [{name: c}], patches: [{patch: {<<: *map, data: {a: "${observed.queue.kind}"}}}]}}, fails: true}

- name: LiveDataThatDeletesByWayOfALabel
  input:
    kustomization:
      resources: [*queue, *map]
      patches:
      - {patch: {<<: *map, metadata: {name: c, labels: {url: "${observed.queue.status.url}"}}}}
      - {target: {labelSelector: url=u}, patch: {kind: Any, metadata: {name: any}, $patch: delete}}
  observed: {queue: *madeQueue}
  fails: true

- name: StatusAndConnectionDetailsLeaveOutWhatIsNotThere
  input:
    kustomization: {resources: [*fn, *queue]}
    status: {queue: {url: "${observed.queue.status.url}"}, fn: {arn: "${observed.fn.status.arn}"}}
    connectionDetails: {delay: "${observed.queue.status.delay}", password: "${connections.jobs.password}", arn: "${observed.fn.status.arn}", user: "${connections.queue.user}"}
  then: [{status: {queue: {owner: "${xr.metadata.name}"}}, connectionDetails: {port: 443}}]
  observed: {queue: *madeQueue}
  connections: {queue: {password: s3cret}}
  status: {queue: {url: u, owner: cart}}
  details: {delay: "9", password: s3cret, port: "443"}

- {name: AV2XRHasNoConnectionDetails, xr: {spec: {crossplane: {}}}, input: {connectionDetails: {a: b}}, details: {a: b}}

- name: AnOverrideThatTheXRLacksStillWaits
  xr: {spec: {}}
  input: {<<: *wired, env: [{from: [{URL: "${xr.spec.?url.orValue(observed.queue.status.url)}", TWO: "${has(xr.spec.fn) ? '' : observed.fn.kind}"}]}]}
  observed: {queue: {<<: *madeQueue, status: {}}}
  waits: true

- name: VariablesForAContainerThatWaits
  input:
    kustomization:
      resources: [*queue, &pod {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: app}]}}]
      patches: [{patch: {<<: *pod, spec: {containers: [{name: side, image: "${observed.queue.status.url}"}]}}}]
    env: [{select: {kind: Pod}, container: side, from: [AA=1]}]
  waits: true
  keys: [queue]

- name: AWaitDoesNotSpreadThroughAnotherEntry
  input:
    kustomization:
      resources: [*queue, {<<: *pod, spec: {env: [{name: REGION, value: eu}, {name: URL, value: "${observed.queue.status.url}"}]}}]
      replacements: [{source: {kind: Pod, fieldPath: "spec.env[name=REGION].value"}, targets: [{select: {kind: Queue}, fieldPaths: [spec.forProvider.region], options: {create: true}}]}]
  waits: true
  want: {queue: {spec.forProvider.region: eu}}

- name: TheOlderPatchFieldsWaitToo
  input:
    kustomization:
      resources: [*queue, *fn, *map, *pod]
      patchesStrategicMerge: [*pod, {<<: *map, data: {a: "${observed.queue.status.url}"}}]
      patchesJson6902: [{target: {kind: Function, name: fn}, patch: [{op: add, path: /spec/a, value: "${observed.queue.status.url}"}]}]
  waits: true
  keys: [pod/p, queue]

- {name: AWholePatchThatWaitsNeedsATarget, input: {kustomization: {resources: [*queue], patches: [{patch: "${observed.queue.status.patch}"}]}}, fails: true}

- name: ALaterStepMayPatchAndCopyWhatIsMissing
  input: *wired
  then:
  - includeDesired: true
    kustomization:
      resources: [*map]
      patches: [{target: {kind: Function}, patch: [{op: add, path: /spec/forProvider/environment/variables/BB, value: b}]}]
      replacements:
      - {source: {kind: Function, fieldPath: spec.forProvider.environment.variables.URL}, targets: [{select: {name: c}, fieldPaths: [data.a]}]}
      - {source: {kind: Function, fieldPath: spec.forProvider.timeout}, targets: [{select: {kind: Queue}, fieldPaths: [spec.forProvider.timeout], options: {create: true}}]}
    status: {context: "${context.map(key, key)}"}
  waits: true
  keys: [queue]
  want: {queue: {spec.forProvider.timeout: 3}}
  status: {context: [apiextensions.crossplane.io/environment]}

- {name: AResourceThatWaitsForItself, input: {<<: *wired, env: [{from: [{ME: "${observed.fn.status.arn}"}]}]}, waits: true, keys: [queue]}
- name: TwoThatWaitForEachOtherAndOneForThem
  input:
    kustomization:
      resources: [*fn, {<<: *queue, spec: {forProvider: {a: "${observed.fn.status.arn}"}}}, {<<: *map, data: {a: "${observed.queue.status.url}"}}]
    env: *wiredEnv
  waits: true
  keys: []
- name: MissingDataWaitsBesideATestOfTheXR
  input: {<<: *wired, env: [{from: [{FIFO: "${observed.queue.status.fifo || has(xr.fifo)}"}]}]}
  observed: {queue: *madeQueue}
  waits: true
- name: ANullThatTheProviderHasYetToFillWaits
  input: {<<: *wired, env: [{from: [{URL: "${observed.queue.status.url + '/a'}"}]}]}
  observed: {queue: {<<: *madeQueue, status: {url: null}}}
  waits: true
- name: AClaimsTypoFailsBesideObservedData
  xr: {spec: {size: xl}}
  input: {<<: *wired, env: [{from: [{URL: "${observed.queue.status.url + {'s': '1'}[xr.spec.size]}"}]}]}
  observed: {queue: *madeQueue}
  fails: true
- name: OnlyOneItemOfAListWaits
  input:
    kustomization:
      resources:
      - *queue
      - |
        {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: "${observed.queue.status.url}"}}
        ---
        {apiVersion: v1, kind: ConfigMap, metadata: {name: b}}
  waits: true
  keys: [configmap/b, queue]
- name: AKeyThatObservedDataGivesSaysWhy
  xr: {spec: {sizes: {}}}
  input: {<<: *wired, env: [{from: [{SIZE: "${xr.spec.sizes[observed.queue.status.url]}"}]}]}
  observed: {queue: *madeQueue}
  waits: true
