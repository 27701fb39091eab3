package settle

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/expr"
)

// An inventor adds to one resource what expressions read of it.
type inventor struct {
	name string
	// settings are its spec.forProvider, which a provider repeats in status.atProvider.
	settings any
}

// wanted says which missing fields are invented.
type wanted struct {
	// isForReadiness wants all, with the values that they are compared with.
	isForReadiness bool
	// path is where the value stands. Outside the status, one that is read as optional is taken to be unset.
	path fieldpath.Fields
}

func (w wanted) below(name string) wanted { return wanted{w.isForReadiness, w.path.Child(name)} }

// fill returns a value, which may be nil, with all that a Reading reads. Its Type may be nil.
func (i inventor) fill(v any, reading *expr.Reading, t *expr.Type, w wanted) any {
	if v == nil && len(w.path) > 2 && w.path[1] == "atProvider" {
		v = runtime.DeepCopyJSONValue(fieldpath.Get(i.settings, w.path[2:]...))
	}
	isKnown := t != nil && (t.Sample != nil || t.IsList || len(t.Fields) > 0 || t.Entry != nil)
	switch _, isList := v.([]any); {
	case isList || v == nil && (isKnown && t.IsList || !isKnown && len(reading.At)+len(reading.Each) > 0):
		return i.fillList(fieldpath.List(v), reading, t, w)
	case fieldpath.Object(v) != nil || v == nil && (len(reading.Fields) > 0 || isKnown && t.Sample == nil):
		return i.fillMap(fieldpath.Object(v), reading, t, w)
	case v == nil || w.isForReadiness && reading.Equals != nil && len(w.path) == 2 && w.path[0] == "status":
		return i.scalar(reading, t, w.path[len(w.path)-1])
	}
	return v
}

func (i inventor) fillMap(fields object, reading *expr.Reading, t *expr.Type, w wanted) object {
	if fields == nil {
		fields = object{}
	}
	for name, field := range reading.Fields {
		below := w.below(name)
		if known, canHave := t.Field(name); canHave && (field.IsNeeded || w.isForReadiness || below.path[0] == "status") {
			fields[name] = i.fill(fields[name], field, known, below)
		}
	}
	return fields
}

func (i inventor) fillList(entries []any, reading *expr.Reading, t *expr.Type, w wanted) []any {
	var entry *expr.Type
	if t != nil {
		entry = t.Entry
	}
	// A loop that looks for some values gets an entry that has them.
	for _, each := range reading.Each {
		if looksForValues(each) {
			entries = append(entries, i.fill(nil, each, entry, w))
		}
	}
	length := 1
	for index := range reading.At {
		length = max(length, int(index)+1)
	}
	entries = append(entries, make([]any, max(0, length-len(entries)))...)
	for index := range entries {
		own := i
		if index > 0 {
			own.name += "-" + strconv.Itoa(index)
		}
		readings := append(slices.Clone(reading.Each), reading.At[int64(index)])
		for _, r := range append(slices.DeleteFunc(readings, func(r *expr.Reading) bool { return r == nil }), &expr.Reading{}) {
			entries[index] = own.fill(entries[index], r, entry, wanted{path: w.path})
		}
	}
	return entries
}

func looksForValues(reading *expr.Reading) bool {
	return reading.Equals != nil || slices.ContainsFunc(slices.Collect(maps.Values(reading.Fields)), looksForValues)
}

// scalar returns what the readers of a field would like, if that is of its type.
func (i inventor) scalar(reading *expr.Reading, t *expr.Type, field string) any {
	var sample any
	if t != nil {
		sample = t.Sample
	}
	for _, v := range []any{reading.Equals, reading.Like, sample} {
		if v != nil && v != "" && (sample == nil || reflect.TypeOf(v) == reflect.TypeOf(sample)) {
			return v
		}
	}
	return i.name + "-" + strings.ToLower(field[strings.LastIndex(field, "/")+1:])
}
