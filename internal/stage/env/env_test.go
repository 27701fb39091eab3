package env

import (
	"testing"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

const lambda = "{apiVersion: lambda.aws.upbound.io/v1beta2, kind: Function, spec: {forProvider: {environment: {variables: {OWN: 1}}}}}"

func TestMerge(t *testing.T) {
	const claimed = "spec.parameters.envVariables"
	for name, c := range map[string]struct {
		reason, input string
		mergedBefore  bool
		variables     string
		sources       map[string]string
		holes         []build.Hole
	}{
		"Implicit": {
			reason: "With no env, the claim's variables go to every Lambda, as strings.", input: "{}",
			variables: "{OWN: '1', AGE: '15'}", sources: map[string]string{"OWN": "the resource itself", "AGE": claimed},
		},
		"ImplicitAgain": {
			reason: "They do not undo what an earlier step merged.", input: "{}", mergedBefore: true, variables: "{OWN: 1}",
		},
		"Order": {
			reason: "A later entry wins, and null removes.", input: "{env: [{from: [AB=1, {AB: 2, OWN: null}]}]}",
			variables: "{AB: '2'}", sources: map[string]string{"AB": "env[0].from[1]", "OWN": "removed by env[0].from[1]"},
		},
		"Waiting": {
			reason: "An entry that waits is a hole in the target.", input: "{env: [{from: [{URL: '${observed.queue.url}'}]}]}",
			variables: "{OWN: '1'}", sources: map[string]string{"OWN": "the resource itself"},
			holes: []build.Hole{{For: "${observed.queue.url}", On: []string{"queue"}, Fields: fieldpath.Fields{"spec", "forProvider", "environment"}}},
		},
		"SecretName": {
			reason: "A name that is made from a secret is not shown.", input: "{env: [{from: [{OWN: null}, '${credentials.db.password}=a']}]}",
			variables: "{s3cret: a}", sources: map[string]string{"(a name from a secret)": "env[0].from[1]", "OWN": "removed by env[0].from[0]"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			before := []resource.Resource{fixture.Resource(t, "fn", lambda)}
			before[0].Merged = c.mergedBefore
			scope := fixture.Scope(t, fixture.Request(t, "{spec: {parameters: {envVariables: {AGE: 15}}}}", nil))
			merged, warnings, err := Options{Input: fixture.Input(t, c.input), Kinds: fixture.Kinds()}.Merge(scope, before)
			if err != nil || len(warnings) > 0 {
				t.Fatal(err, warnings)
			}
			fixture.Same(t, c.reason, fixture.Object(t, c.variables), fieldpath.Object(merged[0].Content.Object(), "spec", "forProvider", "environment", "variables"))
			fixture.Same(t, c.reason, c.sources, merged[0].Variables)
			fixture.Same(t, c.reason, c.holes, merged[0].Holes)
			fixture.Same(t, "What the stage was given is unchanged.", fixture.Object(t, lambda), before[0].Content.Object())
		})
	}
}
