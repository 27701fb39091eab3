package test

import (
	"fmt"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/cli/pipeline"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// A comparison collects the fields that are not as a test wants them.
type comparison struct {
	// isSubset lets a map have more fields than are wanted. A null is then a field that it must not have.
	isSubset bool
	// secrets are not shown, and with isSecret no value is.
	secrets  []string
	isSecret bool

	faults []string
}

func (c *comparison) resource(name string, want, got object) {
	c.secrets = slices.Concat(c.secrets, pipeline.SecretsIn(got))
	c.compare(name, nil, want, got)
}

func (c *comparison) compare(name string, path fieldpath.Path, want, got any) {
	wantFields, wantsMap := want.(object)
	wantEntries, wantsList := want.([]any)
	gotEntries, isList := got.([]any)
	switch {
	case wantsMap && (fieldpath.Object(got) != nil || got == nil && c.isSubset && len(wantFields) > 0):
		names := value.Keys(wantFields)
		if !c.isSubset {
			names = slices.Compact(slices.Sorted(slices.Values(append(names, value.Keys(fieldpath.Object(got))...))))
		}
		for _, field := range names {
			c.compare(name, append(slices.Clip(path), fieldpath.Element{Name: field}), wantFields[field], fieldpath.Get(got, field))
		}
	case wantsList && isList && len(wantEntries) == len(gotEntries):
		for i := range wantEntries {
			c.compare(name, append(slices.Clip(path), fieldpath.Element{Op: fieldpath.Index, Index: i}), wantEntries[i], gotEntries[i])
		}
	case jsonOf(want) != jsonOf(got):
		shownWant, shownGot := jsonOf(want), jsonOf(got)
		if got != nil && (c.isSecret || c.hides(got)) {
			shownWant, shownGot = "another value", "a secret"
		}
		c.faults = append(c.faults, fmt.Sprintf("%s: %s: want %s, got %s", name, path, shownWant, shownGot))
	}
}

// hides passes over a short secret inside a longer text, such as 1 or on.
func (c *comparison) hides(v any) (found bool) {
	const shortestPart = 4
	_, _ = value.Map(v, func(leaf any) (any, error) {
		text, _ := value.Text(leaf) // It came from a resource.
		found = found || slices.ContainsFunc(c.secrets, func(secret string) bool {
			return secret != "" && text == secret || len(secret) >= shortestPart && strings.Contains(text, secret)
		})
		return leaf, nil
	})
	return found
}

func jsonOf(v any) string {
	if v == nil {
		return "nothing"
	}
	text, _ := value.Text([]any{v}) // In a list a string has its quotes, so that "15" differs from 15.
	return text[1 : len(text)-1]
}
