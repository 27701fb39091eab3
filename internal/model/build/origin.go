package build

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// The fields of a kustomization that bring resources into a build.
const (
	FieldResources          = "resources"
	FieldComponents         = "components"
	FieldConfigMapGenerator = "configMapGenerator"
	FieldSecretGenerator    = "secretGenerator"
	FieldGenerators         = "generators"
	FieldHelmCharts         = "helmCharts"
)

// ResourceFields lists them.
var ResourceFields = []string{FieldResources, FieldComponents, FieldConfigMapGenerator, FieldSecretGenerator, FieldGenerators, FieldHelmCharts}

// HasField reports whether a kustomization has one of ResourceFields, under any name that gives the same resources.
// Has is asked for each in lower case, as Kustomize ignores the case.
func HasField(field string, has func(name string) bool) bool {
	others := map[string][]string{FieldResources: {"bases"}, FieldHelmCharts: {"helmchartinflationgenerator", FieldGenerators}}
	return has(strings.ToLower(field)) || slices.ContainsFunc(others[field], has)
}

// GeneratorUses is the Generator of a Usage that the function composes.
const GeneratorUses = "uses"

// RootDir is the directory of the root.
const RootDir = "."

// A Place is where a resource is written, and how the root reaches it. Paths
// start at the top of the tree. An inline resource of the Input has the zero Place.
type Place struct {
	// File holds the resource, unless it is generated. Then Generator is the field that does that.
	File      string `json:"file,omitempty"`
	Generator string `json:"generator,omitempty"`
	// Via lists the directories on the way from the root. The last one's
	// kustomization names the file or has the generator.
	Via []string `json:"via,omitempty"`
	// Components are those of Via that are listed as components.
	Components []string `json:"components,omitempty"`
	// Item is the key of the copy that it is in, if that has one.
	Item string `json:"item,omitempty"`
	// Copy is that copy's number in one build, or 0. It is never stored, as the next XR's list may have another order.
	Copy int `json:"-"`
}

// WithItem returns a key, a pin or a name as one of a copy has it.
func WithItem(name, item string) string {
	if name == "" || item == "" {
		return name
	}
	return name + "[" + item + "]"
}

// IsAt reports whether two places are the same.
func (p Place) IsAt(other Place) bool {
	return p.File == other.File && p.Generator == other.Generator && p.Item == other.Item && slices.Equal(p.Via, other.Via)
}

// Overlays returns the directories on the way, without the one that it is written in.
func (p Place) Overlays() []string { return p.Via[:max(0, len(p.Via)-1)] }

// First returns what the root names to reach p: a directory, or the file itself.
func (p Place) First() string {
	if len(p.Via) > 0 {
		return p.Via[0]
	}
	return p.File
}

// IsInline reports whether the root itself writes or generates the resource.
func (p Place) IsInline() bool { return p.First() == "" }

// FieldIn returns the field by which a directory's kustomization leads to p, or
// "" if the directory is not on the way.
func (p Place) FieldIn(dir string) string {
	next := slices.Index(p.Via, dir) + 1
	switch {
	case next == 0 && dir != RootDir:
		return ""
	case next == len(p.Via):
		return cmp.Or(p.Generator, FieldResources)
	case slices.Contains(p.Components, p.Via[next]):
		return FieldComponents
	}
	return FieldResources
}

// An Origin is the record on a resource by which a later build knows it again.
// It is stored on live objects, so a field keeps its name and its meaning for good.
type Origin struct {
	Place

	// Kind has its group after a dot.
	Kind string `json:"kind"`
	// Namespace and Name are as written. Hash is the suffix that a generator gave it.
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
	Hash      string `json:"hash,omitempty"`
	Pin       string `json:"pin,omitempty"`

	// Final is what the build calls it, as NAME or NAMESPACE/NAME and without the
	// hash. The live resource may still have an older name.
	Final string `json:"final"`
	// Cluster is set on an Object that deployTo has put around the resource. It is the ProviderConfig's name as that gives it.
	Cluster string `json:"cluster,omitempty"`
	// Step counts the steps of this function that built a tree before this one.
	Step int `json:"step,omitempty"`
	// Position counts all steps of this function before this one. It is left out if it is Step.
	Position int `json:"position,omitempty"`
	Makers
	// Template is a digest of a Job's pod template, as the step made it.
	Template string `json:"template,omitempty"`
	// Plain is set if no step that had a secret has written to it, so that `diff` may show its values.
	Plain bool `json:"plain,omitempty"`
	// Left is set once only its protection keeps it.
	Left bool `json:"left,omitempty"`
}

// Makers are digests of the parts of the Input that made a resource. They tell
// a change of an XR's data, which leaves them as they are, from an edit of the Composition.
type Makers struct {
	// Entry is for the entry of include that it is from: that one's when, forEach and key.
	Entry string `json:"entry,omitempty"`
	// Loop is for the expression that made it, as one of a list.
	Loop string `json:"loop,omitempty"`
	// NameFrom is for the expression that gave it its name or namespace, if no loop made it.
	NameFrom string `json:"nameFrom,omitempty"`
}

// Origin returns what the build knows of r's origin.
func (r *Facts) Origin() Origin {
	return Origin{
		Place: r.Place, Kind: schema.FromAPIVersionAndKind(r.APIVersion, r.Kind).GroupKind().String(),
		Namespace: r.WrittenNamespace, Name: r.WrittenName, Hash: r.Hash, Pin: r.Pin,
		Final: path.Join(r.FinalNamespace(), r.UnhashedName()), Step: r.Step, Position: r.Position, Makers: r.Makers, Plain: true,
	}
}

// ParseOrigin reads an annotation. What cannot be read is no record, and a field
// that a later release adds is ignored.
func ParseOrigin(annotation string) (o Origin) {
	if annotation == "" || json.Unmarshal([]byte(annotation), &o) != nil {
		return Origin{}
	}
	if !o.Exists() {
		return Origin{Cluster: o.Cluster} // A wrapper says so, even if nothing is known of what is in it.
	}
	return o
}

// Exists reports whether there is a record. Format 1 has none, and nor has another function's resource.
func (o Origin) Exists() bool { return o.Name != "" }

// IsInCopy reports whether an entry of include gave the resource.
func (o Origin) IsInCopy() bool { return o.Entry != "" || o.Item != "" }

// IsGenerated reports whether a generator of ConfigMaps or Secrets made the resource. A chart's are written in its templates.
func (o Origin) IsGenerated() bool {
	return o.Generator != "" && o.Generator != FieldHelmCharts || o.Hash != ""
}

// String returns the annotation.
func (o Origin) String() string {
	text, _ := json.Marshal(o) //nolint:errchkjson // It holds nothing that JSON cannot.
	return string(text)
}

// Written is what the copies of a base have in common, and the versions of a generated
// resource. Each item has resources of its own.
type Written struct{ Kind, Namespace, Name, Item string }

// Written returns the kind and name that the resource was written with.
func (o Origin) Written() Written { return Written{o.Kind, o.Namespace, o.Name, o.Item} }

// IsWrittenLike reports whether two resources are written in one place, with one kind and name.
func (o Origin) IsWrittenLike(other Origin) bool {
	return o.Written() == other.Written() && o.IsAt(other.Place)
}
