# Where the clouds' workloads take variables, from the CRDs of the upjet providers.
# Each entry holds for the group with .m. too.

- group: ecs.aws.upbound.io
  kind: TaskDefinition
  variables: [{containers: spec.forProvider.containerDefinitions, inJSON: true, list: environment, secrets: secrets}]
- group: apprunner.aws.upbound.io
  kind: Service
  variables:
  - {block: spec.forProvider.sourceConfiguration.imageRepository, map: imageConfiguration.runtimeEnvironmentVariables}
  - {block: spec.forProvider.sourceConfiguration.codeRepository, map: codeConfiguration.codeConfigurationValues.runtimeEnvironmentVariables}

- {group: cloudrun.gcp.upbound.io, kind: Service, variables: [{containers: spec.forProvider.template.spec.containers, list: env}]}
- {group: cloudrun.gcp.upbound.io, kind: V2Service, variables: [{containers: spec.forProvider.template.containers, list: env}]}
- {group: cloudrun.gcp.upbound.io, kind: V2Job, variables: [{containers: spec.forProvider.template.template.containers, list: env}]}
- {group: cloudfunctions.gcp.upbound.io, kind: Function, variables: [{block: spec.forProvider, map: environmentVariables}]}
- {group: cloudfunctions2.gcp.upbound.io, kind: Function, variables: [{block: spec.forProvider, map: serviceConfig.environmentVariables}]}

- &app {group: web.azure.upbound.io, kind: FunctionApp, variables: [{block: spec.forProvider, map: appSettings}]}
- {<<: *app, kind: FunctionAppFlexConsumption}
- {<<: *app, kind: FunctionAppSlot}
- {<<: *app, kind: LinuxFunctionApp}
- {<<: *app, kind: LinuxFunctionAppSlot}
- {<<: *app, kind: WindowsFunctionApp}
- {<<: *app, kind: WindowsFunctionAppSlot}
# Azure runs these on Kubernetes, and a $$ in a value arrives as $.
- &container
  group: containerapp.azure.upbound.io
  kind: ContainerApp
  variables: [{containers: spec.forProvider.template.container, list: env, expands: true}]
- {<<: *container, kind: ContainerJob}
