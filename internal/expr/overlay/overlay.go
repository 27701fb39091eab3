// Package overlay turns the Input's kustomization, and the templates that it leads to, into the
// root of a build for one XR, in such a way that a claim's text stays text.
//
// It evaluates the expressions, and then walks the result beside a table of
// Kustomize's fields (fields.go). The table says what Kustomize would do with
// each value, and the value's provenance says who chose it. Together they decide
// whether the value is passed on, escaped or refused.
package overlay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// A Root is an evaluated kustomization of the Input, with the templates that its build reads.
type Root struct {
	build.Root
	Templates []build.Template
	// Paths are those that the kustomization names.
	Paths []Path

	// WaitsOn has an entry for each hole's For: the keys of the resources whose
	// data it lacks. It is kept out of the build, whose result does not depend on it.
	WaitsOn map[string][]string
	// Exposure is that of its secret results.
	Exposure build.Exposure
	// Made has the resources that an expression has made or named.
	Made map[Written]Maker
	// Listed has the paths that are entries of a list which comes from data.
	Listed map[string]bool
}

// A Path is an entry of a field that holds paths.
type Path struct {
	Field *build.PathField
	Entry string
}

// NewRoot returns the Root of no kustomization.
func NewRoot() *Root {
	return &Root{WaitsOn: map[string][]string{}, Made: map[Written]Maker{}, Listed: map[string]bool{}}
}

// Overlays are the kustomizations of an Input: its own, and that of each entry of include.
type Overlays struct {
	Root    Overlay
	Entries []Overlay
}

// An Overlay is a kustomization of the Input, parsed once for all XRs.
type Overlay struct {
	parsed any
	// err fails only the XRs that have a use for it.
	err            error
	listsResources bool
}

// Parse returns the Overlays of an Input.
func Parse(in *v1beta1.Input) Overlays {
	all := Overlays{Root: newOverlay(in.Kustomization)}
	for _, entry := range in.Include {
		all.Entries = append(all.Entries, newOverlay(entry.Kustomization))
	}
	return all
}

func newOverlay(written map[string]any) (o Overlay) {
	o.parsed, o.err = textParser{}.parse(written, kustomization, nil)
	o.listsResources = slices.ContainsFunc(value.Keys(written), func(name string) bool { return strings.EqualFold(name, "resources") })
	return o
}

// Evaluate returns o with its expressions evaluated. At is where it stands in the Input, and its paths lead into the tree.
func (o Overlay) Evaluate(scope expr.Scope, at expr.Path, tree build.Tree) (*Root, error) {
	if o.err != nil {
		return nil, fmt.Errorf("%s.%w", at, o.err)
	}
	root := NewRoot()
	w := newWalker(scope, root, &root.Root)
	w.tree = tree
	plain, err := w.evaluate(o.parsed, place{field: kustomization, at: at}, expr.Options{})
	if err != nil {
		return nil, err
	}
	if fields := fieldpath.Object(plain); o.listsResources && fields["resources"] == nil {
		fields["resources"] = []any{} // Kustomize refuses a kustomization with no fields.
	}
	root.Fields, root.Slots, err = toJSON(plain)
	return root, err
}

// HasField reports whether a kustomization has one of build.ResourceFields.
func HasField(written map[string]any, field string) bool {
	return build.HasField(field, func(wanted string) bool {
		return slices.ContainsFunc(value.Keys(written), func(name string) bool { return strings.EqualFold(name, wanted) && written[name] != nil })
	})
}

// NamesResources reports whether a kustomization has any field that brings resources into a build.
func NamesResources(written map[string]any) bool {
	return slices.ContainsFunc(build.ResourceFields, func(field string) bool { return HasField(written, field) })
}
