package references

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"
	"sigs.k8s.io/kustomize/kyaml/yaml"
	sigsyaml "sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/track"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

// A nameReference is an entry of the field of that name in a configuration of Kustomize.
type nameReference struct {
	Kind       string        `json:"kind"`
	FieldSpecs types.FsSlice `json:"fieldSpecs"`
}

// knativeSecrets is the one reference of a custom kind that Kustomize has built in.
var knativeSecrets = nameReference{Kind: "Secret", FieldSpecs: types.FsSlice{{
	Gvk:  resid.Gvk{Group: "serving.knative.dev", Version: "v1", Kind: "Service"},
	Path: "spec/template/spec/containers/env/valueFrom/secretKeyRef/name",
}}}

// A finder lists the references in a build's resources.
type finder struct {
	Options

	configured []nameReference
	// inBuild holds the build's kinds, each with its references in the providers' table.
	inBuild map[schema.GroupKind][]kinds.Reference
}

func newFinder(all []*resource.Resource, options Options) *finder {
	f := &finder{Options: options, configured: []nameReference{knativeSecrets}, inBuild: map[schema.GroupKind][]kinds.Reference{}}
	for _, text := range options.Configurations {
		var config struct {
			NameReference []nameReference `json:"nameReference"`
		}
		_ = sigsyaml.Unmarshal(text, &config) // Kustomize has accepted it.
		f.configured = append(f.configured, config.NameReference...)
	}
	for _, r := range all {
		gk := track.GroupKind(r)
		if _, seen := f.inBuild[gk]; !seen {
			f.inBuild[gk] = nil
			if !options.Stock && !kinds.Kubernetes(gk.Group) {
				f.inBuild[gk] = kinds.ProviderReferences(gk)
			}
		}
	}
	return f
}

// A referrer is a resource whose references are being listed.
type referrer struct {
	*finder
	schema.GroupKind

	root    *yaml.Node
	managed bool
}

func (from referrer) isOwnGroup(group string) bool { return kinds.SameProvider(from.Group, group) }

// referencesIn lists r's references, each field once. What is on record about a
// field comes before what the field itself suggests.
func (f *finder) referencesIn(r *resource.Resource) []reference {
	from := referrer{finder: f, GroupKind: track.GroupKind(r), root: r.YNode(), managed: track.IsManaged(r)}
	kind := f.Kinds.Of(from.GroupKind)

	refs := from.described(kind.NamespaceOf)
	for i := range refs {
		refs[i].isFinal, refs[i].needsNamespace = true, true
	}
	refs = slices.Concat(refs, from.described(kind.References), from.described(f.inBuild[from.GroupKind]))
	if from.Kind == "HorizontalPodAutoscaler" {
		refs = append(refs, from.scaleTargets()...)
	}
	if !f.Stock && !kinds.Kubernetes(from.Group) {
		refs = append(refs, from.evident(kind.References)...)
	}

	seen := map[*yaml.Node]bool{}
	refs = slices.DeleteFunc(refs, func(ref reference) bool {
		repeated := seen[ref.name]
		seen[ref.name] = true
		return repeated || ref.name.Kind != yaml.ScalarNode
	})
	for i, ref := range refs {
		refs[i].isFinal = ref.isFinal || f.isConfigured(r, ref)
	}
	return refs
}

func (from referrer) described(descriptions []kinds.Reference) []reference {
	var refs []reference
	for _, described := range descriptions {
		path := described.Path
		from.Trace.Descend(from.root, path)
		if described.KindAbove {
			above := len(path) - 2
			fieldpath.EachNode(from.root, path[:above], func(_, stated *yaml.Node) {
				fieldpath.EachNode(stated, path[above:], func(holder, name *yaml.Node) {
					refs = append(refs, from.to(reference{path: path, holder: holder, name: name}, stated, nil))
				})
			})
			continue
		}
		fieldpath.EachNode(from.root, path, func(holder, n *yaml.Node) {
			ref := reference{path: path, holder: holder, name: n}
			if name := fieldpath.Node(n, "name"); name != nil {
				ref = reference{path: path.Child("name"), holder: n, name: name}
			}
			if len(described.To) > 0 {
				ref = from.to(ref, ref.holder, described.To)
			}
			refs = append(refs, ref)
		})
	}
	return refs
}

// scaleTargets finds an autoscaler's reference to a custom kind. Kustomize has
// already followed those to Kubernetes' own kinds.
func (from referrer) scaleTargets() []reference {
	var scalable []schema.GroupKind
	for gk := range from.inBuild {
		if from.Kinds.Of(gk).Replicas.Path != nil {
			scalable = append(scalable, gk)
		}
	}
	refs := from.described([]kinds.Reference{{Path: fieldpath.Fields{"spec", "scaleTargetRef", "name"}, To: scalable}})
	return slices.DeleteFunc(refs, func(ref reference) bool {
		return !ref.statesKind || !slices.ContainsFunc(scalable, ref.targets[0].is)
	})
}

// isConfigured reports whether a configuration has made Kustomize follow ref.
func (f *finder) isConfigured(r *resource.Resource, ref reference) bool {
	return slices.ContainsFunc(f.configured, func(c nameReference) bool {
		gvk, parent := r.GetGvk(), ref.path[:len(ref.path)-1]
		return (!ref.statesKind || c.Kind == ref.targets[0].kind) && (files.Covers(c.FieldSpecs, gvk, ref.path) || files.Covers(c.FieldSpecs, gvk, parent))
	})
}
