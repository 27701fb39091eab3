// Package kinds holds what Kustomize does not know about custom kinds: how
// their lists merge, where their pods are, and what they refer to.
package kinds

import (
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

//go:embed builtin.yaml
var builtinText []byte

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

// A Kind is what is known about one kind, in all its versions.
type Kind struct {
	ClusterScoped bool
	PodTemplate   fieldpath.Fields
	Selector      Field
	Replicas      Field
	References    []Reference

	shapes map[string]*shape // By version.
}

// A Field is set where it exists, and created only if the kind's description names it.
type Field struct {
	Path   fieldpath.Fields
	Create bool
}

// A Reference is a field that names a resource.
type Reference struct {
	Path fieldpath.Fields
	To   schema.GroupKind // An empty group means any, but for Kubernetes' core kinds.
}

// A Set is the kinds that one build knows.
type Set map[schema.GroupKind]*Kind

var builtinList = sync.OnceValues(func() ([]v1beta1.Kind, error) {
	var list []v1beta1.Kind
	err := yaml.Unmarshal(builtinText, &list)
	return list, err
})

var builtin = sync.OnceValues(func() (Set, error) { return compile(nil, false, nil) })

// Load returns the built-in kinds (unless stock is set), and the user's on top
// of them. Read gives the text of a CRD. The Set must not be changed.
func Load(custom []v1beta1.Kind, stock bool, read func(path string) ([]byte, error)) (Set, error) {
	if len(custom) == 0 && !stock {
		return builtin()
	}
	return compile(custom, stock, read)
}

func compile(custom []v1beta1.Kind, stock bool, read func(path string) ([]byte, error)) (Set, error) {
	set := Set{}
	if !stock {
		list, err := builtinList()
		for _, k := range list {
			err = errors.Join(err, set.add(k))
		}
		if err != nil {
			return nil, fmt.Errorf("built-in kinds: %w", err)
		}
	}
	for i, k := range custom {
		add := set.add
		if k.CRD != "" {
			add = func(k v1beta1.Kind) error { return set.addCRDs(k.CRD, read) }
		}
		if err := add(k); err != nil {
			return nil, fmt.Errorf("kinds[%d]: %w", i, err)
		}
	}
	return set, nil
}

// Of returns what is known about a kind, which may be nothing.
func (s Set) Of(gk schema.GroupKind) Kind {
	if known := s[gk]; known != nil {
		return *known
	}
	return Kind{}
}

func (s Set) kind(group, name string) *Kind {
	gk := schema.GroupKind{Group: group, Kind: name}
	if s[gk] == nil {
		s[gk] = &Kind{shapes: map[string]*shape{}}
	}
	return s[gk]
}

func (s Set) add(in v1beta1.Kind) error {
	var errs []error
	parse := func(text string) fieldpath.Fields {
		path, err := fieldpath.Parse(text)
		if !strings.Contains(text, "[") && strings.Contains(text, "/") {
			err = fmt.Errorf("path %q: write dots between fields, and a name with a slash in [brackets]", text)
		}
		if err == nil && len(path.Fields()) == 0 {
			err = fmt.Errorf("path %q names no field", text)
		}
		if err != nil {
			errs = append(errs, err)
			return fieldpath.Fields{text}
		}
		return path.Fields()
	}

	k := s.kind(in.Group, in.Kind)
	k.ClusterScoped = k.ClusterScoped || in.ClusterScoped
	references := maps.Clone(in.References)
	if in.PodTemplate != "" {
		k.PodTemplate = parse(in.PodTemplate)
		k.shape(in.Version).at(k.PodTemplate).pod = true
		parent := k.PodTemplate[:len(k.PodTemplate)-1]
		k.Selector, k.Replicas = Field{Path: parent.Child("selector")}, Field{Path: parent.Child("replicas")}
		references = map[string]string{}
		for path, to := range podReferences {
			references[in.PodTemplate+"."+path] = to
		}
		maps.Copy(references, in.References)
	}
	if in.Selector != "" {
		k.Selector = Field{Path: parse(in.Selector), Create: true}
	}
	if in.Replicas != "" {
		k.Replicas = Field{Path: parse(in.Replicas), Create: true}
	}
	for _, path := range value.Keys(in.MergeKeys) {
		k.shape(in.Version).at(parse(path)).keys = []string{in.MergeKeys[path]}
	}
	for _, text := range value.Keys(references) {
		path := parse(text)
		k.References = slices.DeleteFunc(k.References, func(r Reference) bool { return slices.Equal(r.Path, path) })
		for to := range strings.SplitSeq(references[text], ",") {
			k.References = append(k.References, Reference{Path: path, To: schema.ParseGroupKind(strings.TrimSpace(to))})
		}
	}
	if len(errs) > 0 {
		return errs[0]
	}
	return nil
}
