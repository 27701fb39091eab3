package expr

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Value is a part of the Input with its expressions evaluated. Unlike a plain
// value, it keeps its provenance, which the rules about a claim's text, secrets
// and waiting all ask.
type Value struct {
	// Data is nil, a bool, an int64, a float64, Text, a List, an Object, Absent or Pending.
	Data any
	// Site is the string whose expressions gave this value, or a value around
	// it. It is nil for what the Composition spells out.
	Site *Site
	// IsInner is set if it is an entry or a field of what an expression gave.
	IsInner bool
	// IsOptional is set if that was an optional, and so may be Absent for another XR.
	IsOptional bool
	// isAnswer is set for a List that also has the fields of its only entry.
	isAnswer bool
}

// A List is a Value's entries. A list that an expression gives in the place of
// one entry has been spliced in.
type List []Value

// An Object is a Value's fields, in the order of their keys.
type Object []Field

// A Field is one key of an Object, and its value.
type Field struct {
	Value

	Key Text
	// KeySite is set if the key is written with an expression in it.
	KeySite *Site
}

// Absent is the Data of an empty optional.
type Absent struct{}

// Pending is the Data of a value that needs observed data which is not there yet.
type Pending struct {
	// For names the expressions, and says why they fail if it is not just for a missing field.
	For string
	// On lists the keys of the resources whose data is missing.
	On []string
}

// A Site is a string of the Input that holds expressions.
type Site struct {
	At Path
	// Expressions is their source. Messages use it, and not the text around them, which may be a secret.
	Expressions string
	// Reads is what they read.
	Reads Variables
	// Whole is set if the string is one expression and nothing else.
	Whole bool
	// IsList is set if that gave a list.
	IsList bool
	// Written is the string itself, which no message may show.
	Written string
	// IsGuessed is set if a variable's text was taken for a number or a boolean.
	IsGuessed bool

	locate Locator
}

// A Locator names a place in a file for a message. Line counts the line breaks before it in its string.
type Locator func(at Path, line int) string

// Name returns a place for a message. A nil Locator is the Input's.
func (l Locator) Name(at Path, line int) string {
	if l == nil {
		return at.String()
	}
	return l(at, line)
}

// Where names s for a message.
func (s *Site) Where() string {
	before, _, _ := strings.Cut(s.Written, "${")
	return s.locate.Name(s.At, strings.Count(before, "\n"))
}

// Errorf returns an error that says what is wrong with the result of s.
func (s *Site) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %s %w", s.Where(), s.Expressions, fmt.Errorf(format, args...))
}

// IsAbsent reports whether v is an empty optional.
func (v Value) IsAbsent() bool {
	_, absent := v.Data.(Absent)
	return absent
}

// IsPending reports whether v waits for observed data.
func (v Value) IsPending() bool {
	_, pending := v.Data.(Pending)
	return pending
}

// IsMissing reports whether v is Absent or Pending.
func (v Value) IsMissing() bool { return v.IsAbsent() || v.IsPending() }

// HasParts reports whether v is a List or an Object.
func (v Value) HasParts() bool {
	_, isList := v.Data.(List)
	_, isObject := v.Data.(Object)
	return isList || isObject
}

// Plain returns v without its provenance. It leaves out the fields and entries
// that are missing, and is nil if v itself is.
func (v Value) Plain() any {
	switch data := v.Data.(type) {
	case Text:
		return data.String()
	case List:
		list := make([]any, 0, len(data))
		for _, entry := range data {
			if !entry.IsMissing() {
				list = append(list, entry.Plain())
			}
		}
		return list
	case Object:
		object := make(map[string]any, len(data))
		for _, field := range data {
			if !field.IsMissing() {
				object[field.Key.String()] = field.Plain()
			}
		}
		return object
	case Absent, Pending:
		return nil
	}
	return v.Data
}

// Walk calls f for v and for every value in it.
func (v Value) Walk(f func(Value)) {
	f(v)
	switch data := v.Data.(type) {
	case List:
		for _, entry := range data {
			entry.Walk(f)
		}
	case Object:
		for _, field := range data {
			field.Walk(f)
		}
	}
}

// Get returns the value of a field, and whether v is an Object that has it.
func (v Value) Get(key string) (Value, bool) {
	object, _ := v.Data.(Object)
	i := slices.IndexFunc(object, func(field Field) bool { return field.Key.String() == key })
	if i < 0 {
		return Value{}, false
	}
	return object[i].Value, true
}

// A Path locates a value in the Input. A list's index is written "[3]".
type Path []string

// Field returns the path of a map's field.
func (p Path) Field(name string) Path { return append(append(make(Path, 0, len(p)+1), p...), name) }

// Index returns the path of a list's entry.
func (p Path) Index(i int) Path { return p.Field("[" + strconv.Itoa(i) + "]") }

func (p Path) String() string { return strings.ReplaceAll(strings.Join(p, "."), ".[", "[") }
