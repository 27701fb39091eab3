# The built-in kinds, in the form of the Input's `kinds`. A path passes through
# lists unmarked. The version only matters to a kind that merges.

# Argo Rollouts
- group: argoproj.io
  version: v1alpha1
  kind: Rollout
  podTemplate: spec.template
  selector: spec.selector
  replicas: spec.replicas
  mergeKeys:
    spec.strategy.canary.analysis.templates: templateName
    spec.strategy.canary.analysis.args: name
    spec.strategy.canary.analysis.dryRun: metricName
    spec.strategy.canary.analysis.measurementRetention: metricName
    spec.strategy.blueGreen.prePromotionAnalysis.templates: templateName
    spec.strategy.blueGreen.prePromotionAnalysis.args: name
    spec.strategy.blueGreen.prePromotionAnalysis.dryRun: metricName
    spec.strategy.blueGreen.prePromotionAnalysis.measurementRetention: metricName
    spec.strategy.blueGreen.postPromotionAnalysis.templates: templateName
    spec.strategy.blueGreen.postPromotionAnalysis.args: name
    spec.strategy.blueGreen.postPromotionAnalysis.dryRun: metricName
    spec.strategy.blueGreen.postPromotionAnalysis.measurementRetention: metricName
  references:
    spec.workloadRef.name: Deployment.apps
    spec.strategy.blueGreen.activeService: Service
    spec.strategy.blueGreen.previewService: Service
    spec.strategy.blueGreen.prePromotionAnalysis.templates.templateName: AnalysisTemplate
    spec.strategy.blueGreen.postPromotionAnalysis.templates.templateName: AnalysisTemplate
    spec.strategy.canary.canaryService: Service
    spec.strategy.canary.stableService: Service
    spec.strategy.canary.pingPong.pingService: Service
    spec.strategy.canary.pingPong.pongService: Service
    spec.strategy.canary.analysis.templates.templateName: AnalysisTemplate
    spec.strategy.canary.steps.analysis.templates.templateName: AnalysisTemplate
    spec.strategy.canary.steps.experiment.analyses.templateName: AnalysisTemplate
    spec.strategy.canary.trafficRouting.alb.rootService: Service
    spec.strategy.canary.trafficRouting.alb.ingress: Ingress
    spec.strategy.canary.trafficRouting.alb.ingresses: Ingress
    spec.strategy.canary.trafficRouting.ambassador.mappings: Mapping
    spec.strategy.canary.trafficRouting.apisix.route.name: ApisixRoute
    spec.strategy.canary.trafficRouting.appMesh.virtualService.name: VirtualService.appmesh.k8s.aws
    spec.strategy.canary.trafficRouting.appMesh.virtualNodeGroup.canaryVirtualNodeRef.name: VirtualNode
    spec.strategy.canary.trafficRouting.appMesh.virtualNodeGroup.stableVirtualNodeRef.name: VirtualNode
    spec.strategy.canary.trafficRouting.istio.virtualService.name: VirtualService.networking.istio.io
    spec.strategy.canary.trafficRouting.istio.virtualServices.name: VirtualService.networking.istio.io
    spec.strategy.canary.trafficRouting.istio.destinationRule.name: DestinationRule
    spec.strategy.canary.trafficRouting.nginx.stableIngress: Ingress
    spec.strategy.canary.trafficRouting.nginx.stableIngresses: Ingress
    spec.strategy.canary.trafficRouting.smi.rootService: Service
    spec.strategy.canary.trafficRouting.traefik.weightedTraefikServiceName: TraefikService
    spec.strategy.canary.trafficRouting.plugins[argoproj-labs/gatewayAPI].httpRoute: HTTPRoute
    spec.strategy.canary.trafficRouting.plugins[argoproj-labs/gatewayAPI].httpRoutes.name: HTTPRoute
    spec.strategy.canary.trafficRouting.plugins[argoproj-labs/gatewayAPI].grpcRoute: GRPCRoute
    spec.strategy.canary.trafficRouting.plugins[argoproj-labs/gatewayAPI].grpcRoutes.name: GRPCRoute
    spec.strategy.canary.trafficRouting.plugins[argoproj-labs/gatewayAPI].tcpRoute: TCPRoute
    spec.strategy.canary.trafficRouting.plugins[argoproj-labs/gatewayAPI].tcpRoutes.name: TCPRoute
    spec.strategy.canary.trafficRouting.plugins[argoproj-labs/gatewayAPI].tlsRoute: TLSRoute
    spec.strategy.canary.trafficRouting.plugins[argoproj-labs/gatewayAPI].tlsRoutes.name: TLSRoute

- group: argoproj.io
  version: v1alpha1
  kind: Experiment
  podTemplate: spec.templates.template
  mergeKeys:
    spec.templates: name
    spec.analyses: name
    spec.analyses.args: name
    spec.dryRun: metricName
    spec.measurementRetention: metricName
  references:
    spec.analyses.templateName: AnalysisTemplate

- &analysis
  group: argoproj.io
  version: v1alpha1
  kind: AnalysisTemplate
  podTemplate: spec.metrics.provider.job.spec.template
  mergeKeys:
    spec.metrics: name
    spec.metrics.provider.prometheus.headers: key
    spec.metrics.provider.web.headers: key
    spec.args: name
    spec.templates: templateName
    spec.dryRun: metricName
    spec.measurementRetention: metricName
  references:
    spec.templates.templateName: AnalysisTemplate
    spec.args.valueFrom.secretKeyRef.name: Secret
- {<<: *analysis, kind: AnalysisRun}
- {<<: *analysis, kind: ClusterAnalysisTemplate, clusterScoped: true}

# Gateway API
- &route
  group: gateway.networking.k8s.io
  version: v1
  kind: HTTPRoute
  references:
    spec.parentRefs.name: Gateway.gateway.networking.k8s.io
    spec.rules.backendRefs.name: Service
    spec.rules.filters.requestMirror.backendRef.name: Service
    spec.rules.backendRefs.filters.requestMirror.backendRef.name: Service
- {<<: *route, kind: GRPCRoute}
- {<<: *route, kind: TLSRoute}
- {<<: *route, kind: TCPRoute}
- {<<: *route, kind: UDPRoute}
- {group: gateway.networking.k8s.io, version: v1, kind: GatewayClass, clusterScoped: true}

# Lambda's references whose field names no kind
- &function
  group: lambda.aws.upbound.io
  version: v1beta1
  kind: Function
  references:
    spec.forProvider.layersRefs.name: LayerVersion
    spec.forProvider.deadLetterConfig.targetArnRef.name: Queue, Topic
    spec.forProvider.fileSystemConfig.arnRef.name: AccessPoint
    spec.initProvider.layersRefs.name: LayerVersion
    spec.initProvider.deadLetterConfig.targetArnRef.name: Queue, Topic
    spec.initProvider.fileSystemConfig.arnRef.name: AccessPoint
- {<<: *function, group: lambda.aws.m.upbound.io}
