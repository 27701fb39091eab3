package convert

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/data/dollar"
)

// A hole is an argument that notes how Sprintf was to print it, and leaves a mark that no Input may hold.
// So Go itself reads the format.
type hole struct {
	arg   int
	verbs *[]usedVerb
}

type usedVerb struct {
	arg  int
	text string
}

func (h hole) Format(state fmt.State, verb rune) {
	*h.verbs = append(*h.verbs, usedVerb{h.arg, fmt.FormatString(state, verb)})
	_, _ = io.WriteString(state, dollar.Mark) // It goes to memory.
}

// parseFormat returns the verbs of a format, and the texts around them.
func parseFormat(format string, count int) (texts []string, verbs []usedVerb) {
	holes := make([]any, count)
	for i := range holes {
		holes[i] = hole{i, &verbs}
	}
	// Go complains of a spare value by naming its type.
	printed := strings.ReplaceAll(fmt.Sprintf(format, holes...), fmt.Sprintf("%T=", hole{}), "string=")
	return strings.Split(printed, dollar.Mark), verbs
}

// usesAll reports whether a format prints each of its values.
func usesAll(format string, count int) bool {
	_, verbs := parseFormat(format, count)
	isUsed := map[int]bool{}
	for _, v := range verbs {
		isUsed[v.arg] = true
	}
	return len(isUsed) == count
}

// isGarbled reports whether a format's verbs do not fit the number of its values.
func isGarbled(format string, count int) bool {
	texts, _ := parseFormat(format, count)
	return strings.Count(strings.Join(texts, dollar.Mark), "%!") > strings.Count(format, "%%!")
}

// format returns what Sprintf makes of some values.
func (l *locals) format(format string, args ...code) (code, error) {
	texts, verbs := parseFormat(format, len(args))
	if len(texts) != len(verbs)+1 || strings.Contains(strings.Join(texts, ""), fmt.Sprintf("%T", hole{})) {
		return code{}, errors.New("its format prints what no expression can")
	}
	var joined joiner
	for i, verb := range verbs {
		joined.addText(texts[i])
		switch arg := l.operand(args[verb.arg]); {
		case verb.text == "%s" && arg.is == unknown:
			joined.add(arg, arg)
		case slices.Contains([]string{"%s", "%d", "%v", "%t"}, verb.text) && arg.is != listType && arg.is != mapType:
			joined.add(arg, asText(arg))
		case verb.text == "%q":
			quoted := call(textType, "json.encode(%s)", arg)
			joined.add(quoted, quoted)
		case decimals.MatchString(verb.text):
			rounded := call(textType, "'%s'.format([double(%s)])", verb.text, arg)
			joined.add(rounded, rounded)
		default:
			return code{}, fmt.Errorf("its format has a %s that no expression equals", verb.text)
		}
	}
	joined.addText(texts[len(verbs)])
	return joined.code(), nil
}

var decimals = regexp.MustCompile(`^%(\.\d)?f$`)

// A joiner writes a text in two ways: as a longer string, and as one expression.
type joiner struct {
	longer, pending string
	operands        []string
	// last is the last value, as a text.
	last    code
	hasText bool
}

func (j *joiner) addText(text string) { j.pending += text }

func (j *joiner) flush() {
	if j.pending != "" {
		j.longer, j.operands, j.hasText = j.longer+escape(j.pending), append(j.operands, quote(j.pending)), true
	}
	j.pending = ""
}

func (j *joiner) add(v, text code) {
	j.flush()
	// A $ just before an expression would escape it.
	if before := strings.TrimRight(j.longer, "$"); before != j.longer {
		j.longer = before + "${'" + j.longer[len(before):] + "'}"
	}
	j.longer, j.operands, j.last = j.longer+"${"+v.text+"}", append(j.operands, text.upTo(product)), text
}

func (j *joiner) code() code {
	j.flush()
	switch {
	case len(j.operands) == 0:
		return literal("")
	case len(j.operands) == 1 && !j.hasText:
		return code{text: j.last.text, binding: j.last.binding, is: textType, isDyn: j.last.isDyn}
	}
	c := operation(textType, sum, "%s", strings.Join(j.operands, " + "))
	// As a longer string, a word in brackets would be taken for JSON.
	if start := strings.TrimSpace(j.longer); strings.Contains(start, `"`) || !strings.HasPrefix(start, "[") && !strings.HasPrefix(start, "{") {
		c.written = textNode(j.longer)
	}
	return c
}

// asText returns a scalar as Go's %v prints it.
func asText(v code) code {
	switch v.is {
	case textType:
		return v
	case numberType:
		return call(textType, "json.encode(%s)", v) // CEL's string would write a million as 1e+06.
	default:
		return call(textType, "string(%s)", v)
	}
}
