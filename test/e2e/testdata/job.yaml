# A Job whose template the API server adds to, and respells.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: job
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1alpha1, kind: XLambda}
  mode: Pipeline
  pipeline:
  - step: resources
    functionRef: {name: function-kustomize}
    input:
      apiVersion: kustomize.fn.crossplane.io/v1beta1
      kind: Input
      env: []
      kustomization:
        namespace: shop
        images: [{name: app, newTag: v1}]
        resources:
        - apiVersion: batch/v1
          kind: Job
          metadata: {name: migrate}
          spec:
            template:
              spec:
                restartPolicy: Never
                containers:
                - {name: job, image: app, resources: {limits: {cpu: "0.5"}}}
