# References in annotations: those of cert-manager's ingress-shim and cainjector, and of ingress-nginx.

- group: networking.k8s.io
  kind: Ingress
  references:
    <<: &issuers
      metadata.annotations[cert-manager.io/issuer]: Issuer.cert-manager.io
      metadata.annotations[cert-manager.io/cluster-issuer]: ClusterIssuer.cert-manager.io
    metadata.annotations[nginx.ingress.kubernetes.io/auth-secret]: Secret
    metadata.annotations[nginx.ingress.kubernetes.io/auth-tls-secret]: Secret
    metadata.annotations[nginx.ingress.kubernetes.io/proxy-ssl-secret]: Secret
- {group: gateway.networking.k8s.io, kind: Gateway, references: *issuers}

- &injected
  group: admissionregistration.k8s.io
  kind: MutatingWebhookConfiguration
  references:
    metadata.annotations[cert-manager.io/inject-ca-from]: Certificate.cert-manager.io
    metadata.annotations[cert-manager.io/inject-ca-from-secret]: Secret
- {<<: *injected, kind: ValidatingWebhookConfiguration}
- {<<: *injected, group: apiextensions.k8s.io, kind: CustomResourceDefinition}
- {<<: *injected, group: apiregistration.k8s.io, kind: APIService}
