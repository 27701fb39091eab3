package env

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
)

// Messages quote names, so what comes before the = of a URL must not pass for one.
var plausibleName = regexp.MustCompile(`^[\w.-]*$`)

// A variable is one assignment.
type variable struct {
	name, text expr.Text
	removed    bool
	// at is where it was written.
	at string
	// isPlain is set for a string with no expression in it, which may use Kubernetes' $(NAME).
	isPlain bool
	// from is set in the place of text. Before is the assignment that it replaces, which stands if from is optional and missing.
	from   *valueFrom
	before *variable
}

// variables are assignments by name. A later one replaces an earlier.
type variables map[string]variable

// A reader collects variables, and every fault among them.
type reader struct {
	variables variables
	problems  problems
	allowed   []v1beta1.ValueFromField
}

// maxProblems is more than a message has room for.
const maxProblems = 200

// problems are reported together, so that a claim is mended in one go.
type problems []error

func (p *problems) add(format string, args ...any) { *p = append(*p, fmt.Errorf(format, args...)) }

func (p *problems) err() error {
	if len(*p) == 0 {
		return nil
	}
	all := (*p)[0]
	for _, err := range (*p)[1:min(len(*p), maxProblems)] {
		all = fmt.Errorf("%w; %w", all, err)
	}
	return all
}

// entry reads any of the forms that variables are written in.
func (r *reader) entry(v expr.Value, at string) {
	switch data := v.Data.(type) {
	case nil, expr.Absent:
	case expr.List:
		for i, entry := range data {
			r.entry(entry, fmt.Sprintf("%s[%d]", at, i))
		}
	case expr.Text:
		name, _, text, found := data.Cut("=")
		if !found || !plausibleName.MatchString(name.String()) {
			r.problems.add("%s: a string must be KEY=value", at)
			return
		}
		r.set(name, expr.Value{Data: text, Site: v.Site}, at)
	case expr.Object:
		r.object(data, at)
	default:
		r.problems.add("%s: is %s; write a map of variables, {variables: {...}}, {name, value} or KEY=value", at, value.Describe(data))
	}
}

// fields are those of an object that have a value, by name.
type fields map[string]expr.Field

func presentFields(object expr.Object) fields {
	present := make(fields, len(object))
	for _, field := range object {
		if !field.IsAbsent() {
			present[field.Key.String()] = field
		}
	}
	return present
}

func (r *reader) object(object expr.Object, at string) {
	all := presentFields(object)
	nameField, valueField := pairFields(all)
	name, named := all[nameField].Data.(expr.Text)
	switch {
	case firstOf(all, "variables") != "":
		r.group(all, at)
	case nameField != "" && firstOf(all, "valueFrom", "ValueFrom") != "":
		r.reference(name, all, at)
	case nameField != "" && len(all) == 1:
		r.problems.add("%s: has a %s but no value; for a variable called %[2]s, write {variables: {%[2]s: ...}}", at, nameField)
	case nameField == "" || valueField == "":
		r.each(object, at)
	case len(all) > 2:
		r.problems.add("%s: has more fields than %s and %s; if they are all variables, put them under variables", at, nameField, valueField)
	case !named:
		r.problems.add("%s: %s is %s; quote it", at, nameField, value.Describe(all[nameField].Plain()))
	default:
		r.set(name, all[valueField].Value, at)
	}
}

// reference reads an entry {name, valueFrom}.
func (r *reader) reference(name expr.Text, all fields, at string) {
	from, err := readValueFrom(all["valueFrom"].Value, r.allowed)
	if err == nil && (len(all) > 2 || name.String() == "") {
		err = errors.New("must have just a name and valueFrom")
	}
	if err != nil {
		r.problems.add("%s: %s: %v", at, forMessage(name), err)
		return
	}
	set := variable{name: name, at: at, from: from}
	if before, ok := r.variables[name.String()]; ok {
		set.before = &before
	}
	r.variables[name.String()] = set
}

func (r *reader) group(all fields, at string) {
	if len(all) > 1 {
		names := value.Keys(all)
		for i, name := range names {
			names[i] = forMessage(all[name].Key)
		}
		r.problems.add("%s: a group has only variables, and this has %s; check the indentation", at, value.Some(names))
		return
	}
	if group, ok := all["variables"].Data.(expr.Object); ok {
		r.each(group, at)
		return
	}
	r.entry(all["variables"].Value, at+".variables")
}

func (r *reader) each(object expr.Object, at string) {
	for _, field := range object {
		if !field.IsAbsent() {
			r.set(field.Key, field.Value, at)
		}
	}
}

func (r *reader) set(name expr.Text, v expr.Value, at string) {
	if name.String() == "" {
		r.problems.add("%s: a variable's name is empty", at)
		return
	}
	_, isString := v.Data.(expr.Text)
	set := variable{name: name, removed: v.Data == nil, at: at, isPlain: isString && v.Site == nil}
	if !set.removed {
		var err error
		set.text, err = v.AsText()
		if err != nil {
			r.problems.add("%s: %s: %v", at, forMessage(name), err)
		}
	}
	r.variables[name.String()] = set
}

// forMessage returns a variable's name as a message may show it. What follows
// an = is most likely a value that has slipped into the name.
func forMessage(name expr.Text) string {
	if name.IsSecret() {
		return "(a name from a secret)"
	}
	if before, _, found := strings.Cut(name.String(), "="); found {
		return before + "=..."
	}
	return name.String()
}

func pairFields[V any](object map[string]V) (nameField, valueField string) {
	return firstOf(object, "name", "Name", "key", "Key"), firstOf(object, "value", "Value")
}

func firstOf[V any](object map[string]V, names ...string) string {
	for _, name := range names {
		if _, ok := object[name]; ok {
			return name
		}
	}
	return ""
}
