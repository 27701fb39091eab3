package pack

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

var errLayout = errors.New("cannot update the step and keep the rest of the file; write the step and its input in block style, without anchors")

// A Composition is a file with a step to update. It is edited as lines, since
// printing it anew would reformat what its author wrote.
type Composition struct {
	Text string

	name  string
	step  *yaml.Node
	input map[string]any
}

// ParseComposition finds this function's step in text: the only one, or the one with the given name.
func ParseComposition(text, name string) (*Composition, error) {
	values, err := document.Values([]byte(text))
	if err != nil {
		return nil, err
	}
	nodes, _ := document.Parse([]byte(text)) // It has just been parsed.
	var found []*Composition
	var names []string
	for i, d := range values {
		for j, step := range fieldpath.List(d, "spec", "pipeline") {
			if !v1beta1.IsOurStep(fieldpath.String(step, "input", "apiVersion"), fieldpath.String(step, "functionRef", "name")) {
				continue
			}
			names = append(names, fieldpath.String(step, "step"))
			steps, _ := yaml.NewRNode(nodes[i]).Pipe(yaml.Lookup("spec", "pipeline"))
			if len(steps.Content()) <= j {
				return nil, errLayout
			}
			if name == "" || name == fieldpath.String(step, "step") {
				found = append(found, &Composition{Text: text, name: name, step: steps.Content()[j], input: fieldpath.Object(step, "input")})
			}
		}
	}
	switch {
	case len(names) == 0:
		return nil, errors.New("no step of a Composition calls this function; add one with functionRef: {name: function-kustomize}")
	case len(found) != 1:
		return nil, fmt.Errorf("choose one of this function's steps with --step: %s", value.Some(names))
	}
	return found[0], nil
}

// HasKustomization reports whether the step has an inline root.
func (c *Composition) HasKustomization() bool { return c.input["kustomization"] != nil }

// hasInclude reports whether the step has entries, and so needs no root.
func (c *Composition) hasInclude() bool { return len(fieldpath.List(c.input, "include")) > 0 }

func (c *Composition) with(in Input) (string, error) {
	fields, err := c.newFields(in)
	if err != nil {
		return "", err
	}
	next := c
	for _, field := range []string{"input", "templates", "kustomization", "sources", "files"} {
		if lines, changed := fields[field]; changed {
			next, err = next.set(field, lines)
			if err != nil {
				return "", err
			}
		}
	}
	return next.Text, nil
}

// newFields returns the lines of each field to write, and nil for each to remove.
func (c *Composition) newFields(in Input) (map[string][]string, error) {
	if c.input == nil {
		lines, err := in.lines()
		return map[string][]string{"input": append([]string{"input:"}, indent(lines, 2)...)}, err
	}
	fields := map[string][]string{}
	if root := in.rootLines(); root != nil && !c.HasKustomization() && !c.hasInclude() {
		fields["kustomization"] = root
	}

	var listed []string
	for _, name := range fieldpath.List(c.input, "templates") {
		listed = append(listed, path.Clean(fieldpath.String(name)))
	}
	if slices.ContainsFunc(in.Templates, func(name string) bool { return !slices.Contains(listed, name) }) {
		fields["templates"] = templateLines(append(listed, in.Templates...))
	}

	// The step's own fields may name files that no directory's build reads.
	files, others := map[string]string{}, maps.Clone(c.input)
	delete(others, "files")
	delete(others, "templates")
	_, _ = value.Map(others, func(v any) (any, error) {
		text, _ := v.(string)
		name := text[strings.Index(text, "=")+1:]
		if content, named := fieldpath.Get(c.input, "files", name).(string); named && in.Files[name] == "" {
			files[name] = content
		}
		return v, nil
	})

	maps.Copy(files, in.Named)

	var sourcesErr, filesErr error
	if in.Ref == "" {
		maps.Copy(files, in.Files)
	} else {
		fields["sources"], sourcesErr = sourceLines(withRef(fieldpath.List(c.input, "sources"), in.Ref))
	}
	fields["files"] = nil
	if len(files) > 0 {
		fields["files"], filesErr = fileLines(files)
	}
	return fields, errors.Join(sourcesErr, filesErr)
}

// isFromRepository reports whether a source is an artifact in the repository of ref.
func isFromRepository(source any, ref string) bool {
	repository := func(ref string) string {
		name, _, _ := strings.Cut(strings.TrimPrefix(ref, "oci://"), "@")
		if i := strings.LastIndex(name, ":"); i > strings.LastIndex(name, "/") {
			return name[:i]
		}
		return name
	}
	return repository(fieldpath.String(source, "oci", "ref")) == repository(ref)
}

// withRef returns sources with ref in place of the one from its repository.
func withRef(sources []any, ref string) []any {
	i := slices.IndexFunc(sources, func(s any) bool { return isFromRepository(s, ref) })
	if i < 0 {
		return append(slices.Clip(sources), ociSource(ref))
	}
	copied, _ := value.Map(sources, func(v any) (any, error) { return v, nil })
	fieldpath.Object(fieldpath.List(copied)[i], "oci")["ref"] = ref
	return fieldpath.List(copied)
}

// set replaces the lines of one field of the input, or of the input itself,
// and makes sure that nothing else has changed.
func (c *Composition) set(field string, lines []string) (*Composition, error) {
	parsed, err := document.Values([]byte(strings.Join(lines, "\n") + "\n"))
	if err != nil {
		return nil, err
	}
	want, parent := maps.Clone(c.input), c.step
	switch {
	case field == "input":
		want = fieldpath.Object(parsed[0], field)
	case lines == nil:
		delete(want, field)
	default:
		want[field] = fieldpath.Get(parsed[0], field)
	}
	if reflect.DeepEqual(want, c.input) {
		return c, nil
	}
	if field != "input" {
		parent = yaml.NewRNode(c.step).Field("input").Value.YNode()
	}
	if parent.Kind != yaml.MappingNode || parent.Style&yaml.FlowStyle != 0 {
		return nil, errLayout
	}

	next, err := ParseComposition(splice(c.Text, parent, field, lines), c.name)
	if err != nil || !reflect.DeepEqual(next.input, want) {
		return nil, errLayout
	}
	return next, nil
}

// follows gives the field that a new one comes after, where it would be lost below the files.
var follows = map[string]string{"templates": "kind"}

// splice puts lines in place of a map's field. A new field comes last, or as follows says.
func splice(text string, parent *yaml.Node, field string, lines []string) string {
	newline := "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	all := strings.Split(strings.TrimSuffix(text, newline), newline)
	key, replace := parent.Content[len(parent.Content)-2], false
	for i := 0; i < len(parent.Content); i += 2 {
		if name := parent.Content[i].Value; name == field || !replace && name == follows[field] {
			key, replace = parent.Content[i], name == field
		}
	}
	depth, start := key.Column-1, key.Line-1
	if start >= len(all) {
		return text // Mixed line endings, which the caller's check refuses.
	}

	// The field ends with its last line that is indented further, or is an entry of its list.
	end := start + 1
	for i := end; i < len(all); i++ {
		content := strings.TrimLeft(all[i], " ")
		at := len(all[i]) - len(content)
		if content != "" && (at > depth || at == depth && strings.HasPrefix(content, "- ")) {
			end = i + 1
		} else if content != "" && content[0] != '#' {
			break
		}
	}
	lines = indent(lines, depth)
	if !replace {
		start = end
	} else if _, comment, ok := strings.Cut(all[start], " #"); ok && len(lines) > 0 {
		lines[0] += " #" + comment
	}

	// Blank lines after a block that keeps its last newlines would become part of it.
	if len(lines) > 0 && lines[len(lines)-1] == "" {
		for end < len(all) && strings.TrimSpace(all[end]) == "" {
			end++
		}
	}
	return strings.Join(slices.Replace(all, start, end, lines...), newline) + newline
}
