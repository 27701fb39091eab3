package expr

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// This file keeps a result in its place where a string has a structure of its own:
// a result cannot add an entry to JSON, or a line to text of several lines.

// A jsonPlace says where in JSON a part of a text stands. Zero is nowhere.
type jsonPlace uint8

const (
	asValue jsonPlace = iota + 1
	inQuotes
)

// A stretch of a text is one result, or else the Composition's own text between two.
type stretch struct {
	Text
	// result is the expression that gave it, or "".
	result string
	// isFresh says that it is to be escaped whole, though it may hold JSON with results of its own.
	isFresh bool
}

// An escapeError says why the result of an expression would not stay in its place.
type escapeError struct{ source, reason string }

func (e escapeError) Error() string { return e.source + " " + e.reason }

// jsonText matches an object or a list, also after the KEY= of a generator's literal or of an argument.
var jsonText = regexp.MustCompile(`(?s)^([\w./-]+=)?(\s*[{\[].*)$`)

// contain applies both rules to each string in the result of a whole expression.
func contain(v *Value) (err error) {
	switch data := v.Data.(type) {
	case Text:
		if len(data) > 1 {
			v.Data, err = data.contained(nil)
		}
	case List:
		for i := 0; i < len(data) && err == nil; i++ {
			err = contain(&data[i])
		}
	case Object:
		for i := 0; i < len(data) && err == nil; i++ {
			err = contain(&data[i].Value)
		}
	}
	return err
}

// contained returns t with its results escaped, if it is JSON. Written is t as the
// Composition has it around its expressions, or nil if one expression has joined all of it.
func (t Text) contained(written []stretch) (Text, error) {
	if slices.ContainsFunc(t, func(part Part) bool { return part.Provenance != Computed && strings.ContainsAny(part.Text, "{[") }) {
		withoutEmpty := slices.DeleteFunc(slices.Clone(t), func(part Part) bool { return part.Text == "" })
		// The first two see into the expressions, so that one of those can write some entries of a list.
		for _, stretches := range [][]stretch{withoutEmpty.stretches(), t.stretches(), written} {
			if places := placesInJSON(stretches, written != nil); places != nil {
				return escaped(stretches, places)
			}
		}
	}
	return t, t.checkLines()
}

// stretches splits t where the Composition's own text starts and ends.
func (t Text) stretches() []stretch {
	var all []stretch
	for i, part := range t {
		if i == 0 || part.isResult() != t[i-1].isResult() {
			all = append(all, stretch{})
		}
		last := &all[len(all)-1]
		last.Text = append(last.Text, part)
		if part.isResult() {
			last.result = cmp.Or(last.result, part.Source)
		}
	}
	return all
}

func (p Part) isResult() bool { return p.Provenance == Computed || p.inJSON != 0 }

// placesInJSON says where each stretch starts. It returns nil unless the text is JSON with a placeholder for each result.
func placesInJSON(stretches []stretch, isWritten bool) []jsonPlace {
	var b strings.Builder
	var now jsonPlace
	places, isEscaped := make([]jsonPlace, len(stretches)), false
	for i, s := range stretches {
		text := "1" // It fits into a string, a number and a KEY.
		if s.result == "" {
			text = s.String()
		} else if now == asValue && i+1 < len(stretches) && strings.HasPrefix(strings.TrimSpace(stretches[i+1].String()), ":") {
			text = `""`
		}
		places[i] = now
		for _, c := range text {
			switch {
			case now == 0 && (c == '{' || c == '['), now == inQuotes && c == '"' && !isEscaped:
				now = asValue
			case now == asValue && c == '"':
				now = inQuotes
			}
			isEscaped = c == '\\' && !isEscaped
		}
		b.WriteString(text)
	}
	match := jsonText.FindStringSubmatch(b.String())
	// After a KEY=, and in an expression, only a quote tells JSON from a word in brackets.
	if match == nil || !json.Valid([]byte(match[2])) || (match[1] != "" || !isWritten) && !strings.Contains(match[2], `"`) {
		return nil
	}
	return places
}

func escaped(stretches []stretch, places []jsonPlace) (Text, error) {
	var text Text
	for i, s := range stretches {
		if s.result == "" {
			text = append(text, s.Text...)
			continue
		}
		if places[i] == asValue && !json.Valid([]byte(s.String())) {
			return nil, escapeError{s.result, "stands outside quotes in JSON, and is not one JSON value; put it in quotes, or use json.encode"}
		}
		for _, part := range s.Text {
			if places[i] == inQuotes && (s.isFresh || part.inJSON != inQuotes) {
				part.Text = withoutQuotes(scalarJSON(part.Text))
			}
			part.inJSON = places[i]
			text = append(text, part)
		}
	}
	return text, nil
}

// lineBreaks are those of YAML 1.1, which has the most.
const lineBreaks = "\n\r\u0085\u2028\u2029"

// checkLines refuses a result with a line break, if it shares its line in a text of several.
func (t Text) checkLines() error {
	if !slices.ContainsFunc(t, func(part Part) bool { return part.Provenance == Computed && strings.ContainsAny(part.Text, lineBreaks) }) {
		return nil
	}
	// Each result becomes one character, so that only the Composition's own text ends a line.
	const plain, broken = "x", "\r"
	lines := t.mapParts(func(text string) string { return strings.ReplaceAll(text, broken, " ") }, Outside, Literal).MapComputed(func(text string) string {
		if strings.ContainsAny(text, lineBreaks) {
			return broken
		}
		return plain[:min(len(text), 1)]
	}).Split("\n")
	for _, line := range lines {
		_, result, _, found := line.Cut(broken)
		if found && len(lines) > 1 && strings.Trim(line.String(), " \t") != broken {
			return escapeError{result[len(result)-1].Source, "holds a line break, and would add a line to the text around it; give it a line of its own, or use json.encode"}
		}
	}
	return nil
}
