# Istio, from kubernetes/customresourcedefinitions.gen.yaml of istio/api. None of
# its kinds has a Ready condition.

- &istio {group: networking.istio.io, kind: ServiceEntry, namespaced: true, ready: {rule: exists}}
- {<<: *istio, kind: EnvoyFilter}
- {<<: *istio, kind: ProxyConfig}
- {<<: *istio, kind: WorkloadEntry}
- {<<: *istio, kind: WorkloadGroup}
- {<<: *istio, group: security.istio.io, kind: AuthorizationPolicy}
- {<<: *istio, group: security.istio.io, kind: PeerAuthentication}
- {<<: *istio, group: security.istio.io, kind: RequestAuthentication}
- {<<: *istio, group: telemetry.istio.io, kind: Telemetry}
- {<<: *istio, group: extensions.istio.io, kind: WasmPlugin, references: {spec.imagePullSecret: Secret}}

- <<: *istio
  kind: VirtualService
  references:
    spec.hosts: Service
    spec.gateways: Gateway.networking.istio.io
    spec.http.delegate.name: VirtualService.networking.istio.io
    spec.http.match.gateways: Gateway.networking.istio.io
    spec.http.mirror.host: Service
    spec.http.mirrors.destination.host: Service
    spec.http.route.destination.host: Service
    spec.tcp.match.gateways: Gateway.networking.istio.io
    spec.tcp.route.destination.host: Service
    spec.tls.match.gateways: Gateway.networking.istio.io
    spec.tls.match.sniHosts: Service
    spec.tls.route.destination.host: Service

- <<: *istio
  kind: DestinationRule
  references:
    spec.host: Service
    spec.trafficPolicy.tls.credentialName: Secret
    spec.trafficPolicy.portLevelSettings.tls.credentialName: Secret
    spec.subsets.trafficPolicy.tls.credentialName: Secret
    spec.subsets.trafficPolicy.portLevelSettings.tls.credentialName: Secret

- <<: *istio
  kind: Gateway
  references:
    spec.servers.tls.caCertCredentialName: Secret
    spec.servers.tls.credentialName: Secret
    spec.servers.tls.credentialNames: Secret

- <<: *istio
  kind: Sidecar
  references:
    spec.outboundTrafficPolicy.egressProxy.host: Service
