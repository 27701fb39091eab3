// Package value handles the JSON-like values that users write: it turns them
// into text, and describes them in messages without giving them away.
package value

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// MaxExact is where a float64, and so any number on the wire, stops holding
// every integer.
const MaxExact = 1 << 53

// ErrRounded is the error for a number that cannot cross the wire unchanged.
var ErrRounded = errors.New("a number of 2^53 or more gets rounded on its way through Crossplane; quote it")

// Text returns the string that a person would expect for v: plain decimals,
// and compact JSON with sorted keys for lists and maps.
func Text(v any) (string, error) {
	switch v := v.(type) {
	case nil:
		return "", errors.New("null cannot be text")
	case string:
		return v, nil
	case bool:
		return strconv.FormatBool(v), nil
	case int64:
		return strconv.FormatInt(v, 10), nil
	case float64:
		return decimal(v)
	}
	plain, err := withDecimals(v)
	if err != nil {
		return "", err
	}
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(plain); err != nil {
		return "", err
	}
	return strings.TrimSuffix(b.String(), "\n"), nil
}

func decimal(f float64) (string, error) {
	switch {
	case math.IsNaN(f) || math.IsInf(f, 0):
		return "", errors.New("the number is not finite")
	case math.Abs(f) >= MaxExact:
		return "", ErrRounded
	case f == 0:
		return "0", nil // Not "-0".
	}
	return strconv.FormatFloat(f, 'f', -1, 64), nil
}

// withDecimals copies v with its floats spelled out, as encoding/json would use exponents.
func withDecimals(v any) (any, error) {
	return Map(v, func(leaf any) (any, error) {
		f, ok := leaf.(float64)
		if !ok {
			return leaf, nil
		}
		text, err := decimal(f)
		return json.Number(text), err
	})
}

// Map returns a copy of v with f applied to each scalar, in a fixed order.
func Map(v any, f func(any) (any, error)) (any, error) {
	var err error
	switch v := v.(type) {
	case []any:
		out := make([]any, len(v))
		for i := range v {
			out[i], err = Map(v[i], f)
			if err != nil {
				return nil, err
			}
		}
		return out, nil
	case map[string]any:
		out := make(map[string]any, len(v))
		for _, key := range Keys(v) {
			out[key], err = Map(v[key], f)
			if err != nil {
				return nil, err
			}
		}
		return out, nil
	}
	return f(v)
}

// Keys returns m's keys in order. Messages must not vary between calls.
func Keys[V any](m map[string]V) []string {
	if len(m) == 0 {
		return nil
	}
	keys := make([]string, 0, len(m))
	for key := range m {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return keys
}

// Overlaid returns base with the fields of top, at any depth.
func Overlaid(base, top any) any {
	into, _ := base.(map[string]any)
	fields, _ := top.(map[string]any)
	if into == nil || fields == nil {
		return top
	}
	for name, v := range fields {
		into[name] = Overlaid(into[name], v)
	}
	return into
}

// Describe names v's type for a message.
func Describe(v any) string {
	switch v.(type) {
	case nil:
		return "null"
	case string:
		return "a string"
	case bool:
		return "a boolean"
	case []any:
		return "a list"
	case map[string]any:
		return "an object"
	default:
		return "a number"
	}
}

// Some lists names for a message, and only counts those past the first twenty.
func Some(names []string) string {
	const most = 20
	switch {
	case len(names) == 0:
		return "nothing"
	case len(names) > most:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// EachText calls f with each string value in v, in no order.
func EachText(v any, f func(string)) {
	switch v := v.(type) {
	case map[string]any:
		for _, field := range v {
			EachText(field, f)
		}
	case []any:
		for _, entry := range v {
			EachText(entry, f)
		}
	case string:
		f(v)
	}
}

// HasEmptyMap reports whether a map is empty, or has an empty one at any depth outside a list.
func HasEmptyMap(object map[string]any) bool {
	for _, field := range object {
		if inner, ok := field.(map[string]any); ok && HasEmptyMap(inner) {
			return true
		}
	}
	return len(object) == 0
}

// HasNull reports whether there is a null anywhere in v.
func HasNull(v any) (found bool) {
	_, _ = Map(v, func(leaf any) (any, error) {
		found = found || leaf == nil
		return leaf, nil
	})
	return found
}

// A pathError says where in an object a value is wrong.
type pathError struct {
	path string
	err  error
}

func (e pathError) Error() string { return strings.TrimPrefix(e.path, ".") + ": " + e.err.Error() }

// InField returns err with a field's name at the start of its path.
func InField(name string, err error) error { return under("."+name, err) }

// InEntry returns err with a list's index at the start of its path.
func InEntry(index int, err error) error { return under(fmt.Sprintf("[%d]", index), err) }

func under(element string, err error) error {
	if inner, ok := errors.AsType[pathError](err); ok {
		return pathError{path: element + inner.path, err: inner.err}
	}
	return pathError{path: element, err: err}
}

// Digest returns a short text that stands for a plain value. Some are stored on live objects, so it must not change.
func Digest(v any) string {
	text, _ := json.Marshal(v) //nolint:errchkjson // It was read from JSON.
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:8])
}
