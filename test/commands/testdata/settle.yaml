shared:
- &xr "{apiVersion: example.org/v1, kind: XApp, metadata: {name: cart}, spec: {size: 1}}"
- &crds |
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: databases.example.org}
  spec:
    group: example.org
    names: {kind: Database}
    scope: Cluster
    versions:
    - name: v1
      served: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [forProvider]
              properties:
                writeConnectionSecretToRef: {type: object, properties: {name: {type: string}}}
                forProvider:
                  type: object
                  required: [source]
                  properties: {source: {type: string}, zone: {type: string}, size: {type: integer}}
            status:
              type: object
              properties:
                conditions: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
                atProvider:
                  type: object
                  properties:
                    arn: {type: string}
                    port: {type: integer}
                    zone: {type: string}
                    state: {type: string}
                    nodes: {type: array, items: {type: object, properties: {host: {type: string}}}}
- &composition |
  apiVersion: apiextensions.crossplane.io/v1
  kind: Composition
  spec:
    compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}
    pipeline:
    - step: app
      input:
        apiVersion: kustomize.fn.crossplane.io/v1beta1
        kind: Input
        locals: {db: "${observed.db.status.atProvider}"}
        kustomization:
          resources:
          - apiVersion: example.org/v1
            kind: Database
            metadata:
              name: db
              annotations: {kustomize.fn.crossplane.io/ready: "self.status.atProvider.state == 'available'"}
            spec: {forProvider: {source: a, zone: b, size: "${xr.spec.size}"}, writeConnectionSecretToRef: {name: db}}
          - apiVersion: example.org/v1
            kind: Database
            metadata: {name: replica, annotations: {kustomize.fn.crossplane.io/depends-on: db}}
            spec: {forProvider: {source: "${locals.db.arn}", zone: "${locals.db.zone}", size: 1}}
          - apiVersion: v1
            kind: Secret
            metadata: {name: login, namespace: shop}
            stringData: {password: "${connections.db.password}", uid: "${xr.metadata.uid}"}
        status:
          port: ${locals.db.port}
          account: ${observed.replica.status.atProvider.arn.split(':')[4]}
          hosts: ${locals.db.nodes.map(n, n.host)}
          external: ${observed.db.metadata.annotations['crossplane.io/external-name']}

transcripts:
- name: render-settle
  files: {xr.yaml: *xr, crds.yaml: *crds, composition.yaml: *composition}
  run:
  - render xr.yaml composition.yaml --settle --crds crds.yaml
  - render xr.yaml composition.yaml --settle --explain
  - "edit composition.yaml waits.yaml |size: 1}|size: one, colour: red}|"
  - render xr.yaml waits.yaml --crds crds.yaml
  - edit composition.yaml typo.yaml |db.port|db.prot|
  - render xr.yaml typo.yaml --crds crds.yaml
  - "edit composition.yaml unconnected.yaml |, writeConnectionSecretToRef: {name: db}||"
  - render xr.yaml unconnected.yaml --settle --explain
  - "edit composition.yaml restless.yaml |port: ${locals.db.port}|count: ${xr.?status.count.orValue(0) + 1}|"
  - render xr.yaml restless.yaml --settle

- name: test
  files:
    xr.yaml: *xr
    crds.yaml: *crds
    composition.yaml: *composition
    tests/good.test.yml: "\uFEFF---\r\ncomposition: ../composition.yaml\r\ncrds: ../crds.yaml\r\ntests:\r\n- name: good\r\n  xr: ../xr.yaml\r\n  expect: {snapshot: snapshots/good.yaml}\r\n"
    .hidden/a.test.yaml: "a: b"
    empty/notes.yaml: "a: b"
    faults.test.yaml: |
      composition: composition.yaml
      crds: crds.yaml
      tests:
      - name: fields
        xr: xr.yaml
        status: {bd: {}}
        expect:
          resources:
            db: {spec: {forProvider: {size: "1", source: null, more: [a]}}}
            login: {stringData: {password: other}}
            typo: {}
          absent: [replica, cache]
          status: {port: 2, hosts: []}
      - {name: an invalid result, xr: xr.yaml, set: {spec.size: large}}
      - {name: another failure, xr: xr.yaml, set: {spec.size: null}, expect: {fails: large}}
      - {name: no failure, xr: xr.yaml, expect: {fails: true}}
      - {name: a wait, xr: xr.yaml, status: {db: {atProvider: {state: creating}}}}
      - {name: no wait, xr: xr.yaml, expect: {waits: [replica]}}
      - name: a deletion
        xr: {apiVersion: example.org/v1, kind: XApp, metadata: {name: a}, spec: {size: 1}}
        then:
        - {set: {spec.size: null}, expect: {fails: size}}
        - {set: {spec.size: 2}, composition: smaller.yaml, expect: {deleted: [db]}}
  run:
  - test tests
  - test tests --update
  - test tests
  - "edit composition.yaml composition.yaml |zone: b|zone: c|"
  - test tests/good.test.yml
  - "edit composition.yaml smaller.yaml |kind: Secret|kind: ConfigMap|"
  - edit smaller.yaml smaller.yaml |stringData|data|
  - test
  - test --run ^no.wait --junit report.xml
  - test --run nothing
  - test empty
  - test missing
  - edit faults.test.yaml typo.yaml |absent|absnet|
  - test typo.yaml
  - "edit faults.test.yaml lost.yaml |xr: xr.yaml|xr: lost/xr.yaml|"
  - test lost.yaml
