package overlay

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

var (
	directive = regexp.MustCompile(`^\$(patch$|retainKeys$|setElementOrder|deleteFromPrimitiveList)|^<<$`)

	// steering annotations decide whether a resource exists, and under which key.
	steering = []string{v1beta1.AnnotationPin, konfig.IgnoredByKustomizeAnnotation}

	errWidens = errors.New("has no value, and leaving it out would select other resources or fields; give it a default with .orValue()")
)

// admit keeps live data from deciding what exists, and results from being evaluated.
func admit(site expr.Site) error {
	p, last := placeOf(site.At), site.At[len(site.At)-1]
	switch {
	case last == v1beta1.AnnotationReady:
		return errors.New("would be evaluated twice; this annotation is CEL already, and can read xr itself")
	case p.plugin() && len(p.inside) > 0 && slices.Contains([]string{"patch", "patches", "paths", "jsonop"}, p.field):
		return errors.New("would be parsed as YAML by the plugin; move the patch to kustomization.patches")
	case !site.Live || p.field == "sourcevalue" && p.list == "replacements":
		return nil
	}
	inBody := p.document && !p.plugin() && (p.field == "patch" || len(p.inside) > 0)
	if !inBody {
		return errors.New("can be read only in a patch's body, in a sourceValue, or in a field of an inline resource: " + build.IdentityRule)
	}
	if build.Identifies(p.inside) || slices.Contains(steering, last) || directive.MatchString(last) || p.operation() != "" && p.operation() != "value" {
		return errors.New("cannot be read here: " + build.IdentityRule)
	}
	return nil
}

func quote(site expr.Site, text string) string {
	switch p := placeOf(site.At); {
	case p.pattern():
		return regexp.QuoteMeta(text)
	case p.pointer():
		return strings.NewReplacer("~", "~0", "/", "~1").Replace(text)
	}
	return text
}

// absent deals with the fields that Kustomize would give a harmful default.
func absent(site expr.Site) error {
	p := placeOf(site.At)
	switch {
	case p.selector != "" || p.field == "fieldpaths":
		return errWidens
	case p.field == "count", p.field == "sourcevalue",
		p.field == "patch" && len(p.inside) == 0,
		p.field == "path" && (p.list == "patches" || p.list == "replacements"),
		p.operation() == "value" && len(p.inside) == 2:
		return expr.ErrSkipEntry
	}
	return nil
}

// vet checks the result of the expressions at site, or the part of it at a path.
func vet(site expr.Site, at expr.Path, v any) (any, error) {
	p := placeOf(at)
	if p.text || p.document && isMetadataText(p.inside) && v != nil {
		text, err := value.Text(v)
		if err != nil {
			return nil, fmt.Errorf("cannot be used as a string: %w", err)
		}
		v = text
	}
	var err error
	switch v := v.(type) {
	case string:
		return vetText(site, p, v)
	case []any:
		for i := range v {
			if v[i], err = vet(site, at.Index(i), v[i]); err != nil {
				return nil, err
			}
		}
	case map[string]any:
		if p.selector != "" && len(v) == 0 {
			return nil, errWidens
		}
		for _, key := range value.Keys(v) {
			if err := vetKey(site, key); err != nil {
				return nil, err
			}
			if v[key], err = vet(site, at.Field(key), v[key]); err != nil {
				return nil, err
			}
		}
	case nil:
		if p.selector != "" || !p.document && p.field == "count" {
			return nil, errors.New("is null")
		}
	}
	return v, nil
}

// isMetadataText reports whether a path is that of a name, a label or an annotation.
func isMetadataText(at []string) bool {
	n := len(at)
	return n == 2 && at[0] == "metadata" && (at[1] == "name" || at[1] == "namespace") ||
		n >= 3 && at[n-3] == "metadata" && (at[n-2] == "labels" || at[n-2] == "annotations")
}

func vetKey(site expr.Site, key string) error {
	if directive.MatchString(key) || key == PendingKey || strings.HasPrefix(key, konfig.ConfigAnnoDomain) {
		return fmt.Errorf("holds the key %s, which Kustomize would obey; only the Composition's own text may", key)
	}
	// A loop may pin its resources, but a claim's map may not.
	if (slices.Contains(steering, key) || strings.HasPrefix(key, "kustomize.fn.crossplane.io/")) && !strings.Contains(site.Template.Sources(), key) {
		return fmt.Errorf("holds the annotation %s, which only the Composition may set", key)
	}
	return nil
}

func vetText(site expr.Site, p place, text string) (string, error) {
	written := site.Template.Skeleton()
	switch {
	case p.document && len(p.inside) == 0 && (p.field == "patch" || build.IsInline(text)):
		return "", errors.New("is a string, and a result is never parsed as YAML; give an object or a list")
	case p.path() && climbs(text) > climbs(written):
		return "", errors.New("adds .. to a path")
	case p.text && strings.ContainsAny(text, "\u007f\u0085"):
		return "", errors.New("holds a control character that Kustomize would change")
	case p.selector != "" && text == "" && p.field != "group" && p.field != "delimiter":
		return "", errWidens
	case p.pattern() && site.Template.Whole():
		return regexp.QuoteMeta(text), nil
	case strings.HasPrefix(p.field, "fieldpath") && !site.Template.Whole() && strings.Count(text, "]") != strings.Count(written, "]"):
		return "", errors.New("adds a bracket to a field path")
	case p.pointer():
		_, key := path.Split(text)
		if _, writtenKey := path.Split(written); key != writtenKey {
			return text, vetKey(site, strings.ReplaceAll(key, "~1", "/"))
		}
	case p.field == "literals":
		return keepQuotes(text, written), nil
	}
	return text, nil
}

func climbs(text string) int {
	count := 0
	for segment := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '/' || r == '\\' || r == '=' }) {
		if segment == ".." {
			count++
		}
	}
	return count
}

// keepQuotes adds a pair of quotes for Kustomize to strip from a generator's
// literal, if it would otherwise strip the value's own.
func keepQuotes(literal, written string) string {
	key, text, _ := strings.Cut(literal, "=")
	_, writtenText, _ := strings.Cut(written, "=")
	if fieldpath.Unquote(text) == text || fieldpath.Unquote(writtenText) != writtenText {
		return literal
	}
	return key + `="` + text + `"`
}
