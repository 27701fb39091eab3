package review

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/cli/pipeline"
	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
)

// readsVariable tells our expressions from a shell's or Flux's, which a file may well have.
var readsVariable = regexp.MustCompile(`\$\{\s*(has\()?(xr|environment|context|locals|required|observed|connections|credentials)[.\[]`)

// Unevaluated finds the expressions that stand where none is evaluated: in a file of
// the tree, or in a key. They are the same for every XR.
func Unevaluated(steps []pipeline.StepResult) []string {
	var findings []string
	for _, step := range steps {
		for _, name := range value.Keys(step.Files) {
			if line := firstExpression(step.Files[name]); line > 0 {
				findings = append(findings, fmt.Sprintf("step %s: %s: line %d has an expression, and files are never evaluated; move it into a patch under kustomization",
					step.Name, name, line))
			}
		}
		for _, field := range v1beta1.ExpressionFields {
			eachKeyWithExpression(fieldpath.Get(step.Input, field), expr.Path{field}, func(at expr.Path) {
				findings = append(findings, fmt.Sprintf("step %s: %s has an expression in a key, and keys are never evaluated; write the whole map as one expression",
					step.Name, at))
			})
		}
	}
	return findings
}

// firstExpression returns the number of the first line that has one outside a comment, or 0.
func firstExpression(text string) int {
	number := 0
	for line := range strings.Lines(text) {
		number++
		code, _, _ := strings.Cut(" "+line, " #")
		if expr.Has(code) && readsVariable.MatchString(code) {
			return number
		}
	}
	return 0
}

func eachKeyWithExpression(v any, at expr.Path, f func(expr.Path)) {
	switch v := v.(type) {
	case []any:
		for i, entry := range v {
			eachKeyWithExpression(entry, at.Index(i), f)
		}
	case object:
		for _, key := range value.Keys(v) {
			if expr.Has(key) {
				f(at)
			}
			eachKeyWithExpression(v[key], at.Field(key), f)
		}
	case string:
		// A patch may be YAML text, of which only the values are evaluated.
		if at[len(at)-1] == "patch" && expr.Has(v) && strings.Contains(v, "\n") {
			documents, _ := document.Values([]byte(v)) // The function reports what it cannot parse.
			for _, d := range documents {
				eachKeyWithExpression(fieldpath.Object(d), at, f)
			}
		}
	}
}
