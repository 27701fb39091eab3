package include

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
)

// maxKey bounds an item's key, which is stored twice on each of its resources.
const maxKey = 253

// A waitError names the expressions whose data an entry lacks.
type waitError expr.Pending

func (e waitError) Error() string { return "waits for " + e.For }

// evaluate is for the fields that decide which copies exist.
func evaluate(scope expr.Scope, written any, at expr.Path, options expr.Options) (expr.Value, error) {
	v, err := scope.Evaluate(written, at, options)
	v.Walk(func(inner expr.Value) {
		if pending, waits := inner.Data.(expr.Pending); waits && err == nil {
			err = waitError(pending)
		}
	})
	return v, err
}

func holds(scope expr.Scope, when any, at expr.Path) (bool, error) {
	if when == nil {
		return true, nil
	}
	v, err := evaluate(scope, when, at.Field("when"), expr.Options{})
	result, isBool := v.Data.(bool)
	if err == nil && !isBool && !v.IsAbsent() {
		err = fmt.Errorf("%s: gives %s, want true or false; to ask if a field is set, write ${has(...)}", at.Field("when"), value.Describe(v.Plain()))
	}
	return result, err
}

// An item is an entry of a list, or of a map.
type item struct{ value, defaultKey expr.Value }

func (x *expansion) itemsOf(scope expr.Scope, forEach any, at expr.Path) (items []item, reads expr.Variables, err error) {
	v, err := evaluate(scope, forEach, at, expr.Options{Hidden: expr.Item, MaxEntries: x.limit})
	switch data := v.Data.(type) {
	case expr.Absent:
	case expr.List:
		for _, entry := range data {
			items = append(items, item{entry, entry})
		}
	case expr.Object:
		for _, field := range slices.DeleteFunc(data, expr.Field.IsAbsent) {
			key := expr.Value{Data: field.Key, Site: field.Site}
			items = append(items, item{expr.Value{Data: expr.Object{{Key: expr.Text{{Text: "key"}}, Value: key}, {Key: expr.Text{{Text: "value"}}, Value: field.Value}}}, key})
		}
	default:
		// Taking it for an empty list would delete every copy.
		err = cmp.Or(err, fmt.Errorf("%s: gives %s, want a list or a map", at, value.Describe(v.Plain())))
	}
	items = slices.DeleteFunc(items, func(it item) bool { return it.value.IsAbsent() })
	if x.items += len(items); errors.Is(err, expr.ErrTooMany) || x.limit > 0 && x.items > x.limit {
		return nil, 0, fmt.Errorf("%s: has more items than the limit of %d resources allows; use fewer, or raise --max-resources", at, x.limit)
	}
	if err != nil {
		return nil, 0, err
	}
	reads, err = scope.Reads(forEach, at)
	return items, reads, err
}

func keyOf(scope expr.Scope, entry *v1beta1.Include, it item, at expr.Path) (string, error) {
	v, at := it.defaultKey, at.Field("key")
	if entry.Key != nil {
		var err error
		if v, err = evaluate(scope, entry.Key, at, expr.Options{}); err != nil {
			return "", err
		}
	} else if entry.ForEach == nil {
		return "", nil
	}
	switch v.Data.(type) {
	case expr.Text, int64, float64:
	default:
		if entry.Key == nil {
			return "", fmt.Errorf("%s: is needed, as an item is no string or number; name what identifies one for good, such as ${%s.name}", at, entry.ItemName())
		}
		return "", fmt.Errorf("%s: must give a string or a number", at)
	}
	text, err := v.AsText()
	switch key := text.String(); {
	case err != nil:
		return "", fmt.Errorf("%s: %w", at, err)
	case text.IsSecret():
		return "", fmt.Errorf("%s: is made from a secret, and would be stored on each resource", at)
	case key == "":
		return "", fmt.Errorf("%s: is empty", at)
	case len(key) > maxKey:
		return "", fmt.Errorf("%s: is longer than %d bytes", at, maxKey)
	default:
		return key, nil
	}
}
