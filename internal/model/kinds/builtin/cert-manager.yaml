# cert-manager, from deploy/crds of cert-manager/cert-manager.

- group: cert-manager.io
  kind: Certificate
  namespaced: true
  references:
    spec.issuerRef.name: Issuer.cert-manager.io
    spec.secretName: Secret
    spec.keystores.jks.passwordSecretRef.name: Secret
    spec.keystores.pkcs12.passwordSecretRef.name: Secret

- group: cert-manager.io
  kind: CertificateRequest
  namespaced: true
  references:
    spec.issuerRef.name: Issuer.cert-manager.io

- &issuer
  group: cert-manager.io
  kind: Issuer
  namespaced: true
  references:
    spec.ca.secretName: Secret
    spec.vault.auth.clientCertificate.secretName: Secret
    spec.acme.externalAccountBinding.keySecretRef.name: Secret
    spec.acme.privateKeySecretRef.name: Secret
    spec.acme.solvers.dns01.acmeDNS.accountSecretRef.name: Secret
    spec.acme.solvers.dns01.akamai.accessTokenSecretRef.name: Secret
    spec.acme.solvers.dns01.akamai.clientSecretSecretRef.name: Secret
    spec.acme.solvers.dns01.akamai.clientTokenSecretRef.name: Secret
    spec.acme.solvers.dns01.azureDNS.clientSecretSecretRef.name: Secret
    spec.acme.solvers.dns01.cloudDNS.serviceAccountSecretRef.name: Secret
    spec.acme.solvers.dns01.cloudflare.apiKeySecretRef.name: Secret
    spec.acme.solvers.dns01.cloudflare.apiTokenSecretRef.name: Secret
    spec.acme.solvers.dns01.digitalocean.tokenSecretRef.name: Secret
    spec.acme.solvers.dns01.rfc2136.tsigSecretSecretRef.name: Secret
    spec.acme.solvers.dns01.route53.accessKeyIDSecretRef.name: Secret
    spec.acme.solvers.dns01.route53.auth.kubernetes.serviceAccountRef.name: ServiceAccount
    spec.acme.solvers.dns01.route53.secretAccessKeySecretRef.name: Secret
    spec.acme.solvers.http01.gatewayHTTPRoute.parentRefs.name: Gateway.gateway.networking.k8s.io
    spec.vault.auth.appRole.secretRef.name: Secret
    spec.vault.auth.aws.serviceAccountRef.name: ServiceAccount
    spec.vault.auth.kubernetes.secretRef.name: Secret
    spec.vault.auth.kubernetes.serviceAccountRef.name: ServiceAccount
    spec.vault.auth.tokenSecretRef.name: Secret
    spec.vault.caBundleSecretRef.name: Secret
    spec.vault.clientCertSecretRef.name: Secret
    spec.vault.clientKeySecretRef.name: Secret
    spec.venafi.cloud.apiTokenSecretRef.name: Secret
    spec.venafi.ngts.credentialsRef.name: Secret
    spec.venafi.tpp.caBundleSecretRef.name: Secret
    spec.venafi.tpp.credentialsRef.name: Secret
- {<<: *issuer, kind: ClusterIssuer, namespaced: false, clusterScoped: true}
