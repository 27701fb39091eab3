package review

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/cli/pipeline"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/expr/template"
)

// readsVariable tells our expressions from a shell's or Flux's, which a file may well have.
var readsVariable = regexp.MustCompile(`\$\{\s*(has\()?(xr|environment|context|locals|required|observed|connections|credentials)[.\[]`)

// Unevaluated finds the expressions in files that are no templates. They are the same for every XR.
func Unevaluated(steps []pipeline.StepResult) []string {
	var findings []string
	for _, step := range steps {
		var templates []string
		for _, name := range fieldpath.List(step.Input, "templates") {
			templates = append(templates, fieldpath.String(name))
		}
		for _, name := range value.Keys(step.Files) {
			if line := firstExpression(step.Files[name]); line > 0 && !template.IsListed(templates, name) {
				findings = append(findings, fmt.Sprintf("step %s: %s:%d has an expression, and is no template; list it or its directory under templates", step.Name, name, line))
			}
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
