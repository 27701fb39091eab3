package expr

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fluxcd/pkg/envsubst"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// This file has the other language that a string may be in: Flux's ${NAME}. Flux's own library
// reads each ${...}, and what it gives goes the way of any expression's result.

// Substitutes are the variables of the Input's substitute, for one build.
type Substitutes struct {
	variables map[string]substitute
	// unknown is set if a whole map of them waits.
	unknown *Pending
	read    map[string]bool
	// Missing has each variable that was read and has no value, with the first place that reads it.
	Missing map[string]string
}

type substitute struct {
	Value
	at Path
	// isOutdated is set if a map that waits comes after it, and may yet replace it.
	isOutdated bool
}

var variableName = regexp.MustCompile(`^[_[:alpha:]][_[:alnum:]]*$`)

// Substitutes evaluates the Input's field of that name.
func (s Scope) Substitutes(written any) (*Substitutes, error) {
	all := &Substitutes{variables: map[string]substitute{}, read: map[string]bool{}, Missing: map[string]string{}}
	v, err := s.Evaluate(written, Path{"substitute"}, Options{})
	if err != nil {
		return nil, err
	}
	return all, all.add(v, Path{"substitute"})
}

func (all *Substitutes) add(v Value, at Path) error {
	switch data := v.Data.(type) {
	case nil, Absent:
	case Pending:
		all.unknown = &data
		for name, variable := range all.variables {
			variable.isOutdated = true
			all.variables[name] = variable
		}
	case List:
		for i, entry := range data {
			if err := all.add(entry, at.Index(i)); err != nil {
				return err
			}
		}
	case Object:
		for _, field := range data {
			// A ConfigMap may have other keys too, which no file can read.
			if name := field.Key.String(); field.Data == nil {
				delete(all.variables, name)
			} else if field.Key.IsSpelledOut() && !variableName.MatchString(name) {
				return fmt.Errorf("%s: %q is no variable's name; use letters, digits and _", at, name)
			} else if !field.IsAbsent() {
				all.variables[name] = substitute{Value: field.Value, at: at}
			}
		}
	default:
		return fmt.Errorf("%s: is %s, want a map of names to values", at, value.Describe(v.Plain()))
	}
	return nil
}

func (all *Substitutes) isMissing(name string) bool {
	_, isNoted := all.Missing[name]
	return isNoted
}

// Sources says where each variable that a file has read came from.
func (all *Substitutes) Sources() map[string]string {
	if all == nil {
		return nil
	}
	sources := map[string]string{}
	for name, variable := range all.variables {
		if all.read[name] {
			sources[name] = variable.at.String()
		}
	}
	return sources
}

// splitForFlux splits a string at each ${...}, which may have others in it. Each $$ outside is one $.
func splitForFlux(s string) (Template, error) {
	var t Template
	var literal strings.Builder
	flush := func() {
		if literal.Len() > 0 {
			t = append(t, Segment{Text: literal.String()})
			literal.Reset()
		}
	}
	for i, line := 0, 0; i < len(s); i++ {
		switch {
		case strings.HasPrefix(s[i:], "$$"):
			literal.WriteByte('$')
			i++
		case strings.HasPrefix(s[i:], "${"):
			end := endOfVariable(s, i)
			if end < 0 {
				return nil, lineError{line, errors.New("a ${ has no closing }; for a literal ${, write $${")}
			}
			flush()
			t = append(t, Segment{Text: s[i+len("${") : end], Expression: true, Line: line})
			i, line = end, line+strings.Count(s[i:end], "\n")
		default:
			literal.WriteByte(s[i])
			line += strings.Count(s[i:i+1], "\n")
		}
	}
	flush()
	return t, nil
}

func endOfVariable(s string, start int) int {
	depth := 0
	for i := start; i < len(s); i++ {
		if strings.HasPrefix(s[i:], "${") {
			depth++
		} else if s[i] == '}' {
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

var errNotFlux = errors.New("is not in Flux's syntax; for a literal ${, write $${, or spare the resource with " + build.FluxSubstitute + ": disabled")

// substituted is result for one of Flux's variables.
func (s Scope) substituted(segment Segment, site *Site, options Options) (Value, error) {
	template, err := envsubst.Parse("${" + segment.Text + "}")
	if err != nil {
		return Value{}, errNotFlux // The file may be a Secret's, so its text is not shown.
	}
	l := lookup{Substitutes: options.Substitutes, budget: s.budget, operators: segment.Text}
	text, err := template.Execute(l.find)
	// The library stops at the first variable that has no value, and all are to be named.
	for ; err != nil && !l.isMissing(l.last); text, err = template.Execute(l.find) {
		l.Missing[l.last] = options.Locate.Name(site.At, segment.Line)
	}
	site.Reads |= l.reads
	switch s.budget.size -= int64(len(text)/bytesPerValue + 1); {
	case s.budget.size < 0 || s.budget.isSpent():
		return Value{}, s.tooCostly()
	case l.err != nil || !utf8.ValidString(text):
		return Value{}, fmt.Errorf("%s: %w", segment, cmp.Or(l.err, errors.New("cuts a character in two")))
	case len(l.waits) > 0:
		return Value{Data: combine(l.waits), Site: site}, nil
	}
	return Value{Data: Text{{Text: text, Provenance: Computed, Reads: l.reads, IsExpandable: l.isExpandable, Source: segment.String()}}, Site: site}, nil
}

// A lookup notes what one ${...} reads.
type lookup struct {
	*Substitutes
	budget    *budget
	operators string

	last         string
	reads        Variables
	isExpandable bool
	waits        []Pending
	err          error
}

func (l *lookup) find(name string) (text string, exists bool) {
	variable, exists := l.variables[name]
	l.last, l.read[name] = name, true
	if l.unknown != nil && (!exists || variable.isOutdated) {
		variable.Data, exists = *l.unknown, true
	}
	if !exists && l.isMissing(name) {
		return "none", true // The step fails once all files are read, and until then this is a valid name.
	} else if !exists {
		return "", false
	}
	waits := len(l.waits)
	variable.Walk(func(inner Value) {
		if pending, ok := inner.Data.(Pending); ok {
			l.waits = append(l.waits, pending)
		}
	})
	if len(l.waits) > waits {
		return "", true
	}
	parts, err := variable.AsText()
	for _, part := range parts {
		l.reads |= part.Reads
	}
	l.isExpandable = l.operators == name && len(parts) > 0 && !slices.ContainsFunc(parts, func(part Part) bool { return !part.IsExpandable })
	text, l.err = parts.String(), cmp.Or(l.err, err)
	// To trim by a pattern, or to replace by another variable, can take the square of a value's length.
	if strings.ContainsAny(l.operators, "#%") || strings.Contains(l.operators, "//") && strings.Contains(l.operators, "${") {
		if l.budget.walks -= int64(len(text)) * int64(len(text)) / bytesPerCost; l.budget.isSpent() {
			return "", true
		}
	}
	return text, true
}

// withGuessedType returns the number or the boolean that a variable's text spells, if that would be printed as the same text.
func withGuessedType(v Value) Value {
	text, isText := v.Data.(Text)
	if !isText || v.Site == nil || !v.Site.Whole {
		return v
	}
	var guess any
	if kjson.Unmarshal([]byte(text.String()), &guess) != nil {
		return v
	}
	switch guess := guess.(type) {
	case int64:
		if guess <= -value.MaxExact || guess >= value.MaxExact {
			return v
		}
	case float64, bool:
	default:
		return v
	}
	if printed, _ := value.Text(guess); printed == text.String() {
		v.Data, v.Site.IsGuessed = guess, true
	}
	return v
}
