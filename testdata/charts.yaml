# Charts as `pack --enable-helm` leaves them. test/differential runs Helm itself.
shared:
- &any |
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: web
    namespace: __RELEASE_NAMESPACE__
    annotations: {internal.config.kubernetes.io/helm-generated: "true"}
  data: {host: web.__RELEASE_NAMESPACE__.svc}
- &tree
  app/kustomization.yaml: "helmCharts: [{name: web}]"
  app/_fetched/charts/web/_any.yaml: *any
- &shop {kustomization: {resources: [app], namespace: shop}, files: *tree}

scenarios:
- name: TheNamespaceIsFilledIn
  input: *shop
  want: {configmap/web: {metadata.namespace: shop, data.host: web.shop.svc}}
  origins: {configmap/web: {generator: helmCharts, via: [app], kind: ConfigMap, name: web, final: shop/web}}

- name: ANewNamespaceDeletesNothing
  before: [{input: *shop}]
  input: {kustomization: {resources: [app], namespace: store}, files: *tree}
  keys: [configmap/web]

- name: AChartsOwnNamespaceIsWritten
  input: {<<: *shop, files: {<<: *tree, app/kustomization.yaml: "helmCharts: [{name: web, namespace: own}]"}}
  want: {configmap/own/web: {data.host: web.own.svc}}

- name: WithoutANamespaceItGoesWhereHelmInstalls
  xr: {spec: {claimRef: {namespace: shop}}}
  input: {files: {kustomization.yaml: "helmCharts: [{name: web, namespace: own}]", _fetched/charts/web/own.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: web}}"}}
  want: {configmap/web: {metadata.namespace: own}}

- name: TheOutputForANamespaceComesFirst
  input: {<<: *shop, files: {<<: *tree, app/_fetched/charts/web/shop.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: exact}}"}}
  keys: [configmap/exact]

- name: EachCopyHasItsNamespace
  input:
    include: [{forEach: "${['a', 'b']}", kustomization: {resources: [app], namespace: "${item}"}}]
    files: *tree
  want: {"configmap/web[a]": {data.host: web.a.svc}, "configmap/web[b]": {data.host: web.b.svc}}

- name: ANamespaceThatWasNotPacked
  input: {<<: *shop, files: {app/kustomization.yaml: "helmCharts: [{name: web}]", app/_fetched/charts/web/default.yaml: *any}}
  fails: true

- name: ANamespaceThatIsNoName
  input: {kustomization: {resources: [app], namespace: "${'a: s3cret'}"}, files: *tree}
  fails: true

- name: ValuesThatWouldBeIgnored
  input: {<<: *shop, files: {<<: *tree, app/kustomization.yaml: "helmCharts: [{name: web, valuesInline: {a: s3cret}}]"}}
  fails: true

- name: AChartThatWasNotPacked
  input: {<<: *shop, files: {app/kustomization.yaml: "helmCharts: [{name: web}]"}}
  fails: true

- name: ALostChartIsASlip
  before: [{input: *shop}]
  input: {<<: *shop, files: {<<: *tree, app/kustomization.yaml: "namePrefix: a-"}}
  fails: true
