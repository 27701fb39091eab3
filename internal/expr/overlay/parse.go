package overlay

import (
	"fmt"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// A textParser parses the YAML texts in a kustomization.
type textParser struct{ expr.Options }

// parse returns v with each YAML text that holds an expression parsed. Only
// the text's scalars are then evaluated, so no result can change its structure.
func (t textParser) parse(v any, f *field, at expr.Path) (parsed any, err error) {
	if f == nil {
		return v, nil
	}
	if f.document != notDocument {
		// Every document but a patch may be given by its path instead.
		if text, _ := v.(string); t.Has(text) && (f.document == anyPatchDocument || build.IsInline(text)) {
			return t.parseText(text, at)
		}
		return v, nil
	}
	switch v := v.(type) {
	case []any:
		list := make([]any, len(v))
		for i := range v {
			list[i], err = t.parse(v[i], f.entry, at.Index(i))
			if err != nil {
				return nil, err
			}
		}
		return list, nil
	case map[string]any:
		fields := make(map[string]any, len(v))
		for _, name := range value.Keys(v) {
			_, child := f.child(name)
			fields[name], err = t.parse(v[name], child, at.Field(name))
			if err != nil {
				return nil, err
			}
		}
		return fields, nil
	}
	return v, nil
}

func (t textParser) parseText(text string, at expr.Path) (any, error) {
	if template, _ := expr.Split(strings.TrimSpace(text)); template.Whole() {
		return strings.TrimSpace(text), nil
	}
	documents, err := document.Outliner{IsWhole: true}.Outline([]byte(text))
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w; %s", t.Locate.Name(at, 0), err, parsedFirst)
	case len(documents) == 0:
		return "# Only comments.\n", nil
	case len(documents) == 1:
		return documents[0], nil
	}
	return map[string]any{"apiVersion": "v1", "kind": "List", "items": documents}, nil
}

const parsedFirst = `the text is parsed before it is evaluated, so quote an expression that holds ": " or stands inside {} or []`
