// Package dollar keeps a $ in a claim's text from being taken for a reference.
//
// The kubelet reads $(NAME) in a container's env and arguments as a variable, and $$ as
// one $. A Composition may use that, and a claim may not: it could read a
// password. So each $ that must stay text is known by its offset, and is doubled
// if it ends up in such a value.
package dollar

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// Mark stands for such a $ during a build. Kustomize may copy a value anywhere,
// and only a character of the value itself is sure to go with it. Unicode
// reserves this one for a program's internal use.
const Mark = "\ufdd0"

// Pattern is a regular expression for a $, whether it is marked or not.
const Pattern = `[$\x{FDD0}]`

// Escape returns text as a container's env must hold it, for the process to get
// the $ at each of the offsets as it is. The offsets are in order.
func Escape(text string, offsets []int) string {
	return replaceAt(text, offsets, func(rest string) string {
		if isSyntax(rest) {
			return "$$"
		}
		return "$"
	})
}

// syntax is what the kubelet replaces: an escaped $, or a reference.
var syntax = regexp.MustCompile(`\$\$|\$\(([^)]*)\)`)

// References returns the names of the variables that a value in a container's env reads.
func References(text string) []string {
	var names []string
	for _, match := range syntax.FindAllStringSubmatch(text, -1) {
		if match[1] != "" {
			names = append(names, match[1])
		}
	}
	return names
}

// Expand returns a value in a container's env with a text in the place of each reference to one variable.
func Expand(text, name, with string) string {
	return syntax.ReplaceAllStringFunc(text, func(match string) string {
		if match == "$("+name+")" {
			return with
		}
		return match
	})
}

// isSyntax reports whether the kubelet gives a meaning to a $ that rest follows.
// With a lone $ before a character that is not ASCII, some fail to start the container.
func isSyntax(rest string) bool {
	return rest != "" && (rest[0] == '$' || rest[0] == '(' || rest[0] >= utf8.RuneSelf)
}

// WithMarks returns text with a Mark in the place of the $ at each of the offsets.
// A Mark does not equal a written $, so a $ that can never need escaping gets none.
func WithMarks(text string, offsets []int) string {
	return replaceAt(text, offsets, func(rest string) string {
		if rest == "" || isSyntax(rest) { // The build may yet add to the end.
			return Mark
		}
		return "$"
	})
}

// WithoutMarks undoes WithMarks.
func WithoutMarks(marked string) (text string, offsets []int) {
	pieces, end := strings.Split(marked, Mark), 0
	for _, piece := range pieces[:len(pieces)-1] {
		offsets = append(offsets, end+len(piece))
		end += len(piece) + len("$")
	}
	return strings.Join(pieces, "$"), offsets
}

// Restore is WithoutMarks for a text that needs no escaping.
func Restore(marked string) string { return strings.ReplaceAll(marked, Mark, "$") }

// replaceAt replaces the $ at each offset. With gets the text after that $.
func replaceAt(text string, offsets []int, with func(rest string) string) string {
	if len(offsets) == 0 {
		return text
	}
	var b strings.Builder
	done := 0
	for _, offset := range offsets {
		b.WriteString(text[done:offset])
		done = offset + len("$")
		b.WriteString(with(text[done:]))
	}
	return b.String() + text[done:]
}
