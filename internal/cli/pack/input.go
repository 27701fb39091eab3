package pack

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// An Input is a tree as a step's input.
type Input struct {
	*Tree

	// Ref, if set, is the artifact that holds the files.
	Ref string
	// Templates are added to the step's own.
	Templates []string
}

// Text returns the input as YAML; or, given a Composition, that with the input in it.
func (in Input) Text(into *Composition) (string, error) {
	if into != nil {
		return into.with(in)
	}
	lines, err := in.lines()
	return strings.Join(lines, "\n") + "\n", err
}

func (in Input) lines() ([]string, error) {
	tree, err := sourceLines([]any{ociSource(in.Ref)})
	if in.Ref == "" {
		tree, err = fileLines(in.Files)
	}
	return slices.Concat([]string{"apiVersion: " + v1beta1.APIVersion, "kind: " + v1beta1.InputKind}, templateLines(in.Templates), in.rootLines(), tree), err
}

func templateLines(names []string) []string {
	if len(names) == 0 {
		return nil
	}
	lines := []string{"templates:"}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		lines = append(lines, "- "+scalar(name))
	}
	return lines
}

// rootLines returns the inline kustomization that the tree needs, if any.
func (t *Tree) rootLines() []string {
	if t.Roots[0] == "." {
		return nil
	}
	lines := []string{"kustomization:", "  resources:"}
	if len(t.Roots) == 1 {
		lines = append(lines, "  - "+scalar(strings.ReplaceAll(t.Roots[0], "${", "$${")))
	} else {
		parent := path.Dir(t.Roots[0])
		for _, root := range t.Roots {
			for parent != "." && !strings.HasPrefix(root, parent+"/") {
				parent = path.Dir(parent)
			}
		}
		var choices []string
		for _, root := range t.Roots {
			choices = append(choices, strings.TrimPrefix(root, parent+"/"))
		}
		lines = append(lines, "  # The claim chooses one of: "+strings.Join(choices, ", "), "  - "+path.Join(parent, "${xr.spec.parameters.env}"))
	}
	if len(t.Components) > 0 {
		lines = append(lines, "  # Also packed, for components: "+strings.Join(t.Components, ", "))
	}
	if len(t.BuildMetadata) > 0 {
		lines = append(lines, "  buildMetadata: ["+strings.Join(t.BuildMetadata, ", ")+"]")
	}
	return lines
}

func ociSource(ref string) map[string]any { return map[string]any{"oci": map[string]any{"ref": ref}} }

func sourceLines(sources []any) ([]string, error) {
	text, err := document.Encode(map[string]any{"sources": sources})
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n"), err
}

func fileLines(files map[string]string) ([]string, error) {
	lines := []string{"files:"}
	for _, name := range value.Keys(files) {
		text := files[name]
		if !utf8.ValidString(text) {
			return nil, fmt.Errorf("%s is not UTF-8 text, so a Composition cannot hold it; use --push, or put it in a ConfigMap's binaryData", name)
		}
		written := block(text)
		lines = append(lines, "  "+scalar(name)+": "+written[0])
		lines = append(lines, indent(written[1:], 4)...)
	}
	return lines, nil
}

// block writes text as a literal block, header first. YAML libraries give up
// on a block at the first trailing space, and then write one long line.
func block(text string) []string {
	body := strings.TrimSuffix(text, "\n")
	unfit := func(r rune) bool { return r != '\n' && r != '\t' && (!unicode.IsGraphic(r) || r == utf8.RuneError) }
	if strings.TrimSpace(body) == "" || strings.ContainsFunc(body, unfit) {
		return []string{strconv.Quote(text)}
	}
	header := "|"
	if strings.ContainsAny(body[:1], " \t\n") {
		header += "2"
	}
	if body == text {
		header += "-"
	} else if strings.HasSuffix(body, "\n") {
		header += "+"
	}
	return append([]string{header}, strings.Split(body, "\n")...)
}

func scalar(text string) string {
	encoded, _ := document.Encode(text) // A string always encodes.
	return strings.TrimSuffix(encoded, "\n")
}

func indent(lines []string, spaces int) []string {
	out := slices.Clone(lines)
	for i, line := range out {
		if line != "" {
			out[i] = strings.Repeat(" ", spaces) + line
		}
	}
	return out
}
