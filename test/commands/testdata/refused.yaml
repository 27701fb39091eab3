shared:
- &xr "{apiVersion: example.org/v1, kind: XApp, metadata: {name: appNN}, spec: {claimRef: {namespace: shop}}}\n"
- &outer |
  apiVersion: apiextensions.crossplane.io/v1
  kind: Composition
  metadata: {name: app}
  spec:
    compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}
    pipeline:
    - step: app
      credentials: [{name: login, secretRef: {name: login}}]
      input:
        apiVersion: kustomize.fn.crossplane.io/v1beta1
        kind: Input
        kustomization:
          resources:
          - apiVersion: example.org/v1
            kind: XStore
            metadata: {name: cart-store, annotations: {crossplane.io/composition-resource-name: store}}
            spec: {buckets: [logs, data], note: first}

transcripts:
- name: diff-nested
  files:
    outer.yaml: *outer
    login.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: s3cret}}"
    inner.yaml: |
      apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      metadata: {name: store}
      spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: XStore}
        pipeline:
        - step: store
          input:
            apiVersion: kustomize.fn.crossplane.io/v1beta1
            kind: Input
            kustomization:
              resources:
              - >-
                ${xr.spec.buckets.map(b, {'apiVersion': 's3.aws.upbound.io/v1beta2', 'kind': 'Bucket', 'metadata': {'name': b}, 'spec': {'forProvider': {'tags': {'note': xr.spec.note}}}})}
    dump.yaml: |
      {apiVersion: example.org/v1, kind: XApp, metadata: {name: cart, uid: a}, spec: {}}
      ---
      apiVersion: example.org/v1
      kind: XStore
      metadata:
        name: cart-store
        uid: b
        annotations: {crossplane.io/composition-resource-name: store}
        ownerReferences: [{apiVersion: example.org/v1, kind: XApp, name: cart, uid: a, controller: true}]
        managedFields: [{manager: apiextensions.crossplane.io/composed/0, operation: Apply, fieldsV1: {"f:spec": {"f:buckets": {}, "f:note": {}}}}]
      spec:
        buckets: [logs, data]
        note: first
        compositionRef: {name: store}
        resourceRefs: [{apiVersion: s3.aws.upbound.io/v1beta2, kind: Bucket, name: logs}, {apiVersion: s3.aws.upbound.io/v1beta2, kind: Bucket, name: data}]
    buckets.yaml: |
      kind: List
      items:
      - &bucket
        apiVersion: s3.aws.upbound.io/v1beta2
        kind: Bucket
        metadata: &metadata
          name: logs
          annotations: {crossplane.io/composition-resource-name: bucket.s3.aws.upbound.io/logs}
          ownerReferences: [{apiVersion: example.org/v1, kind: XStore, name: cart-store, uid: b, controller: true}]
          managedFields: [{manager: apiextensions.crossplane.io/composed/0, operation: Apply, fieldsV1: {"f:spec": {}}}]
        spec: {forProvider: {tags: {note: first}}}
      - <<: *bucket
        metadata: {<<: *metadata, name: data, annotations: {crossplane.io/composition-resource-name: bucket.s3.aws.upbound.io/data}}
  run:
  - diff outer.yaml --observed dump.yaml --credentials login.yaml
  - edit outer.yaml fewer.yaml |logs, data|logs|
  - diff fewer.yaml --observed dump.yaml --observed buckets.yaml --observed inner.yaml --credentials login.yaml --fail-on delete
  - diff fewer.yaml --observed dump.yaml --observed buckets.yaml --credentials login.yaml --fail-on delete
  - diff fewer.yaml --observed dump.yaml --observed inner.yaml --credentials login.yaml --fail-on delete
  - edit outer.yaml secret.yaml |first|"${credentials.login.password}"|
  - diff secret.yaml --observed dump.yaml --observed buckets.yaml --observed inner.yaml --credentials login.yaml --fail-on delete
  - "edit outer.yaml broken.yaml |, note: first||"
  - diff broken.yaml --observed dump.yaml --observed buckets.yaml --observed inner.yaml --credentials login.yaml
  - "edit outer.yaml none.yaml |kind: Input|kind: Input\\n      allowReplace: true|"
  - "edit none.yaml none.yaml |name: cart-store, annotations: {crossplane.io/composition-resource-name: store}|name: other|"
  - diff none.yaml --observed dump.yaml --observed buckets.yaml --credentials login.yaml

- name: diff-refused
  files:
    xr.yaml: *xr
    composition.yaml: |
      apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}
        pipeline:
        - step: app
          input:
            apiVersion: kustomize.fn.crossplane.io/v1beta1
            kind: Input
            kustomization:
              namePrefix: ${xr.metadata.name}-
              resources:
              - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: web}}
              - apiVersion: apps/v1
                kind: Deployment
                metadata: {name: web}
                spec: {replicas: 1, selector: {matchLabels: {role: web}}, template: {metadata: {labels: {role: web}}}}
              - {apiVersion: v1, kind: Secret, metadata: {name: login}, type: Opaque, immutable: true, stringData: {password: s3cret}}
        - step: later
          input:
            apiVersion: kustomize.fn.crossplane.io/v1beta1
            kind: Input
            include:
            - forEach: "${has(observed['role.rbac.authorization.k8s.io/web'].metadata.uid) ? ['a'] : []}"
              kustomization: {resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: "${xr.metadata.name}-${item}"}}]}
  run:
  - deploy 2 xr.yaml composition.yaml --settle
  - diff composition.yaml --observed dump.yaml
  - "edit composition.yaml defaults.yaml |type: Opaque, ||"
  - "edit defaults.yaml defaults.yaml |replicas: 1, |replicas: null, |"
  - diff defaults.yaml --observed dump.yaml
  - "edit composition.yaml immutable.yaml |role: web|app: web|"
  - "edit immutable.yaml immutable.yaml |password: s3cret|password: s3cret-2|"
  - diff immutable.yaml --observed dump.yaml
  - "edit composition.yaml new.yaml |resources:\\n|resources:\\n        - {apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: old}}\\n        - {apiVersion: v1, kind: Service, metadata: {name: a.b}}\\n|"
  - diff new.yaml --observed dump.yaml
  - edit composition.yaml typo.yaml |metadata.uid|metadata.iud|
  - diff typo.yaml --observed dump.yaml
  - edit composition.yaml taken.yaml |${xr.metadata.name}-${item}|${item}|
  - edit taken.yaml taken.yaml |['a']|['a', 'app01-a']|
  - diff taken.yaml --observed dump.yaml
  - diff composition.yaml --observed dump.yaml --server-side

- name: render-readiness
  files:
    xr.yaml: "{apiVersion: example.org/v1, kind: XApp, metadata: {name: cart, namespace: shop}}"
    composition.yaml: |
      kind: Composition
      spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}
        pipeline:
        - step: app
          input:
            apiVersion: kustomize.fn.crossplane.io/v1beta1
            kind: Input
            kustomization:
              resources:
              - {apiVersion: example.org/v1, kind: Backup, metadata: {name: a}}
              - {apiVersion: example.org/v1, kind: XStore, metadata: {name: b}}
    live.yaml: |
      {apiVersion: example.org/v1, kind: Backup, metadata: {name: a, annotations: {crossplane.io/composition-resource-name: a}}}
      ---
      {apiVersion: example.org/v1, kind: XStore, metadata: {name: b, annotations: {crossplane.io/composition-resource-name: b}}, spec: {crossplane: {resourceRefs: []}}}
  run:
  - render xr.yaml composition.yaml --observed live.yaml --explain
