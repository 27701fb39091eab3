package kinds

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// noKind is what `references` says of a field that is to stay as it is, with all below it.
const noKind = "none"

// podReferences are the names in a pod template that Kustomize follows for a Deployment.
var podReferences = map[string]string{
	"spec.containers.env.valueFrom.configMapKeyRef.name":     "ConfigMap",
	"spec.containers.env.valueFrom.secretKeyRef.name":        "Secret",
	"spec.containers.envFrom.configMapRef.name":              "ConfigMap",
	"spec.containers.envFrom.secretRef.name":                 "Secret",
	"spec.initContainers.env.valueFrom.configMapKeyRef.name": "ConfigMap",
	"spec.initContainers.env.valueFrom.secretKeyRef.name":    "Secret",
	"spec.initContainers.envFrom.configMapRef.name":          "ConfigMap",
	"spec.initContainers.envFrom.secretRef.name":             "Secret",
	"spec.volumes.configMap.name":                            "ConfigMap",
	"spec.volumes.secret.secretName":                         "Secret",
	"spec.volumes.projected.sources.configMap.name":          "ConfigMap",
	"spec.volumes.projected.sources.secret.name":             "Secret",
	"spec.volumes.persistentVolumeClaim.claimName":           "PersistentVolumeClaim",
	"spec.imagePullSecrets.name":                             "Secret",
	"spec.serviceAccountName":                                "ServiceAccount",
	"spec.priorityClassName":                                 "PriorityClass",
}

// A pathParser keeps the first error, so that a description reads straight through.
type pathParser struct{ err error }

func (p *pathParser) parse(text string) fieldpath.Fields {
	path, err := fieldpath.Parse(text)
	if !strings.Contains(text, "[") && strings.Contains(text, "/") {
		err = fmt.Errorf("path %q: write dots between fields, and a name with a slash in [brackets]", text)
	}
	if err == nil && len(path.Fields()) == 0 {
		err = fmt.Errorf("path %q names no field", text)
	}
	if err != nil {
		p.err = cmp.Or(p.err, err)
		return fieldpath.Fields{text}
	}
	return path.Fields()
}

// describe adds what an entry says to k.
func (k *Kind) describe(in entry) error {
	var paths pathParser
	switch {
	case in.ClusterScoped:
		k.scope = Cluster
	case in.Namespaced:
		k.scope = Namespaced
	}
	if rule := in.Ready.Rule; rule != "" && rules[rule] == nil {
		return fmt.Errorf("ready: no rule is called %s", rule)
	}
	k.Ready, k.variables = cmp.Or(in.Ready, k.Ready), slices.Concat(k.variables, in.Variables)

	references := map[string]string{}
	if in.PodTemplate != "" {
		k.PodTemplate = paths.parse(in.PodTemplate)
		if in.Version != "" {
			k.merging(in.Version).at(k.PodTemplate).pod = true
		}
		parent := k.PodTemplate[:len(k.PodTemplate)-1]
		k.Selector, k.Replicas = Field{Path: parent.Child("selector")}, Field{Path: parent.Child("replicas")}
		for path, to := range podReferences {
			references[in.PodTemplate+"."+path] = to
		}
	}
	if in.Selector != "" {
		k.Selector = Field{Path: paths.parse(in.Selector), Create: true}
	}
	if in.Replicas != "" {
		k.Replicas = Field{Path: paths.parse(in.Replicas), Create: true}
	}
	for _, path := range value.Keys(in.MergeKeys) {
		k.merging(in.Version).at(paths.parse(path)).keys = []string{in.MergeKeys[path]}
	}

	maps.Copy(references, in.References)
	for _, path := range value.Keys(references) {
		k.setReference(Reference{Path: paths.parse(path), To: parseKinds(references[path])})
	}
	for _, path := range in.KindAbove {
		k.setReference(Reference{Path: paths.parse(path), KindAbove: true})
	}
	for _, path := range value.Keys(in.NamespaceOf) {
		k.NamespaceOf = append(k.NamespaceOf, Reference{Path: paths.parse(path), To: parseKinds(in.NamespaceOf[path])})
	}
	return paths.err
}

// setReference replaces what k said of the same field, whether that path ended in its name or not.
func (k *Kind) setReference(ref Reference) {
	k.References = slices.DeleteFunc(k.References, func(old Reference) bool {
		return old.Path.Equal(ref.Path) || old.Path.Equal(ref.Path.Child("name")) || ref.Path.Equal(old.Path.Child("name"))
	})
	k.References = append(k.References, ref)
}

func parseKinds(text string) []schema.GroupKind {
	if text == noKind {
		return nil
	}
	var all []schema.GroupKind
	for kind := range strings.SplitSeq(text, ",") {
		all = append(all, schema.ParseGroupKind(strings.TrimSpace(kind)))
	}
	return all
}
