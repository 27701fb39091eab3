package expr

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// Options adapt Evaluate to one part of the Input.
type Options struct {
	// Hidden are the variables that may not be read.
	Hidden Variables
	// Binary lets a result be bytes that are not UTF-8.
	Binary bool
	// MaxEntries refuses a longer list or map before it is converted. Zero is no limit.
	MaxEntries int
	// IsNeeded reports whether an object means nothing without the field at a
	// path. If such a field is Absent then so is the object, and its later
	// fields are not evaluated. It may be nil.
	IsNeeded func(Path) bool
	// Locate is set for a file of the tree.
	Locate Locator
	// Substitutes, if set, has strings read with Flux's syntax, and not as CEL.
	Substitutes *Substitutes
}

// Has reports whether a string needs evaluating.
func (o Options) Has(written string) bool {
	return Has(written) || o.Substitutes != nil && strings.Contains(written, "$$")
}

// Evaluate returns a plain value of the Input with its expressions evaluated.
// At is where it stands. A result is never evaluated again.
func (s Scope) Evaluate(v any, at Path, options Options) (Value, error) {
	return (&walk{Options: options, scope: s, results: map[string]Value{}}).value(v, at)
}

// A walk is one call of Evaluate.
type walk struct {
	Options

	scope Scope
	// results has what each string has given, unless that is a list or a map.
	results map[string]Value
}

func (w *walk) value(v any, at Path) (Value, error) {
	switch v := v.(type) {
	case map[string]any:
		return w.object(v, at)
	case []any:
		return w.list(v, at)
	case document.Unquoted:
		result, err := w.value(string(v), at)
		if w.Substitutes != nil {
			result = withGuessedType(result)
		}
		return result, err
	case string:
		if !w.Has(v) {
			return Value{Data: Text{{Text: v}}}, nil
		}
		return w.expressions(v, at)
	}
	return Value{Data: v}, nil
}

func (w *walk) object(fields map[string]any, at Path) (Value, error) {
	object, hasComputedKey := make(Object, 0, len(fields)), false
	keys := make(Text, len(fields)) // A template has many, so they are allocated at once.
	for i, key := range value.Keys(fields) {
		keys[i].Text = key
		field := Field{Key: keys[i : i+1 : i+1]}
		if w.Has(key) {
			computed, err := w.value(key, at.Field(key))
			switch {
			case err != nil:
				return Value{}, err
			case computed.IsPending():
				return computed, nil // Without that field, the map could be taken for complete.
			case computed.IsAbsent():
				continue
			}
			if field.Key, err = computed.AsText(); err != nil || computed.HasParts() || field.Key.String() == "" {
				return Value{}, computed.Site.Errorf("is a key, and must give a string or a number that is not empty")
			}
			field.KeySite, hasComputedKey = computed.Site, true
		}
		var err error
		if field.Value, err = w.field(fields[key], at, key); err != nil {
			return Value{}, err
		}
		if field.IsAbsent() && w.IsNeeded != nil && w.IsNeeded(at.Field(key)) {
			return field.Value, nil
		}
		object = append(object, field)
	}
	if !hasComputedKey {
		return Value{Data: object}, nil
	}
	slices.SortStableFunc(object, func(a, b Field) int { return strings.Compare(a.Key.String(), b.Key.String()) })
	for i := 1; i < len(object); i++ {
		if object[i].Key.String() == object[i-1].Key.String() {
			return Value{}, fmt.Errorf("%s: an expression gives a key that the map has already", w.Locate.Name(at, 0))
		}
	}
	return Value{Data: object}, nil
}

// field is value for a map's. Most of a template's have no expression, and are spared a path.
func (w *walk) field(v any, at Path, key string) (Value, error) {
	switch written := v.(type) {
	case document.Static, document.Frozen:
		return Value{Data: v}, nil
	case string:
		if !w.Has(written) {
			return Value{Data: Text{{Text: written}}}, nil
		}
	}
	return w.value(v, at.Field(key))
}

func (w *walk) list(entries []any, at Path) (Value, error) {
	list := make(List, 0, len(entries))
	var last Value
	for i, written := range entries {
		entry, err := w.value(written, at.Index(i))
		if err != nil {
			return Value{}, err
		}
		_, isWrittenList := written.([]any)
		if spliced, isList := entry.Data.(List); isList && !isWrittenList {
			list = append(list, spliced...)
		} else {
			list = append(list, entry)
		}
		last = entry
	}
	if len(list) == 0 {
		return Value{Data: list, Site: last.Site}, nil // If it had entries, an expression has emptied it.
	}
	return Value{Data: list}, nil
}

// expressions evaluates a string that has some. A template may repeat one for each of its resources.
func (w *walk) expressions(written string, at Path) (Value, error) {
	if earlier, isRepeated := w.results[written]; isRepeated && w.scope.budget.affords(earlier) {
		return earlier.movedTo(at), nil
	}
	result, err := w.text(written, at)
	if err != nil {
		located, _ := errors.AsType[lineError](err)
		return Value{}, fmt.Errorf("%s: %w", w.Locate.Name(at, located.line), err)
	}
	w.scope.noteSecrets(result)
	if w.scope.isDisguised {
		result = w.scope.disguised(result)
	}
	if result.Site == nil || result.HasParts() {
		return result, nil // Each part has its site too.
	}
	w.results[written] = result
	return result.movedTo(at), nil
}

// movedTo returns a result that has no parts with a Site of its own.
func (v Value) movedTo(at Path) Value {
	v.Site = new(*v.Site)
	v.Site.At = at
	return v
}

func (w *walk) text(written string, at Path) (Value, error) {
	split, resultOf := Split, w.scope.result
	if w.Substitutes != nil {
		split, resultOf = splitForFlux, w.scope.substituted
	}
	template, err := split(written)
	if err != nil {
		return Value{}, err
	}
	site := &Site{At: at, Expressions: template.Expressions(), Whole: template.Whole(), Written: written, locate: w.Locate}
	if site.Whole {
		result, err := resultOf(template[0], site, w.Options)
		if err == nil {
			err = contain(&result)
		}
		return result, err
	}

	var text Text
	var stretches []stretch
	var waits []Pending
	for _, segment := range template {
		if !segment.Expression {
			text, stretches = append(text, Part{Text: segment.Text}), append(stretches, stretch{Text: Text{{Text: segment.Text}}})
			continue
		}
		result, err := resultOf(segment, site, w.Options)
		if err != nil {
			return Value{}, lineError{segment.Line, err}
		}
		switch data := result.Data.(type) {
		case Pending:
			waits = append(waits, data) // The other parts are still evaluated, as an error beats a wait.
		case Absent:
			return Value{}, lineError{segment.Line, fmt.Errorf("%s has no value, and is part of a longer string; give it a default with .orValue()", segment)}
		default:
			parts, err := result.AsText()
			if err != nil {
				return Value{}, lineError{segment.Line, fmt.Errorf("%s: %w", segment, err)}
			}
			text, stretches = append(text, parts...), append(stretches, stretch{Text: parts, result: segment.String(), isFresh: true})
		}
	}
	switch {
	case site.Expressions == "":
		return Value{Data: text}, nil // It had only an escaped $${.
	case len(waits) > 0:
		return Value{Data: combine(waits), Site: site}, nil
	}
	text, err = text.contained(stretches)
	if refused, ok := errors.AsType[escapeError](err); ok {
		i := slices.IndexFunc(template, func(segment Segment) bool { return segment.Expression && segment.String() == refused.source })
		err = lineError{template[max(i, 0)].Line, err}
	}
	return Value{Data: text, Site: site}, err
}

func combine(waits []Pending) Pending {
	var all Pending
	expressions := make([]string, len(waits))
	for i, wait := range waits {
		expressions[i], all.On = wait.For, append(all.On, wait.On...)
	}
	all.For = strings.Join(expressions, ", ")
	return all
}
