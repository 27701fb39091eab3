# Flux, from config/crd/bases of helm-, kustomize- and source-controller in fluxcd.

- group: helm.toolkit.fluxcd.io
  kind: HelmRelease
  namespaced: true
  references:
    spec.chart.spec.sourceRef.name: &sources
      HelmRepository.source.toolkit.fluxcd.io, GitRepository.source.toolkit.fluxcd.io, Bucket.source.toolkit.fluxcd.io
    spec.chart.spec.verify.secretRef.name: Secret
    spec.chartRef.name: OCIRepository.source.toolkit.fluxcd.io, HelmChart.source.toolkit.fluxcd.io
    spec.dependsOn.name: HelmRelease.helm.toolkit.fluxcd.io
    spec.kubeConfig.configMapRef.name: ConfigMap
    spec.kubeConfig.secretRef.name: Secret
    spec.serviceAccountName: ServiceAccount
    spec.valuesFrom.name: ConfigMap, Secret
    # These select among what the chart renders.
    spec.driftDetection: none
    spec.postRenderers: none

- group: kustomize.toolkit.fluxcd.io
  kind: Kustomization
  namespaced: true
  references:
    spec.sourceRef.name: GitRepository.source.toolkit.fluxcd.io, OCIRepository.source.toolkit.fluxcd.io, Bucket.source.toolkit.fluxcd.io
    spec.decryption.secretRef.name: Secret
    spec.dependsOn.name: Kustomization.kustomize.toolkit.fluxcd.io
    spec.kubeConfig.configMapRef.name: ConfigMap
    spec.kubeConfig.secretRef.name: Secret
    spec.serviceAccountName: ServiceAccount
    # These select among what its own tree gives.
    spec.healthChecks: none
    spec.ignore: none
    spec.patches: none

- &source
  group: source.toolkit.fluxcd.io
  kind: HelmRepository
  namespaced: true
  references:
    spec.secretRef.name: Secret
    spec.certSecretRef.name: Secret
- <<: *source
  kind: GitRepository
  references: &login
    spec.secretRef.name: Secret
    spec.proxySecretRef.name: Secret
    spec.serviceAccountName: ServiceAccount
    spec.verify.secretRef.name: Secret
- <<: *source
  kind: OCIRepository
  references: {<<: *login, spec.certSecretRef.name: Secret}
- <<: *source
  kind: Bucket
  references:
    spec.secretRef.name: Secret
    spec.certSecretRef.name: Secret
    spec.proxySecretRef.name: Secret
    spec.serviceAccountName: ServiceAccount
- <<: *source
  kind: HelmChart
  references:
    spec.sourceRef.name: *sources
    spec.verify.secretRef.name: Secret
