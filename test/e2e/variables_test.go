//go:build e2e

package e2e

import (
	"net/http"
	"path/filepath"
	"strings"

	"github.com/functionkustomize/function-kustomize/test/harness"
)

const (
	lambdaKey = "function.lambda.aws.upbound.io/fn"
	variables = "spec.forProvider.environment.variables"
)

// exampleVariables is what the Lambda example's claim comes to.
func exampleVariables() object {
	return object{"name": "demo", "age": "15", "TRACING": "true", "LOG_LEVEL": "debug"}
}

func (c *claim) awaitVariables(want object) {
	c.Helper()
	c.await("the Lambda's variables", want, func() any { return c.resource(lambdaKey).child(variables) })
}

func claimBecomesLambda(s scene) {
	c := s.create(s.example("lambda", "composition.yaml"), s.example("lambda", "claim.yaml"))
	c.awaitVariables(exampleVariables())
	c.awaitCondition(c.manifest, "Rendered", "True")
	c.reconcile()
	s.check("Ready, before the provider has spoken", "False", c.xr().condition("Ready").text("status"))
	c.provide(lambdaKey, nil)
	c.awaitReady()

	// The other scenarios prove little if the API server takes anything.
	for what, environment := range map[string]any{
		"a number as a variable": object{"variables": object{"age": 15}},
		"the shape of v1beta1":   []object{{"variables": object{"age": "15"}}},
	} {
		wrong := reference("lambda.aws.upbound.io/v1beta2", "Function", "", "wrong")
		wrong["spec"] = object{"forProvider": object{"region": "eu-west-1", "environment": environment}}
		_, err := s.send(http.MethodPatch, s.urlOf(wrong)+"?fieldManager=e2e&dryRun=All", applyPatch, wrong)
		if err == nil || !strings.Contains(err.Error(), ".spec.forProvider.environment") {
			s.Fatalf("the API server should refuse %s, and answered: %v", what, err)
		}
	}
	c.remove()
}

// An api says where one Lambda keeps its variables.
type api struct {
	path string
	// upbound's provider would restore an absent environment, so the last
	// variable gives way to a placeholder.
	upbound bool
}

func variablesReachEachAPI(s scene) {
	s.run("Objects", func(s scene) {
		changeVariables(s, s.read("testdata/each-api.yaml"), map[string]api{
			"function.lambda.aws.upbound.io/fn":         {variables, true},
			"function.lambda.aws.m.upbound.io/shop/fn":  {variables, true},
			"function.lambda.aws.crossplane.io/alpha":   {variables, false},
			"function.lambda.aws.crossplane.io/beta":    {variables, false},
			"function.lambda.services.k8s.aws/shop/ack": {"spec.environment.variables", false},
		})
	})
	s.run("ListAfterPatchAndTransform", func(s scene) {
		s.storeUpboundLambdasAs("v1beta1")
		changeVariables(s, s.example("after-patch-and-transform", "composition.yaml"), map[string]api{
			"lambda": {"spec.forProvider.environment.0.variables", true},
		})
		s.storeUpboundLambdasAs("v1beta2")
	})
}

func changeVariables(s scene, composition object, apis map[string]api) {
	c := s.create(composition, s.example("lambda", "claim.yaml"))
	await := func(what string, want object) {
		s.Helper()
		for key, api := range apis {
			want := want
			if want == nil && api.upbound {
				want = object{"NO_VARIABLES": "true"}
			}
			s.await(key+" with "+what, want, func() any { return c.resource(key).child(api.path) })
		}
		s.awaitCondition(c.xr(), "Synced", "True")
	}
	await("the claim's two groups", exampleVariables())
	c.setVariables(object{"name": "demo"}, object{"age": 16})
	await("one variable changed", object{"name": "demo", "age": "16"})
	c.setVariables(object{"age": 16})
	await("one removed", object{"age": "16"})
	c.setVariables()
	await("the last removed", nil)
	c.setVariables(object{"age": 17})
	await("one again", object{"age": "17"})
	c.remove()
}

func reservedKeyChangesNothing(s scene) {
	c := s.create(s.example("lambda", "composition.yaml"), s.example("lambda", "claim.yaml"))
	c.provide(lambdaKey, nil)
	c.awaitReady()
	c.reconcile()
	before := c.composed()

	c.setVariables(object{"age": 16, "AWS_REGION": "do-not-show"})
	c.awaitNotRendered("Failed", "AWS_REGION")
	c.reconcile()
	s.check("the composed resources", before, c.composed())
	if message := s.get(c.manifest).condition("Rendered").text("message"); strings.Contains(message, "do-not-show") {
		s.Fatalf("the condition shows a value: %s", message)
	}

	c.setVariables(object{"age": 16})
	c.awaitVariables(object{"age": "16", "LOG_LEVEL": "info"})
	c.awaitReady()
	c.remove()
}

func tutorialGivesALambda(s scene) {
	dir, _ := harness.FollowTutorial(s.T, harness.Tool(harness.Function))
	xrd := s.read(filepath.Join(dir, "xrd.yaml"))
	s.apply(xrd)
	s.awaitCondition(xrd, "Offered", "True")
	c := s.create(s.read(filepath.Join(dir, "composition.yaml")), s.read(filepath.Join(dir, "claim.yaml")))
	c.awaitVariables(object{"LOG_LEVEL": "debug", "RETRIES": "3"})
	c.remove()
}
