package overlay

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/data/dollar"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// A result is a string that came from an expression, in whole or in part.
type result struct {
	expr.Text

	// isWhole is set if the Composition wrote nothing around the expression.
	isWhole bool
	// inSecret is set under a generator of Secrets.
	inSecret bool
	tree     build.Tree
}

// A textRule returns the string that Kustomize must be given to take a result
// as it is meant, or says why there is none.
type textRule func(result) (expr.Text, error)

var (
	errMark    = errors.New("holds U+FDD0, which Unicode reserves for a program's own use")
	errNotYAML = errors.New("is a string, and a result is never parsed as YAML; give an object or a list")

	// plainWord has no character that means something in YAML, in a selector or in a shell.
	plainWord = regexp.MustCompile(`^[\w./-]*$`)
)

// hasComputed reports whether any part of r that a claim may have chosen passes a test.
func (r result) hasComputed(test func(string) bool) bool {
	return slices.ContainsFunc(r.Text, func(part expr.Part) bool { return part.Provenance == expr.Computed && test(part.Text) })
}

func isNotWord(text string) bool { return !plainWord.MatchString(text) }

// copied is for a string that Kustomize only copies. It may end up in a container's env.
func copied(r result) (expr.Text, error) { return r.WithMarks(), nil }

// word is for a place about which nothing is known. One plugin prints its fields into YAML text.
func word(r result) (expr.Text, error) {
	if r.hasComputed(isNotWord) {
		return nil, errors.New("may hold only letters, digits and ._/- here")
	}
	return r.Text, nil
}

// notText is for a patch, which a result must give as an object or a list.
func notText(result) (expr.Text, error) { return nil, errNotYAML }

// yamlText is for a string that a plugin parses.
func yamlText(r result) (expr.Text, error) {
	if !r.IsSpelledOut() {
		return nil, errors.New("would be parsed as YAML by the plugin; move the patch to kustomization.patches")
	}
	return r.Text, nil
}

// pattern is for a regular expression, in which a result matches only itself.
func pattern(r result) (expr.Text, error) { return r.MapResults(quotePattern), nil }

// imagePattern is pattern for an image's name, where an expression's own
// literals may be a pattern too.
func imagePattern(r result) (expr.Text, error) { return r.MapComputed(quotePattern), nil }

func quotePattern(text string) string {
	// The name that it is to match may have come from an expression too.
	return strings.ReplaceAll(regexp.QuoteMeta(text), `\$`, dollar.Pattern)
}

func labelSelector(r result) (expr.Text, error) {
	if !r.isWhole && r.hasComputed(isNotWord) {
		return nil, errors.New("is part of a longer selector, so it must be one label's key or value")
	}
	return r.Text, nil
}

var escapePointer = strings.NewReplacer("~", "~0", "/", "~1")

// pointer is for a JSON pointer. In a longer one, a result is one field's name.
func pointer(r result) (expr.Text, error) {
	text := r.Text
	if !r.isWhole {
		text = text.MapResults(escapePointer.Replace)
	}
	if !text.IsSpelledOut() && !strings.HasPrefix(text.String(), "/") {
		return nil, errors.New("is no JSON pointer, as it does not start with /") // Kustomize would skip its first part.
	}
	return text, checkPath(text, pointerSegments)
}

// replacementPath is for a replacement's field path, which is read in one of two ways.
func replacementPath(r result) (expr.Text, error) {
	switch {
	case r.isWhole:
	case r.hasComputed(func(text string) bool { return strings.ContainsAny(text, "[]*") }):
		return nil, errors.New("adds a bracket or a * to a field path")
	case !fieldpath.HasBrackets(r.String()) && r.hasComputed(func(text string) bool { return strings.ContainsAny(text, "+?|(){}^$") }):
		return nil, errors.New("could be read as a pattern; use a bracket path, such as a[name=b], whose selectors match whole values")
	}
	isBlankOrPadded := func(key string) bool { return key == "" || key != strings.TrimSpace(key) }
	if !r.IsSpelledOut() && slices.ContainsFunc(stockFields(r.String()), isBlankOrPadded) {
		return nil, errors.New("gives a field's name that is empty or has white space around it, which Kustomize would ignore")
	}
	return r.Text, cmp.Or(checkPath(r.Text, stockFields), checkPath(r.Text, bracketFields))
}

func fieldSpecPath(r result) (expr.Text, error) {
	return r.Text, checkPath(r.Text, fieldSpecSegments)
}

// literal is for a generator's KEY=value.
func literal(r result) (expr.Text, error) {
	key, value, found, err := cutKey(r)
	if !found || err != nil {
		return r.Text, err // Without a key, the build says what is wrong.
	}
	if !r.inSecret { // A Secret's data is encoded, so it cannot be read as a reference.
		value = value.WithMarks()
	}
	// Kustomize strips one pair of quotes, which must not be a result's own.
	if len(value) > 0 && (value[0].Provenance != expr.Outside || value[len(value)-1].Provenance != expr.Outside) {
		return slices.Concat(written(key.String()+`="`), value, written(`"`)), nil
	}
	return slices.Concat(written(key.String()+"="), value), nil
}

// digest is for an image's. Kustomize knows one by the name of its algorithm, so that is no value to fill in.
func digest(r result) (expr.Text, error) {
	algorithm, _, sum, found := r.WithMarks().Cut(":")
	if !found {
		return written(algorithm.String()), nil
	}
	return slices.Concat(written(algorithm.String()+":"), sum), nil
}

// written returns a string in which no part counts as an expression's.
func written(text string) expr.Text { return expr.Text{{Text: text}} }

// cutKey splits a generator's KEY=rest.
func cutKey(r result) (key, rest expr.Text, found bool, err error) {
	key, equals, rest, found := r.Cut("=")
	isOwnEquals := func(part expr.Part) bool { return part.Provenance != expr.Computed && strings.Contains(part.Text, "=") }
	switch {
	case !found:
		return nil, r.Text, false, nil
	case !equals.IsSpelledOut() && slices.ContainsFunc(rest, isOwnEquals):
		return nil, nil, true, errors.New("adds = to a key")
	case key.Has(expr.Literal) || key.Has(expr.Computed):
		err = checkKey(key.String(), key.IsSpelledOut())
	}
	return key, rest, true, err
}

// checkRepeats refuses two literals with one key, if that is computed. The build
// would refuse them too, but would name the key, which may be part of a secret.
func checkRepeats(literals expr.List) error {
	seen, computedBy := map[string]bool{}, map[string]*expr.Site{}
	for _, entry := range literals {
		text, _ := entry.Data.(expr.Text)
		key, _, _, found := text.Cut("=")
		if !found {
			continue
		}
		name := key.String()
		if !key.IsSpelledOut() {
			computedBy[name] = entry.Site
		}
		if seen[name] && computedBy[name] != nil {
			return computedBy[name].Errorf("gives a key that another literal has")
		}
		seen[name] = true
	}
	return nil
}
