shared:
- &claimed {spec: {claimRef: {namespace: team, name: cart}}}
- &namespaced {metadata: {name: cart, namespace: team}}
- &account {apiVersion: v1, kind: ServiceAccount, metadata: {name: app}}
- &subject {kind: ServiceAccount, name: app}
- &binding {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: app}, roleRef: {kind: ClusterRole, name: edit}, subjects: [*subject]}
- &thing {apiVersion: example.org/v1, kind: Thing, metadata: {name: a}}
- &issuer {apiVersion: cert-manager.io/v1, kind: ClusterIssuer, metadata: {name: a}}
- &lambda {apiVersion: lambda.aws.upbound.io/v1beta2, kind: Function, metadata: {name: fn}, spec: {forProvider: {}}}
- &web {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: {volumes: [{configMap: {name: settings}}]}}}}
- &long abcdefghij-abcdefghij-abcdefghij-abcdefghij-abcdefghij-abcdefghij
- &tenants
  base/kustomization.yaml: "resources: [a.yaml]"
  base/a.yaml: "{apiVersion: v1, kind: ServiceAccount, metadata: {name: app}}"
  a/kustomization.yaml: "{resources: [../base], namePrefix: a-}"
  b/kustomization.yaml: "{resources: [../base], namePrefix: b-, namespace: prod}"

scenarios:
# A claim.
- name: OnlyAKindThatIsKnownToBeNamespacedGetsTheClaims
  xr: *claimed
  input:
    kinds: [{group: example.org, version: v1, kind: Told, namespaced: true}]
    kustomization:
      resources:
      - *account
      - *thing
      - *issuer
      - *lambda
      - {<<: *thing, kind: Told}
      - {<<: *lambda, apiVersion: lambda.aws.m.upbound.io/v1beta1}
      - {<<: *lambda, apiVersion: lambda.services.k8s.aws/v1alpha1}
      - {<<: *thing, apiVersion: aws.m.upbound.io/v1beta1, kind: ProviderConfig}
      - {<<: *thing, apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler}
      - {<<: *account, metadata: {name: own, namespace: apps}}
  want:
    serviceaccount/app: &inTeam {metadata.namespace: team}
    told.example.org/a: *inTeam
    function.lambda.aws.m.upbound.io/fn: *inTeam
    function.lambda.services.k8s.aws/fn: *inTeam
    providerconfig.aws.m.upbound.io/a: *inTeam
    horizontalpodautoscaler.autoscaling/a: *inTeam
    serviceaccount/apps/own: {metadata.namespace: apps}
    thing.example.org/a: {metadata: {name: a}}
    clusterissuer.cert-manager.io/a: {metadata: {name: a}}
    function.lambda.aws.upbound.io/fn: {metadata: {name: fn}}
- {name: StockGetsItToo, xr: *claimed, input: {stock: true, kustomization: {resources: [*account]}}, want: {serviceaccount/app: *inTeam}}
- {name: WithNoClaimItIsDefault, input: {kustomization: {resources: [*account]}}, want: {serviceaccount/app: {metadata: {name: app, namespace: default}}}}
- name: SubjectsFollowToTheClaims
  xr: *claimed
  input:
    kustomization:
      namePrefix: p-
      resources:
      - *account
      - {<<: *binding, kind: ClusterRoleBinding, subjects: [*subject, {<<: *subject, namespace: default}, {<<: *subject, namespace: other}, {kind: User, name: app}]}
  want:
    clusterrolebinding.rbac.authorization.k8s.io/app:
      subjects: [&inTeamSubject {kind: ServiceAccount, name: p-app, namespace: team}, *inTeamSubject, {<<: *subject, namespace: other}, {kind: User, name: p-app}]
- name: ALaterStepSeesNoneAndFollows
  xr: *claimed
  before: [{}]
  input: {kustomization: {resources: [*account, {<<: *binding, kind: ClusterRoleBinding}, *thing]}, kinds: [{group: example.org, version: v1, kind: Thing, namespaced: true}]}
  then:
  - {}
  - includeDesired: true
    kustomization:
      namePrefix: p-
      resources: [{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {serviceAccountName: app}}]
      patches: [{patch: {<<: *account, automountServiceAccountToken: false}}]
  want:
    serviceaccount/app: {metadata.namespace: team, automountServiceAccountToken: false}
    pod/a: {metadata.namespace: team, spec.serviceAccountName: p-app}
    thing.example.org/a: *inTeam
    clusterrolebinding.rbac.authorization.k8s.io/app: {subjects: [*inTeamSubject]}
- name: ALaterStepChoosesAnotherWithoutAWarning
  xr: *claimed
  before: [{}]
  input: {kustomization: {resources: [*account, *binding]}}
  then: [{includeDesired: true, kustomization: {namespace: apps}}]
  want: {serviceaccount/app: {metadata.namespace: apps}, rolebinding.rbac.authorization.k8s.io/app: {subjects: [{<<: *subject, namespace: apps}]}}
- name: ALiveSubjectFollowsALaterStepsPrefixAndNamespace
  xr: *claimed
  before: [{}]
  input: {kustomization: {resources: [*account, {<<: *binding, kind: ClusterRoleBinding}, {<<: *binding, subjects: [{<<: *subject, namespace: default}]}]}}
  then: [{includeDesired: true, kustomization: {namePrefix: p-, namespace: team}}]
  want:
    clusterrolebinding.rbac.authorization.k8s.io/app: {subjects: [*inTeamSubject]}
    rolebinding.rbac.authorization.k8s.io/app: {subjects: [*inTeamSubject]}
- name: ANewVersionFollowsALaterStepsPrefix
  xr: *claimed
  before: [{input: {kustomization: {resources: [*web], configMapGenerator: [{name: settings, literals: [a=1]}]}}, then: &prefix [{includeDesired: true, kustomization: {namePrefix: p-}}]}]
  input: {kustomization: {resources: [*web], configMapGenerator: [{name: settings, literals: [a=2]}]}}
  then: *prefix
  creates: [p-settings-6gtghh96k8]
  want: {deployment.apps/web: {"spec.template.spec.volumes[0].configMap.name": p-settings-6gtghh96k8}}
- name: WhatIsLiveElsewhereStaysAndItsSubjectWithIt
  xr: *claimed
  before: [{input: {kustomization: {namespace: old, resources: [*account]}}}]
  input: {kustomization: {resources: [*account, *binding]}}
  creates: [app]
  want: {serviceaccount/app: {metadata.namespace: old}, rolebinding.rbac.authorization.k8s.io/app: {metadata.namespace: team, subjects: [{<<: *subject, namespace: old}]}}
- {name: AnotherFunctionsResourceInTheClaimsIsRecognised, xr: *claimed, input: {kustomization: {resources: [*account]}}, observed: {theirs: {<<: *account, metadata: {name: app, namespace: team}}}, keys: [theirs]}
- {name: TwoThatWouldMeetInTheClaims, xr: *claimed, input: {kustomization: {resources: [*account, {<<: *account, metadata: {name: app, namespace: team}}]}}, fails: true}

# A namespaced XR.
- name: ReferencesFollowToTheXRs
  xr: *namespaced
  before: [{}]
  input:
    kustomization:
      namespace: prod
      resources:
      - *account
      - {apiVersion: v1, kind: Service, metadata: {name: api}}
      - {<<: *binding, subjects: [*subject, {<<: *subject, name: outside, namespace: prod}]}
      - {<<: *thing, spec: {targets: [{kind: Service, name: api, namespace: prod}, {kind: Service, name: outside, namespace: prod}]}}
      - {<<: *thing, apiVersion: networking.istio.io/v1, kind: VirtualService, spec: {hosts: [api, api.prod.svc.cluster.local]}}
  want:
    rolebinding.rbac.authorization.k8s.io/app: {metadata.namespace: team, subjects: [{<<: *subject, namespace: team}, {<<: *subject, name: outside, namespace: prod}]}
    thing.example.org/a: {metadata.namespace: team, spec.targets: [{kind: Service, name: api, namespace: team}, {kind: Service, name: outside, namespace: prod}]}
    virtualservice.networking.istio.io/a: {spec.hosts: [api, api.team.svc.cluster.local]}
- name: SoDoesOneThatAConfigurationFollows
  onlyHere: true
  xr: *namespaced
  input:
    files: {c.yaml: "nameReference: [{kind: Service, fieldSpecs: [{kind: HTTPRoute, path: spec/rules/backendRefs}]}]"}
    kustomization:
      namespace: prod
      namePrefix: p-
      configurations: [c.yaml]
      resources:
      - {apiVersion: v1, kind: Service, metadata: {name: api}}
      - {<<: *thing, apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, spec: {rules: [{backendRefs: [{name: api}]}]}}
  want: {httproute.gateway.networking.k8s.io/a: {"spec.rules[0].backendRefs": [{name: p-api, namespace: team}]}}
- {name: CrossplaneStillChecksAnUnknownKindsScope, xr: *namespaced, input: {kustomization: {resources: [*thing]}}, want: {thing.example.org/a: {metadata: {name: a}}}}

# Keys and origins.
- {name: TheClaimsEntersNoKey, xr: *claimed, input: {files: *tenants, kustomization: {resources: [a, b]}}, keys: &tenantKeys [serviceaccount/a-app, serviceaccount/prod/b-app]}
- name: NorDoesTheXRs
  onlyHere: true
  xr: *namespaced
  input: {files: *tenants, kustomization: {resources: [a, b]}}
  keys: *tenantKeys
  origins: {serviceaccount/prod/b-app: {file: base/a.yaml, via: [b, base], kind: ServiceAccount, name: app, final: prod/b-app}}
- name: NorAScopeThatFormat1DidNotKnow
  input: {kustomization: {resources: [{<<: *issuer, metadata: {name: a, namespace: certs}}, {<<: *thing, apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: a, namespace: certs}}]}}
  keys: [clusterissuer.cert-manager.io/certs/a, gatewayclass.gateway.networking.k8s.io/a]
  want: {clusterissuer.cert-manager.io/certs/a: {metadata: {name: a}}}
- name: StockKnewNoBuiltInScope
  input: {stock: true, kustomization: {resources: [{<<: *thing, apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: a, namespace: certs}}]}}
  keys: [gatewayclass.gateway.networking.k8s.io/certs/a]
- {name: BothScopes, input: {kinds: [{group: example.org, version: v1, kind: Thing, namespaced: true, clusterScoped: true}]}, fails: true}

# Names.
- {name: ANameThatCrossplaneRefuses, input: {kustomization: {resources: [{<<: *thing, metadata: {name: My_Queue}}]}}, fails: true}
- {name: OneFromASecret, credentials: {db: {name: _s3cret}}, input: {kustomization: {resources: [*thing], namePrefix: "${credentials.db.name}"}}, fails: true}
- {name: ARoleMayHaveAColon, input: {kustomization: {resources: [{<<: *binding, metadata: {name: "app:edit"}}]}}, keys: ["rolebinding.rbac.authorization.k8s.io/app:edit"]}
- {name: ALambdasLongName, input: {kustomization: {resources: [{<<: *lambda, metadata: {name: *long}}]}}, fails: true}
- {name: ItsLongExternalName, input: {kustomization: {resources: [*lambda], commonAnnotations: {crossplane.io/external-name: *long}}}, fails: true}
- {name: ACKsLongName, input: {kustomization: {resources: [{<<: *lambda, apiVersion: lambda.services.k8s.aws/v1alpha1, spec: {name: *long}}]}}, fails: true}
- name: AShortExternalNameIsEnough
  input: {kustomization: {resources: [*lambda], nameSuffix: *long, commonAnnotations: {crossplane.io/external-name: abcdefghij-abcdefghij-abcdefghij-abcdefghij-abcdefghij-abcdefghi}}}
  keys: [function.lambda.aws.upbound.io/fn]
- name: SoIsOneThatIsNotThereYet
  input: {kustomization: {resources: [*thing, {<<: *lambda, metadata: {name: *long, annotations: {crossplane.io/external-name: "${observed.a.status.name}"}}}]}}
  waits: true
- name: ALiveLambdaKeepsItsShortName
  before: [{input: {kustomization: {resources: [*lambda]}}}]
  input: {kustomization: {resources: [*lambda], nameSuffix: *long}}
  want: {function.lambda.aws.upbound.io/fn: {metadata.name: fn}}
