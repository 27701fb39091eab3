package diff

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/cli/crd"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// sides are the versions of one value. Each is nil where the value is not there.
type sides struct {
	// applied is what Crossplane last applied, and live what is there now, whoever wrote it.
	applied, live any
	// desired is what it would apply, and defaulted that with the API server's defaults.
	desired, defaulted any
}

// An edit is the change of one scalar, or of an empty map or list.
type edit struct {
	path          string
	before, after any
	// isOrder is set if they list the names of a list's entries.
	isOrder bool
}

// A comparison collects the edits of one resource.
type comparison struct {
	// onlyDesired is set if nothing says which fields Crossplane applied, so that none counts as removed.
	onlyDesired bool

	edits []edit
	// removedInEntry is set if a list's entry stays and loses a field.
	removedInEntry bool
}

var plainField = regexp.MustCompile(`^[\w-]+$`)

func (c *comparison) compare(path string, s sides, inEntry bool) {
	if s.applied == nil && s.desired != nil {
		s.applied = s.live // Crossplane takes it over, which changes nothing if it has that value already.
		if fieldpath.Object(s.live) != nil {
			s.applied = object{}
		}
	}
	_, wasMap := s.applied.(object)
	_, isMap := s.desired.(object)
	_, wasList := s.applied.([]any)
	_, isList := s.desired.([]any)
	switch {
	case reflect.DeepEqual(s.applied, s.desired):
	case s.desired == nil && (c.onlyDesired || reflect.DeepEqual(s.applied, s.defaulted) || s.defaulted == crd.Allocated{} && s.applied != "None"):
	case s.desired == nil:
		c.removedInEntry = c.removedInEntry || inEntry
		c.replace(path, s.applied, nil)
	case wasMap && isMap:
		c.compareMaps(path, s, inEntry)
	case wasList && isList:
		c.compareLists(path, s)
	default:
		c.replace(path, s.applied, s.desired)
	}
}

func (c *comparison) compareMaps(path string, s sides, inEntry bool) {
	names := slices.Concat(value.Keys(fieldpath.Object(s.applied)), value.Keys(fieldpath.Object(s.desired)))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		of := func(v any) any { return fieldpath.Get(v, name) }
		c.compare(fieldPath(path, name), sides{of(s.applied), of(s.live), of(s.desired), of(s.defaulted)}, inEntry)
	}
}

func fieldPath(path, name string) string {
	switch {
	case !plainField.MatchString(name):
		return path + "[" + strconv.Quote(name) + "]"
	case path == "":
		return name
	}
	return path + "." + name
}

// compareLists pairs entries by their names if they have some, and else by their places.
func (c *comparison) compareLists(path string, s sides) {
	applied, desired, live := fieldpath.List(s.applied), fieldpath.List(s.desired), fieldpath.List(s.live)
	was, wasNamed := namesOf(applied)
	is, isNamed := namesOf(desired)
	if !wasNamed || !isNamed {
		c.compareByPlace(path, s)
		return
	}
	for i, name := range was {
		if !slices.Contains(is, name) {
			c.replace(namedPath(path, name), applied[i], nil)
		}
	}
	liveNames, _ := namesOf(live)
	for i, name := range is {
		c.compare(namedPath(path, name), sides{
			at(applied, slices.Index(was, name)), at(live, slices.Index(liveNames, name)), desired[i], at(fieldpath.List(s.defaulted), i),
		}, true)
	}
	// The order counts: a variable can read only those before it.
	was = slices.DeleteFunc(was, func(name string) bool { return !slices.Contains(is, name) })
	is = slices.DeleteFunc(is, func(name string) bool { return !slices.Contains(was, name) })
	if !slices.Equal(was, is) {
		c.edits = append(c.edits, edit{path: path + " (order)", before: strings.Join(was, ", "), after: strings.Join(is, ", "), isOrder: true})
	}
}

// compareByPlace leaves out the entries at the end that stay, so that one that is put in before them is one edit.
func (c *comparison) compareByPlace(path string, s sides) {
	applied, desired, live := fieldpath.List(s.applied), fieldpath.List(s.desired), fieldpath.List(s.live)
	if len(live) != len(applied) {
		live = nil // Another manager has entries there too.
	}
	pair := func(i, j int) sides {
		return sides{applied[i], at(live, i), desired[j], at(fieldpath.List(s.defaulted), j)}
	}
	was, is := len(applied), len(desired)
	for ; was > 0 && is > 0; was, is = was-1, is-1 {
		trial := comparison{onlyDesired: c.onlyDesired}
		if trial.compare("", pair(was-1, is-1), true); len(trial.edits) > 0 {
			break
		}
	}
	for i := range max(was, is) {
		switch entry := fmt.Sprintf("%s[%d]", path, i); {
		case i >= is:
			c.replace(entry, applied[i], nil)
		case i >= was:
			c.replace(entry, nil, desired[i])
		default:
			c.compare(entry, pair(i, i), true)
		}
	}
}

func at(list []any, i int) any {
	if i < 0 || i >= len(list) {
		return nil
	}
	return list[i]
}

// namesOf returns the names of a list's entries, and whether each has one of its own.
func namesOf(list []any) ([]string, bool) {
	names, seen := make([]string, len(list)), map[string]bool{"": true}
	for i, entry := range list {
		if names[i] = fieldpath.String(entry, "name"); seen[names[i]] {
			return nil, false
		}
		seen[names[i]] = true
	}
	return names, true
}

func namedPath(path, name string) string { return path + "[name=" + name + "]" }

// replace notes that one value takes the place of another, scalar by scalar.
func (c *comparison) replace(path string, before, after any) {
	if !hasParts(before) && !hasParts(after) {
		c.edits = append(c.edits, edit{path: path, before: before, after: after})
		return
	}
	eachScalar(path, before, func(path string, v any) { c.edits = append(c.edits, edit{path: path, before: v}) })
	eachScalar(path, after, func(path string, v any) { c.edits = append(c.edits, edit{path: path, after: v}) })
}

func hasParts(v any) bool { return len(fieldpath.Object(v))+len(fieldpath.List(v)) > 0 }

func eachScalar(path string, v any, f func(path string, v any)) {
	if v != nil && !hasParts(v) {
		f(path, v)
	}
	fields := fieldpath.Object(v)
	for _, name := range value.Keys(fields) {
		// The path has said an entry's name already.
		if name != "name" || len(fields) == 1 || !strings.HasSuffix(path, namedPath("", fieldpath.String(v, "name"))) {
			eachScalar(fieldPath(path, name), fields[name], f)
		}
	}
	names, isNamed := namesOf(fieldpath.List(v))
	for i, entry := range fieldpath.List(v) {
		if isNamed {
			eachScalar(namedPath(path, names[i]), entry, f)
		} else {
			eachScalar(fmt.Sprintf("%s[%d]", path, i), entry, f)
		}
	}
}
