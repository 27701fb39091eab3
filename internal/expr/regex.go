package expr

import (
	"io"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode/utf8"

	"cel.dev/cel-go/common/types/ref"
)

// This file prices a regular expression before it runs, as Go cannot stop one that has started.
// One search takes at most a step for each of the pattern's instructions and each byte that it reads.

const (
	// stepsPerWalk is how many of those steps take as long as the visit of one value.
	stepsPerWalk = 16
	// walksPerInstruction is what compiling takes.
	walksPerInstruction = 4
	// Up to shortText bytes, it is cheaper to assume the worst.
	shortText = 32
)

// searchOnce is the price of finding the first match.
func searchOnce(args []ref.Val, _, _ int64) int64 {
	_, size := parsePattern(stringOf(args[1]))
	return size*walksPerInstruction + size*int64(len(stringOf(args[0])))/stepsPerWalk
}

// searchAll is the price of finding all matches. Each search may read to the end of the text before it
// settles for a short match, which only running it can show. So it is run, with a limit on what it may read.
func searchAll(args []ref.Val, _, left int64) int64 {
	text := stringOf(args[0])
	parsed, size := parsePattern(stringOf(args[1]))
	compiling := size * walksPerInstruction
	if parsed == nil || compiling > left || len(text) <= shortText {
		return compiling + size*int64(min(len(text), shortText)*len(text))/2/stepsPerWalk
	}
	pattern, err := regexp.Compile(parsed.String())
	// A later search starts one character early, so that ^ and \b mean what they do in the whole text.
	later, laterErr := regexp.Compile(`(?s:.)(?:` + parsed.String() + `)`)
	if err != nil || laterErr != nil {
		return left + 1 // It is at the edge of what Go compiles.
	}
	allowed := left * stepsPerWalk / size
	in := &meteredText{left: allowed}
	for at := 0; at < len(text) && in.left >= 0; pattern = later {
		_, before := utf8.DecodeLastRuneInString(text[:at])
		_, next := utf8.DecodeRuneInString(text[at:])
		in.Reset(text[at-before:])
		match := pattern.FindReaderIndex(in)
		if match == nil {
			break
		}
		at = max(at-before+match[1], at+next)
	}
	return compiling + (allowed-in.left)*size/stepsPerWalk
}

// A meteredText ends once it has given too many characters.
type meteredText struct {
	strings.Reader
	left int64
}

func (m *meteredText) ReadRune() (r rune, size int, err error) {
	if m.left--; m.left < 0 {
		return 0, 0, io.EOF
	}
	return m.Reader.ReadRune()
}

// parsePattern also returns about how many instructions the pattern compiles to. CEL reports one that cannot be parsed.
func parsePattern(pattern string) (*syntax.Regexp, int64) {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil, int64(len(pattern))
	}
	return parsed, instructions(parsed)
}

func instructions(re *syntax.Regexp) int64 {
	size := int64(1)
	if re.Op == syntax.OpLiteral {
		size = int64(len(re.Rune))
	}
	for _, part := range re.Sub {
		size += instructions(part)
	}
	return size * int64(max(re.Min, re.Max, 1))
}
