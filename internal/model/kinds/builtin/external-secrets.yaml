# External Secrets, from config/crds/bases of external-secrets/external-secrets.

- group: external-secrets.io
  kind: ExternalSecret
  namespaced: true
  references:
    spec.secretStoreRef.name: SecretStore.external-secrets.io
    spec.data.sourceRef.storeRef.name: SecretStore.external-secrets.io
    spec.dataFrom.sourceRef.storeRef.name: SecretStore.external-secrets.io
    spec.target.name: Secret
    spec.target.template.templateFrom.configMap.name: ConfigMap
    spec.target.template.templateFrom.secret.name: Secret

- group: external-secrets.io
  kind: PushSecret
  namespaced: true
  references:
    spec.secretStoreRefs.name: SecretStore.external-secrets.io
    spec.dataTo.storeRef.name: SecretStore.external-secrets.io
    spec.selector.secret.name: Secret
    spec.template.templateFrom.configMap.name: ConfigMap
    spec.template.templateFrom.secret.name: Secret

- {group: external-secrets.io, kind: ClusterExternalSecret, clusterScoped: true}
- {group: external-secrets.io, kind: ClusterPushSecret, clusterScoped: true}
- {group: generators.external-secrets.io, kind: Password, namespaced: true, ready: {rule: exists}}

# The logins for AWS, Azure, GCP, Kubernetes and Vault.
- &store
  group: external-secrets.io
  kind: SecretStore
  namespaced: true
  references:
    spec.provider.aws.auth.jwt.serviceAccountRef.name: ServiceAccount
    spec.provider.aws.auth.secretRef.accessKeyIDSecretRef.name: Secret
    spec.provider.aws.auth.secretRef.secretAccessKeySecretRef.name: Secret
    spec.provider.aws.auth.secretRef.sessionTokenSecretRef.name: Secret
    spec.provider.azurekv.authSecretRef.clientCertificate.name: Secret
    spec.provider.azurekv.authSecretRef.clientId.name: Secret
    spec.provider.azurekv.authSecretRef.clientSecret.name: Secret
    spec.provider.azurekv.authSecretRef.tenantId.name: Secret
    spec.provider.azurekv.serviceAccountRef.name: ServiceAccount
    spec.provider.gcpsm.auth.secretRef.secretAccessKeySecretRef.name: Secret
    spec.provider.gcpsm.auth.workloadIdentity.serviceAccountRef.name: ServiceAccount
    spec.provider.gcpsm.auth.workloadIdentityFederation.awsSecurityCredentials.awsCredentialsSecretRef.name: Secret
    spec.provider.gcpsm.auth.workloadIdentityFederation.credConfig.name: ConfigMap
    spec.provider.gcpsm.auth.workloadIdentityFederation.serviceAccountRef.name: ServiceAccount
    spec.provider.kubernetes.auth.cert.clientCert.name: Secret
    spec.provider.kubernetes.auth.cert.clientKey.name: Secret
    spec.provider.kubernetes.auth.serviceAccount.name: ServiceAccount
    spec.provider.kubernetes.auth.token.bearerToken.name: Secret
    spec.provider.kubernetes.authRef.name: Secret
    spec.provider.vault.auth.appRole.roleRef.name: Secret
    spec.provider.vault.auth.appRole.secretRef.name: Secret
    spec.provider.vault.auth.cert.clientCert.name: Secret
    spec.provider.vault.auth.cert.secretRef.name: Secret
    spec.provider.vault.auth.gcp.secretRef.secretAccessKeySecretRef.name: Secret
    spec.provider.vault.auth.gcp.serviceAccountRef.name: ServiceAccount
    spec.provider.vault.auth.gcp.workloadIdentity.serviceAccountRef.name: ServiceAccount
    spec.provider.vault.auth.iam.jwt.serviceAccountRef.name: ServiceAccount
    spec.provider.vault.auth.iam.secretRef.accessKeyIDSecretRef.name: Secret
    spec.provider.vault.auth.iam.secretRef.secretAccessKeySecretRef.name: Secret
    spec.provider.vault.auth.iam.secretRef.sessionTokenSecretRef.name: Secret
    spec.provider.vault.auth.jwt.kubernetesServiceAccountToken.serviceAccountRef.name: ServiceAccount
    spec.provider.vault.auth.jwt.secretRef.name: Secret
    spec.provider.vault.auth.kubernetes.secretRef.name: Secret
    spec.provider.vault.auth.kubernetes.serviceAccountRef.name: ServiceAccount
    spec.provider.vault.auth.ldap.secretRef.name: Secret
    spec.provider.vault.auth.tokenSecretRef.name: Secret
    spec.provider.vault.auth.userPass.secretRef.name: Secret
    spec.provider.vault.tls.certSecretRef.name: Secret
    spec.provider.vault.tls.keySecretRef.name: Secret
- {<<: *store, kind: ClusterSecretStore, namespaced: false, clusterScoped: true}
