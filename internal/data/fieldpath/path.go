// Package fieldpath parses paths such as rules[*].backendRefs[name=web].port,
// and follows them through plain values, protobuf values and YAML nodes.
//
// crossplane-runtime's package of this name has no selectors, and reads only
// plain values.
package fieldpath

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/utils"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// An Op is what an element does.
type Op int

// The kinds of element.
const (
	Field  Op = iota // name, or [a.b/c]
	Index            // 0, or [0]
	Every            // *, or [*]
	Select           // [name=web], or [=web] for a list of scalars
)

// An Element is one move down a path.
type Element struct {
	Op    Op
	Name  string // The field, or the field that a selector compares.
	Index int
	Value string // What a selector wants.
}

// A Path is a list of elements.
type Path []Element

// Fields is a path of field names alone. It passes through lists unmarked.
type Fields []string

// Child returns the path of a field below f.
func (f Fields) Child(names ...string) Fields { return slices.Concat(f, names) }

// Path returns f as elements.
func (f Fields) Path() Path {
	path := make(Path, len(f))
	for i, name := range f {
		path[i] = Element{Op: Field, Name: name}
	}
	return path
}

// Equal reports whether f and other are the same path.
func (f Fields) Equal(other Fields) bool { return slices.Equal(f, other) }

// Overlaps reports whether f is at, above or below other.
func (f Fields) Overlaps(other Fields) bool {
	n := min(len(f), len(other))
	return slices.Equal(f[:n], other[:n])
}

func (f Fields) String() string { return strings.Join(f, ".") }

// HasBrackets reports whether text has a bracket straight after a field's name, or
// selects on a nested field. Kustomize reads neither.
func HasBrackets(text string) bool {
	for i := 0; i < len(text); i++ {
		if text[i] != '[' {
			continue
		}
		if i > 0 && text[i-1] != '.' {
			return true
		}
		end := closing(text[i:])
		if end < 0 {
			return false
		}
		if field, _, selects := strings.Cut(text[i:i+end], "="); selects && strings.Contains(field, ".") {
			return true
		}
		i += end
	}
	return false
}

// Parse parses a path. A dot in a field's name is escaped with a backslash, or
// the name is put in brackets.
func Parse(text string) (Path, error) {
	var path Path
	for rest := strings.TrimPrefix(text, "."); ; rest = strings.TrimPrefix(rest, ".") {
		element, length, err := next(rest)
		if err != nil {
			return nil, fmt.Errorf("path %q: %w", text, err)
		}
		path = append(path, element)
		rest = rest[length:]
		if rest == "" {
			return path, nil
		}
	}
}

// ParseStock parses a path as stock Kustomize does: only a dot ends an element.
func ParseStock(text string) Path {
	var path Path
	for _, segment := range utils.SmarterPathSplitter(text, ".") {
		path = append(path, parseElement(segment))
	}
	return path
}

func next(text string) (Element, int, error) {
	if strings.HasPrefix(text, "[") {
		end := closing(text)
		if end < 0 {
			return Element{}, 0, errors.New("a [ is not closed")
		}
		if after := text[end+1:]; after != "" && after[0] != '.' && after[0] != '[' {
			return Element{}, 0, errors.New("a ] must be followed by a dot")
		}
		if end == 1 {
			return Element{Op: Every}, end + 1, nil
		}
		return parseElement(text[:end+1]), end + 1, nil
	}
	end := 0
	for end < len(text) && text[end] != '[' && (text[end] != '.' || end > 0 && text[end-1] == '\\') {
		end++
	}
	if end == 0 {
		return Element{}, 0, errors.New("a field's name is empty")
	}
	return parseElement(strings.ReplaceAll(text[:end], `\.`, ".")), end, nil
}

// parseElement reads one element, with or without its brackets.
func parseElement(text string) Element {
	if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		text = text[1 : len(text)-1]
		if name, want, ok := strings.Cut(text, "="); ok {
			return Element{Op: Select, Name: name, Value: want}
		}
	}
	if text == "*" {
		return Element{Op: Every}
	}
	if index, err := strconv.Atoi(text); err == nil && index >= 0 {
		return Element{Op: Index, Name: text, Index: index}
	}
	return Element{Op: Field, Name: text}
}

// closing returns the index of the bracket that closes the one text starts with.
func closing(text string) int {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '[':
			depth++
		case ']':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

// Unquote returns s without the quotes around it, if it has a pair.
func Unquote(s string) string {
	if len(s) >= 2 && s[0] == s[len(s)-1] && (s[0] == '"' || s[0] == '\'') {
		return s[1 : len(s)-1]
	}
	return s
}

// Fields returns the names of p's fields, without its moves into lists.
func (p Path) Fields() Fields {
	var names Fields
	for _, element := range p {
		if element.Op == Field {
			names = append(names, Unquote(element.Name))
		}
	}
	return names
}

// selects reports whether s moves to the list entry that has this value and index.
func (s Element) selects(entry any, index int) bool {
	if s.Op == Select {
		text, _ := value.Text(Get(entry, strings.Split(s.Name, ".")...)) // Null matches nothing but "".
		return text == Unquote(s.Value)
	}
	return s.Op == Every || s.Op == Index && s.Index == index
}

func (s Element) String() string {
	switch s.Op {
	case Index:
		return "[" + s.Name + "]"
	case Every:
		return "[*]"
	case Select:
		return "[" + s.Name + "=" + s.Value + "]"
	default:
		return s.Name
	}
}

func (p Path) String() string {
	var b strings.Builder
	for i, element := range p {
		if element.Op == Field && i > 0 {
			b.WriteByte('.')
		}
		b.WriteString(element.String())
	}
	return b.String()
}
