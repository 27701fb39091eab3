package convert

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// This file writes a step's Input.

// input returns the Input. With files, the resources go there as templates, under dir.
func (s *step) input(files map[string]string, dir string) (*yaml.Node, error) {
	ungated, entries, written := sequence(), sequence(), []*yaml.Node{}
	own := map[string]string{}
	for _, r := range s.resources {
		n := withComment(s.nodeOf(r.draft, nil, isHarmlessEmpty), r.draft.comment)
		if written = append(written, n); files != nil {
			text, err := encode(n)
			if err != nil {
				return nil, err
			}
			name := fileName(r.name, own)
			own[name], n = text, textNode(name)
		}
		if len(r.gates) == 0 {
			ungated.Content = append(ungated.Content, n)
			continue
		}
		entry := put(mapping(), "when", expression(strings.Join(r.gates, " && ")))
		entries.Content = append(entries.Content, put(entry, "kustomization", put(mapping(), "resources", sequence(n))))
	}

	body := mapping()
	if root := put(mapping(), "resources", ungated); len(ungated.Content) > 0 && files == nil {
		put(body, "kustomization", root)
	} else if files != nil {
		own[kustomizationFile], _ = encode(root) // It has only names.
	}
	if len(entries.Content) > 0 {
		put(body, "include", entries)
	}
	if len(s.xr.parts) > 0 {
		put(body, "status", s.answerOf(s.xr.parts[0], "status"))
	}
	if len(s.details.parts) > 0 && (s.isLegacy || s.xrd == nil || s.xrd.IsLegacy) {
		put(body, "connectionDetails", s.answerOf(s.details, "connectionDetails"))
	}
	in := s.header(files != nil, append(written, body))
	in.Content = append(in.Content, body.Content...)
	if files != nil {
		packed := mapping()
		for _, name := range value.Keys(own) {
			files[path.Join(dir, name)] = own[name]
			put(packed, name, textNode(own[name]))
		}
		put(in, "files", packed)
	}
	return in, nil
}

// header returns the fields that come before the resources.
func (s *step) header(hasTemplates bool, readers []*yaml.Node) *yaml.Node {
	in := put(put(mapping(), "apiVersion", textNode(v1beta1.APIVersion)), "kind", textNode(v1beta1.InputKind))
	// What is left out may be a resource, or a field that a live one has. So the step fails until someone has seen to it.
	validations := s.validations
	for _, lack := range s.report.Unequal {
		if strings.HasPrefix(lack, s.place+".") {
			validations = append(validations, validation("false", "Not converted yet. "+lack))
		}
	}
	if len(validations) > 0 {
		put(in, "validations", sequence(validations...))
	}
	// By default a step merges a claim's variables into each Lambda, which patch-and-transform did not.
	put(in, "env", sequence())
	if hasTemplates {
		put(in, "templates", sequence(textNode(".")))
	}
	if used := s.usedBy(append(readers, validations...)...); len(used.Content) > 0 {
		put(in, "locals", used)
	}
	return in
}

func validation(rule, message string) *yaml.Node {
	return put(put(mapping(), "rule", expression(rule)), "message", textNode(escape(message)))
}

// isHarmlessEmpty reports whether a map of a resource may be written out, though all its fields are optional.
// The function leaves out an empty reference, Crossplane adds labels, and an API server requires the other two.
func isHarmlessEmpty(d *draft, path []string) bool {
	isReference := strings.HasSuffix(d.key, "Ref") && all(d.parts, func(part *draft) bool { return part.shape == unknown })
	return isReference || slices.Contains([]string{"metadata labels", "spec", "spec forProvider"}, strings.Join(path, " "))
}

// answerOf returns the status or the connection details. There a field whose live data is
// missing is left out, and so is a map that has lost all its fields, so most need no optional.
func (s *step) answerOf(d *draft, name string) *yaml.Node {
	var simplify func(*draft) *draft
	simplify = func(d *draft) *draft {
		simple := *d
		switch {
		case d.shape == mapType && d.whole == nil:
			simple.parts = nil
			for _, part := range d.parts {
				simple.parts = append(simple.parts, simplify(part))
			}
		case d.shape == unknown && d.whole != nil && !d.whole.hidesRead && all(slices.Concat(d.whole.when...), read.isLive):
			simple.whole = &term{code: d.whole.code, when: always}
		}
		return &simple
	}
	return s.blockOf(simplify(d), []string{name}, func(*draft, []string) bool { return true })
}

const kustomizationFile = "kustomization.yaml"

var notInFileName = regexp.MustCompile(`[^a-z0-9_-]+`)

// fileName returns one that is not taken, also where case means nothing.
func fileName(resource string, taken map[string]string) string {
	stem := notInFileName.ReplaceAllString(strings.ToLower(resource), "-")
	name := stem + ".yaml"
	for n := 2; taken[name] != "" || name == kustomizationFile; n++ {
		name = fmt.Sprintf("%s-%d.yaml", stem, n)
	}
	return name
}
