shared:
- &service {apiVersion: v1, kind: Service, metadata: {name: api, labels: {to: new}}, spec: {ports: [{name: http, port: 8080}]}}
- &route
  apiVersion: gateway.networking.k8s.io/v1
  kind: HTTPRoute
  metadata: {name: r}
  spec: {rules: [{backendRefs: [{name: old, port: 1}, {name: old-2, port: 2}]}, {filters: []}]}
- &label {kind: Service, fieldPath: metadata.labels.to}
- &changed {httproute.gateway.networking.k8s.io/r: {spec.rules: [{backendRefs: [{name: new, port: 1}, {name: old-2, port: 2}]}, {filters: []}]}}
- &argo {apiVersion: argoproj.io/v1alpha1}
- &rollout {<<: *argo, kind: Rollout, metadata: {name: r}, spec: {template: {spec: {containers: [{name: a, image: a, env: [{name: A}]}, {name: side}]}}}}
- &rolloutPatch {patch: {<<: *rollout, spec: {template: {spec: {containers: [{name: a, env: [{name: B}]}]}}}}}
- &merged {rollout.argoproj.io/r: {spec.template.spec.containers: [{name: a, image: a, env: [{name: B}, {name: A}]}, {name: side}]}}
- &worker {apiVersion: example.org/v1, kind: Worker, metadata: {name: w}, spec: {jobs: [{id: a, steps: [{name: x}]}, {id: b}]}}
- &workerPatch {patch: {<<: *worker, spec: {jobs: [{id: a, steps: [{name: z}]}]}}}

scenarios:
- {name: ABracketSelectorMatchesTheWholeValue, input: {kustomization: {resources: [*service, *route], replacements: [{source: *label, targets: [{select: {name: r}, fieldPaths: ["spec.rules[*].backendRefs[name=old].name"]}]}]}}, want: *changed}
- {name: ANestedSelector, input: {kustomization: {resources: [*service, *route], replacements: [{source: *label, targets: [{select: {name: r}, fieldPaths: ["spec.rules.[backendRefs.name=old].backendRefs.[name=old].name"]}]}]}}, want: *changed}
- {name: AnIndex, input: {kustomization: {resources: [*service, *route], replacements: [{source: *label, targets: [{select: {name: r}, fieldPaths: ["spec.rules[0].backendRefs.0.name"]}]}]}}, want: *changed}

- name: BracketPathsInAComponentsFile
  input:
    files:
      c/kustomization.yaml: "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, replacements: [{path: r.yaml}]}"
      c/r.yaml: "{source: {kind: Service, fieldPath: metadata.labels.to}, targets: [{select: {name: r}, fieldPaths: ['spec.rules[*].backendRefs[name=old].name']}]}"
    kustomization: {resources: [*service, *route], components: [c]}
  want: *changed

- name: KustomizesOwnSelectorIsAPattern
  input: {kustomization: {resources: [*service, *route], replacements: [{source: *label, targets: [{select: {name: r}, fieldPaths: ["spec.rules.*.backendRefs.[name=old].name"]}]}]}}
  want: {httproute.gateway.networking.k8s.io/r: {"spec.rules[0].backendRefs[1].name": new}}

- name: CreatedFieldsKeepTheSourcesType
  input:
    kustomization:
      resources: [*service, *route]
      replacements:
      - source: {kind: Service, fieldPath: "spec.ports[name=http].port"}
        targets: [{select: {name: r}, fieldPaths: ["spec.rules[*].backendRefs[*].weight", "spec.ports[port=80].to"], options: {create: true}}]
      - sourceValue: "7"
        targets: [{select: {name: r}, fieldPaths: ["spec.env[name=1].value", "metadata.labels[a.b/c]", "spec.rules[0].backendRefs[0].port"], options: {create: true}}]
      - source: {kind: Service, fieldPath: metadata.labels}
        targets: [{select: {name: r}, fieldPaths: ["spec.list[0]"], options: {create: true}}]
      - sourceValue: "3"
        targets: [{select: {name: r}, fieldPaths: ["spec.rules[0].backendRefs[1].name"], options: {delimiter: "-", index: 1}}]
  want:
    httproute.gateway.networking.k8s.io/r:
      metadata.labels: {a.b/c: "7"}
      spec:
        rules: [{backendRefs: [{name: old, port: 7, weight: 8080}, {name: old-3, port: 2, weight: 8080}]}, {filters: []}]
        ports: [{port: 80, to: 8080}]
        env: [{name: "1", value: "7"}]
        list: [{to: new}]

- name: AFieldThatReallyHasBrackets
  input: {kustomization: {resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {"a[0]": x}}], replacements: [{sourceValue: z, targets: [{select: {name: c}, fieldPaths: ["data.a[0]"]}]}]}}
  want: {configmap/c: {data: {"a[0]": z}}}

- {name: NoSuchField, input: {kustomization: {resources: [*service, *route], replacements: [{source: *label, targets: [{select: {name: r}, fieldPaths: ["spec.rules[*].backends[*].name"]}]}]}}, fails: true}
- {name: NoSuchEntry, input: {kustomization: {resources: [*service, *route], replacements: [{source: *label, targets: [{select: {name: r}, fieldPaths: ["spec.rules[*].backendRefs[name=ol].name"]}]}]}}, fails: true}
- {name: NoSuchFieldInKustomizesOwnPath, input: {kustomization: {resources: [*service, *route], replacements: [{source: *label, targets: [{select: {name: r}, fieldPaths: [spec.rules.backendRefs]}]}]}}, fails: true}
- {name: NoSuchSource, input: {kustomization: {resources: [*service, *route], replacements: [{source: {kind: Service, fieldPath: metadata.labels.app}, targets: [{select: {name: r}}]}]}}, fails: true}
- {name: ASourceOfManyFields, input: {kustomization: {resources: [*service, *route], replacements: [{source: {name: r, fieldPath: "spec.rules[*].backendRefs[*].name"}, targets: [{select: {name: r}}]}]}}, fails: true}
- {name: StockHasNoBracketPaths, input: {stock: true, kustomization: {resources: [*service, *route], replacements: [{source: *label, targets: [{select: {name: r}, fieldPaths: ["spec.rules[0].filters"]}]}]}}, fails: true}
- {name: TargetsThatSelectNothing, input: {kustomization: {resources: [*service], patches: [{target: {kind: Servce}, patch: *service}], replacements: [{source: *label, targets: [{select: {name: nobody}}]}]}}, keys: [service/api]}

- {name: ARolloutKeepsItsSidecar, input: {kustomization: {resources: [*rollout], patches: [*rolloutPatch]}}, want: *merged}
- {name: StockDropsIt, input: {stock: true, kustomization: {resources: [*rollout], patches: [*rolloutPatch]}}, want: {rollout.argoproj.io/r: {spec.template.spec.containers: [{name: a, env: [{name: B}]}]}}}

- name: AWeakSchemaDoesNotDropIt
  input:
    files: {s.yaml: "definitions: {r: {type: object, x-kubernetes-group-version-kind: [{group: argoproj.io, version: v1alpha1, kind: Rollout}]}}"}
    kustomization: {openapi: {path: s.yaml}, resources: [*rollout], patches: [*rolloutPatch]}
  want: *merged

- name: ArgosListsMergeByKey
  input:
    kustomization:
      resources:
      - {<<: *rollout, spec: {strategy: {canary: {steps: [{setWeight: 1}, {pause: {}}], analysis: {args: [{name: a}]}}}}}
      - {<<: *argo, kind: AnalysisTemplate, metadata: {name: t}, spec: {metrics: [{name: a, provider: {web: {headers: [{key: a}]}}}, {name: b}]}}
      patches:
      - patch: {<<: *rollout, spec: {strategy: {canary: {steps: [{setWeight: 2}], analysis: {args: [{name: b}]}}}}}
      - patch: {<<: *argo, kind: AnalysisTemplate, metadata: {name: t}, spec: {metrics: [{name: a, provider: {web: {headers: [{key: b}]}}}]}}
  want:
    rollout.argoproj.io/r: {spec.strategy.canary: {steps: [{setWeight: 2}], analysis: {args: [{name: b}, {name: a}]}}}
    analysistemplate.argoproj.io/t: {spec.metrics: [{name: a, provider: {web: {headers: [{key: b}, {key: a}]}}}, {name: b}]}

- name: ARolloutsReferences
  input:
    kustomization:
      namePrefix: p-
      secretGenerator: [{name: db, literals: [a=b]}]
      resources:
      - *service
      - *route
      - {<<: *argo, kind: AnalysisTemplate, metadata: {name: t}, spec: {metrics: [{name: m, provider: {job: {spec: {template: {spec: {imagePullSecrets: [{name: db}]}}}}}}]}}
      - {<<: *argo, kind: ClusterAnalysisTemplate, metadata: {name: c}}
      - {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: i}}
      - {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: h}, spec: {scaleTargetRef: {<<: *argo, kind: Rollout, name: r}}}
      - <<: *rollout
        spec:
          strategy:
            canary:
              pingPong: {pingService: api, pongService: outside}
              steps: [{analysis: {templates: [{templateName: t}, {templateName: t, clusterScope: true}, {templateName: c, clusterScope: true}]}}]
              trafficRouting: {alb: {ingresses: [i, outside]}, plugins: {argoproj-labs/gatewayAPI: {httpRoutes: [{name: r}]}}}
  want:
    horizontalpodautoscaler.autoscaling/h: {spec.scaleTargetRef.name: p-r}
    analysistemplate.argoproj.io/t: {"spec.metrics[0].provider.job.spec.template.spec.imagePullSecrets[0].name": p-db-k695gkmbtk}
    rollout.argoproj.io/r:
      spec.strategy.canary:
        pingPong: {pingService: p-api, pongService: outside}
        steps: [{analysis: {templates: [{templateName: p-t}, {templateName: t, clusterScope: true}, {templateName: p-c, clusterScope: true}]}}]
        trafficRouting: {alb: {ingresses: [p-i, outside]}, plugins: {argoproj-labs/gatewayAPI: {httpRoutes: [{name: p-r}]}}}

- name: AWorkloadRefGetsNoTemplate
  input:
    kustomization:
      nameSuffix: -s
      commonLabels: {a: b}
      commonAnnotations: {a: b}
      replicas: [{name: r, count: 4}]
      resources: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: d}}, {<<: *rollout, spec: {template: null, workloadRef: {apiVersion: apps/v1, kind: Deployment, name: d}}}]
  want: {rollout.argoproj.io/r: {spec: {replicas: 4, template: null, workloadRef: {apiVersion: apps/v1, kind: Deployment, name: d-s}}}}

- name: AUsersConfigurationWins
  input:
    files:
      c.yaml: |
        commonLabels: [{kind: Rollout, path: spec/template/metadata/labels, create: false}]
        nameReference: [{kind: Service, fieldSpecs: [{kind: Rollout, path: spec/strategy/canary/stableService}]}]
    kustomization:
      configurations: [c.yaml]
      namePrefix: p-
      commonLabels: {a: b}
      resources: [*service, {<<: *service, metadata: {name: p-api}}, {<<: *rollout, spec: {template: {spec: {}}, strategy: {canary: {stableService: api}}}}]
  want: {rollout.argoproj.io/r: {spec: {template: {spec: {}}, strategy: {canary: {stableService: p-api}}}}}

- name: ARouteFollowsByKindAndNamespace
  input:
    kustomization:
      namePrefix: p-
      resources:
      - {<<: *service, metadata: {name: api, namespace: a}}
      - {<<: *service, metadata: {name: far, namespace: b}}
      - {apiVersion: serving.knative.dev/v1, kind: Service, metadata: {name: knative, namespace: a}}
      - {apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {name: g, namespace: b}}
      - <<: *route
        metadata: {name: r, namespace: a}
        spec:
          parentRefs: [{name: g}, {name: g, namespace: b}, {name: api, kind: Service, group: ""}]
          rules: [{backendRefs: [{name: api}, {name: far}, {name: far, namespace: b}, {name: api, kind: ServiceImport}, {name: knative}]}]
  want:
    httproute.gateway.networking.k8s.io/a/r:
      spec:
        parentRefs: [{name: g}, {name: p-g, namespace: b}, {name: p-api, kind: Service, group: ""}]
        rules: [{backendRefs: [{name: p-api}, {name: far}, {name: p-far, namespace: b}, {name: api, kind: ServiceImport}, {name: knative}]}]

- name: EachCopyOfABaseFollowsItsOwn
  input:
    files:
      base/kustomization.yaml: "resources: [all.yaml]"
      base/all.yaml: |
        {apiVersion: v1, kind: Service, metadata: {name: api}}
        ---
        {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: r}, spec: {rules: [{backendRefs: [{name: api}]}]}}
      a/kustomization.yaml: "resources: [../base]\nnamePrefix: a-"
      b/kustomization.yaml: "resources: [../base]\nnamePrefix: b-"
    kustomization: {resources: [a, b, base]}
  want:
    httproute.gateway.networking.k8s.io/a-r: {"spec.rules[0].backendRefs[0].name": a-api}
    httproute.gateway.networking.k8s.io/b-r: {"spec.rules[0].backendRefs[0].name": b-api}
    httproute.gateway.networking.k8s.io/r: {"spec.rules[0].backendRefs[0].name": api}

- name: AManagedResourcesReferences
  input:
    kustomization:
      namePrefix: p-
      namespace: stamped
      secretGenerator: [{name: db, literals: [a=b]}]
      resources:
      - {apiVersion: iam.aws.upbound.io/v1beta1, kind: Role, metadata: {name: app}}
      - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: rbac}}
      - {apiVersion: iam.aws.upbound.io/v1beta1, kind: Group, metadata: {name: app}}
      - {apiVersion: ec2.aws.upbound.io/v1beta1, kind: SecurityGroup, metadata: {name: sg}}
      - {apiVersion: lambda.aws.upbound.io/v1beta1, kind: LayerVersion, metadata: {name: layer}}
      - {apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, metadata: {name: dead}}
      - apiVersion: lambda.aws.upbound.io/v1beta1
        kind: Function
        metadata: {name: f}
        spec:
          providerConfigRef: {name: app}
          forProvider:
            roleRef: {name: app}
            otherRoleRef: {name: rbac}
            layersRefs: [{name: layer}]
            deadLetterConfig: [{targetArnRef: {name: dead}}]
            vpcConfig: [{securityGroupIdRefs: [{name: sg}, {name: app}]}]
            passwordSecretRef: {name: db, namespace: stamped, key: a}
            secretRef: {name: db}
            manifest: {roleRef: {name: app}}
  want:
    function.lambda.aws.upbound.io/f:
      spec:
        providerConfigRef: {name: app}
        forProvider:
          roleRef: {name: p-app}
          otherRoleRef: {name: rbac}
          layersRefs: [{name: p-layer}]
          deadLetterConfig: [{targetArnRef: {name: p-dead}}]
          vpcConfig: [{securityGroupIdRefs: [{name: p-sg}, {name: app}]}]
          passwordSecretRef: {name: p-db-k695gkmbtk, namespace: stamped, key: a}
          secretRef: {name: p-db-k695gkmbtk}
          manifest: {roleRef: {name: app}}

- name: ADescribedKind
  input:
    kinds: [{group: example.org, version: v1, kind: Worker, podTemplate: spec.pod, mergeKeys: {spec.jobs: id, "spec.jobs[].steps": name}, references: {spec.via: Service, spec.also: Service}}]
    kustomization:
      namePrefix: p-
      labels: [{pairs: {a: b}, includeSelectors: true}]
      resources:
      - *service
      - {<<: *worker, spec: {via: api, also: {name: api}, selector: {matchLabels: {}}, pod: {spec: {}}, jobs: [{id: a, steps: [{name: x}]}, {id: b}]}}
      patches: [*workerPatch]
  want:
    worker.example.org/w:
      spec: {via: p-api, also: {name: p-api}, selector: {matchLabels: {a: b}}, pod: {metadata: {labels: {a: b}}, spec: {}}, jobs: [{id: a, steps: [{name: z}, {name: x}]}, {id: b}]}

- {name: TheNextBuildHasNotLearntIt, input: {kustomization: {resources: [*worker], patches: [*workerPatch]}}, want: {worker.example.org/w: {spec.jobs: [{id: a, steps: [{name: z}]}]}}}

- name: ACRD
  input:
    kinds: [{crd: ./crd.yaml}]
    files:
      crd.yaml: |
        kind: CustomResourceDefinition
        spec:
          group: example.org
          scope: Cluster
          names: {kind: Worker}
          versions:
          - name: v1
            schema: {openAPIV3Schema: {properties: {spec: {properties: {jobs: {type: array, x-kubernetes-list-map-keys: [id]}}}}}}
    kustomization: {namespace: stamped, resources: [*worker], patches: [*workerPatch]}
  want: {worker.example.org/w: {metadata: {name: w}, spec.jobs: [{id: a, steps: [{name: z}]}, {id: b}]}}

- name: ASchemaAddsToTheOthers
  input:
    files:
      base/kustomization.yaml: "openapi: {path: s.yaml}"
      base/s.yaml: |
        definitions:
          w:
            x-kubernetes-group-version-kind: [{group: example.org, version: v1, kind: Worker}]
            properties: {spec: {properties: {jobs: {type: array, x-kubernetes-patch-strategy: merge, x-kubernetes-patch-merge-key: id}}}}
    kustomization: {resources: [base, *worker, *rollout], patches: [*workerPatch, *rolloutPatch]}
  want: {<<: *merged, worker.example.org/w: {"spec.jobs[1]": {id: b}}}

- {name: NorHasTheNextLearntThat, input: {kustomization: {resources: [*worker], patches: [*workerPatch], nameSuffix: x}}, want: {worker.example.org/w: {spec.jobs: [{id: a, steps: [{name: z}]}]}}}
- {name: NoSuchCRD, input: {kinds: [{crd: crd.yaml}], kustomization: {resources: [*worker]}, files: {crds.yaml: ""}}, fails: true}
- {name: NotACRD, input: {kinds: [{crd: crd.yaml}], kustomization: {resources: [*worker]}, files: {crd.yaml: "kind: Pod"}}, fails: true}
- {name: ABadPathInAKind, input: {kinds: [{group: a, version: b, kind: C, podTemplate: "spec..pod"}], kustomization: {resources: [*worker]}}, fails: true}

- {name: SlashesInAKindsPath, input: {kinds: [{group: a, version: b, kind: C, references: {spec/a: Service}}], kustomization: {resources: [*worker]}}, fails: true}
