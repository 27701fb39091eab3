package references

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"
	"sigs.k8s.io/kustomize/kyaml/yaml"
	sigsyaml "sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/track"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/kinds"
)

// A reference is a field that names a resource.
type reference struct {
	path   fieldpath.Fields
	holder *yaml.Node // The map around name.
	name   *yaml.Node

	kind       string
	inGroup    func(group string) bool
	statesKind bool // It has a kind beside its name.
}

// A nameReference is an entry of the field of that name in a user's configuration.
type nameReference struct {
	Kind       string        `json:"kind"`
	FieldSpecs types.FsSlice `json:"fieldSpecs"`
}

// A finder lists the references in a build's resources.
type finder struct {
	Options

	configured []nameReference
	// referable holds the build's kinds that a managed resource may refer to.
	referable map[string]bool
}

func newFinder(all []*resource.Resource, options Options) finder {
	f := finder{Options: options, referable: map[string]bool{}}
	for _, text := range options.Configurations {
		var config struct {
			NameReference []nameReference `json:"nameReference"`
		}
		_ = sigsyaml.Unmarshal(text, &config) // Kustomize has accepted it.
		f.configured = append(f.configured, config.NameReference...)
	}
	for _, r := range all {
		if track.IsGeneratorKind(r) || !kinds.Kubernetes(track.GroupKind(r).Group) {
			f.referable[r.GetKind()] = true
		}
	}
	return f
}

// referencesIn lists r's references, first those that its kind describes.
func (f finder) referencesIn(r *resource.Resource) []reference {
	refs := f.described(r)
	if r.GetKind() == "HorizontalPodAutoscaler" {
		refs = append(refs, f.scaleTargets(r)...)
	}
	if !f.Stock && track.IsManaged(r) {
		refs = append(refs, f.byFieldName(fieldpath.Node(r.YNode(), "spec"), fieldpath.Fields{"spec"})...)
	}
	return slices.DeleteFunc(refs, func(ref reference) bool { return ref.name.Kind != yaml.ScalarNode || f.isConfigured(r, ref) })
}

func (f finder) described(r *resource.Resource) []reference {
	var refs []reference
	for _, described := range f.Kinds.Of(track.GroupKind(r)).References {
		fieldpath.EachNode(r.YNode(), described.Path, func(holder, n *yaml.Node) {
			path := described.Path
			if name := fieldpath.Node(n, "name"); name != nil {
				holder, n, path = n, name, path.Child("name")
			}
			refs = append(refs, newReference(path, holder, n, described.To))
		})
	}
	return refs
}

// scaleTargets finds an autoscaler's reference to a custom kind. Kustomize has
// already followed those to Kubernetes' own kinds.
func (f finder) scaleTargets(r *resource.Resource) []reference {
	var refs []reference
	path := fieldpath.Fields{"spec", "scaleTargetRef", "name"}
	fieldpath.EachNode(r.YNode(), path, func(holder, n *yaml.Node) {
		ref := newReference(path, holder, n, schema.GroupKind{})
		for gk, kind := range f.Kinds {
			if gk.Kind == ref.kind && ref.inGroup(gk.Group) && kind.Replicas.Path != nil {
				refs = append(refs, ref)
			}
		}
	})
	return refs
}

// byFieldName finds a managed resource's ...Ref and ...Refs fields under n, and
// takes each one's kind from its name.
func (f finder) byFieldName(n *yaml.Node, at fieldpath.Fields) []reference {
	var refs []reference
	for i := 0; n != nil && n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
		key := n.Content[i].Value
		path := at.Child(key)
		if slices.Equal(at, fieldpath.Fields{"spec", "forProvider"}) && (key == "manifest" || key == "values") {
			continue // These describe objects in another cluster.
		}
		isRef := strings.HasSuffix(key, "Ref") || strings.HasSuffix(key, "Refs")
		fieldpath.EachNode(n, fieldpath.Fields{key}, func(_, entry *yaml.Node) {
			name := fieldpath.Node(entry, "name")
			if !isRef || name == nil {
				refs = append(refs, f.byFieldName(entry, path)...)
				return
			}
			ref := newReference(path.Child("name"), entry, name, schema.GroupKind{Kind: longestKindIn(key, f.referable)})
			if ref.statesKind {
				refs = append(refs, ref)
				return
			}
			// IAM has a Role too, and Secrets Manager a Secret, so a managed kind is
			// tried first. A reference with a key can only mean Kubernetes' own kind.
			if fieldpath.NodeText(entry, "key") == "" && key != "writeConnectionSecretToRef" {
				ref.inGroup = func(group string) bool { return !kinds.Kubernetes(group) }
				refs = append(refs, ref)
			}
			if ref.kind == "Secret" || ref.kind == "ConfigMap" {
				ref.inGroup = func(group string) bool { return group == "" }
				refs = append(refs, ref)
			}
		})
	}
	return refs
}

func longestKindIn(fieldName string, known map[string]bool) string {
	longest := ""
	for kind := range known {
		longer := len(kind) > len(longest) || len(kind) == len(longest) && kind < longest
		if longer && strings.Contains(strings.ToLower(fieldName), strings.ToLower(kind)) {
			longest = kind
		}
	}
	return longest
}

// newReference reads a reference to the given kind, unless it states another.
func newReference(path fieldpath.Fields, holder, name *yaml.Node, to schema.GroupKind) reference {
	ref := reference{path: path, holder: holder, name: name}
	groupKnown := to.Group != "" || slices.Contains([]string{"Service", "Secret", "ConfigMap", "ServiceAccount"}, to.Kind)
	if fieldpath.NodeText(holder, "clusterScope") == "true" {
		to.Kind = "Cluster" + to.Kind // Argo's ClusterAnalysisTemplate.
	}
	if path[len(path)-1] == "name" {
		kind := fieldpath.NodeText(holder, "kind")
		ref.statesKind = kind != ""
		if ref.statesKind && kind != to.Kind {
			to, groupKnown = schema.GroupKind{Kind: kind}, false
		}
		if apiVersion := fieldpath.NodeText(holder, "apiVersion"); apiVersion != "" {
			to.Group, _ = resid.ParseGroupVersion(apiVersion)
			groupKnown = true
		}
		for _, key := range []string{"group", "apiGroup"} {
			if fieldpath.Node(holder, key) != nil {
				to.Group, groupKnown = fieldpath.NodeText(holder, key), true
			}
		}
	}
	if to.Group == "core" {
		to.Group = "" // Some Gateway controllers accept this spelling.
	}
	ref.kind, ref.inGroup = to.Kind, func(group string) bool { return !groupKnown || group == to.Group }
	return ref
}

// isConfigured reports whether Kustomize has followed ref, by a user's configuration.
func (f finder) isConfigured(r *resource.Resource, ref reference) bool {
	return slices.ContainsFunc(f.configured, func(c nameReference) bool {
		gvk, parent := r.GetGvk(), ref.path[:len(ref.path)-1]
		return (!ref.statesKind || c.Kind == ref.kind) && (files.Covers(c.FieldSpecs, gvk, ref.path) || files.Covers(c.FieldSpecs, gvk, parent))
	})
}
