# What the tests' server has. Each repository's one commit is tagged v1.
repositories:
  org/app:
    kustomization.yaml: "resources: [base]"
    base/kustomization.yaml: "resources: [map.yaml, ../common]"
    base/map.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {version: one}}"
    common/kustomization.yaml: "resources: [account.yaml]"
    common/account.yaml: "-> real.yaml"
    common/real.yaml: "{apiVersion: v1, kind: ServiceAccount, metadata: {name: app}}"
    extra/kustomization.yaml: "{kind: Component, commonAnnotations: {extra: added}, configMapGenerator: [{name: extra, files: [a.txt]}]}"
    extra/a.txt: "a\r\n"
    unread.yaml: "{"
  org/platform.git:
    all/kustomization.yaml: |
      namePrefix: p-
      resources: ["$SERVER/org/app//base?ref=v1", $SERVER/files/v1.0.0/install.yaml]
      components: ["$SERVER/org/app//extra?ref=v1"]
      helmCharts:
      - {name: web, repo: $SERVER/charts, version: 1.0.0, releaseName: pulled, valuesFile: values.yaml}
      - {name: own, releaseName: own, additionalValuesFiles: [values.yaml]}
    all/values.yaml: "greeting: from the base"
    all/charts/own/Chart.yaml: "{apiVersion: v2, name: own, version: 0.1.0}"
    all/charts/own/values.yaml: "greeting: own"
    all/charts/own/templates/map.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: own}, data: {a: {{ .Values.greeting }} }}"
  org/faulty:
    climbs/kustomization.yaml: "resources: [../../../../mine]"
    links/kustomization.yaml: "resources: [out]"
    links/out: "-> /"
    circle/kustomization.yaml: "resources: ['$SERVER/org/faulty//circle?ref=v1']"
    broken/kustomization.yaml: "resources: [missing.yaml]"

files:
  files/v1.0.0/install.yaml: "{apiVersion: v1, kind: Service, metadata: {name: one}, spec: {ports: [{port: 80}]}}"
  files/other/v2.0.0/install.yaml: "{apiVersion: example.org/v1, kind: Widget, metadata: {name: two}, spec: {service: one, parts: [{id: a}]}}"
  files/patch.yaml: "{apiVersion: v1, kind: Service, metadata: {name: one, labels: {patched: a}}}"
  files/merge.yaml: "{apiVersion: v1, kind: Service, metadata: {name: one, labels: {merged: a}}}"
  files/parts.yaml: "{apiVersion: example.org/v1, kind: Widget, metadata: {name: two}, spec: {parts: [{id: b}]}}"
  files/operations.json: '[{"op": "add", "path": "/spec/type", "value": "NodePort"}]'
  files/replacement.yaml: "{source: {kind: Service}, targets: [{select: {kind: Widget}, fieldPaths: [spec.copied], options: {create: true}}]}"
  files/settings-1.2.conf: "a = b\r\n"
  files/settings.env: "A=b\n"
  files/references.yaml: "nameReference: [{kind: Service, fieldSpecs: [{kind: Widget, path: spec/service}]}]"
  files/crds.json: "{}"
  files/schema.json: |
    {"definitions": {"Widget": {
      "x-kubernetes-group-version-kind": [{"group": "example.org", "version": "v1", "kind": "Widget"}],
      "properties": {"spec": {"properties": {"parts": {
        "type": "array", "items": {"type": "object"}, "x-kubernetes-patch-merge-key": "id", "x-kubernetes-patch-strategy": "merge"}}}}}}}
  files/plugin.yaml: "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: remote}, path: $SERVER/files/merge.yaml}"
  files/values.yaml: "greeting: from a URL"

charts:
- &web
  Chart.yaml: "{apiVersion: v2, name: web, version: 1.0.0}"
  values.yaml: "{greeting: hello, size: 1}"
  crds/crd.yaml: "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: webs.example.org}}"
  templates/all.yaml: |
    {{- if not .Values.disabled }}
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: {{ .Release.Name }}-web
      namespace: {{ .Release.Namespace | quote }}
    data:
      greeting: {{ required "a greeting" .Values.greeting | quote }}
      size: {{ .Values.size | quote }}
      version: {{ .Chart.Version }}
      host: web.{{ .Release.Namespace }}.svc
      {{- if .Values.blocks }}
      folded: >
        one
          two
        three
      indented: |2
          one
        two
      {{- end }}
    ---
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: {{ .Release.Name }}-web
    {{- end }}
- {<<: *web, Chart.yaml: "{apiVersion: v2, name: web, version: 1.1.0}"}
- Chart.yaml: "{apiVersion: v2, name: bound, version: 1.0.0}"
  values.yaml: "{}"
  templates/map.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: bound}, data: {sum: {{ sha256sum .Release.Namespace | quote }} }}"
- Chart.yaml: "{apiVersion: v2, name: fickle, version: 1.0.0}"
  values.yaml: "{}"
  templates/secret.yaml: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: login{{ if .Values.name }}-hunter2{{ randAlpha 9 | lower }}{{ end }}
    stringData:
      password: hunter2{{ if .Values.password }}{{ randAlpha 9 }}{{ end }}
      time: "{{ if .Values.time }}{{ now | unixEpoch }}{{ end }}"
      {{ if .Values.key }}hunter2{{ randAlpha 9 }}: a{{ end }}
      {{ if .Values.fail }}{{ fail .Values.fail }}{{ end }}
