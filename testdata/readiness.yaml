shared:
- &queue {apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, spec: {forProvider: {}}}
- &web {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 1, template: {spec: {containers: [{name: a, envFrom: [{configMapRef: {name: settings}}]}]}}}}
- &rollout {apiVersion: argoproj.io/v1alpha1, kind: Rollout}
- &route {apiVersion: gateway.networking.k8s.io/v1, kind: GRPCRoute}
- &thing {apiVersion: example.org/v1, kind: Thing}
- &ready {conditions: [{type: Ready, status: "True"}]}
- &accepted {conditions: [{type: Accepted, status: "True"}, {type: ResolvedRefs, status: "True", observedGeneration: 1}]}
- &rolled {observedGeneration: 1, replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1, conditions: [{type: Available, status: "True"}]}
- &generated {kustomization: {resources: [*web], configMapGenerator: [{name: settings, literals: [a=2]}]}}
- &old {apiVersion: v1, kind: ConfigMap, metadata: {name: settings-2222222222, uid: u}, data: {a: "1"}}
- &onOld {replicas: 1, template: {spec: {containers: [{name: a, envFrom: [{configMapRef: {name: settings-2222222222}}]}]}}}

scenarios:
- name: EachKindsRule
  input:
    kustomization:
      resources:
      - {<<: *queue, metadata: {name: absent}}
      - {<<: *queue, metadata: {name: ready}}
      - {<<: *queue, metadata: {name: stale}}
      - {<<: *queue, metadata: {name: going}}
      - *web
      - {<<: *web, metadata: {name: slow}}
      - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: r}}
      - {<<: *rollout, metadata: {name: healthy}}
      - {<<: *rollout, metadata: {name: paused}}
      - {<<: *rollout, metadata: {name: stale}}
      - {<<: *route, metadata: {name: good}}
      - {<<: *route, metadata: {name: half}}
      - {<<: *route, metadata: {name: stale}}
      - {<<: *route, metadata: {name: new}}
      - {<<: *thing, metadata: {name: ready}}
      - {<<: *thing, metadata: {name: mute}}
  observed:
    a: {<<: *queue, metadata: {name: ready}, status: *ready}
    b: {<<: *queue, metadata: {name: stale, generation: 2}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}}
    c: {<<: *queue, metadata: {name: going, deletionTimestamp: now}, status: *ready}
    d: {<<: *web, metadata: {name: web, generation: 1}, status: *rolled}
    e: {<<: *web, metadata: {name: slow, generation: 1}, status: {<<: *rolled, availableReplicas: 0}}
    f: {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: r}}
    g: {<<: *rollout, metadata: {name: healthy, generation: 3}, status: {phase: Healthy, observedGeneration: "3"}}
    h: {<<: *rollout, metadata: {name: paused, generation: 3}, status: {phase: Paused, observedGeneration: "3"}}
    i: {<<: *rollout, metadata: {name: stale, generation: 3}, status: {phase: Healthy, observedGeneration: "2"}}
    j: {<<: *route, metadata: {name: good, generation: 1}, status: {parents: [*accepted]}}
    k: {<<: *route, metadata: {name: half, generation: 1}, status: {parents: [*accepted, {conditions: [{type: Accepted, status: "False"}]}]}}
    l: {<<: *route, metadata: {name: stale, generation: 2}, status: {parents: [*accepted]}}
    m: {<<: *route, metadata: {name: new}}
    o: {<<: *thing, metadata: {name: ready}, status: *ready}
    p: {<<: *thing, metadata: {name: mute}}
  ready:
    {queue.sqs.aws.upbound.io/absent: "false", a: "true", b: "false", c: "false", d: "true", e: "false", f: "true", g: "true",
     h: "false", i: "false", j: "true", k: "false", l: "false", m: "false", o: "true", p: unspecified}

- name: ARolloutMustHaveSeenItsWorkload
  input:
    kustomization:
      resources:
      - *web
      - {<<: *rollout, metadata: {name: seen}, spec: &ofWeb {workloadRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}
      - {<<: *rollout, metadata: {name: unseen}, spec: *ofWeb}
      - {<<: *rollout, metadata: {name: outside}, spec: &ofAnother {workloadRef: {apiVersion: apps/v1, kind: Deployment, name: another}}}
  observed:
    w: {<<: *web, metadata: {name: web, generation: 2}}
    a: {<<: *rollout, metadata: {name: seen}, spec: *ofWeb, status: {phase: Healthy, workloadObservedGeneration: "2"}}
    b: {<<: *rollout, metadata: {name: unseen}, spec: *ofWeb, status: {phase: Healthy, workloadObservedGeneration: "1"}}
    c: {<<: *rollout, metadata: {name: outside}, spec: *ofAnother, status: {phase: Healthy, workloadObservedGeneration: "1"}}
  ready: {a: "true", b: "false", c: "true"}

- name: TheAnnotationDecides
  xr: {spec: {size: 2}}
  input:
    kustomization:
      commonAnnotations: {kustomize.fn.crossplane.io/ready: self.status.size == xr.spec.size}
      resources: [{<<: *thing, metadata: {name: a}}, {<<: *thing, metadata: {name: b}}, {<<: *thing, metadata: {name: c}}]
  observed: {a: {<<: *thing, metadata: {name: a}, status: {size: 2}}, b: {<<: *thing, metadata: {name: b}}}
  ready: {a: "true", b: "false", thing.example.org/c: "false"}
  want: {a: {metadata: {name: a}}}

- name: TheAnnotationsReachNoPod
  input: {kustomization: {resources: [*web], commonAnnotations: {kustomize.fn.crossplane.io/keep-observed: spec.replicas}}}
  want: {deployment.apps/web: {spec.template.metadata: {}}}

- {name: AnAnnotationThatIsNotCEL, input: {kustomization: {resources: [{<<: *thing, metadata: {name: a, annotations: {kustomize.fn.crossplane.io/ready: "self.a =="}}}]}}, fails: true}
- {name: AnAnnotationThatIsNoCondition, input: {kustomization: {resources: [{<<: *thing, metadata: {name: a, annotations: {kustomize.fn.crossplane.io/ready: "'yes'"}}}]}}, fails: true}
- {name: ABadPathToKeep, input: {kustomization: {resources: [{<<: *thing, metadata: {name: a, annotations: {kustomize.fn.crossplane.io/keep-observed: "spec.a["}}}]}}, fails: true}

- name: KeepObserved
  input:
    kustomization:
      resources:
      - <<: *thing
        metadata: {name: a, annotations: {kustomize.fn.crossplane.io/keep-observed: "spec.replicas, spec.unset,spec.rules[*].to[*].weight, spec.jobs[name=b].at"}}
        spec: {replicas: 1, unset: mine, rules: [{to: [{name: a, weight: 1}, {name: b}, {name: new, weight: 1}]}, {to: [{name: a, weight: 1}]}], jobs: [{name: a, at: 1}, {name: b, at: 1}]}
      - {apiVersion: v1, kind: Service, metadata: {name: s}, spec: {selector: {app: a}}}
  observed:
    a: {<<: *thing, metadata: {name: a}, spec: {replicas: 7, rules: [{to: [{name: b, weight: 30}, {name: a, weight: 70}]}], jobs: [{name: b, at: 2}, {name: a, at: 2}]}}
    s: {apiVersion: v1, kind: Service, metadata: {name: s}, spec: {selector: {app: old, rollouts-pod-template-hash: abc}}}
  want:
    a:
      metadata: {name: a}
      spec: {replicas: 7, unset: mine, rules: [{to: [{name: a, weight: 70}, {name: b, weight: 30}, {name: new, weight: 1}]}, {to: [{name: a, weight: 1}]}], jobs: [{name: a, at: 1}, {name: b, at: 2}]}
    s: {spec.selector: {app: a, rollouts-pod-template-hash: abc}}

- name: ASupersededMapStaysWhileItIsNamed
  input: *generated
  observed: {configmap/settings-2222222222: *old, configmap/other-2222222222: {<<: *old, metadata: {name: other-2222222222}}, w: {<<: *web, spec: *onOld, status: *rolled}}
  keys: [configmap/settings-2222222222, configmap/settings-6gtghh96k8, w]
  want: {configmap/settings-2222222222: {metadata: {name: settings-2222222222}, data: {a: "1"}}}
  ready: {configmap/settings-2222222222: "true"}

- name: AndWhileTheWorkloadRolls
  input: *generated
  observed: {configmap/settings-2222222222: *old, w: {<<: *web, metadata: {name: web, generation: 2}, status: *rolled}}
  keys: [configmap/settings-2222222222, configmap/settings-6gtghh96k8, w]

- name: AndThenGoes
  input: *generated
  observed: {configmap/settings-2222222222: *old, w: {<<: *web, status: *rolled}}
  keys: [configmap/settings-6gtghh96k8, w]

- name: ALaterStepsGeneratorOfTheSameNameKeepsItsOwn
  input: *generated
  then: [{kustomization: {namePrefix: b-, configMapGenerator: [{name: settings, literals: [a=3]}]}}]
  observed: {configmap/settings-8g7c4m92h4: {<<: *old, metadata: {name: b-settings-8g7c4m92h4}}}
  want: {configmap/settings-8g7c4m92h4: {data: {a: "3"}}}

- name: AMapThatGainsAHash
  input: *generated
  observed: {configmap/settings: {<<: *old, metadata: {name: settings}}, w: {<<: *web, status: *rolled}}
  want: {configmap/settings: {data: {a: "1"}}}

- name: AMapThatLosesItsHashUnderAnotherFunctionsKey
  xr: {metadata: {name: cart, namespace: shop}}
  input: {kustomization: {resources: [*web], configMapGenerator: [{name: settings, options: {disableNameSuffixHash: true}}]}}
  observed: {theirs: {<<: *old, metadata: {name: settings-2222222222, namespace: shop}}, w: {<<: *web, spec: *onOld, status: *rolled}}
  keys: [configmap/settings, theirs, w]

- name: AnEarlierStepsWorkloadInTheBuildCounts
  onlyHere: true
  input: {includeDesired: true, kustomization: {configMapGenerator: [{name: settings}]}}
  desired: {w: *web}
  observed: {configmap/settings-2222222222: *old, w: {<<: *web, metadata: {name: web, generation: 2}, status: *rolled}}
  want: {configmap/settings-2222222222: {data: {a: "1"}}}

- name: KindsThatKstatusCallsCurrentTooSoon
  before: [{}]
  input:
    kustomization:
      resources:
      - &job {apiVersion: batch/v1, kind: Job, metadata: {name: running}}
      - {<<: *job, metadata: {name: done}}
      - &pod {apiVersion: v1, kind: Pod, metadata: {name: failed}}
      - {<<: *pod, metadata: {name: done}}
      - &balancer {apiVersion: v1, kind: Service, metadata: {name: pending}, spec: {type: LoadBalancer, clusterIP: 10.0.0.1}}
      - {<<: *balancer, metadata: {name: done}}
      - {<<: *balancer, metadata: {name: plain}, spec: {}}
  observed:
    job.batch/running: {status: {startTime: "2026-01-01T00:00:00Z", active: 1}}
    job.batch/done: {status: {conditions: [{type: Complete, status: "True"}]}}
    pod/failed: {status: {phase: Failed}}
    pod/done: {status: {phase: Succeeded}}
    service/done: {status: {loadBalancer: {ingress: [{hostname: a}]}}}
  ready: {job.batch/running: "false", job.batch/done: "true", pod/failed: "false", pod/done: "true", service/pending: "false", service/done: "true", service/plain: "true"}
- name: GatewayAPIEvenWithStock
  before: [{}]
  input:
    stock: true
    kustomization:
      namespace: shop
      resources:
      - {<<: *route, kind: Gateway, metadata: {name: accepted}}
      - {<<: *route, kind: Gateway, metadata: {name: programmed}}
      - {<<: *route, kind: BackendTLSPolicy, metadata: {name: a}}
      - {<<: *route, metadata: {name: answered}, spec: {parentRefs: [{name: a, sectionName: http}]}}
      - {<<: *route, metadata: {name: section}, spec: {parentRefs: [{name: a, sectionName: http}, {name: a, sectionName: https}]}}
      - {<<: *route, metadata: {name: namespace}, spec: {parentRefs: [{name: a}, {name: a, namespace: other}]}}
  observed:
    gateway.gateway.networking.k8s.io/accepted: {status: *accepted}
    gateway.gateway.networking.k8s.io/programmed: {status: {conditions: [{type: Programmed, status: "True"}]}}
    backendtlspolicy.gateway.networking.k8s.io/a: {status: {ancestors: [*accepted]}}
    grpcroute.gateway.networking.k8s.io/answered: &answer {status: {parents: [{<<: *accepted, parentRef: {kind: Gateway, namespace: shop, name: a, sectionName: http}}]}}
    grpcroute.gateway.networking.k8s.io/section: *answer
    grpcroute.gateway.networking.k8s.io/namespace: *answer
  ready:
    gateway.gateway.networking.k8s.io/accepted: "false"
    gateway.gateway.networking.k8s.io/programmed: "true"
    backendtlspolicy.gateway.networking.k8s.io/a: "true"
    grpcroute.gateway.networking.k8s.io/answered: "true"
    grpcroute.gateway.networking.k8s.io/section: "false"
    grpcroute.gateway.networking.k8s.io/namespace: "false"
- name: AKindWithNoStatusOnceItIsThere
  input:
    files: {crd.yaml: "{kind: CustomResourceDefinition, spec: {group: example.org, names: {kind: Thing}, versions: [{name: v1, schema: {openAPIV3Schema: {properties: {spec: {}}}}}]}}"}
    kinds: [{crd: crd.yaml}]
    kustomization:
      resources:
      - {<<: *thing, metadata: {name: a}}
      - {<<: *rollout, kind: AnalysisTemplate, metadata: {name: a}}
      - {<<: *rollout, kind: AnalysisTemplate, metadata: {name: new}}
      - {<<: *rollout, kind: AnalysisRun, metadata: {name: a}}
      - &config {apiVersion: aws.upbound.io/v1beta1, kind: ProviderConfig, metadata: {name: a}}
      - {<<: *config, metadata: {name: says}}
  observed:
    thing.example.org/a: {<<: *thing, metadata: {name: a}}
    analysistemplate.argoproj.io/a: {<<: *rollout, kind: AnalysisTemplate, metadata: {name: a}}
    analysisrun.argoproj.io/a: {<<: *rollout, kind: AnalysisRun, metadata: {name: a}}
    providerconfig.aws.upbound.io/a: *config
    providerconfig.aws.upbound.io/says: {<<: *config, metadata: {name: says}, status: {conditions: [{type: Ready, status: "False"}]}}
  ready:
    thing.example.org/a: "true"
    analysistemplate.argoproj.io/a: "true"
    analysistemplate.argoproj.io/new: "false"
    analysisrun.argoproj.io/a: unspecified
    providerconfig.aws.upbound.io/a: "true"
    providerconfig.aws.upbound.io/says: "false"
- name: TheManualsAnnotationHeedsSynced
  before: [{}]
  input:
    kustomization:
      commonAnnotations:
        kustomize.fn.crossplane.io/ready: >-
          ['Ready', 'Synced'].all(t, self.status.conditions.exists(c, c.type == t && c.status == 'True'))
      resources: [{<<: *queue, metadata: {name: refused}}, {<<: *queue, metadata: {name: synced}}]
  observed:
    queue.sqs.aws.upbound.io/refused: {status: {conditions: [{type: Ready, status: "True"}, {type: Synced, status: "False"}]}}
    queue.sqs.aws.upbound.io/synced: {status: {conditions: [{type: Ready, status: "True"}, {type: Synced, status: "True"}]}}
  ready: {queue.sqs.aws.upbound.io/refused: "false", queue.sqs.aws.upbound.io/synced: "true"}
