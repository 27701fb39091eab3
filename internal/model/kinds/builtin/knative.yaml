# Knative Serving, from config/core/300-resources of knative/serving.

# These two give no version, so their containers do not merge. A container here
# needs no name, and Kustomize would then drop the patch without a word.
- {group: serving.knative.dev, kind: Service, namespaced: true, podTemplate: spec.template}
- {group: serving.knative.dev, kind: Configuration, namespaced: true, podTemplate: spec.template}

- group: serving.knative.dev
  kind: Route
  namespaced: true
  references:
    # A Service makes a Configuration of its own name.
    spec.traffic.configurationName: Configuration.serving.knative.dev, Service.serving.knative.dev

- group: serving.knative.dev
  kind: DomainMapping
  namespaced: true
  references:
    spec.tls.secretName: Secret
