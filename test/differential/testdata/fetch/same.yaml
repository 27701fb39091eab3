# Trees that build and render as they do in Kustomize. The server is in world.yaml.
GitURLForms:
  kustomization.yaml: "resources: [a, b, c, d, e]"
  a/kustomization.yaml: "{namePrefix: a-, resources: ['$SERVER/org/app//base?ref=v1']}"
  b/kustomization.yaml: "{namePrefix: b-, bases: ['$SERVER/org/app/base?version=v1&timeout=2m&submodules=false']}"
  c/kustomization.yaml: "{namePrefix: c-, Resources: [$SERVER/org/app]}"
  d/kustomization.yaml: "{namePrefix: d-, resources: ['git::$SERVER/org/app//common?ref=main']}"
  e/kustomization.yaml: "{namePrefix: e-, resources: ['$DISK/org/app//base?ref=v1'], components: ['$DISK/org/app//extra']}"
ABaseWithItsOwnBasesAndCharts:
  kustomization.yaml: "{namespace: shop, resources: ['$SERVER/org/platform.git/all?ref=v1']}"
ASubmodule:
  kustomization.yaml: "resources: ['$SERVER/org/super//app/base?ref=v1']"
AURLInEachField:
  kustomization.yaml: |
    namePrefix: a-
    resources: [$SERVER/files/v1.0.0/install.yaml, $SERVER/files/other/v2.0.0/install.yaml]
    openapi: {path: $SERVER/files/schema.json}
    crds: [$SERVER/files/crds.json]
    configurations: [$SERVER/files/references.yaml]
    patches: [{path: $SERVER/files/patch.yaml}, {path: $SERVER/files/parts.yaml}]
    patchesStrategicMerge: [$SERVER/files/merge.yaml]
    patchesJson6902: [{path: $SERVER/files/operations.json, target: {version: v1, kind: Service, name: one}}]
    replacements: [{path: $SERVER/files/replacement.yaml}]
    configMapGenerator:
    - {name: c, files: [$SERVER/files/settings-1.2.conf, other=$SERVER/files/settings.env], env: $SERVER/files/settings.env}
    secretGenerator: [{name: s, envs: [$SERVER/files/settings.env]}]
URLsInPlugins:
  overlay/kustomization.yaml: |
    resources: [$SERVER/files/v1.0.0/install.yaml]
    generators: ["{apiVersion: builtin, kind: ConfigMapGenerator, metadata: {name: c}, files: [$PRIVATE/files/settings-1.2.conf]}"]
    transformers: [$SERVER/files/plugin.yaml, plugins/patch.yaml, ../shared]
  overlay/plugins/patch.yaml: "{apiVersion: builtin, kind: PatchStrategicMergeTransformer, metadata: {name: own}, paths: [$PRIVATE/files/patch.yaml]}"
  shared/kustomization.yaml: "resources: [json.yaml]"
  shared/json.yaml: "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: shared}, target: {kind: Service}, path: $SERVER/files/operations.json}"
Logins:
  kustomization.yaml: |
    # Was $PRIVATE/org/old
    resources: ["$PRIVATE/org/app//base?ref=v1", "$PRIVATE/files/v1.0.0/install.yaml?token=hunter2"]
    helmCharts: [{name: web, repo: $PRIVATE/charts, version: 1.0.0, valuesFile: $PRIVATE/files/values.yaml}]
ChartValues:
  kustomization.yaml: |
    helmCharts:
    - {name: web, repo: $SERVER/charts, version: 1.0.0, releaseName: a, valuesInline: {size: 2}, includeCRDs: true}
    - {name: web, repo: $SERVER/charts, version: ^1.0.0, releaseName: b, namespace: own, valuesFile: b.yaml, additionalValuesFiles: [c.yaml]}
    - {name: web, repo: $SERVER/charts, releaseName: c, valuesFile: b.yaml, valuesInline: {greeting: loses, size: 4}, valuesMerge: merge}
    - {name: web, repo: $SERVER/charts, version: 1.0.0, releaseName: empty, valuesInline: {disabled: true}}
    configMapGenerator: [{name: c, files: [c.yaml]}]
    patches: [{target: {kind: ConfigMap}, patch: "[{\"op\": \"add\", \"path\": \"/data/patched\", \"value\": \"a\"}]"}]
  b.yaml: "greeting: from a file"
  c.yaml: "size: 3"
AChartInTwoNamespaces:
  kustomization.yaml: "resources: [dev, prod]"
  dev/kustomization.yaml: "{namespace: dev, namePrefix: dev-, resources: [../app]}"
  prod/kustomization.yaml: "{namespace: prod, namePrefix: prod-, resources: [../app]}"
  app/kustomization.yaml: "helmCharts: [{name: web, repo: $SERVER/charts, version: 1.0.0}, {name: bound, repo: $SERVER/charts, version: 1.0.0}]"
LocalCharts:
  kustomization.yaml: |
    helmGlobals: {chartHome: vendor}
    helmCharts: [{name: own}, {name: web, repo: $SERVER/charts, version: 1.0.0}]
  vendor/own/Chart.yaml: "{apiVersion: v2, name: own, version: 0.1.0}"
  vendor/own/values.yaml: "a: b"
  vendor/own/templates/map.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: own}, data: {a: {{ .Values.a }} }}"
  vendor/web-1.0.0/web/Chart.yaml: "{apiVersion: v2, name: web, version: 1.0.0}"
  vendor/web-1.0.0/web/values.yaml: "{}"
  vendor/web-1.0.0/web/templates/map.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: not-pulled}}"
OlderFormsOfAChart:
  kustomization.yaml: |
    helmChartInflationGenerator: [{chartName: web, chartRepoUrl: $SERVER/charts, chartVersion: 1.0.0, releaseName: old, valuesLocal: {size: 2}}]
    generators: [plugins/chart.yaml]
  plugins/chart.yaml: |
    apiVersion: builtin
    kind: HelmChartInflationGenerator
    metadata: {name: plugin}
    name: web
    repo: $PRIVATE/charts
    version: 1.1.0
    releaseName: plugin
    valuesInline: {size: 3}
