# Flux, from config/crd/bases of fluxcd/helm-controller and fluxcd/source-controller.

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
    spec.driftDetection.ignore.target.name: none
    spec.postRenderers.kustomize.patches.target.name: none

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
