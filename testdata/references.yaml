shared:
- &secret {apiVersion: v1, kind: Secret, metadata: {name: a}}
- &service {apiVersion: v1, kind: Service, metadata: {name: a}}
- &managed {metadata: {name: a}, spec: {forProvider: {}}}
- &ref {name: a}
- &followed {name: p-a}
- &crd |
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  spec:
    group: dns.cloud.example.org
    names: {kind: Record}
    scope: Cluster
    versions:
    - name: v1
      schema:
        openAPIV3Schema:
          properties:
            status: {}
            spec:
              properties:
                forProvider:
                  properties:
                    parentRef: {description: Reference to a Zone to populate parent.}
                    rules:
                      items:
                        properties:
                          zoneRefs: {description: "References to Server in compute to\npopulate zones."}

scenarios:
# Providers.
- name: TheTableHoldsInBothScopesAndForInitProvider
  input:
    kustomization:
      namePrefix: p-
      resources:
      - {<<: *managed, apiVersion: ec2.aws.m.upbound.io/v1beta1, kind: InternetGateway}
      - {<<: *managed, apiVersion: azure.upbound.io/v1beta1, kind: ResourceGroup}
      - {apiVersion: ec2.aws.m.upbound.io/v1beta1, kind: Route, metadata: *ref, spec: {forProvider: {}, initProvider: {gatewayIdRef: *ref}}}
      - {apiVersion: ec2.aws.upbound.io/v1beta2, kind: Route, metadata: *ref, spec: {forProvider: {gatewayIdRef: *ref}}}
      - {apiVersion: network.azure.upbound.io/v1beta1, kind: Subnet, metadata: *ref, spec: {forProvider: {resourceGroupNameRef: *ref}}}
  want:
    route.ec2.aws.m.upbound.io/a: {spec.initProvider.gatewayIdRef: *followed}
    route.ec2.aws.upbound.io/a: {spec.forProvider.gatewayIdRef: *ref}
    subnet.network.azure.upbound.io/a: {spec.forProvider.resourceGroupNameRef: *followed}
- name: AFieldInTheTableIsNotGuessed
  input:
    kustomization:
      namePrefix: p-
      resources:
      - {<<: *managed, apiVersion: ec2.aws.upbound.io/v1beta1, kind: Route}
      - {apiVersion: ec2.aws.upbound.io/v1beta1, kind: RouteTableAssociation, metadata: *ref, spec: {forProvider: {routeTableIdRef: *ref, newRouteRef: *ref}}}
  want: {routetableassociation.ec2.aws.upbound.io/a: {spec.forProvider: {routeTableIdRef: *ref, newRouteRef: *followed}}}
- name: AGuessStaysInItsProvider
  input:
    kustomization:
      namePrefix: p-
      resources:
      - *secret
      - {<<: *managed, apiVersion: iam.aws.upbound.io/v1beta1, kind: Role}
      - {<<: *managed, apiVersion: ec2.aws.crossplane.io/v1beta1, kind: Subnet}
      - {<<: *managed, apiVersion: ec2.aws.crossplane.io/v1beta1, kind: Password}
      - {apiVersion: rds.aws.crossplane.io/v1, kind: DB, metadata: *ref, spec: {forProvider: {roleRef: *ref, subnetRefs: [*ref], passwordSecretRef: {name: a, key: k}}}}
  want: {db.rds.aws.crossplane.io/a: {spec.forProvider: {roleRef: *ref, subnetRefs: [*followed], passwordSecretRef: {name: p-a, key: k}}}}
- name: AProviderConfigIsItsOwnProviders
  input:
    kustomization:
      namePrefix: p-
      resources:
      - *secret
      - {apiVersion: aws.m.upbound.io/v1beta1, kind: ClusterProviderConfig, metadata: *ref, spec: {credentials: {secretRef: *ref}}}
      - {apiVersion: mysql.sql.crossplane.io/v1alpha1, kind: ProviderConfig, metadata: *ref}
      - {apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, metadata: *ref, spec: {providerConfigRef: {kind: ClusterProviderConfig, name: a}}}
      - {apiVersion: helm.m.crossplane.io/v1beta1, kind: Release, metadata: *ref, spec: {providerConfigRef: {kind: ClusterProviderConfig, name: a}}}
      - {apiVersion: mysql.sql.crossplane.io/v1alpha1, kind: User, metadata: *ref, spec: {providerConfigRef: *ref}}
      - {apiVersion: mssql.sql.crossplane.io/v1alpha1, kind: User, metadata: *ref, spec: {providerConfigRef: *ref}}
  want:
    clusterproviderconfig.aws.m.upbound.io/a: {spec.credentials.secretRef: *followed}
    bucket.s3.aws.m.upbound.io/a: {spec.providerConfigRef.name: p-a}
    release.helm.m.crossplane.io/a: {spec.providerConfigRef.name: a}
    user.mysql.sql.crossplane.io/a: {spec.providerConfigRef: *followed}
    user.mssql.sql.crossplane.io/a: {spec.providerConfigRef: *ref}
- name: AnotherUpjetProvidersCRD
  input:
    files: {crd.yaml: *crd}
    kinds: [{crd: crd.yaml}]
    kustomization:
      namePrefix: p-
      resources:
      - {<<: *managed, apiVersion: dns.cloud.example.org/v1, kind: Zone}
      - {apiVersion: compute.cloud.example.org/v1, kind: Server, metadata: {name: b}}
      - {apiVersion: dns.cloud.example.org/v1, kind: Record, metadata: *ref, spec: {forProvider: {parentRef: *ref, rules: [{zoneRefs: [*ref, {name: b}]}]}}}
  want: {record.dns.cloud.example.org/a: {spec.forProvider: {parentRef: *followed, rules: [{zoneRefs: [*ref, {name: p-b}]}]}}}
- name: ACK
  input:
    kustomization:
      namePrefix: p-
      resources:
      - {apiVersion: ec2.services.k8s.aws/v1alpha1, kind: VPC, metadata: *ref}
      - {apiVersion: sqs.services.k8s.aws/v1alpha1, kind: Queue, metadata: *ref}
      - {apiVersion: ec2.services.k8s.aws/v1alpha1, kind: Subnet, metadata: *ref, spec: {name: a, vpcRef: {from: *ref}}}
      - {apiVersion: lambda.services.k8s.aws/v1alpha1, kind: EventSourceMapping, metadata: *ref, spec: {queueRefs: [{from: *ref}]}}
  want:
    subnet.ec2.services.k8s.aws/a: {spec: {name: a, vpcRef: {from: *followed}}}
    eventsourcemapping.lambda.services.k8s.aws/a: {spec.queueRefs: [{from: *ref}]} # These are Amazon MQ's.
- name: AUsageAndAnObject
  input:
    kustomization:
      namePrefix: p-
      resources:
      - {apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, metadata: *ref, spec: {forProvider: {}, references: [{patchesFrom: *ref}]}}
      - apiVersion: protection.crossplane.io/v1beta1
        kind: ClusterUsage
        metadata: *ref
        spec:
          of: {apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, resourceRef: *ref}
          by: {apiVersion: example.org/v1, kind: Object, resourceRef: *ref}
  want:
    object.kubernetes.crossplane.io/a: {spec.references: [{patchesFrom: *followed}]}
    clusterusage.protection.crossplane.io/a: {spec.of.resourceRef: *followed, spec.by.resourceRef: *ref}

# A stated kind.
- name: AStatedKindInAnyCustomKind
  input:
    kustomization:
      namePrefix: p-
      resources:
      - *service
      - {<<: *managed, apiVersion: apigateway.aws.upbound.io/v1beta1, kind: Deployment}
      - {<<: *managed, apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue}
      - apiVersion: example.org/v1
        kind: Probe
        metadata: *ref
        spec:
          service: &stated {kind: Service, name: a}
          queue: {kind: Queue, name: a}
          inAnotherGroup: {kind: Service, group: example.org, name: a}
          inAnotherNamespace: {kind: Service, namespace: other, name: a}
          kubernetes: {kind: Deployment, name: a}
          values: *stated
      - {apiVersion: a.example.org/v1, kind: Managed, metadata: *ref, spec: {forProvider: {setting: *stated, aRef: *stated, manifest: {aRef: *stated}}}}
  want:
    probe.example.org/a:
      {spec.service.name: p-a, spec.queue.name: p-a, spec.inAnotherGroup.name: a, spec.inAnotherNamespace.name: a, spec.kubernetes.name: a, spec.values.name: a}
    managed.a.example.org/a: {spec.forProvider: {setting: *stated, aRef: {kind: Service, name: p-a}, manifest: {aRef: *stated}}}
- name: NoneTurnsAReferenceOff
  input:
    kinds: [{group: example.org, version: v1, kind: Probe, references: {spec.target: none}}, {group: networking.istio.io, version: v1, kind: DestinationRule, references: {spec.host: none}}]
    kustomization:
      namePrefix: p-
      resources:
      - *service
      - {apiVersion: example.org/v1, kind: Probe, metadata: *ref, spec: {target: *stated}}
      - {apiVersion: networking.istio.io/v1, kind: DestinationRule, metadata: *ref, spec: {host: a}}
  want: {probe.example.org/a: {spec.target: *stated}, destinationrule.networking.istio.io/a: {spec.host: a}}
- name: WhatDescribesOtherResourcesStays
  input:
    kustomization:
      namePrefix: p-
      resources:
      - *service
      - {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: *ref, spec: {ignoreDifferences: [*stated]}}
      - {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: *ref, spec: {patches: [{target: *stated}]}}
      - {apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, metadata: *ref, spec: {forProvider: {}, connectionDetails: [*stated]}}
  want:
    application.argoproj.io/a: {spec.ignoreDifferences: [*stated]}
    kustomization.kustomize.toolkit.fluxcd.io/a: {spec.patches: [{target: *stated}]}
    object.kubernetes.crossplane.io/a: {spec.connectionDetails: [*stated]}

# Add-ons.
- name: IstiosHostsAndGateways
  input:
    kustomization:
      namePrefix: p-
      namespace: new
      resources:
      - {<<: *service, metadata: {name: a, namespace: old}}
      - {apiVersion: networking.istio.io/v1, kind: Gateway, metadata: {name: a, namespace: old}}
      - apiVersion: networking.istio.io/v1
        kind: VirtualService
        metadata: *ref
        spec:
          hosts: [a, a.old, a.old.svc.cluster.local, a.other.svc.cluster.local, a.old.example.org]
          gateways: [a, old/a, other/a, mesh]
  want:
    virtualservice.networking.istio.io/a:
      spec.hosts: [p-a, p-a.new, p-a.new.svc.cluster.local, a.other.svc.cluster.local, a.old.example.org]
      spec.gateways: [p-a, new/p-a, other/a, mesh]
- name: AClusterIssuerInAnotherNamespace
  input:
    kustomization:
      namePrefix: p-
      resources:
      - {apiVersion: cert-manager.io/v1, kind: ClusterIssuer, metadata: {name: a, namespace: other}}
      - {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: *ref, spec: {issuerRef: {kind: ClusterIssuer, name: a}}}
      - {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: b}, spec: {issuerRef: *ref}}
  want: {certificate.cert-manager.io/a: {spec.issuerRef.name: p-a}, certificate.cert-manager.io/b: {spec.issuerRef: *ref}}
- name: FluxAndExternalSecrets
  input:
    kustomization:
      namePrefix: p-
      resources:
      - *service
      - *secret
      - {<<: *managed, apiVersion: s3.aws.upbound.io/v1beta1, kind: Bucket}
      - {apiVersion: external-secrets.io/v1, kind: SecretStore, metadata: *ref}
      - {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: *ref, spec: {secretStoreRef: *ref}}
      - apiVersion: helm.toolkit.fluxcd.io/v2
        kind: HelmRelease
        metadata: *ref
        spec:
          chart: {spec: {sourceRef: {kind: Bucket, name: a}}}
          valuesFrom: [{kind: Secret, name: a}, {kind: ConfigMap, name: a}]
          postRenderers: &renderers [{kustomize: {patches: [{target: *stated}]}}]
  want:
    externalsecret.external-secrets.io/a: {spec.secretStoreRef: *followed}
    helmrelease.helm.toolkit.fluxcd.io/a:
      spec: {chart: {spec: {sourceRef: {kind: Bucket, name: a}}}, valuesFrom: [{kind: Secret, name: p-a}, {kind: ConfigMap, name: a}], postRenderers: *renderers}
- name: KnativeFollowsOnceAndTakesAPatchWithoutAName
  input:
    kustomization:
      namePrefix: p-
      labels: [{pairs: {xr: cart}, includeSelectors: true}]
      resources:
      - *secret
      - {<<: *secret, metadata: *followed}
      - {apiVersion: serving.knative.dev/v1, kind: Service, metadata: *ref, spec: {template: {spec: {containers: [{image: old}]}}}}
      patches:
      - target: {kind: Service}
        patch: {kind: Service, metadata: *ref, spec: {template: {spec: {containers: [{env: [{valueFrom: {secretKeyRef: *ref}}], envFrom: [{secretRef: *ref}]}]}}}}
  want:
    service.serving.knative.dev/a:
      spec: {template: {metadata: {labels: {xr: cart}}, spec: {containers: [{env: [{valueFrom: {secretKeyRef: *followed}}], envFrom: [{secretRef: *followed}]}]}}}

# Kinds that share a name with one of Kubernetes'.
- name: NamesakesAreSpared
  input:
    kustomization: &namesakes
      namePrefix: p-
      nameSuffix: -s
      commonAnnotations: {a: b}
      commonLabels: {a: b}
      replicas: [{name: a, count: 2}]
      resources:
      - {apiVersion: apps/v1, kind: Deployment, metadata: *ref}
      - {apiVersion: apps.kruise.io/v1beta1, kind: StatefulSet, metadata: *ref, spec: {template: {spec: {containers: []}}}}
      - {apiVersion: v1, kind: Namespace, metadata: *ref}
      - {<<: *managed, apiVersion: apigateway.aws.upbound.io/v1beta1, kind: Deployment}
      - {<<: *managed, apiVersion: servicebus.example.org/v1, kind: Namespace}
      - {apiVersion: servicebus.example.org/v1, kind: Service, metadata: *ref, spec: {forProvider: {namespaceRef: *ref}}}
  want:
    deployment.apps/a: {spec.replicas: 2, spec.selector.matchLabels.a: b}
    statefulset.apps.kruise.io/a: {spec.replicas: 2}
    namespace/a: {metadata.name: a}
    deployment.apigateway.aws.upbound.io/a: {spec: {forProvider: {}}, metadata.labels.a: b}
    namespace.servicebus.example.org/a: {metadata.name: p-a-s}
    service.servicebus.example.org/a: {spec: {forProvider: {namespaceRef: {name: p-a-s}}}}
- name: StockSparesNone
  input: {stock: true, kustomization: *namesakes}
  want:
    deployment.apigateway.aws.upbound.io/a: {spec.replicas: 2, spec.selector.matchLabels.a: b}
    namespace.servicebus.example.org/a: {metadata.name: a}
- name: ALiveNamesakeKeepsItsName
  input: {kustomization: {namePrefix: p-, resources: [{<<: *managed, apiVersion: a.example.org/v1, kind: Namespace}]}}
  observed: {namespace.a.example.org/a: {<<: *managed, apiVersion: a.example.org/v1, kind: Namespace}}
  want: {namespace.a.example.org/a: {metadata.name: a}}
- {name: ReplicasOfOnlyANamesake, input: {kustomization: {replicas: [{name: a, count: 2}], resources: [{<<: *managed, apiVersion: a.example.org/v1, kind: Deployment}]}}, fails: true}
