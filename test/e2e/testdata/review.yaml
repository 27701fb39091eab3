# Much of this is stored in another form than it is applied in, or gains defaults.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: review}
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1alpha1, kind: XLambda}
  mode: Pipeline
  pipeline:
  - step: all
    functionRef: {name: function-kustomize}
    input:
      apiVersion: kustomize.fn.crossplane.io/v1beta1
      kind: Input
      env: []
      kustomization:
        namePrefix: ${xr.metadata.name}-
        resources:
        - apiVersion: lambda.aws.upbound.io/v1beta2
          kind: Function
          metadata: {name: fn}
          spec:
            forProvider: {region: eu-west-1, memorySize: 128, timeout: 30, runtime: python3.13, role: a, s3Bucket: b, s3Key: c}
        - {apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: s3cret-1}}
        - {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {type: "", clusterIP: "", selector: {app: web}, ports: [{port: 80, targetPort: 0}]}}
        - apiVersion: apps/v1
          kind: StatefulSet
          metadata: {name: web}
          spec:
            replicas: null
            selector: {matchLabels: {app: web}}
            volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1024Mi}}}}]
            template:
              metadata: {labels: {app: web}, annotations: {}}
              spec:
                hostNetwork: false
                volumes:
                - {name: scratch, emptyDir: {}}
                - {name: token, projected: {sources: [{serviceAccountToken: {path: token}}]}}
                containers:
                - name: web
                  image: web
                  imagePullPolicy: ""
                  readinessProbe: {httpGet: {port: 80, scheme: ""}, timeoutSeconds: 0}
                  args: []
                  ports: [{containerPort: 80}]
                  resources: {limits: {cpu: 0.5, memory: 1024Mi}, requests: {cpu: 0.1}}
                  env:
                  - {name: EMPTY, value: ""}
                  - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
                  - {name: CPUS, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
        - apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          metadata: {name: web}
          spec: {podSelector: {}, ingress: [{ports: [{port: 80}]}]}
        - apiVersion: rbac.authorization.k8s.io/v1
          kind: RoleBinding
          metadata: {name: readers}
          roleRef: {kind: ClusterRole, name: view}
          subjects: [{kind: Group, name: readers}]
        - apiVersion: gateway.networking.k8s.io/v1
          kind: HTTPRoute
          metadata: {name: web}
          spec: {parentRefs: [{name: public}], rules: [{backendRefs: [{name: web, port: 80}]}]}
        - {apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, metadata: {name: jobs}, spec: {forProvider: {region: eu-west-1}}}
