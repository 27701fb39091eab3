# Argo, from manifests/crds of argoproj/argo-rollouts and argoproj/argo-cd.

- group: argoproj.io
  version: v1alpha1
  kind: Rollout
  namespaced: true
  ready: {rule: rollout}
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
  namespaced: true
  podTemplate: spec.templates.template
  mergeKeys:
    spec.templates: name
    spec.analyses: name
    spec.analyses.args: name
    spec.dryRun: metricName
    spec.measurementRetention: metricName
  references:
    spec.analyses.templateName: AnalysisTemplate

- &run
  group: argoproj.io
  version: v1alpha1
  kind: AnalysisRun
  namespaced: true
  podTemplate: spec.metrics.provider.job.spec.template
  mergeKeys: &runKeys
    spec.metrics: name
    spec.metrics.provider.prometheus.headers: key
    spec.metrics.provider.web.headers: key
    spec.args: name
    spec.dryRun: metricName
    spec.measurementRetention: metricName
  references: &runReferences
    spec.args.valueFrom.secretKeyRef.name: Secret
- &template
  <<: *run
  kind: AnalysisTemplate
  ready: {rule: exists}
  mergeKeys: {<<: *runKeys, spec.templates: templateName}
  references: {<<: *runReferences, spec.templates.templateName: AnalysisTemplate}
- {<<: *template, kind: ClusterAnalysisTemplate, namespaced: false, clusterScoped: true}

# A kind and a name in these is one of the application's own resources.
- &application {group: argoproj.io, kind: Application, namespaced: true, references: {spec: none}}
- {<<: *application, kind: ApplicationSet}
- {<<: *application, kind: AppProject, ready: {rule: exists}}
