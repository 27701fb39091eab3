// Package track follows each resource through a build, and keeps the facts that
// Kustomize's output will not show.
package track

import (
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

// annotationTicket links a resource to the facts that Expect was given for it.
// It is removed when the resource is first seen.
const annotationTicket = konfig.ConfigAnnoDomain + "/function-kustomize-entry"

// A Tracker holds the facts of one build's resources. It knows a resource by
// its pointer: an annotation would not do, as a patch can replace them all.
type Tracker struct {
	facts    map[*resource.Resource]*build.Facts
	seen     []*resource.Resource
	expected map[string]build.Facts
	places   *files.Places
	// order says when each resource was loaded, as places counts.
	order map[*resource.Resource]int
	// inherited holds the resources whose namespace is an overlay's from the start.
	inherited map[*resource.Resource]bool
	// releases has the namespace of each resource's chart.
	releases map[*resource.Resource]string
}

// New returns a Tracker that has seen nothing.
func New(places *files.Places) *Tracker {
	return &Tracker{
		facts: map[*resource.Resource]*build.Facts{}, expected: map[string]build.Facts{},
		places: places, order: map[*resource.Resource]int{}, inherited: map[*resource.Resource]bool{}, releases: map[*resource.Resource]string{},
	}
}

// Expect gives facts to an object that Kustomize has yet to load. It marks the
// object with the ticket, which must be unique.
func (t *Tracker) Expect(object map[string]any, ticket string, facts build.Facts) {
	t.expected[ticket] = facts
	fieldpath.Ensure(object, "metadata", "annotations")[annotationTicket] = ticket
}

// InheritsNamespace notes that a resource which has yet to be seen was not written with its namespace.
func (t *Tracker) InheritsNamespace(r *resource.Resource) { t.inherited[r] = true }

// IsOfRelease notes the namespace that Helm would install a resource in, if that has none.
func (t *Tracker) IsOfRelease(r *resource.Resource, namespace string) { t.releases[r] = namespace }

// See notes the resources in m that are new. It must be called before anything
// renames them: Kustomize's own record does not tell the namespace "default"
// from none.
func (t *Tracker) See(m resmap.ResMap) error {
	for _, r := range m.Resources() {
		if t.facts[r] != nil {
			continue
		}
		facts := t.firstFacts(r)
		if ticket := fieldpath.NodeText(r.YNode(), "metadata", "annotations", annotationTicket); ticket != "" {
			expected := t.expected[ticket]
			facts.EarlierKey, facts.Nameless, facts.Holes = expected.EarlierKey, expected.Nameless, slices.Clone(expected.Holes)
			if err := r.PipeE(yaml.ClearAnnotation(annotationTicket)); err != nil {
				return err
			}
		}
		if fieldpath.Node(r.YNode(), "metadata", "annotations", files.AnnotationNameless) != nil {
			facts.Nameless = true
			if err := r.PipeE(yaml.ClearAnnotation(files.AnnotationNameless)); err != nil {
				return err
			}
		}
		t.facts[r] = &facts
		t.seen = append(t.seen, r)
	}
	return nil
}

// firstFacts returns the facts of a resource that is new. A generator that
// merges into a resource makes a new one, which takes over the old one's facts.
// A resource that was loaded after the old one is just another copy of its base.
func (t *Tracker) firstFacts(r *resource.Resource) build.Facts {
	id := files.IDOf(r)
	id.Name = r.OrgId().Name
	old := t.namesake(r)
	place, order := t.places.Of(id, t.order[old])
	if old != nil && order == 0 {
		t.order[r] = t.order[old]
		t.seen = slices.DeleteFunc(t.seen, func(seen *resource.Resource) bool { return seen == old })
		return *t.facts[old]
	}
	t.order[r] = order
	if t.inherited[r] {
		id.Namespace = ""
	}
	return build.Facts{Place: place, WrittenName: id.Name, WrittenNamespace: id.Namespace, ReleaseNamespace: t.releases[r]}
}

// namesake returns the latest resource that a generator could have made r of, or nil.
func (t *Tracker) namesake(r *resource.Resource) *resource.Resource {
	if !IsGeneratorKind(r) {
		return nil
	}
	stem, _ := build.CutHash(r.GetName())
	for _, old := range slices.Backward(t.seen) {
		if name := old.GetName(); (name == stem || name == r.GetName()) && old.GetNamespace() == r.GetNamespace() && old.OrgId().Equals(r.OrgId()) {
			return old
		}
	}
	return nil
}

// Facts returns the facts of a resource that has been seen, to read or to change.
func (t *Tracker) Facts(r *resource.Resource) *build.Facts { return t.facts[r] }

// Seen returns every resource that has been seen, also those that have since left the build.
func (t *Tracker) Seen() []*resource.Resource { return slices.Clone(t.seen) }

// AddHoles notes that some of r's fields are not there yet.
func (t *Tracker) AddHoles(r *resource.Resource, holes ...build.Hole) {
	t.facts[r].Holes = append(t.facts[r].Holes, holes...)
}

// HasHoles reports whether r waits.
func (t *Tracker) HasHoles(r *resource.Resource) bool { return len(t.facts[r].Holes) > 0 }

// Hash returns the suffix that a generator gave to r's final name, or "".
func Hash(r *resource.Resource) string {
	if !IsGeneratorKind(r) {
		return ""
	}
	return HashLike(r)
}

// HashLike is Hash for a resource of any kind, as an annotation can ask for one. The
// record of renames tells it from a name or a nameSuffix that looks like one.
func HashLike(r *resource.Resource) string {
	stem, hash := build.CutHash(r.GetName())
	if hash == "" {
		return ""
	}
	ids, suffixes := r.PrevIds(), r.GetNameSuffixes()
	if len(ids) == 0 || ids[len(ids)-1].Name != stem {
		return ""
	}
	if n := len(suffixes); n > 0 && suffixes[n-1] == "-"+hash && !strings.HasSuffix(stem, suffixes[n-1]) {
		return ""
	}
	return hash
}

// IsGeneratorKind reports whether r is a ConfigMap or a Secret.
func IsGeneratorKind(r *resource.Resource) bool {
	return r.GetApiVersion() == "v1" && (r.GetKind() == "ConfigMap" || r.GetKind() == "Secret")
}

// GroupKind returns r's group and kind.
func GroupKind(r *resource.Resource) schema.GroupKind {
	return schema.FromAPIVersionAndKind(r.GetApiVersion(), r.GetKind()).GroupKind()
}

// IsManaged reports whether r stands for something outside the cluster.
func IsManaged(r *resource.Resource) bool {
	gk := GroupKind(r)
	return kinds.Managed(gk.Group, gk.Kind, specFields(r))
}

// Scope says whether r has a namespace in the cluster, whatever Kustomize gave it.
func Scope(r *resource.Resource, known kinds.Set) kinds.Scope {
	if r.GetGvk().IsClusterScoped() {
		return kinds.Cluster
	}
	return known.Scope(GroupKind(r), specFields(r))
}

// IsClusterScopedInKeys reports whether r's key and origin leave its namespace out.
func IsClusterScopedInKeys(r *resource.Resource, known kinds.Set, stock bool) bool {
	return r.GetGvk().IsClusterScoped() || known.ClusterScopedInKeys(GroupKind(r), specFields(r), stock)
}

func specFields(r *resource.Resource) kinds.Spec {
	spec := fieldpath.Node(r.YNode(), "spec")
	var fields kinds.Spec
	for i := 0; spec != nil && i < len(spec.Content); i += 2 {
		fields = append(fields, spec.Content[i].Value)
	}
	return fields
}

// Describe names r for a message.
func Describe(r *resource.Resource) string {
	return r.GetKind() + " " + path.Join(r.GetNamespace(), r.GetName())
}
