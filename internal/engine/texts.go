package engine

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/dollar"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine/track"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

// mendTexts changes what the API server would refuse, and that can mean only one thing: a number
// or a boolean where it takes only text, and a variable that a container has twice.
func (r *run) mendTexts(res *resource.Resource) {
	if track.IsGeneratorKind(res) {
		for _, field := range []string{"data", "stringData"} {
			data := cmp.Or(fieldpath.Node(res.YNode(), field), &yaml.Node{})
			isEncoded := res.GetKind() == "Secret" && field == "data"
			r.deferText(data, build.AsData, isEncoded)
			for i := 1; i < len(data.Content); i += 2 {
				n := data.Content[i]
				if r.deferText(n, build.AsText, isEncoded); makeText(n) && isEncoded {
					n.Value = base64.StdEncoding.EncodeToString([]byte(n.Value))
				}
			}
		}
	}
	for _, list := range r.kinds.Containers(track.GroupKind(res)) {
		fieldpath.EachNode(res.YNode(), list, func(_, container *yaml.Node) {
			for _, field := range kinds.Expanded {
				fieldpath.EachNode(container, field, func(_, n *yaml.Node) { makeText(n) })
			}
			if env := fieldpath.Node(container, "env"); env != nil && env.Kind == yaml.SequenceNode {
				env.Content = r.eachOnce(env.Content)
			}
		})
	}
}

// deferText puts off makeText for a token that may be no string. Where that would be encoded too, it is read.
func (r *run) deferText(n *yaml.Node, work build.TokenType, isEncoded bool) {
	switch found := r.trace.TypeOf(n); {
	case found == build.TextToken, found == 0 && !r.trace.IsDeferred(build.AsText, n):
	case isEncoded:
		r.trace.Read(n.Value)
	default:
		r.trace.Defer(work, n)
	}
}

// makeText makes a string of a number or a boolean, and reports whether n was one.
func makeText(n *yaml.Node) bool {
	if !slices.Contains([]string{yaml.NodeTagInt, yaml.NodeTagFloat, yaml.NodeTagBool}, n.ShortTag()) {
		return false
	}
	text := n.Value // It stays as it is written, such as 1.10 or 007.
	if number, err := strconv.ParseFloat(text, 64); err == nil && strings.ContainsAny(text, "eE") {
		text = strconv.FormatFloat(number, 'f', -1, 64)
	}
	*n = *fieldpath.StringNode(text)
	return true
}

// eachOnce returns a container's variables with the last value of each. That takes the first one's
// place, where the others can read it, unless it reads one of those itself.
func (r *run) eachOnce(variables []*yaml.Node) []*yaml.Node {
	once, seen := make([]*yaml.Node, 0, len(variables)), make(map[string]bool, len(variables))
	for _, v := range variables {
		name := fieldpath.NodeText(v, "name")
		if !seen[name] || name == "" {
			once, seen[name] = append(once, v), true
			continue
		}
		first := slices.IndexFunc(once, func(other *yaml.Node) bool { return fieldpath.NodeText(other, "name") == name })
		var reads []string
		if text := fieldpath.Node(v, "value"); text != nil {
			r.trace.Read(text.Value)
			if before := fieldpath.Node(once[first], "value"); before != nil {
				r.trace.Read(before.Value)
				text.Value = dollar.Expand(text.Value, name, before.Value) // As in PATH=$(PATH):/opt.
			}
			reads = dollar.References(text.Value)
		}
		if slices.ContainsFunc(once[first+1:], func(other *yaml.Node) bool { return slices.Contains(reads, fieldpath.NodeText(other, "name")) }) {
			once = append(slices.Delete(once, first, first+1), v)
		} else {
			once[first] = v
		}
	}
	return once
}
