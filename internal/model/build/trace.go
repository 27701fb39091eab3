package build

import (
	"fmt"
	"hash/fnv"
	"io"
	"strings"
)

// A Marker starts each token of a request. A token stands for a value that is
// filled in after the build; package shape says when that is exact.
type Marker string

// MaxTokens is how many tokens there are for one Marker.
const MaxTokens = 10_000

// tokenEnd follows the Marker. It keeps all tokens the same length.
const tokenEnd = "%04dx"

// Token returns the token that has a number.
func (m Marker) Token(number int) string { return string(m) + fmt.Sprintf(tokenEnd, number) }

// In reports whether a text has a token.
func (m Marker) In(text string) bool { return strings.Contains(text, string(m)) }

// Cut splits a text around its first token. Number is negative if it has none, or only a part of one.
func (m Marker) Cut(text string) (before string, number int, after string) {
	const digits = 4
	before, rest, found := strings.Cut(text, string(m))
	if !found || len(rest) <= digits || rest[digits] != 'x' {
		return text, -1, ""
	}
	for _, digit := range rest[:digits] {
		if digit < '0' || digit > '9' {
			return text, -1, ""
		}
		number = 10*number + int(digit-'0')
	}
	return before, number, rest[digits+1:]
}

// Tokens returns the numbers of the tokens in a text.
func (m Marker) Tokens(text string) []int {
	var numbers []int
	for {
		var number int
		if _, number, text = m.Cut(text); number < 0 {
			return numbers
		}
		numbers = append(numbers, number)
	}
}

// A Trace is what a build did with its strings, if its request had a Marker.
type Trace struct {
	// Texts are the strings with a token that the build had at any time. Fixed
	// has the Fingerprint of each of its other strings, in order.
	Texts []string
	Fixed []uint64
	// Read are the tokens that it looked into, in a way that no Match describes.
	Read []int
	// Matches are the patterns that it held against a string with a token.
	Matches []Match
}

// A Match is a regular expression, and what it said of some texts.
type Match struct {
	Pattern          string
	Accepts, Refuses []string
}

// Fingerprint stands for a string in a Trace. Two with the same one only cost a build.
func Fingerprint(text string) uint64 {
	h := fnv.New64a()
	_, _ = io.WriteString(h, text) // Writing to a hash cannot fail.
	return h.Sum64()
}

func (t Trace) size() int {
	const perString = 16
	size := 8 * (len(t.Fixed) + len(t.Read))
	add := func(texts []string) {
		for _, text := range texts {
			size += perString + len(text)
		}
	}
	add(t.Texts)
	for _, m := range t.Matches {
		add(m.Accepts)
		add(m.Refuses)
	}
	return size
}
