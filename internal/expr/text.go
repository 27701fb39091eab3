package expr

import (
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/data/dollar"
)

// A Provenance says who chose a part of a text.
type Provenance int

// The kinds of provenance.
const (
	// Outside is the Composition's text outside any expression.
	Outside Provenance = iota
	// Literal is the Composition's text too, in a string literal of an expression.
	Literal
	// Computed is everything else that an expression gives. A claim may have chosen it.
	Computed
)

// A Part is a piece of a text, with its provenance.
type Part struct {
	Text       string
	Provenance Provenance
	// Reads is what the expression read, for a part that is Computed.
	Reads Variables
	// IsAround is set for a Literal that stood around an expression, in a local's string.
	IsAround bool
	// IsExpandable is set by expandable(), which leaves a $(NAME) in it to the kubelet.
	IsExpandable bool
	// Source is the expression that gave a part that is Computed, or that is in JSON.
	Source string

	// inJSON is set once it has been escaped or checked for that place.
	inJSON jsonPlace
}

// A Text is a string that knows where each of its parts came from.
type Text []Part

func (t Text) String() string {
	if len(t) == 1 {
		return t[0].Text
	}
	var b strings.Builder
	for _, part := range t {
		b.WriteString(part.Text)
	}
	return b.String()
}

// Has reports whether any part of t has the given provenance.
func (t Text) Has(provenance Provenance) bool {
	return slices.ContainsFunc(t, func(part Part) bool { return part.Provenance == provenance })
}

// IsSpelledOut reports whether the Composition itself spells out all of t.
func (t Text) IsSpelledOut() bool { return !t.Has(Computed) }

// AsWritten returns a local's string as it would be had it been written in the
// place where it is read, and whether it has text around an expression.
func (t Text) AsWritten() (written Text, isLonger bool) {
	if !slices.ContainsFunc(t, func(part Part) bool { return part.IsAround }) {
		return t, false
	}
	written = slices.Clone(t)
	for i, part := range t {
		if part.IsAround {
			written[i].Provenance = Outside
		}
	}
	return written, true
}

// IsSecret reports whether any part of t was computed from a secret.
func (t Text) IsSecret() bool {
	return slices.ContainsFunc(t, func(part Part) bool { return part.Reads.Any(Secret) })
}

// MapResults returns t with f applied to each part that came from an expression.
func (t Text) MapResults(f func(string) string) Text { return t.mapParts(f, Literal, Computed) }

// MapComputed returns t with f applied to each part that a claim may have chosen.
func (t Text) MapComputed(f func(string) string) Text { return t.mapParts(f, Computed) }

func (t Text) mapParts(f func(string) string, those ...Provenance) Text {
	mapped := slices.Clone(t)
	for i, part := range t {
		if slices.Contains(those, part.Provenance) {
			mapped[i].Text = f(part.Text)
		}
	}
	return mapped
}

// Cut is strings.Cut. The separator is returned too, with its own provenance.
func (t Text) Cut(separator string) (before, between, after Text, found bool) {
	i := strings.Index(t.String(), separator)
	if i < 0 {
		return t, nil, nil, false
	}
	before, rest := t.splitAt(i)
	between, after = rest.splitAt(len(separator))
	return before, between, after, true
}

// Split is strings.Split, for a separator that is not empty.
func (t Text) Split(separator string) []Text {
	var pieces []Text
	for piece := range strings.SplitSeq(t.String(), separator) {
		head, rest := t.splitAt(len(piece))
		pieces = append(pieces, head)
		_, t = rest.splitAt(len(separator))
	}
	return pieces
}

// splitAt returns the first n bytes of t, and the rest.
func (t Text) splitAt(n int) (head, rest Text) {
	for i, part := range t {
		if n == 0 {
			return t[:i:i], t[i:]
		}
		if n < len(part.Text) {
			first, second := part, part
			first.Text, second.Text = part.Text[:n], part.Text[n:]
			return append(t[:i:i], first), append(Text{second}, t[i+1:]...)
		}
		n -= len(part.Text)
	}
	return t, nil
}

// Dollars returns the offset of each $ in t that must stay text in a
// container's env or arguments. The Composition's own $( and $$ are left to the kubelet, but
// only where it spells out both characters.
func (t Text) Dollars() []int {
	text := t.String()
	if !strings.Contains(text, "$") {
		return nil
	}
	computed := make([]bool, 0, len(text)+1)
	for _, part := range t {
		computed = append(computed, slices.Repeat([]bool{part.Provenance == Computed && !part.IsExpandable}, len(part.Text))...)
	}
	computed = append(computed, false) // For the byte after the last.

	var offsets []int
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] != '$':
		case computed[i] || computed[i+1]:
			offsets = append(offsets, i)
		case strings.HasPrefix(text[i:], "$$"):
			i++
		}
	}
	return offsets
}

// WithMarks returns t with a dollar.Mark in the place of each of its Dollars that could need escaping. It must have none yet.
func (t Text) WithMarks() Text {
	offsets := t.Dollars()
	if len(offsets) == 0 {
		return t
	}
	marked, rest := slices.Clone(t), dollar.WithMarks(t.String(), offsets)
	for i, part := range t {
		end := 0
		for range len(part.Text) {
			if strings.HasPrefix(rest[end:], dollar.Mark) {
				end += len(dollar.Mark) - len("$")
			}
			end++
		}
		marked[i].Text, rest = rest[:end], rest[end:]
	}
	return marked
}
