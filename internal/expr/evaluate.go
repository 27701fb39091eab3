package expr

import (
	"fmt"
	"strings"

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
}

// Evaluate returns a plain value of the Input with its expressions evaluated.
// At is where it stands. A result is never evaluated again.
func (s Scope) Evaluate(v any, at Path, options Options) (Value, error) {
	switch v := v.(type) {
	case map[string]any:
		object := make(Object, len(v))
		for i, key := range value.Keys(v) {
			field, err := s.Evaluate(v[key], at.Field(key), options)
			if err != nil {
				return Value{}, err
			}
			if field.IsAbsent() && options.IsNeeded != nil && options.IsNeeded(at.Field(key)) {
				return field, nil
			}
			object[i] = Field{Key: Text{{Text: key}}, Value: field}
		}
		return Value{Data: object}, nil
	case []any:
		return s.evaluateList(v, at, options)
	case string:
		if !Has(v) {
			return Value{Data: Text{{Text: v}}}, nil
		}
		result, err := s.evaluateString(v, at, options)
		if err != nil {
			return Value{}, fmt.Errorf("%s: %w", at, err)
		}
		s.noteSecrets(result)
		return result, nil
	}
	return Value{Data: v}, nil
}

func (s Scope) evaluateList(entries []any, at Path, options Options) (Value, error) {
	list := make(List, 0, len(entries))
	var last Value
	for i, written := range entries {
		entry, err := s.Evaluate(written, at.Index(i), options)
		if err != nil {
			return Value{}, err
		}
		_, isExpression := written.(string)
		if spliced, isList := entry.Data.(List); isList && isExpression {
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

func (s Scope) evaluateString(written string, at Path, options Options) (Value, error) {
	template, err := Split(written)
	if err != nil {
		return Value{}, err
	}
	site := &Site{At: at, Expressions: template.Expressions(), Whole: template.Whole(), Written: written}
	if site.Whole {
		result, err := s.result(template[0], site, options)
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
		result, err := s.result(segment, site, options)
		if err != nil {
			return Value{}, err
		}
		switch data := result.Data.(type) {
		case Pending:
			waits = append(waits, data) // The other parts are still evaluated, as an error beats a wait.
		case Absent:
			return Value{}, fmt.Errorf("%s has no value, and is part of a longer string; give it a default with .orValue()", segment)
		default:
			parts, err := result.AsText()
			if err != nil {
				return Value{}, fmt.Errorf("%s: %w", segment, err)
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
