package replace

import (
	"encoding/json"
	"strings"

	"sigs.k8s.io/kustomize/api/filters/replacement"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/engine/track"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// write copies a replacement's source to one path of one resource.
func (t *Transformer) write(from source, to *resource.Resource, path string, options *types.FieldOptions) error {
	search, err := t.searchFor(to, path)
	if err != nil {
		return err
	}
	if len(from.holes) > 0 {
		for _, hole := range from.holes {
			t.Tracker.AddHoles(to, build.Hole{For: hole.For, On: hole.On, Fields: search.Path.Fields()})
		}
		return nil
	}
	if c := from.copied; c.From != nil {
		c.To = search.Path.Fields()
		t.OnCopy(c)
	}
	if err := checkPart(from, to, search, options); err != nil {
		return err
	}
	if from.finalName != "" && path != types.DefaultReplacementFieldPath {
		from.value = fieldpath.StringNode(from.finalName)
	}
	if from.isString || from.untyped && !search.Stock {
		from.value = fieldpath.StringNode(from.value.Value)
	}

	create := options != nil && options.Create
	if search.Stock && (!create || !hangs(to.YNode(), search.Path)) {
		err = t.writeAsKustomize(from, to, path, search, options)
	} else {
		search.Create = create
		err = t.writeBySearch(from, to, search, options)
	}
	if err != nil || search.Stock && (t.Stock || !t.InInput) {
		return err
	}
	return checkAnnotation(to, search.Path.Fields())
}

// checkPart keeps a result that a delimiter puts into a longer text from adding an entry to JSON, or a line.
func checkPart(from source, to *resource.Resource, search fieldpath.Search, options *types.FieldOptions) error {
	if !from.isString || options == nil || options.Delimiter == "" {
		return nil
	}
	found, _ := search.In(to.YNode()) // The write reports that.
	for _, n := range found.Nodes {
		isJSON := strings.ContainsAny(n.Value, "{[") && json.Valid([]byte(n.Value))
		if isJSON && strings.ContainsAny(from.value.Value, `"\`) || (isJSON || strings.Contains(n.Value, "\n")) && strings.ContainsAny(from.value.Value, "\n\r") {
			return message.Errorf("the sourceValue has a quote or a line break, which would change the text around it; write that text in the Input, around the expression")
		}
	}
	return nil
}

// checkAnnotation refuses a list or a map that was written as an annotation.
// Kustomize would silently make it an empty string.
func checkAnnotation(to *resource.Resource, written fieldpath.Fields) error {
	if len(written) < 3 || !written.Overlaps(fieldpath.Fields{"metadata", "annotations"}) {
		return nil
	}
	if n := fieldpath.Node(to.YNode(), written[:3]...); n != nil && n.Kind != yaml.ScalarNode {
		return message.Errorf("would make the annotation %s a list or a map; an annotation is a string", written[2])
	}
	return nil
}

// writeAsKustomize leaves the path to Kustomize. Searches only add to its messages and types.
func (t *Transformer) writeAsKustomize(from source, to *resource.Resource, path string, search fieldpath.Search, options *types.FieldOptions) error {
	// The write may change what its own selector matches, so this comes first.
	before, deadEnd := search.In(to.YNode())
	t.warnPartial(to, search.Path, before)

	values := []*yaml.Node{from.value}
	if from.isString && (options == nil || options.Delimiter == "") {
		quote, err := needsQuotes(from.value.Value, before)
		if err != nil {
			return err
		}
		if quote { // Kustomize keeps the quotes that a field has.
			values = []*yaml.Node{fieldpath.StringNode(mustBeQuoted), from.value}
		}
	}
	for _, v := range values {
		err := copyValue(v, &to.RNode, path, options)
		if err != nil && deadEnd != nil {
			return message.Own(deadEnd)
		}
		if err != nil {
			return err
		}
	}
	if from.isString {
		after, _ := search.In(to.YNode()) // It finds nothing if the path leads into text.
		for _, n := range after.Nodes {
			if n.Tag == "" {
				n.Tag = yaml.NodeTagString // Kustomize has just created it.
			}
		}
	}
	return nil
}

// writeBySearch finds the fields itself, and has Kustomize set each.
func (t *Transformer) writeBySearch(from source, to *resource.Resource, search fieldpath.Search, options *types.FieldOptions) error {
	found, err := search.In(to.YNode())
	if err != nil {
		return message.Own(err)
	}
	t.warnPartial(to, search.Path, found)
	for _, n := range found.Nodes {
		if n.Kind == 0 || fieldpath.IsNull(n) || from.value.Kind != yaml.ScalarNode {
			*n = yaml.Node{Kind: from.value.Kind}
			if !search.Stock || from.isString {
				n.Tag = from.value.ShortTag()
			}
			if options != nil && options.Delimiter != "" {
				n.Tag = yaml.NodeTagString
			}
		}
		if err := copyValue(from.value, resourceWith("Target", n), "value", options); err != nil {
			return err
		}
	}
	return nil
}

func (t *Transformer) warnPartial(r *resource.Resource, path fieldpath.Path, found fieldpath.Found) {
	for _, partial := range found.Partial {
		t.Warnings.Add(t.Where, "in %s, %s also matches %s; a bracket path such as %s matches whole values",
			track.Describe(r), partial.Selector, partial.Value, path)
	}
}

// copyValue has Kustomize's own filter do one write, with all its rules for
// delimiters, types and text that holds JSON or YAML.
func copyValue(value *yaml.Node, target *yaml.RNode, path string, options *types.FieldOptions) error {
	const kind = "FunctionKustomizeValue"
	holder := resid.ResId{Gvk: resid.Gvk{Kind: kind}}
	_, err := replacement.Filter{Replacements: []types.Replacement{{
		Source: &types.SourceSelector{ResId: holder, FieldPath: "value"},
		Targets: []*types.TargetSelector{{
			Select: &types.Selector{}, Reject: []*types.Selector{{ResId: holder}},
			FieldPaths: []string{path}, Options: options,
		}},
	}}}.Filter([]*yaml.RNode{resourceWith(kind, value), target})
	return err
}

// resourceWith returns a resource whose field "value" is n itself.
func resourceWith(kind string, n *yaml.Node) *yaml.RNode {
	return yaml.NewRNode(&yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{
		fieldpath.StringNode("kind"), fieldpath.StringNode(kind), fieldpath.StringNode("value"), n,
	}})
}
