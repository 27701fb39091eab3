---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.20.1
  name: inputs.kustomize.fn.crossplane.io
spec:
  group: kustomize.fn.crossplane.io
  names:
    categories:
    - crossplane
    kind: Input
    listKind: InputList
    plural: inputs
    singular: input
  scope: Namespaced
  versions:
  - name: v1beta1
    schema:
      openAPIV3Schema:
        description: |-
          Input builds a Kustomize tree for each composite resource (XR), and merges
          environment variables into the result. Every field is optional.
        properties:
          allowReplace:
            description: |-
              AllowReplace turns off the guard, so that the step may create a resource
              while a live one that may be the same gets deleted.
            type: boolean
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          connectionDetails:
            description: |-
              ConnectionDetails sets the XR's connection details. Its values may hold
              expressions. A Crossplane v2 XR has none: compose a Secret instead.
            type: object
            x-kubernetes-preserve-unknown-fields: true
          env:
            description: |-
              Env lists merges of variables into resources. If absent, there is one
              merge with every default. An empty list means none.
            items:
              description: A Merge puts variables into the resources that it selects.
              properties:
                container:
                  description: |-
                    Container names the container, for a kind with a pod template. The default
                    is the first.
                  type: string
                format:
                  description: |-
                    Format is the shape of the field at toFieldPath: a Map (the default), or a
                    list of NameValue pairs.
                  enum:
                  - Map
                  - NameValue
                  type: string
                from:
                  description: |-
                    From lists entries in rising precedence. An entry is a map of variables, a
                    group {variables: {...}}, a pair {name, value}, a string KEY=value, or a
                    list of these, and may hold expressions. The default is
                    ${xr.?spec.?parameters.?envVariables}.
                  x-kubernetes-preserve-unknown-fields: true
                onConflict:
                  description: |-
                    OnConflict says whether a merged variable overrides one that is already on
                    the resource (the default), or that one is kept.
                  enum:
                  - Override
                  - Keep
                  type: string
                select:
                  description: |-
                    Select chooses among the resources of this step and of earlier ones. The
                    default is every Lambda.
                  properties:
                    annotationSelector:
                      description: AnnotationSelector is a Kubernetes selector, applied
                        to annotations.
                      type: string
                    group:
                      description: Group is a regular expression for the whole API
                        group.
                      type: string
                    key:
                      description: Key is the resource's key, or its pin.
                      type: string
                    kind:
                      description: Kind is a regular expression for the whole kind.
                      type: string
                    labelSelector:
                      description: LabelSelector is a Kubernetes selector, applied
                        to labels.
                      type: string
                    name:
                      description: Name is a regular expression for the whole name,
                        as written or as built.
                      type: string
                    version:
                      description: Version is a regular expression for the whole API
                        version.
                      type: string
                  type: object
                toFieldPath:
                  description: |-
                    ToFieldPath is where the variables go. It is known for Lambdas and for
                    kinds with a pod template.
                  type: string
              type: object
            type: array
          files:
            additionalProperties:
              type: string
            description: |-
              Files maps a path to its text. This is the tree that Kustomize sees. It is
              plain Kustomize, and never interpolated.
            type: object
          includeDesired:
            description: |-
              IncludeDesired adds the resources of earlier steps to the root of the
              build. By default they pass through untouched.
            type: boolean
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          kinds:
            description: Kinds teaches Kustomize how custom kinds merge, and what
              they refer to.
            items:
              description: |-
                A Kind describes a custom kind to Kustomize. Set either crd, or group,
                version and kind with any of the other fields.
              properties:
                clusterScoped:
                  description: ClusterScoped says that resources of this kind have
                    no namespace.
                  type: boolean
                crd:
                  description: |-
                    CRD is the path of a CustomResourceDefinition in the tree. Its list-map
                    keys, its scope and the references that upjet documents count.
                  type: string
                group:
                  description: Group is the kind's API group.
                  type: string
                kind:
                  description: Kind is the kind's name.
                  type: string
                mergeKeys:
                  additionalProperties:
                    type: string
                  description: MergeKeys maps the path of a list to the field that
                    identifies its entries.
                  type: object
                namespaced:
                  description: |-
                    Namespaced says that resources of this kind have a namespace. For a claim,
                    one that is given none then gets the claim's.
                  type: boolean
                podTemplate:
                  description: |-
                    PodTemplate is the path of a pod template. It then merges, takes labels
                    and annotations, and follows renames as a Deployment's does.
                  type: string
                references:
                  additionalProperties:
                    type: string
                  description: |-
                    References maps the path of a name to the kind that it names, as Kind or
                    Kind.group, or several with commas. The name then follows a rename. With
                    `none`, it stays as it is.
                  type: object
                replicas:
                  description: |-
                    Replicas is the path that a kustomization's `replicas` sets. The default
                    is the pod template's sibling `replicas`, if it is there.
                  type: string
                selector:
                  description: |-
                    Selector is the path of the label selector for the pod template. The
                    default is the template's sibling `selector`, if it has matchLabels.
                  type: string
                version:
                  description: Version is the kind's API version.
                  type: string
              type: object
            type: array
          kustomization:
            description: |-
              Kustomization is the root of the build. Its values may hold ${...}
              expressions. Without it the tree's own root kustomization is built, and
              without that every .yaml, .yml and .json file is a resource.
            type: object
            x-kubernetes-preserve-unknown-fields: true
          metadata:
            type: object
          sources:
            description: |-
              Sources add to the tree, from the function's file system or from OCI
              artifacts.
            items:
              description: |-
                A Source is a part of the tree that is kept outside the Composition. Set
                either directory or oci.
              properties:
                at:
                  description: At is where in the tree the source's files appear.
                    The default is the top.
                  type: string
                directory:
                  description: Directory is a path under the server's --source-root.
                  type: string
                oci:
                  description: OCI is an artifact in a registry.
                  properties:
                    credentials:
                      description: |-
                        Credentials names one of the step's credentials, which holds either
                        .dockerconfigjson, or username and password.
                      type: string
                    ref:
                      description: |-
                        Ref is REPOSITORY@sha256:DIGEST. A tag alone is refused, so that a
                        Composition revision always means the same tree.
                      type: string
                  required:
                  - ref
                  type: object
              type: object
            type: array
          status:
            description: Status sets fields of the XR's status. Its values may hold
              expressions.
            type: object
            x-kubernetes-preserve-unknown-fields: true
          stock:
            description: Stock turns off the built-in kinds and bracket paths.
            type: boolean
        required:
        - metadata
        type: object
    served: true
    storage: true
