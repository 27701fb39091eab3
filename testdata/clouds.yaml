shared:
- &claim {spec: {parameters: {envVariables: {PORT: 80, PRICE: $$5}}}}
- &a {metadata: {name: a}}
- &map {PORT: "80", PRICE: $$5}
- &pairs [{name: PORT, value: "80"}, {name: PRICE, value: $$5}]
- &escaped [{name: PORT, value: "80"}, {name: PRICE, value: $$$5}]
- &task {<<: *a, apiVersion: ecs.aws.upbound.io/v1beta2, kind: TaskDefinition}

scenarios:
- name: EachNeedsOnlyASelect
  xr: *claim
  input:
    env: [{select: {name: a}}]
    kustomization:
      resources:
      - {<<: *task, spec: {forProvider: {containerDefinitions: '[{"name": "a", "cpu": 10000000000000000001, "command": ["a&b"]}]'}}}
      - {<<: *a, apiVersion: apprunner.aws.upbound.io/v1beta1, kind: Service, spec: {forProvider: {sourceConfiguration: [{imageRepository: [{}]}]}}}
      - {<<: *a, apiVersion: apprunner.aws.m.upbound.io/v1beta1, kind: Service, spec: {forProvider: {sourceConfiguration: {codeRepository: {}}}}}
      - {<<: *a, apiVersion: cloudrun.gcp.upbound.io/v1beta2, kind: V2Job, spec: {forProvider: {template: {template: {containers: [{}]}}}}}
      - {<<: *a, apiVersion: cloudfunctions2.gcp.upbound.io/v1beta2, kind: Function, spec: {forProvider: {}}}
      - {<<: *a, apiVersion: web.azure.upbound.io/v1beta1, kind: WindowsFunctionApp, spec: {forProvider: {appSettings: {OWN: 1}}}}
      - {<<: *a, apiVersion: containerapp.azure.upbound.io/v1beta1, kind: ContainerApp, spec: {forProvider: {template: [{container: [{name: a}]}]}}}
      - {<<: *a, apiVersion: serving.knative.dev/v1, kind: Service, spec: {template: {spec: {containers: [{}]}}}}
      - {<<: *a, apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, spec: {forProvider: {manifest: {apiVersion: batch/v1, kind: Job, spec: {template: {spec: {containers: [{}]}}}}}}}
  want:
    taskdefinition.ecs.aws.upbound.io/a:
      spec.forProvider.containerDefinitions: '[{"command":["a&b"],"cpu":10000000000000000001,"environment":[{"name":"PORT","value":"80"},{"name":"PRICE","value":"$$5"}],"name":"a"}]'
    service.apprunner.aws.upbound.io/a: {spec.forProvider.sourceConfiguration: [{imageRepository: [{imageConfiguration: [{runtimeEnvironmentVariables: *map}]}]}]}
    service.apprunner.aws.m.upbound.io/a: {spec.forProvider.sourceConfiguration.codeRepository: {codeConfiguration: {codeConfigurationValues: {runtimeEnvironmentVariables: *map}}}}
    v2job.cloudrun.gcp.upbound.io/a: {"spec.forProvider.template.template.containers[0].env": *pairs}
    function.cloudfunctions2.gcp.upbound.io/a: {spec.forProvider: {serviceConfig: {environmentVariables: *map}}}
    windowsfunctionapp.web.azure.upbound.io/a: {spec.forProvider.appSettings: {<<: *map, OWN: "1"}}
    containerapp.containerapp.azure.upbound.io/a: {"spec.forProvider.template[0].container[0].env": *escaped}
    service.serving.knative.dev/a: {"spec.template.spec.containers[0].env": *escaped}
    object.kubernetes.crossplane.io/a: {"spec.forProvider.manifest.spec.template.spec.containers[0].env": *escaped}
- name: NoVariablesAddNoBlock
  input: {env: [{select: {name: a}}], kustomization: {resources: [{<<: *a, apiVersion: cloudfunctions2.gcp.upbound.io/v1beta2, kind: Function, spec: {forProvider: {}}}]}}
  want: {function.cloudfunctions2.gcp.upbound.io/a: {spec.forProvider: {}}}
- {name: ContainersThatAreNoJSON, xr: *claim, input: {env: [{select: {name: a}}], kustomization: {resources: [{<<: *task, spec: {forProvider: {containerDefinitions: "[s3cret]"}}}]}}, fails: true}
- {name: AnotherContainer, xr: *claim, input: {env: [{select: {name: a}, container: b}], kustomization: {resources: [{<<: *task, spec: {forProvider: {containerDefinitions: '[{"name": "a"}]'}}}]}}, fails: true}
