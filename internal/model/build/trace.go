package build

import (
	"hash/fnv"
	"io"
)

// A Trace is what a build did with its tokens, besides carrying them. It knows a token by its number.
type Trace struct {
	// Read are those that it looked into, in a way that nothing below describes.
	Read []int
	// ReadsAll is set if it would do so with any others too.
	ReadsAll bool
	// Plain are those that it put where only letters, digits and a few signs are sure to mean nothing.
	Plain []int
	// Compared are the strings with a token that it may have compared with others. Fixed
	// has the Fingerprint of each string without one that it had at any time, in order.
	Compared []string
	Fixed    []uint64
	// Matches are the patterns that it held against a string with a token.
	Matches []Match
	// Searches are the keys that it would have found inside a list or a map.
	Searches []Search
	// Hashed has what each HashToken is the hash of, encoded as a Body.
	Hashed [][]byte
}

// A Match is a regular expression, and what it said of some texts.
type Match struct {
	Pattern          string
	Accepts, Refuses []string
}

// A Search is for a key, at any depth of a token's value.
type Search struct {
	Number int
	Key    string
}

// Fingerprint stands for a string in a Trace. Two with the same one only cost a build.
func Fingerprint(text string) uint64 {
	h := fnv.New64a()
	_, _ = io.WriteString(h, text) // Writing to a hash cannot fail.
	return h.Sum64()
}

func (t Trace) size() int {
	const perNumber, perString = 8, 16
	size := perNumber*(len(t.Fixed)+len(t.Read)+len(t.Plain)) + (perNumber+2*perString)*len(t.Searches)
	add := func(texts []string) {
		for _, text := range texts {
			size += perString + len(text)
		}
	}
	add(t.Compared)
	for _, m := range t.Matches {
		add(m.Accepts)
		add(m.Refuses)
	}
	for _, body := range t.Hashed {
		size += len(body)
	}
	return size
}
