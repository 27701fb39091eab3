shared:
- &queue {apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, metadata: {name: jobs}, spec: {forProvider: {}}}
- &map {apiVersion: v1, kind: ConfigMap, metadata: {name: c}}
- &files
  shared/kustomization.yaml: "resources: [role.yaml]"
  shared/role.yaml: "{apiVersion: iam.aws.upbound.io/v1beta1, kind: Role, metadata: {name: exec}, spec: {forProvider: {}}}"
  worker/kustomization.yaml: "resources: [all.yaml]"
  worker/all.yaml: |
    {apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, metadata: {name: jobs}, spec: {forProvider: {}}}
    ---
    apiVersion: lambda.aws.upbound.io/v1beta2
    kind: Function
    metadata: {name: fn}
    spec: {forProvider: {roleRef: {name: exec}, deadLetterConfig: {targetArnRef: {name: jobs}}}}
  web/kustomization.yaml: "{resources: [web.yaml], configMapGenerator: [{name: settings, literals: [a=1]}]}"
  web/web.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: a, envFrom: [{configMapRef: {name: settings}}]}]}}"
  patch.yaml: "{apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, metadata: {name: jobs}, spec: {patched: true}}"
- &each {forEach: "${xr.spec.items}", kustomization: &worker {resources: [worker], nameSuffix: "-${item}"}}
- &workers {files: *files, kustomization: {resources: [shared], namePrefix: p-}, include: [*each]}
- &queues {forEach: "${xr.spec.items}", kustomization: {resources: [*queue], nameSuffix: "-${item}"}}
- &ab {spec: {items: [a, b]}}
- &url {status: {url: u}}

scenarios:
- name: ACopyForEachItem
  xr: *ab
  input: *workers
  keys: &both ["function.lambda.aws.upbound.io/fn[a]", "function.lambda.aws.upbound.io/fn[b]", "queue.sqs.aws.upbound.io/jobs[a]", "queue.sqs.aws.upbound.io/jobs[b]", role.iam.aws.upbound.io/exec]
  want: {"function.lambda.aws.upbound.io/fn[b]": {metadata.name: p-fn-b, spec.forProvider: {roleRef: {name: p-exec}, deadLetterConfig: {targetArnRef: {name: p-jobs-b}}}}}
  origins: {"queue.sqs.aws.upbound.io/jobs[b]": {file: worker/all.yaml, via: [worker], item: b, entry: 52fbbdacc8bb22d4, kind: Queue.sqs.aws.upbound.io, name: jobs, final: p-jobs-b}}
- name: CopiesThatAPatchNamesStillMeanTheirOwn
  xr: *ab
  input:
    files: *files
    include: [{<<: *each, kustomization: {resources: [worker], patches: [{target: {}, patch: [{op: replace, path: /metadata/name, value: "${item}"}]}]}}]
  want: {"function.lambda.aws.upbound.io/fn[b]": {spec.forProvider.deadLetterConfig.targetArnRef.name: b}}
- name: ASharedResourceNamesACopysWithItsSuffix
  xr: *ab
  input: {<<: *workers, kustomization: {namePrefix: p-, resources: [{apiVersion: example.org/v1, kind: Alarm, metadata: {name: a}, spec: {queues: [{kind: Queue, name: jobs-b}]}}]}}
  want: {alarm.example.org/a: {spec.queues: [{kind: Queue, name: p-jobs-b}]}}
- name: ButNotByItsWrittenName
  xr: *ab
  input: {<<: *workers, kustomization: {resources: [{apiVersion: example.org/v1, kind: Alarm, metadata: {name: a}, spec: {queue: {kind: Queue, name: jobs}}}]}}
  fails: true
- name: AnotherEntryOfTheSameItemIsNear
  xr: *ab
  before: [{input: {include: [*queues]}}]
  input:
    include:
    - *queues
    - <<: *queues
      kustomization:
        namePrefix: ${item}-
        resources: [{apiVersion: example.org/v1, kind: Alarm, metadata: {name: alarm}, spec: {queue: {kind: Queue, name: jobs}, live: "${observed.jobs.metadata.name}"}}]
  creates: [a-alarm, b-alarm]
  want: {"alarm.example.org/alarm[b]": {spec.queue.name: jobs-b, spec.live: jobs-b}}
- name: TheStatusListsWhatIsThere
  xr: *ab
  before: [{}]
  observed: {"queue.sqs.aws.upbound.io/jobs[b]": *url}
  input: {include: [*queues], status: {urls: "${xr.spec.items.map(i, observed[?('jobs[' + i + ']')].status.url).unwrapOpt()}"}}
  status: {urls: [u]}
- name: EachCopyHasItsOwnGeneratedResource
  xr: *ab
  input: {files: *files, include: [{<<: *each, kustomization: {resources: [web], nameSuffix: "-${item}", configMapGenerator: [{name: settings, behavior: merge, literals: ["a=${item}"]}]}}]}
  want: {"pod/web[b]": {"spec.containers[0].envFrom[0].configMapRef.name": settings-b-4h2mbtbbt6}, "configmap/settings-4h2mbtbbt6[b]": {data.a: b}}
- name: PathsStartAtTheTop
  input: {files: *files, include: [{kustomization: {resources: [worker/all.yaml], patches: [{path: patch.yaml}]}}]}
  want: {queue.sqs.aws.upbound.io/jobs: {spec.patched: true}}
- name: TheTreesOwnRootAppliesToCopies
  xr: *ab
  input: {files: {<<: *files, kustomization.yml: "{resources: [shared], namePrefix: p-}"}, include: [*each]}
  keys: *both
  want: {"queue.sqs.aws.upbound.io/jobs[a]": {metadata.name: p-jobs-a}}
- {name: WithNoRootNoOtherFileIsComposed, xr: {spec: {items: []}}, input: {files: *files, include: [*each]}, keys: []}
- name: AMapNumbersAndAWrittenList
  xr: {spec: {sizes: {small: 1}}}
  input:
    include:
    - {forEach: "${xr.spec.sizes}", as: size, kustomization: {resources: [{<<: *map, data: {size: "${size.key}=${size.value}"}}], nameSuffix: "-${size.key}"}}
    - {forEach: [1, 2.5, "${xr.spec.?gone}"], kustomization: {resources: [*map], nameSuffix: "-${item}"}}
    - {forEach: "${xr.spec.?gone}", kustomization: {resources: [*queue]}}
  keys: ["configmap/c[1]", "configmap/c[2.5]", "configmap/c[small]"]
  want: {"configmap/c[small]": {data.size: small=1}}
- name: WhenGuardsTheListOrAnItem
  xr: *ab
  input:
    include:
    - {<<: *queues, when: "${has(xr.spec.gone)}", forEach: "${xr.spec.gone}"}
    - {<<: *queues, when: "${locals.wanted}", locals: {wanted: "${item != 'a'}"}}
    - {when: "${xr.spec.?cache}", kustomization: {resources: [*map]}}
  keys: ["queue.sqs.aws.upbound.io/jobs[b]"]
- name: APinGetsBracketsUnlessItReadsTheItem
  input:
    include:
    - forEach: [a]
      kustomization:
        resources:
        - {<<: *map, metadata: {name: c, annotations: {crossplane.io/composition-resource-name: fixed}}}
        - {<<: *queue, metadata: {name: jobs, annotations: {crossplane.io/composition-resource-name: "queue-${item}"}}}
  keys: ["fixed[a]", queue-a]

# Live data.
- name: OnlyTheCopyThatLacksDataWaits
  xr: *ab
  before: [{input: *workers}]
  observed: {"queue.sqs.aws.upbound.io/jobs[a]": *url, role.iam.aws.upbound.io/exec: *url}
  input:
    <<: *workers
    include:
    - <<: *each
      locals: {url: "${observed.jobs.status.url}"}
      kustomization: {<<: *worker, patches: [{target: {kind: Function}, patch: [{op: add, path: /spec/urls, value: ["${locals.url}", "${observed.exec.status.url}"]}]}]}
    status: {url: "${observed['jobs[a]'].status.url}"}
  waits: true
  status: {url: u}
  want: {"function.lambda.aws.upbound.io/fn[a]": {spec.urls: [u, u]}}
- name: AReplacementAndAnInlineResourceWait
  xr: *ab
  observed: {"queue.sqs.aws.upbound.io/jobs[b]": {<<: [*queue, *url], metadata: {name: jobs-b}}}
  input:
    include:
    - <<: *queues
      kustomization:
        nameSuffix: -${item}
        resources: [*queue, {<<: *map, data: {url: "${observed.jobs.status.url}"}}, {<<: *map, metadata: {name: d}, data: {url: x}}]
        replacements: [{sourceValue: "${observed.jobs.status.url}", targets: [{select: {name: d}, fieldPaths: [data.url]}]}]
  waits: true
  keys: ["configmap/c[b]", "configmap/d[b]", "queue.sqs.aws.upbound.io/jobs[a]", "queue.sqs.aws.upbound.io/jobs[b]"]
- {name: OutsideACopyANameNeedsItsKey, xr: {spec: {items: [a]}}, input: {include: [*queues], status: {url: "${observed.jobs.status.url}"}}, fails: true}
- name: ALaterStepReadsACopy
  xr: {spec: {items: [a/b]}}
  before: [{}]
  input: {include: [{<<: *queues, kustomization: {resources: [*queue]}}]}
  then: [{status: {name: "${observed['jobs[a/b]'].metadata.name}"}}]
  status: {name: jobs}
- name: ACopysMergesAndItsReadyAnnotation
  xr: {spec: {items: [a, b], parameters: {envVariables: {AA: claim, BB: claim}}}}
  before: [{}]
  input:
    files: *files
    include:
    - <<: *each
      kustomization: {<<: *worker, commonAnnotations: {kustomize.fn.crossplane.io/ready: "item == 'a'"}}
      env: [{select: {key: function.lambda.aws.upbound.io/fn}, from: [{BB: "${item}"}]}]
  want: {"function.lambda.aws.upbound.io/fn[a]": {spec.forProvider.environment.variables: {AA: claim, BB: a}}}
  ready: {"queue.sqs.aws.upbound.io/jobs[a]": "true", "queue.sqs.aws.upbound.io/jobs[b]": "false"}

# Edits.
- {name: AReorderChangesNothing, before: [{xr: {spec: {items: [b, a]}}}], xr: *ab, input: *workers}
- {name: TheOnlyItemIsSwapped, before: [{xr: {spec: {items: [a]}}}], xr: {spec: {items: [b]}}, input: {include: [*queues]}, creates: [jobs-b], deletes: [jobs-a]}
- {name: TheLastItemGoes, before: [{xr: {spec: {items: [a]}}}], xr: {spec: {items: []}}, input: {kustomization: {namespace: a}, include: [*queues]}, deletes: [jobs-a]}
- name: ANewSuffixAndAnotherEntryBefore
  xr: *ab
  before: [{input: *workers}]
  input: {<<: *workers, include: [{kustomization: {resources: [*map]}}, {<<: *each, kustomization: {resources: [worker], nameSuffix: "-new-${item}"}}]}
  creates: [p-c]
  want: {"function.lambda.aws.upbound.io/fn[b]": {spec.forProvider.deadLetterConfig.targetArnRef.name: p-jobs-b}}
- name: AnotherKeyForTheSameNames
  xr: *ab
  before: [{input: *workers}]
  input: {<<: *workers, include: [{<<: *each, key: "new-${item}"}]}
  keys: *both
- name: AnOldKeyIsNotForANewItem
  before:
  - {xr: {spec: {items: [a]}}, input: {include: [*queues]}}
  - {xr: {spec: {items: [a]}}, input: {include: [{<<: *queues, key: other}]}}
  xr: {spec: {items: [b]}}
  input: {include: [{<<: *queues, key: a}], allowReplace: true}
  creates: [jobs-b]
  deletes: [jobs-a]
- name: ALoopBecomesAnEntry
  xr: *ab
  before: [{input: {kustomization: {resources: [{<<: *queue, metadata: {name: jobs-a}}, {<<: *queue, metadata: {name: jobs-b}}]}}}]
  input: {include: [*queues]}
  keys: [queue.sqs.aws.upbound.io/jobs-a, queue.sqs.aws.upbound.io/jobs-b]
- name: ABaseMovesUnderACondition
  before: [{input: {files: *files, kustomization: {resources: [worker]}}}]
  input: {files: *files, include: [{when: true, kustomization: {resources: [worker], namePrefix: p-}}]}
- {name: ABaseMovesIntoCopiesUnderNewNames, xr: *ab, before: [{input: {files: *files, kustomization: {resources: [worker]}}}], input: {files: *files, kustomization: {resources: []}, include: [*each]}, fails: true}
- {name: AnEmptiedFileOfACopy, xr: *ab, before: [{input: *workers}], input: {<<: *workers, files: {<<: *files, worker/all.yaml: "# Gone."}}, fails: true}
- {name: TheRootLosesItsResources, xr: *ab, before: [{input: *workers}], input: {<<: *workers, kustomization: {namePrefix: p-}}, fails: true}

# Mistakes.
- {name: OneKeyTwice, xr: {spec: {items: [a, a]}}, input: *workers, fails: true}
- {name: AnEmptyKey, xr: {spec: {items: [a, ""]}}, input: *workers, fails: true}
- {name: ObjectsWithNoKey, xr: {spec: {items: [{name: a}]}}, input: *workers, fails: true}
- {name: ASecretAsAKey, credentials: {db: {a: s3cret}}, input: {include: [{<<: *queues, forEach: ["${credentials.db.a}"]}]}, fails: true}
- {name: NoSuffix, xr: *ab, input: {files: *files, include: [{<<: *each, kustomization: {resources: [worker]}}]}, fails: true}
- {name: TwoEntriesOfOneOrigin, input: {include: [{kustomization: {resources: [*map], nameSuffix: a}}, {kustomization: {resources: [*map], nameSuffix: b}}]}, fails: true}
- name: WhichKeysTellApart
  input: {include: [{key: a, kustomization: {resources: [*map], nameSuffix: a}}, {key: b, kustomization: {resources: [*map], nameSuffix: b}}]}
  keys: ["configmap/c[a]", "configmap/c[b]"]
- {name: ANullList, xr: {spec: {items: null}}, input: *workers, fails: true}
- {name: AConditionThatIsText, input: {include: [{when: "xr.spec.cache", kustomization: {resources: [*map]}}]}, fails: true}
- {name: LiveDataInACondition, input: {include: [{when: "${observed.?c.hasValue()}", kustomization: {resources: [*map]}}]}, fails: true}
- {name: LiveDataInAList, input: {locals: {a: "${observed.c.data}"}, include: [{<<: *queues, forEach: "${locals.a}"}]}, fails: true}
- {name: TheItemInItsOwnList, input: {include: [{<<: *queues, forEach: "${item}"}]}, fails: true}
- {name: AReservedName, xr: *ab, input: {include: [{<<: *queues, as: namespace}]}, fails: true}
- {name: AnEntryWithOnlyPatches, input: {include: [{kustomization: {namePrefix: a}}]}, fails: true}
- {name: AMissingDirectory, xr: *ab, input: {files: *files, include: [{<<: *each, kustomization: {resources: [workers]}}]}, fails: true}
- {name: AMissingFieldOfOneItem, xr: {spec: {items: [{name: a b}]}}, input: {include: [{<<: *queues, key: "${item.name}", kustomization: {resources: [*map], nameSuffix: "${item.size}"}}]}, fails: true}
- {name: APatchThatFailsInACopy, xr: *ab, input: {files: *files, include: [{<<: *each, kustomization: {<<: *worker, patches: [{target: {kind: Queue}, patch: [{op: remove, path: /spec/gone}]}]}}]}, fails: true}
- {name: AFaultInACopysBase, xr: *ab, input: {<<: *workers, files: {<<: *files, worker/kustomization.yaml: "{resources: [all.yaml], replicas: [{name: a, count: 1}]}"}}, fails: true}
- {name: AFaultInAnInlineResource, xr: *ab, input: {include: [{<<: *queues, kustomization: {resources: [{kind: Queue}]}}]}, fails: true}
- {name: ATargetThatSelectsNothing, xr: {spec: {items: [a]}}, input: {include: [{<<: *queues, kustomization: {resources: [*map], patches: [{target: {kind: Pod}, patch: [{op: remove, path: /a}]}]}, env: [{from: [A=b]}]}]}}
- {name: AReservedVariableOfOneCopy, xr: {spec: {items: [a]}}, input: {files: *files, include: [{<<: *each, env: [{from: [AWS_REGION=a]}]}]}, fails: true}
- {name: AnItemThatIsNoName, xr: {spec: {items: [My_Queue]}}, input: {include: [*queues]}, fails: true}
- {name: TooManyItems, input: {include: [{<<: *queues, forEach: "${lists.range(1001)}"}]}, fails: true}
- {name: TooManyResources, input: {files: *files, include: [{<<: *each, forEach: "${lists.range(501)}"}]}, fails: true}
- {name: TooManyInAll, input: {include: [{<<: *queues, forEach: "${lists.range(600)}"}, {<<: *queues, forEach: "${lists.range(600)}"}]}, fails: true}
