package shape

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// carried returns a token's value. It is not ok if printing that as YAML and reading it back, as a build may, could change it.
func carried(id tokenID) (v any, ok bool) {
	if strings.Contains(id.value, v1beta1.AnnotationPrefix) {
		return nil, false // The engine looks for those at any depth, and in the text of a patch.
	}
	if id.tokenType == build.TextToken {
		return id.value, survives(id.value)
	}
	if id.value == document.LeftOutJSON {
		return value.LeftOut{}, true
	}
	err := json.Unmarshal([]byte(id.value), &v)
	return v, err == nil && survives(v)
}

func survives(v any) bool {
	switch v := v.(type) {
	case string:
		return !strings.ContainsFunc(v, isControl) && !document.IsMisindented(v)
	case bool:
		return true
	case int64:
		return -value.MaxExact < v && v < value.MaxExact
	case float64:
		return 1e-4 <= math.Abs(v) && math.Abs(v) < 1e6 // Others are printed with an exponent.
	case []any:
		return !slices.ContainsFunc(v, func(entry any) bool { return !survives(entry) })
	case map[string]any:
		for key, field := range v {
			if !plainKey.MatchString(key) || !survives(field) {
				return false
			}
		}
		return true
	}
	return false // A null is an order to a merge patch.
}

func isControl(r rune) bool {
	return r != '\n' && r != '\t' && (unicode.IsControl(r) || r == '\u2028' || r == '\u2029' || r == '\ufeff' || r == '\ufffe' || r == '\uffff')
}

var (
	plainKey = regexp.MustCompile(`^[\pL\d_.][\pL\d_./:@=+ -]*$`)
	// plainValue has nothing that YAML, JSON or Kustomize's record of renames would quote or split.
	plainValue = regexp.MustCompile(`^[[:alnum:]]([\w./:@=+-]*[[:alnum:]])?$`)
)

// maxPlain is the longest that a name can be.
const maxPlain = 253

func isPlain(v any) bool {
	text, _ := v.(string)
	return len(text) <= maxPlain && plainValue.MatchString(text)
}

// hasKey reports whether a value has a key at any depth.
func hasKey(v any, key string) bool {
	switch v := v.(type) {
	case []any:
		return slices.ContainsFunc(v, func(entry any) bool { return hasKey(entry, key) })
	case map[string]any:
		for name, field := range v {
			if name == key || hasKey(field, key) {
				return true
			}
		}
	}
	return false
}
