package validate

import (
	"testing"

	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

func TestCheck(t *testing.T) {
	for name, c := range map[string]struct {
		reason, validations string
		unknown             expr.Variables
		want                string
	}{
		"Passes":  {reason: "A rule that gives true says nothing.", validations: "{rule: '${xr.size == 3}', message: a}"},
		"All":     {reason: "All that fail are told.", validations: "{rule: '${false}', message: '${xr.size} is bad'}, {rule: '${false}', message: b}", want: "3 is bad; b"},
		"Absent":  {reason: "An empty optional is false.", validations: "{rule: '${xr.?gone}', message: a}", want: "a"},
		"Type":    {reason: "A number is no answer.", validations: "{rule: '${xr.size}', message: a}", want: "validations[0].rule: gives a number"},
		"Empty":   {reason: "A refusal needs words.", validations: "{rule: '${false}', message: '${xr.?gone}'}", want: "validations[0]: fails, and its message is empty"},
		"Secret":  {reason: "Even the outcome would show a secret.", validations: "{rule: '${has(credentials.db)}', message: a}", want: "validations[0]: credentials cannot be read"},
		"Live":    {reason: "Live data is not there yet.", validations: "{rule: '${true}', message: '${observed.a}'}", want: "validations[0]: observed cannot be read"},
		"Unknown": {reason: "One that reads what is not known is passed over.", validations: "{rule: '${xr.size == 0}', message: a}", unknown: expr.XR},
	} {
		t.Run(name, func(t *testing.T) {
			in := fixture.Input(t, "{validations: ["+c.validations+"]}")
			fixture.Fails(t, c.reason, c.want, Check(fixture.FirstScope(t, fixture.Request(t, "{size: 3}", nil)), in.Validations, c.unknown))
		})
	}
}
