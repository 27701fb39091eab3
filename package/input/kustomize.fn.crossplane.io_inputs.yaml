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
          deployTo:
            description: |-
              DeployTo sends this step's resources to other clusters, as Objects of
              provider-kubernetes. Each goes by the first entry that selects it.
            items:
              description: A Destination is a cluster, and the resources that go there.
              properties:
                allowSecrets:
                  description: AllowSecrets lets a secret go into an Object, which
                    shows it to all who can read that.
                  type: boolean
                providerConfigRef:
                  description: ProviderConfigRef names provider-kubernetes' login
                    to the cluster.
                  properties:
                    kind:
                      description: |-
                        Kind matters for a namespaced XR. The default is that of a composed one
                        of this name, or else ClusterProviderConfig.
                      enum:
                      - ProviderConfig
                      - ClusterProviderConfig
                      type: string
                    name:
                      description: |-
                        Name may hold expressions. It is part of each resource's key. For a
                        ProviderConfig that is composed too, it is the name as that is written.
                      type: string
                  required:
                  - name
                  type: object
                select:
                  description: |-
                    Select chooses the resources. The default is all but managed resources,
                    ProviderConfigs and Crossplane's own kinds.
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
                uses:
                  description: |-
                    Uses names the resources that all of those use, as the annotation does.
                    It is a list, or a string with commas, and may hold expressions.
                  x-kubernetes-preserve-unknown-fields: true
              required:
              - providerConfigRef
              type: object
            type: array
          env:
            description: |-
              Env lists merges of variables into resources. If absent, there is one
              merge with every default. An empty list means none.
            items:
              description: A Merge puts variables into the resources that it selects.
              properties:
                allowValueFrom:
                  description: |-
                    AllowValueFrom lists the sources that an entry {name, valueFrom} may use. A
                    container gets such an entry as it is, and any other target the value.
                  items:
                    description: A ValueFromField is a field of a variable's valueFrom.
                    enum:
                    - configMapKeyRef
                    - secretKeyRef
                    - fieldRef
                    - resourceFieldRef
                    type: string
                  type: array
                container:
                  description: |-
                    Container names the container, for a kind with a pod template. The default
                    is the first.
                  type: string
                format:
                  description: |-
                    Format is the form of the field at toFieldPath: a Map (the default), or a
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
              plain Kustomize, but for what templates and substitute say.
            type: object
          include:
            description: Include adds overlays to the root, on a condition or for
              each item of a list.
            items:
              description: 'An Include adds an overlay to the root of the build: once,
                or once for each item of a list.'
              properties:
                as:
                  description: As is the name by which expressions read the item.
                    The default is item.
                  type: string
                env:
                  description: Env lists merges of variables into a copy's resources.
                    They come after the Input's own.
                  items:
                    description: A Merge puts variables into the resources that it
                      selects.
                    properties:
                      allowValueFrom:
                        description: |-
                          AllowValueFrom lists the sources that an entry {name, valueFrom} may use. A
                          container gets such an entry as it is, and any other target the value.
                        items:
                          description: A ValueFromField is a field of a variable's
                            valueFrom.
                          enum:
                          - configMapKeyRef
                          - secretKeyRef
                          - fieldRef
                          - resourceFieldRef
                          type: string
                        type: array
                      container:
                        description: |-
                          Container names the container, for a kind with a pod template. The default
                          is the first.
                        type: string
                      format:
                        description: |-
                          Format is the form of the field at toFieldPath: a Map (the default), or a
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
                            description: AnnotationSelector is a Kubernetes selector,
                              applied to annotations.
                            type: string
                          group:
                            description: Group is a regular expression for the whole
                              API group.
                            type: string
                          key:
                            description: Key is the resource's key, or its pin.
                            type: string
                          kind:
                            description: Kind is a regular expression for the whole
                              kind.
                            type: string
                          labelSelector:
                            description: LabelSelector is a Kubernetes selector, applied
                              to labels.
                            type: string
                          name:
                            description: Name is a regular expression for the whole
                              name, as written or as built.
                            type: string
                          version:
                            description: Version is a regular expression for the whole
                              API version.
                            type: string
                        type: object
                      toFieldPath:
                        description: |-
                          ToFieldPath is where the variables go. It is known for Lambdas and for
                          kinds with a pod template.
                        type: string
                    type: object
                  type: array
                forEach:
                  description: |-
                    ForEach is a list, or a map whose entries come as {key, value}, or an
                    expression that gives either. Each item gets a copy of the overlay.
                  x-kubernetes-preserve-unknown-fields: true
                key:
                  description: |-
                    Key identifies a copy for good, and is part of its resources' keys. The
                    default is the item itself if that is a string or a number, or a map's key.
                  x-kubernetes-preserve-unknown-fields: true
                kustomization:
                  description: |-
                    Kustomization is the overlay, with the rules of the Input's own. Its paths
                    start at the top of the tree.
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                locals:
                  description: Locals are named values for this entry. They may read
                    the item.
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                when:
                  description: |-
                    When is an expression. If it gives false the entry is left out, or just
                    one item if it reads the item.
                  x-kubernetes-preserve-unknown-fields: true
              required:
              - kustomization
              type: object
            type: array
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
          locals:
            description: |-
              Locals maps a name to a value, which may hold expressions. Other
              expressions read it as locals.NAME.
            type: object
            x-kubernetes-preserve-unknown-fields: true
          metadata:
            type: object
          required:
            additionalProperties:
              description: A Requirement selects resources of the cluster. Set either
                name or matchLabels.
              properties:
                apiVersion:
                  description: APIVersion is that of the resources. It takes no expression.
                  type: string
                kind:
                  description: Kind is that of the resources. It takes no expression.
                  type: string
                matchLabels:
                  description: MatchLabels selects a list of resources, and may hold
                    expressions. A written {} selects all.
                  x-kubernetes-preserve-unknown-fields: true
                name:
                  description: Name selects one resource, and may hold expressions.
                  type: string
                namespace:
                  description: |-
                    Namespace is where to look. It takes no expression, so that no claim can
                    choose it. The default is the XR's, or its claim's.
                  type: string
                optional:
                  description: Optional lets the named resource be missing. Read it
                    as required.?NAME.
                  type: boolean
              required:
              - apiVersion
              - kind
              type: object
            description: Required maps a name to resources of the cluster. Expressions
              read them as required.NAME.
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
          substitute:
            description: |-
              Substitute fills ${NAME} in the tree's other files, with Flux's syntax. It is a
              map of names to values, an expression that gives one, or a list of those.
            x-kubernetes-preserve-unknown-fields: true
          templates:
            description: |-
              Templates lists files and directories of the tree. In those, ${...} is an
              expression, as in the Input.
            items:
              type: string
            type: array
          validations:
            description: Validations are checked before the build. All that fail are
              told to the claim.
            items:
              description: A Validation refuses an XR in the Composition's own words.
              properties:
                message:
                  description: Message is what the claim is told if it does not. It
                    may hold expressions.
                  type: string
                rule:
                  description: Rule is an expression that must give true. It cannot
                    read a secret or live data.
                  type: string
              required:
              - message
              - rule
              type: object
            type: array
        required:
        - metadata
        type: object
    served: true
    storage: true
