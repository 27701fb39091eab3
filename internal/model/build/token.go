package build

import (
	"iter"
	"strconv"
	"strings"
)

// A Slot is a value in a Root's JSON that an expression has a part in, and that Kustomize may only carry.
// One for an OpaqueToken comes before the slots that are in it.
type Slot struct {
	// Start and End are its offsets in the JSON.
	Start, End int
	// Pieces are those of a string. Any other value has one, with no Text.
	Pieces []Piece
	// IsName is set for a string that is likely to be compared with others.
	IsName bool
}

// A Piece is what one token may stand for. It has no Type if the Composition spells it out.
type Piece struct {
	Type TokenType
	Text string
	// Source is the expression that gave it, and is empty for one of several values in a result.
	// OfItem is set if that reads the item of a copy.
	Source string
	OfItem bool
}

// A Marker starts each token of a request. A token stands for a value that is
// filled in after the build; package shape says when that is exact.
type Marker string

// A Token is written as a string, whatever it stands for.
type Token struct {
	Number int
	Type   TokenType
}

// A TokenType is the letter that ends a token.
type TokenType byte

// The types of a request's tokens. Only a TextToken can be part of a longer string.
const (
	TextToken TokenType = 'x'
	// A ScalarToken is for a number or a boolean.
	ScalarToken TokenType = 'n'
	// An OpaqueToken is for a list, a map, or a field that some XRs leave out. The build knows nothing of it.
	OpaqueToken TokenType = 'o'
	// A CountToken is a ScalarToken where Kustomize takes only an integer. It is written as FirstCount less its number.
	CountToken TokenType = 'c'
)

// The types of the tokens that a build adds, for the work that must wait for the values. All but a
// HashToken stand at the start of a string, and say what is to become of the rest.
const (
	// A HashToken is for the hash of the entry of Trace.Hashed that has its number.
	HashToken TokenType = 'h'
	// AsText makes a string of a number or a boolean, and AsData does so for each value of a map.
	AsText TokenType = 't'
	AsData TokenType = 'd'
	// AsArgument is AsText, also for the entries of a list, and escapes each $ that the kubelet would read.
	AsArgument TokenType = 'a'
	// AsSecret encodes a string as a generator of Secrets does.
	AsSecret TokenType = 's'
)

const (
	// MaxTokens is how many tokens there are for one Marker.
	MaxTokens = 10_000
	// FirstCount is a number of replicas that nobody means.
	FirstCount = -7_531_975_319_750_000
)

// IsWork reports whether the token says what is to become of the rest of its string.
func (t TokenType) IsWork() bool {
	return t == AsText || t == AsData || t == AsArgument || t == AsSecret
}

// Text returns a token as it is written. All have the same length.
func (m Marker) Text(t Token) string {
	return string(m) + strconv.Itoa(MaxTokens + t.Number)[1:] + string(rune(t.Type))
}

// In reports whether a text has a token, or what is left of one.
func (m Marker) In(text string) bool { return strings.Contains(text, string(m)) }

// Cut splits a text around its first token. That has no Type if there is none.
func (m Marker) Cut(text string) (before string, t Token, after string) {
	const digits = 4
	before, rest, found := strings.Cut(text, string(m))
	if !found || len(rest) <= digits {
		return text, Token{}, ""
	}
	for _, digit := range rest[:digits] {
		if digit < '0' || digit > '9' {
			return text, Token{}, ""
		}
		t.Number = 10*t.Number + int(digit-'0')
	}
	t.Type = TokenType(rest[digits])
	return before, t, rest[digits+1:]
}

// Whole returns the token that a text is, with nothing around it. That has no Type if it is none.
func (m Marker) Whole(text string) Token {
	if before, t, after := m.Cut(text); before == "" && after == "" {
		return t
	}
	return Token{}
}

// Tokens yields those of a request that a text has.
func (m Marker) Tokens(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for _, t, rest := m.Cut(text); t.Type != 0; _, t, rest = m.Cut(rest) {
			if t.Type != HashToken && !t.Type.IsWork() && !yield(t) {
				return
			}
		}
	}
}
