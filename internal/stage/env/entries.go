package env

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// Messages quote names, so what comes before the = of a URL must not pass for one.
var plausibleName = regexp.MustCompile(`^[\w.-]*$`)

// A variable is one assignment.
type variable struct {
	text    string
	removed bool
	source  string // Where it was written.
	// verbatim is set for the Composition's own text, which may use Kubernetes' $(VAR).
	verbatim bool
}

// variables are assignments by name. A later one replaces an earlier.
type variables map[string]variable

// reader collects variables, and every fault among them.
type reader struct {
	variables variables
	written   any // The entry being read, before it was evaluated.
	problems  problems
}

// problems are reported together, so that a claim is mended in one go.
type problems []string

func (f *problems) add(format string, args ...any) { *f = append(*f, fmt.Sprintf(format, args...)) }

func (f *problems) err() error {
	if len(*f) == 0 {
		return nil
	}
	return errors.New(strings.Join(*f, "; "))
}

// entry reads any of the forms that variables are written in.
func (r *reader) entry(v any, at string) {
	switch v := v.(type) {
	case nil:
	case []any:
		for i, entry := range v {
			r.entry(entry, fmt.Sprintf("%s[%d]", at, i))
		}
	case string:
		name, text, ok := strings.Cut(v, "=")
		if !ok || !plausibleName.MatchString(name) {
			r.problems.add("%s: a string must be KEY=value", at)
			return
		}
		r.set(name, text, at)
	case map[string]any:
		r.object(v, at)
	default:
		r.problems.add("%s: is %s; write a map of variables, {variables: {...}}, {name, value} or KEY=value", at, value.Describe(v))
	}
}

func (r *reader) object(m map[string]any, at string) {
	nameField, valueField := pairFields(m)
	name, named := m[nameField].(string)
	switch {
	case firstOf(m, "variables") != "":
		r.group(m, at)
	case nameField != "" && firstOf(m, "valueFrom", "ValueFrom") != "":
		r.problems.add("%s: %s has valueFrom, which cannot be resolved here; give it a value", at, name)
	case nameField != "" && len(m) == 1:
		r.problems.add("%s: has a %s but no value; for a variable called %[2]s, write {variables: {%[2]s: ...}}", at, nameField)
	case nameField == "" || valueField == "":
		r.each(m, at)
	case len(m) > 2:
		r.problems.add("%s: has more fields than %s and %s; if they are all variables, put them under variables", at, nameField, valueField)
	case !named:
		r.problems.add("%s: %s is %s; quote it", at, nameField, value.Describe(m[nameField]))
	default:
		r.set(name, m[valueField], at)
	}
}

func (r *reader) group(m map[string]any, at string) {
	if len(m) > 1 {
		r.problems.add("%s: a group has only variables, and this has %s; check the indentation", at, value.Some(value.Keys(m)))
		return
	}
	if group, ok := m["variables"].(map[string]any); ok {
		r.each(group, at)
		return
	}
	r.entry(m["variables"], at+".variables")
}

func (r *reader) each(m map[string]any, at string) {
	for _, name := range value.Keys(m) {
		r.set(name, m[name], at)
	}
}

func (r *reader) set(name string, v any, at string) {
	if name == "" {
		r.problems.add("%s: a variable's name is empty", at)
		return
	}
	set := variable{removed: v == nil, source: at, verbatim: spellsOut(r.written, name, v)}
	if v != nil {
		var err error
		if set.text, err = value.Text(v); err != nil {
			r.problems.add("%s: %s: %v", at, name, err)
		}
	}
	r.variables[name] = set
}

func pairFields(m map[string]any) (nameField, valueField string) {
	return firstOf(m, "name", "Name", "key", "Key"), firstOf(m, "value", "Value")
}

// isValueOfPair reports whether a path in an entry leads to the value of a pair.
func isValueOfPair(entry any, path expr.Path) bool {
	if len(path) == 1 {
		nameField, valueField := pairFields(fieldpath.Object(entry))
		return nameField != "" && valueField == path[0]
	}
	if len(path) == 0 || path[0] == "variables" && fieldpath.List(entry, path[0]) == nil {
		return false
	}
	if i, err := strconv.Atoi(strings.Trim(path[0], "[]")); err == nil && i < len(fieldpath.List(entry)) {
		return isValueOfPair(fieldpath.List(entry)[i], path[1:])
	}
	return isValueOfPair(fieldpath.Get(entry, path[0]), path[1:])
}

// spellsOut reports whether an entry has a variable's value as plain text.
func spellsOut(entry any, name string, v any) bool {
	text, found := fieldpath.String(v), false
	if strings.Contains(text, "$") && !expr.Has(text) {
		_, _ = value.Map(entry, func(leaf any) (any, error) {
			found = found || leaf == text || leaf == name+"="+text
			return leaf, nil
		})
	}
	return found
}

func firstOf(m map[string]any, fields ...string) string {
	for _, field := range fields {
		if _, ok := m[field]; ok {
			return field
		}
	}
	return ""
}

const (
	defaultFrom     = "${xr.?spec.?parameters.?envVariables}"
	defaultFromPath = "spec.parameters.envVariables"
)

func (m *merge) read(scope expr.Scope, found *problems) error {
	entries, isList := m.From.([]any)
	if !isList {
		entries = []any{m.From}
	}
	r := &reader{variables: variables{}}
	for i, entry := range entries {
		at := m.at.Field("from")
		if m.From == nil {
			entry, at = defaultFrom, expr.Path{defaultFromPath}
		} else if isList {
			at = at.Index(i)
		}
		waits := len(m.holes)
		evaluated, err := scope.Expand(entry, at, &expr.Rules{
			Absent: func(site expr.Site) error {
				if isValueOfPair(entry, site.At[len(at):]) {
					return expr.ErrSkipEntry
				}
				return nil
			},
			Pending: func(site expr.Site) any {
				m.holes = append(m.holes, build.Hole{For: site.Template.Sources()})
				return nil
			},
		})
		if err != nil && !errors.Is(err, expr.ErrSkipEntry) {
			return err
		}
		r.written = entry
		if len(m.holes) == waits {
			r.entry(evaluated, at.String())
		}
	}
	m.variables, *found = r.variables, append(*found, r.problems...)
	return nil
}
