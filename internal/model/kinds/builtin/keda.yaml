# KEDA, from config/crd/bases of kedacore/keda.

- group: keda.sh
  kind: ScaledObject
  namespaced: true
  references:
    spec.scaleTargetRef.name: Deployment.apps
    spec.triggers.authenticationRef.name: TriggerAuthentication.keda.sh

- group: keda.sh
  version: v1alpha1
  kind: ScaledJob
  namespaced: true
  podTemplate: spec.jobTargetRef.template
  references:
    spec.triggers.authenticationRef.name: TriggerAuthentication.keda.sh

- &authentication
  group: keda.sh
  kind: TriggerAuthentication
  namespaced: true
  ready: {rule: exists}
  references:
    spec.secretTargetRef.name: Secret
    spec.configMapTargetRef.name: ConfigMap
    spec.boundServiceAccountToken.serviceAccountName: ServiceAccount
    spec.hashiCorpVault.credential.serviceAccountName: ServiceAccount
    spec.awsSecretManager.credentials.accessKey.valueFrom.secretKeyRef.name: Secret
    spec.awsSecretManager.credentials.accessSecretKey.valueFrom.secretKeyRef.name: Secret
    spec.awsSecretManager.credentials.accessToken.valueFrom.secretKeyRef.name: Secret
    spec.azureKeyVault.credentials.clientSecret.valueFrom.secretKeyRef.name: Secret
    spec.gcpSecretManager.credentials.clientSecret.valueFrom.secretKeyRef.name: Secret
    spec.oauth2.clientSecret.valueFrom.secretKeyRef.name: Secret
- {<<: *authentication, kind: ClusterTriggerAuthentication, namespaced: false, clusterScoped: true}
