package replace

import (
	"cmp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"
	"sigs.k8s.io/kustomize/kyaml/utils"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/engine/track"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// A source is what a replacement copies.
type source struct {
	value *yaml.Node
	// untyped is set for a sourceValue, whose type Kustomize guesses from its text.
	untyped bool
	// isString forbids that guess.
	isString bool
	// finalName is set if value is the name of a resource that is about to be renamed.
	finalName string
	// copied has a From if value is a field's.
	copied Copy
	// holes are set instead of value, if that is not there yet.
	holes []build.Hole
}

func (t *Transformer) source(m resmap.ResMap, r numbered) (source, error) {
	if r.SourceValue == nil {
		return t.sourceField(m, r.Source)
	}
	from := source{value: yaml.NewScalarRNode(*r.SourceValue).YNode(), untyped: true}
	plugin, index := t.plugin, r.entry
	if r.file != "" {
		plugin, index = "", r.inFile
	}
	for _, known := range t.SourceValues(r.file) {
		if known.Plugin != plugin || known.Index != index {
			continue
		}
		from.isString = known.IsString && !t.Stock
		if known.WaitsFor != "" {
			from.holes = []build.Hole{{For: known.WaitsFor}}
		}
	}
	return from, nil
}

func (t *Transformer) sourceField(m resmap.ResMap, selector *types.SourceSelector) (source, error) {
	matches := slices.DeleteFunc(m.Resources(), func(r *resource.Resource) bool {
		return !slices.ContainsFunc(idsOf(r), func(id resid.ResId) bool { return id.IsSelectedBy(selector.ResId) })
	})
	if len(matches) != 1 {
		return source{}, message.Errorf("%s selects %d resources, want one", selector.ResId, len(matches))
	}
	r, facts, path := matches[0], t.Tracker.Facts(matches[0]), selector.FieldPath
	if path == "" {
		path = types.DefaultReplacementFieldPath
	}
	isName := path == types.DefaultReplacementFieldPath
	if isName && facts.Nameless {
		return source{}, message.Errorf("%s has no name until Crossplane gives it one", cmp.Or(facts.EarlierKey, facts.WrittenName))
	}
	search, err := t.searchFor(r, path)
	if err != nil {
		return source{}, err
	}

	t.Trace.Source(r, path, selector.Options)
	n, err := read(r, path, search)
	t.Trace.Count(n)
	if holes := holesAt(facts.Holes, search.Path.Fields(), n); len(holes) > 0 && !isName {
		return source{holes: holes}, nil
	}
	if err == nil {
		n, err = partOf(n, selector.Options)
	}
	if err != nil {
		return source{}, message.Errorf("%s: %s: %v", track.Describe(r), path, err)
	}
	from := source{value: n, copied: Copy{From: search.Path.Fields(), IsFromSecret: r.GetKind() == "Secret", IsScalar: n.Kind == yaml.ScalarNode}}
	if selector.Options != nil {
		from.copied.Delimiter = selector.Options.Delimiter
	} else if isName {
		from.finalName = t.FinalName(r)
	}
	return from, nil
}

// holesAt returns the holes that a source's field is in, or has in it. Found is
// the field's present value, or nil.
func holesAt(all []build.Hole, field fieldpath.Fields, found *yaml.Node) []build.Hole {
	return slices.DeleteFunc(slices.Clone(all), func(hole build.Hole) bool {
		// A hole's path does not say which entry of a list it is in. If the hole
		// was removed and there is still a scalar, that is in another entry.
		elsewhere := hole.Removed && found != nil && found.Kind == yaml.ScalarNode
		return elsewhere || !hole.Fields.Overlaps(field)
	})
}

// searchFor reads path as a bracket path if it is one, and as Kustomize does otherwise.
func (t *Transformer) searchFor(r *resource.Resource, path string) (fieldpath.Search, error) {
	stock := fieldpath.Search{Path: fieldpath.ParseStock(path), Stock: true}
	if t.Stock || !fieldpath.HasBrackets(path) {
		return stock, nil
	}
	// A field may really be called rules[0], and only Kustomize reads on into text.
	if found, err := stock.In(r.YNode()); err == nil || found.Text != nil {
		return stock, nil
	}
	elements, err := fieldpath.Parse(path)
	return fieldpath.Search{Path: elements}, message.Own(err)
}

// read returns the one field at a source's path.
func read(r *resource.Resource, path string, search fieldpath.Search) (*yaml.Node, error) {
	if search.Stock {
		if n, err := r.Pipe(yaml.Lookup(utils.SmarterPathSplitter(path, ".")...)); err == nil && !n.IsNilOrEmpty() {
			return n.YNode(), nil
		}
	}
	// For a stock path, this only finds out why there is nothing. Unlike a
	// target's, a source's selectors match whole values in Kustomize too.
	found, err := fieldpath.Search{Path: search.Path}.In(r.YNode())
	switch {
	case err != nil:
		return nil, message.Own(err)
	case len(found.Nodes) > 1:
		return nil, message.Errorf("leads to %d fields, want one", len(found.Nodes))
	case search.Stock || yaml.NewRNode(found.Nodes[0]).IsNilOrEmpty():
		return nil, message.Errorf("leads to no value")
	}
	return found.Nodes[0], nil
}

// partOf returns the part of a source that its delimiter and index choose.
func partOf(n *yaml.Node, options *types.FieldOptions) (*yaml.Node, error) {
	if options == nil || options.Delimiter == "" {
		return n, nil
	}
	parts := strings.Split(n.Value, options.Delimiter)
	if n.Kind != yaml.ScalarNode || options.Index < 0 || options.Index >= len(parts) {
		return nil, message.Errorf("has no part %d when split at %q", options.Index, options.Delimiter)
	}
	part := *n
	part.Value = parts[options.Index]
	return &part, nil
}
