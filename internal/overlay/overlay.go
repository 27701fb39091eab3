// Package overlay evaluates the inline kustomization for one XR, in such a way
// that a claim's text stays text.
package overlay

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/document"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

var top = expr.Path{"kustomization"}

// A Root is an evaluated kustomization, as a build.Request takes it.
type Root struct {
	build.Root

	Pending bool // Some value is not there yet.
}

// Evaluate returns k with its expressions evaluated.
func Evaluate(scope expr.Scope, k map[string]any) (Root, error) {
	k, err := parseTexts(k)
	if err != nil {
		return Root{}, err
	}
	var root Root
	var texts []string
	evaluated, err := scope.Expand(k, top, &expr.Rules{
		Admit:  admit,
		Quote:  quote,
		Absent: absent,
		Result: func(site expr.Site, v any) (any, error) {
			if text, ok := v.(string); ok && placeOf(site.At).field == "sourcevalue" {
				texts = append(texts, text)
			}
			return vet(site, site.At, v)
		},
		Pending: func(site expr.Site) any {
			root.Pending = true
			return Pending(site.Template.Sources())
		},
	})
	if err != nil {
		return Root{}, err
	}
	if _, written := k["resources"]; written && fieldpath.Get(evaluated, "resources") == nil {
		fieldpath.Object(evaluated)["resources"] = []any{} // Kustomize refuses a kustomization with no fields.
	}
	root.Root, err = split(fieldpath.Object(evaluated), texts)
	if err != nil {
		return Root{}, errors.New("kustomization: an expression gives a number that is not finite")
	}
	return root, nil
}

// NamesResources reports whether k has any field that brings resources into a build.
func NamesResources(k map[string]any) bool {
	return slices.ContainsFunc(value.Keys(k), func(field string) bool {
		switch strings.ToLower(field) {
		case "resources", "bases", "components", "generators", "configmapgenerator", "secretgenerator", "helmcharts":
			return k[field] != nil
		}
		return false
	})
}

// parseTexts returns k with each YAML text that holds an expression parsed, so
// that only its scalars are evaluated.
func parseTexts(k map[string]any) (map[string]any, error) {
	k = maps.Clone(k)
	for _, field := range value.Keys(k) {
		entries := slices.Clone(fieldpath.List(k, field))
		for i, entry := range entries {
			at := top.Field(field).Index(i)
			var err error
			switch strings.ToLower(field) {
			case "patches", "patchesjson6902":
				if patch := maps.Clone(fieldpath.Object(entry)); patch["patch"] != nil {
					patch["patch"], err = parseText(patch["patch"], at.Field("patch"))
					entries[i] = patch
				}
			case "resources", "patchesstrategicmerge", "generators", "transformers", "validators":
				if text, _ := entry.(string); build.IsInline(text) {
					entries[i], err = parseText(text, at)
				}
			}
			if err != nil {
				return nil, err
			}
		}
		if entries != nil {
			k[field] = entries
		}
	}
	return k, nil
}

func parseText(v any, at expr.Path) (any, error) {
	text, _ := v.(string)
	if !expr.Has(text) {
		return v, nil
	}
	if t, _ := expr.Split(strings.TrimSpace(text)); t.Whole() {
		return strings.TrimSpace(text), nil
	}
	documents, err := document.Values([]byte(text))
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w; the text is parsed before it is evaluated, so quote an expression that holds \": \" or stands inside {} or []", at, err)
	case len(documents) == 0:
		return "# Only comments.\n", nil
	case len(documents) == 1:
		return documents[0], nil
	}
	return map[string]any{"apiVersion": "v1", "kind": "List", "items": documents}, nil
}
