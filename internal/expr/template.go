// Package expr evaluates the ${...} expressions in an Input. A result keeps
// its provenance: which of its parts came from an expression, and what that read.
package expr

import (
	"errors"
	"strings"
)

// A Segment is a piece of a string: literal text, or the source of an expression.
type Segment struct {
	Text       string
	Expression bool
	// Line counts the line breaks before it.
	Line int
}

// A Template is a string, split at its expressions.
type Template []Segment

// Has reports whether s needs evaluating.
func Has(s string) bool { return strings.Contains(s, "${") }

// Split splits s at its expressions. "$${" is a literal "${".
func Split(s string) (Template, error) {
	var t Template
	var literal strings.Builder
	flush := func() {
		if literal.Len() > 0 {
			t = append(t, Segment{Text: literal.String()})
			literal.Reset()
		}
	}
	for line := 0; ; {
		before, after, found := strings.Cut(s, "${")
		if !found {
			literal.WriteString(s)
			flush()
			return t, nil
		}
		literal.WriteString(before)
		line += strings.Count(before, "\n")
		if strings.HasSuffix(before, "$") {
			literal.WriteByte('{')
			s = after
			continue
		}
		end := closingBrace(after)
		if end < 0 {
			return nil, lineError{line, errors.New("an expression has no closing }; for a literal ${, write $${")}
		}
		flush()
		t = append(t, Segment{Text: strings.TrimSpace(after[:end]), Expression: true, Line: line})
		s, line = after[end+1:], line+strings.Count(after[:end], "\n")
	}
}

// closingBrace finds the end of an expression, which may itself hold braces,
// strings and comments.
func closingBrace(s string) int {
	depth := 0
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case c == '\'' || c == '"':
			i = endOfString(s, i)
		case strings.HasPrefix(s[i:], "//") && strings.Contains(s[i:], "\n"):
			i += strings.IndexByte(s[i:], '\n')
		case c == '{':
			depth++
		case c == '}' && depth == 0:
			return i
		case c == '}':
			depth--
		}
	}
	return -1
}

// endOfString returns the index of the last byte of the CEL string that opens at start.
func endOfString(s string, start int) int {
	quote := s[start : start+1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(s[start:], triple) {
		quote = triple
	}
	raw := start > 0 && (s[start-1] == 'r' || s[start-1] == 'R')
	for i := start + len(quote); i < len(s); i++ {
		if strings.HasPrefix(s[i:], quote) {
			return i + len(quote) - 1
		}
		if s[i] == '\\' && !raw {
			i++
		}
	}
	return len(s)
}

// Whole reports whether t is one expression and nothing else.
func (t Template) Whole() bool { return len(t) == 1 && t[0].Expression }

// Expressions returns t's expressions as written.
func (t Template) Expressions() string {
	var sources []string
	for _, segment := range t {
		if segment.Expression {
			sources = append(sources, segment.String())
		}
	}
	return strings.Join(sources, ", ")
}

// String returns an expression on one line.
func (s Segment) String() string { return "${" + strings.Join(strings.Fields(s.Text), " ") + "}" }

// A lineError is about an expression that has some line breaks before it in its string.
type lineError struct {
	line int
	error
}

func (e lineError) Unwrap() error { return e.error }
