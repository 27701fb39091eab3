package overlay

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/dollar"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// This file has the rules for the keys that are orders and not data: to
// Kustomize, to Crossplane or to this function.

const (
	annotationLocalConfig = "config.kubernetes.io/local-config"
	// Kustomize keeps its own records under this prefix.
	kustomizePrefix = "internal.config.kubernetes.io"
)

var (
	// directive matches the keys that a merge patch or YAML itself obeys.
	directive = regexp.MustCompile(`^(\$(patch$|retainKeys$|setElementOrder|deleteFromPrimitiveList)|<<$)`)

	number = regexp.MustCompile(`^[0-9]+(\.[0-9]+)?$`)

	errIdentity = errors.New("cannot be read here: " + build.IdentityRule)
)

// decidesIdentity reports whether a key's value says if a resource exists, or under which key.
func decidesIdentity(key string) bool {
	return key == v1beta1.AnnotationPin || key == annotationLocalConfig || key == build.AnnotationHook || directive.MatchString(key)
}

// checkKey checks a key that came from an expression. A loop may pin its
// resources by spelling out the annotation, but a claim's map may not.
func checkKey(key string, isSpelledOut bool) error {
	switch {
	case directive.MatchString(key):
		return fmt.Errorf("holds the key %s, which Kustomize would obey; only the Composition's own text may", directive.FindString(key))
	case strings.HasPrefix(key, kustomizePrefix):
		return fmt.Errorf("holds a key under %s, which Kustomize would obey; only the Composition's own text may", kustomizePrefix)
	case strings.Contains(key, dollar.Mark):
		return errMark
	case isSpelledOut:
		return nil
	case decidesIdentity(key):
		return fmt.Errorf("holds the annotation %s, which only the Composition may set", key)
	case strings.HasPrefix(key, v1beta1.AnnotationPrefix):
		return fmt.Errorf("holds an annotation under %s, which only the Composition may set", v1beta1.AnnotationPrefix)
	}
	return nil
}

// checkField checks the key of an object's field, and its value where the key gives that a meaning.
func (w *walker) checkField(f expr.Field, keyReach build.Reach) error {
	if site := cmp.Or(f.KeySite, f.Site); f.KeySite != nil || site != nil && !f.Key.Has(expr.Outside) {
		if err := checkKey(f.Key.String(), f.Key.IsSpelledOut()); err != nil {
			return site.Errorf("%w", err)
		}
		w.noteSecret(expr.Value{Data: f.Key, Site: site}, keyReach)
	}
	return w.checkValueOf(f.Key.String(), f.Value)
}

// checkValueOf keeps a claim's text out of the ready annotation, which is
// evaluated. A number means the same there as anywhere. It also notes what the
// function's other annotations read.
func (w *walker) checkValueOf(key string, v expr.Value) error {
	if build.IsOwnAnnotation(key) {
		v.Walk(func(inner expr.Value) { w.noteSecret(inner, build.InName) })
	}
	if key == v1beta1.AnnotationPin && v.Site != nil && v.Site.Reads.Any(expr.Item) {
		pin, _ := v.AsText() // The walk reports what is no text.
		w.root.ItemPins = append(w.root.ItemPins, pin.String())
	}
	if key != v1beta1.AnnotationReady || v.Site == nil {
		return nil
	}
	switch data := v.Data.(type) {
	case nil, bool, expr.Absent:
		return nil
	case expr.Text:
		if !(result{Text: data}).hasComputed(func(text string) bool { return !number.MatchString(text) }) {
			return nil
		}
	}
	return v.Site.Errorf("would be evaluated twice; the ready annotation is CEL already, and can read xr itself")
}

// checkReplacement is checkValueOf for each key that a replacement writes its sourceValue to.
func (w *walker) checkReplacement(evaluated expr.Object, plain map[string]any) error {
	i := slices.IndexFunc(evaluated, func(f expr.Field) bool { return strings.EqualFold(f.Key.String(), "sourceValue") })
	if i < 0 {
		return nil
	}
	for _, target := range fieldpath.Objects(plain, "targets") {
		paths := fieldpath.List(target, "fieldPaths")
		if len(paths) == 0 {
			paths = []any{"metadata.name"} // Kustomize's default.
		}
		for _, path := range paths {
			text := fieldpath.String(path)
			w.noteSecret(evaluated[i].Value, build.ReachAt(stockFields(text), true))
			if fields := bracketFields(text); len(fields) > 0 {
				w.noteSecret(evaluated[i].Value, build.ReachAt(fields, true))
			}
			for _, key := range slices.Concat(stockFields(text), bracketFields(text)) {
				if err := w.checkValueOf(key, evaluated[i].Value); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// checkPath applies checkKey to each key that a result has put into a path.
// Split gives a path's keys.
func checkPath(path expr.Text, split func(string) []string) error {
	// The keys that the Composition spells out are those that are still there
	// when all that it does not is blanked.
	keys, spelledOut := split(path.String()), split(path.MapComputed(func(string) string { return "\x00" }).String())
	for _, key := range keys {
		if slices.Contains(spelledOut, key) {
			continue
		}
		if err := checkKey(key, false); err != nil {
			return err
		}
	}
	// A path that stops short of the annotations reaches all of them.
	keys = slices.DeleteFunc(keys, func(key string) bool { return key == "" })
	if above := []string{"metadata", "annotations"}; !path.IsSpelledOut() && 0 < len(keys) && len(keys) <= len(above) && slices.Equal(keys, above[:len(keys)]) {
		return errors.New("leads to all of a resource's annotations, some of which only the Composition may set")
	}
	return nil
}

func stockFields(path string) []string { return fieldpath.ParseStock(path).Fields() }

func bracketFields(path string) []string {
	elements, _ := fieldpath.Parse(path) // The build refuses one that it cannot parse.
	return elements.Fields()
}

func pointerSegments(pointer string) []string { return fieldpath.ParsePointer(pointer) }

// fieldSpecSegments splits the path of a field spec, in which \/ is a slash, and [] marks a list.
func fieldSpecSegments(path string) []string {
	const slash = "\x01"
	segments := strings.Split(strings.ReplaceAll(path, `\/`, slash), "/")
	isPadding := func(r rune) bool { return unicode.IsSpace(r) || r == '[' || r == ']' }
	for i := range segments {
		segments[i] = strings.TrimFunc(strings.ReplaceAll(segments[i], slash, "/"), isPadding)
	}
	return segments
}
