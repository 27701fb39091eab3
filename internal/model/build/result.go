package build

import (
	"regexp"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

// A Result is a finished build. Calls share it, so it must not be changed.
type Result struct {
	Resources []Resource
	Warnings  []Warning
	Slips     []Slip
	// HasRoot is set if the Input or the tree has a root, so that the engine has made none.
	HasRoot bool
	// Exposure is the request's, or more if the build has copied a secret.
	Exposure Exposure
	// Failure says why the tree cannot be built. It would be the same next time,
	// so it is cached like any other result.
	Failure string
	Trace   Trace
}

// A Warning is one of a build's.
type Warning struct {
	Text string
	// Kind and Name are the patterns of a target that selects nothing, if that is what it says, and if they could make it so.
	Kind, Name string
}

// MaxBodies bounds the bytes of a Result's resources. No response could hold them, and the server would have to.
const MaxBodies = 8 << 20

// A Failure is a Result that has one, as an error.
type Failure struct{ *Result } //nolint:errname // It reads better beside the field.

func (f *Failure) Error() string { return f.Failure }

// A Resource is one resource of a build's output.
type Resource struct {
	Facts
	// Body is the resource as a structpb.Struct, in protobuf's encoding. That is
	// a fraction of the size of the decoded form, and ready to send.
	Body []byte
}

// Facts are what is known about a resource without decoding its content.
type Facts struct {
	ID
	// The values of the function's own annotations. The content no longer has them.
	Pin, Ready, KeepObserved, DependsOn, Uses string
	// Hook is the value of AnnotationHook.
	Hook string
	// ReleaseNamespace is the one of the chart that it is from, if that has one.
	ReleaseNamespace string
	// HasEmptyMap spares most resources a search for one.
	HasEmptyMap bool

	Place Place
	// Step, Position and Makers are for its Origin.
	Step, Position int
	Makers         Makers
	// IsListed is set if the root reaches it through a list whose entries come from data.
	IsListed bool
	// WrittenName and WrittenNamespace are from before any transformer ran.
	WrittenName, WrittenNamespace string
	// Hash is the suffix that a generator gave the name, or would have but for a Rename.
	Hash string
	// RenamedFrom is its name before one of the request's Renames, if one applied.
	RenamedFrom string
	// EarlierKey is its key, if it is one of the request's Earlier resources.
	EarlierKey string
	// Nameless is set for an Earlier or a pinned resource that has no name. Kustomize needs
	// one, so it borrows one for the build.
	Nameless bool
	Holes    []Hole

	// Links are its fields that hold the namespace of another resource of the build.
	Links []Link

	Scope kinds.Scope
	// ClusterScopedInKeys is set if format 1 knew its kind to be cluster-scoped.
	// Only then do its key and its origin leave out a namespace.
	ClusterScopedInKeys bool
	Managed             bool
}

// A Link is a field that must change if the resource that it names goes to another namespace.
type Link struct {
	To   ID
	Path fieldpath.Pointer
	// Before and After are the field's text around the namespace.
	Before, After string
}

// MapTexts changes each string that a token can reach. In its Body, those are the strings that
// have a part, and they may become values of any type.
func (r *Resource) MapTexts(part string, change func(string) any) {
	texts := []*string{
		&r.Namespace, &r.Name, &r.Place.Item, &r.WrittenName, &r.WrittenNamespace, &r.RenamedFrom, &r.Hash, &r.Pin, &r.Ready, &r.KeepObserved,
		&r.DependsOn, &r.Uses, &r.Hook, &r.ReleaseNamespace,
	}
	r.Links = slices.Clone(r.Links) // The cached shape has them too.
	for i := range r.Links {
		link := &r.Links[i]
		texts = append(texts, &link.To.Namespace, &link.To.Name, &link.Before, &link.After)
	}
	for _, text := range texts {
		if strings.Contains(*text, part) {
			*text, _ = change(*text).(string)
		}
	}
	r.Body = value.AppendMapped(make([]byte, 0, len(r.Body)+len(r.Body)/4), r.Body, []byte(part), change)
}

// Size estimates the memory that r holds.
func (r *Result) Size() int {
	const perResource, perLink = 720, 256 // The structs, and their short strings.
	size := len(r.Failure) + r.Trace.size()
	for _, w := range r.Warnings {
		size += len(w.Text)
	}
	for _, slip := range r.Slips {
		size += len(slip.File) + len(slip.Reason)
	}
	for i := range r.Resources {
		size += perResource + len(r.Resources[i].Body) + len(r.Resources[i].Ready) + perLink*len(r.Resources[i].Links)
	}
	return size
}

// FinalNamespace returns the namespace that the build gives r, as keys and origins have it.
func (r *Facts) FinalNamespace() string {
	if r.ClusterScopedInKeys {
		return ""
	}
	return r.Namespace
}

// UnhashedName returns the name that the tree gives r, without a generator's hash.
func (r *Facts) UnhashedName() string {
	if r.RenamedFrom != "" {
		return r.RenamedFrom
	}
	if r.Hash != "" {
		return strings.TrimSuffix(r.Name, "-"+r.Hash)
	}
	return r.Name
}

// HashSuffix is the pattern of a generator's hash.
const HashSuffix = `-[2456789bcdfghkmt]{10}$`

var hashSuffix = regexp.MustCompile(HashSuffix)

// CutHash splits a name before what looks like a generator's hash.
func CutHash(name string) (stem, hash string) {
	if dash := len(name) - len("-0123456789"); dash >= 0 && name[dash] == '-' && hashSuffix.MatchString(name[dash:]) {
		return name[:dash], name[dash+1:]
	}
	return name, ""
}

// IdentityRule is the reason why some fields cannot be holes.
const IdentityRule = "observed and connections cannot decide which resources exist or what they are called"

// A Hole is a field whose value needs observed data that is not there yet. The
// build goes on without the value, and a resource that has a hole waits.
type Hole struct {
	// For is the expression that will give the value.
	For    string           `json:"for"`
	Fields fieldpath.Fields `json:"fields,omitempty"`
	// Removed is set if the field is gone. A hole in a patch leaves the value
	// that the field had before.
	Removed bool `json:"removed,omitempty"`
	// On lists the keys of the resources whose data it lacks. A build only passes it on.
	On []string `json:"on,omitempty"`
}

// Wait returns a hole that holds a resource back, and is in no field that a replacement could spread it from.
func Wait(what string, on ...string) Hole {
	return Hole{For: what, On: on, Fields: fieldpath.Fields{"metadata", "annotations", v1beta1.AnnotationDependsOn}}
}

// Identifies reports whether the field at a path says which resource it is in.
func Identifies(fields fieldpath.Fields) bool {
	switch strings.Join(fields, "/") {
	case "apiVersion", "kind", "metadata", "metadata/name", "metadata/namespace", "metadata/generateName":
		return true
	}
	return false
}
