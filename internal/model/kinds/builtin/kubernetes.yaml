# Kubernetes' own kinds, from k8s.io/api. Kustomize knows how they merge and what
# they refer to, and kstatus when most of them are ready.

- {kind: ConfigMap, namespaced: true}
- {kind: Endpoints, namespaced: true}
- {kind: Event, namespaced: true}
- {kind: LimitRange, namespaced: true}
- {kind: PersistentVolumeClaim, namespaced: true}
- {kind: Pod, namespaced: true, ready: {rule: pod}}
- {kind: PodTemplate, namespaced: true}
- {kind: ReplicationController, namespaced: true}
- {kind: ResourceQuota, namespaced: true}
- {kind: Secret, namespaced: true}
- {kind: Service, namespaced: true, ready: {rule: service}}
- {kind: ServiceAccount, namespaced: true}
- {group: apps, kind: ControllerRevision, namespaced: true}
- {group: apps, kind: DaemonSet, namespaced: true}
- {group: apps, kind: Deployment, namespaced: true}
- {group: apps, kind: ReplicaSet, namespaced: true}
- {group: apps, kind: StatefulSet, namespaced: true}
- {group: autoscaling, kind: HorizontalPodAutoscaler, namespaced: true}
- {group: batch, kind: CronJob, namespaced: true}
- {group: batch, kind: Job, namespaced: true, ready: {condition: Complete}}
- {group: coordination.k8s.io, kind: Lease, namespaced: true}
- {group: discovery.k8s.io, kind: EndpointSlice, namespaced: true}
- {group: events.k8s.io, kind: Event, namespaced: true}
- {group: networking.k8s.io, kind: Ingress, namespaced: true}
- {group: networking.k8s.io, kind: NetworkPolicy, namespaced: true}
- {group: policy, kind: PodDisruptionBudget, namespaced: true}
- {group: resource.k8s.io, kind: ResourceClaim, namespaced: true}
- {group: resource.k8s.io, kind: ResourceClaimTemplate, namespaced: true}
- {group: storage.k8s.io, kind: CSIStorageCapacity, namespaced: true}

- {kind: Namespace, clusterScoped: true}
- {kind: Node, clusterScoped: true}
- {kind: PersistentVolume, clusterScoped: true}
- {group: certificates.k8s.io, kind: CertificateSigningRequest, clusterScoped: true}
- {group: networking.k8s.io, kind: IngressClass, clusterScoped: true}
- {group: node.k8s.io, kind: RuntimeClass, clusterScoped: true}
- {group: scheduling.k8s.io, kind: PriorityClass, clusterScoped: true}
- {group: storage.k8s.io, kind: CSIDriver, clusterScoped: true}
- {group: storage.k8s.io, kind: CSINode, clusterScoped: true}
- {group: storage.k8s.io, kind: StorageClass, clusterScoped: true}
- {group: storage.k8s.io, kind: VolumeAttachment, clusterScoped: true}
- {group: snapshot.storage.k8s.io, kind: VolumeSnapshotClass, clusterScoped: true, ready: {rule: exists}}

- {group: rbac.authorization.k8s.io, kind: ClusterRole, clusterScoped: true}
- {group: rbac.authorization.k8s.io, kind: Role, namespaced: true}
- {group: rbac.authorization.k8s.io, kind: RoleBinding, namespaced: true, namespaceOf: {subjects: ServiceAccount}}
- {group: rbac.authorization.k8s.io, kind: ClusterRoleBinding, clusterScoped: true, namespaceOf: {subjects: ServiceAccount}}

- &webhooks
  group: admissionregistration.k8s.io
  kind: MutatingWebhookConfiguration
  clusterScoped: true
  namespaceOf: {webhooks.clientConfig.service: Service}
- {<<: *webhooks, kind: ValidatingWebhookConfiguration}
- group: apiextensions.k8s.io
  kind: CustomResourceDefinition
  clusterScoped: true
  namespaceOf: {spec.conversion.webhook.clientConfig.service: Service}
- {group: apiregistration.k8s.io, kind: APIService, clusterScoped: true, namespaceOf: {spec.service: Service}}
