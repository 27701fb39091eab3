# Crossplane and its providers, from the CRDs of crossplane/crossplane, and of
# provider-kubernetes, -helm, -sql and -upjet-aws in crossplane-contrib. What the
# managed resources of AWS, GCP and Azure refer to is in ../upjet.txt.

- &usage
  group: protection.crossplane.io
  kind: ClusterUsage
  clusterScoped: true
  kindAbove: [spec.of.resourceRef.name, spec.by.resourceRef.name]
- {<<: *usage, kind: Usage, clusterScoped: false, namespaced: true}
- {<<: *usage, group: apiextensions.crossplane.io, kind: Usage}

- {group: apiextensions.crossplane.io, kind: Composition, clusterScoped: true, ready: {rule: exists}}
- {group: apiextensions.crossplane.io, kind: EnvironmentConfig, clusterScoped: true, ready: {rule: exists}}
- {group: apiextensions.crossplane.io, kind: CompositeResourceDefinition, clusterScoped: true, ready: {rule: xrd}}
- {group: pkg.crossplane.io, kind: Configuration, clusterScoped: true, ready: {rule: package}}
- {group: pkg.crossplane.io, kind: Function, clusterScoped: true, ready: {rule: package}}
- {group: pkg.crossplane.io, kind: Provider, clusterScoped: true, ready: {rule: package}}
- {group: pkg.crossplane.io, kind: DeploymentRuntimeConfig, clusterScoped: true, ready: {rule: exists}}
- {group: pkg.crossplane.io, kind: ImageConfig, clusterScoped: true, ready: {rule: exists}}

# Each provider has these in a group of its own.
- &providerConfig
  group: "*"
  kind: ProviderConfig
  ready: {rule: exists}
  references:
    spec.credentials.secretRef.name: Secret
    spec.credentials.connectionSecretRef.name: Secret
    spec.credentials.webIdentity.tokenConfig.secretRef.name: Secret
    spec.credentials.upbound.webIdentity.tokenConfig.secretRef.name: Secret
    spec.identity.secretRef.name: Secret
    spec.tlsConfig.caCert.secretRef.name: Secret
    spec.tlsConfig.clientCert.secretRef.name: Secret
    spec.tlsConfig.clientKey.secretRef.name: Secret
- {<<: *providerConfig, kind: ClusterProviderConfig, clusterScoped: true}

- group: kubernetes.crossplane.io
  kind: Object
  clusterScoped: true
  references:
    spec.references.dependsOn.name: Object.kubernetes.crossplane.io
    spec.references.patchesFrom.name: Object.kubernetes.crossplane.io
    spec.connectionDetails: none # They name what the manifest makes.
- group: kubernetes.m.crossplane.io
  kind: Object
  namespaced: true
  references:
    spec.references.dependsOn.name: Object.kubernetes.m.crossplane.io
    spec.references.patchesFrom.name: Object.kubernetes.m.crossplane.io
    spec.connectionDetails: none
- group: kubernetes.crossplane.io
  kind: ObservedObjectCollection
  clusterScoped: true
  references: {spec.providerConfigRef.name: ProviderConfig.kubernetes.crossplane.io}
- group: kubernetes.m.crossplane.io
  kind: ObservedObjectCollection
  namespaced: true
  references:
    spec.providerConfigRef.name: ClusterProviderConfig.kubernetes.m.crossplane.io, ProviderConfig.kubernetes.m.crossplane.io

- {group: helm.crossplane.io, kind: Release, clusterScoped: true, references: {spec.connectionDetails: none}}
- {group: helm.m.crossplane.io, kind: Release, namespaced: true, references: {spec.connectionDetails: none}}
