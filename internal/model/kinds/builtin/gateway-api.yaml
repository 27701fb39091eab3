# Gateway API, from config/crd/experimental of kubernetes-sigs/gateway-api. A
# reference that must state its kind, such as a policy's targetRefs, needs no line.

- &route
  group: gateway.networking.k8s.io
  kind: TCPRoute
  namespaced: true
  ready: {rule: route}
  references: &routeReferences
    spec.parentRefs.name: Gateway.gateway.networking.k8s.io
    spec.rules.backendRefs.name: Service
- {<<: *route, kind: TLSRoute}
- {<<: *route, kind: UDPRoute}
- <<: *route
  kind: GRPCRoute
  references: &withMirrors
    <<: *routeReferences
    spec.rules.filters.requestMirror.backendRef.name: Service
    spec.rules.backendRefs.filters.requestMirror.backendRef.name: Service
- <<: *route
  kind: HTTPRoute
  references:
    <<: *withMirrors
    spec.rules.filters.externalAuth.backendRef.name: Service
    spec.rules.backendRefs.filters.externalAuth.backendRef.name: Service

- group: gateway.networking.k8s.io
  kind: Gateway
  namespaced: true
  ready: {condition: Programmed}
  references:
    spec.gatewayClassName: GatewayClass.gateway.networking.k8s.io
    spec.listeners.tls.certificateRefs.name: Secret
    spec.tls.backend.clientCertificateRef.name: Secret

- group: gateway.networking.k8s.io
  kind: ListenerSet
  namespaced: true
  ready: {condition: Programmed}
  references:
    spec.parentRef.name: Gateway.gateway.networking.k8s.io
    spec.listeners.tls.certificateRefs.name: Secret

- {group: gateway.networking.k8s.io, kind: GatewayClass, clusterScoped: true, ready: {condition: Accepted}}
- {group: gateway.networking.k8s.io, kind: ReferenceGrant, namespaced: true, ready: {rule: exists}}
- {group: gateway.networking.k8s.io, kind: BackendTLSPolicy, namespaced: true, ready: {rule: policy}}
