//go:build e2e

package e2e

import (
	"crypto/rand"

	"github.com/functionkustomize/function-kustomize/internal/cli/diff"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

func prefixAndPinKeepUIDs(s scene) {
	c := s.serverless()
	uids, names := c.each("metadata.uid"), c.each("metadata.name")
	unchanged := func(after string) {
		s.Helper()
		c.revise()
		s.check("keys and UIDs after "+after, uids, c.each("metadata.uid"))
		s.check("names after "+after, names, c.each("metadata.name"))
		s.check("the references after "+after, []any{names[lambdaKey], names[roleKey]}, []any{
			c.resource(triggerKey).at("spec.forProvider.functionNameRef.name"), c.resource(lambdaKey).at("spec.forProvider.roleRef.name"),
		})
	}

	c.kustomization()["namePrefix"] = "renamed-${xr.metadata.name}-"
	unchanged("a new prefix")
	c.pin("Function", "handler")
	unchanged("a new pin")
	c.awaitReady()
	c.remove()
}

func moveKeepsUIDs(s scene) {
	c := s.create(s.read("testdata/move-from.yaml"), s.example("lambda", "claim.yaml"))
	c.provide("lambda", nil)
	c.provide("queue", nil)
	c.awaitCondition(c.manifest, "Ready", "True")
	uids := c.each("metadata.uid")

	// Without pins the move would replace both, so the function refuses.
	c.composition = s.read("testdata/move-to.yaml")
	s.apply(c.composition)
	c.awaitNotRendered("Failed", keyAnnotation)
	c.reconcile()
	s.check("keys and UIDs while the move is refused", uids, c.each("metadata.uid"))

	c.pin("Function", "lambda")
	c.pin("Queue", "queue")
	c.revise()
	c.awaitReady()
	s.check("keys and UIDs after the move", uids, c.each("metadata.uid"))
	s.check("the Lambda's variables", exampleVariables(), c.resource("lambda").child(variables))
	c.remove()
}

func (c *claim) kustomization() object {
	return c.composition.child("spec.pipeline.0.input.kustomization")
}

func (c *claim) pin(kind, key string) {
	patches, _ := c.kustomization()["patches"].([]any)
	c.kustomization()["patches"] = append(patches, object{
		"target": object{"kind": kind},
		"patch":  object{"kind": kind, "metadata": object{"name": "any", "annotations": object{keyAnnotation: key}}},
	})
}

// revise applies the edited Composition, and waits until it has had its whole
// effect. A mark on each resource shows that, where the edit should show nothing.
func (c *claim) revise() {
	c.Helper()
	mark, want := rand.Text(), object{}
	for key := range c.composed() {
		want[key] = mark
	}
	c.kustomization()["commonAnnotations"] = object{"revision": mark}
	c.apply(c.composition)
	c.await("each resource's revision", want, func() any { return c.each("metadata.annotations.revision") })
	c.reconcile()
}

func convertKeepsUIDs(s scene) {
	c := s.create(s.read("testdata/convert.yaml"), s.example("lambda", "claim.yaml"))
	c.provide("queue", object{"url": "https://sqs.example.org/jobs"})
	c.provide("lambda", nil)
	c.awaitCondition(c.manifest, "Ready", "True")
	uids, specs := c.each("metadata.uid"), c.each("spec")

	converted, err := harness.Run(s.Context(), harness.Function, "convert", "testdata/convert.yaml", "--xrd", harness.Path("example", "lambda", "xrd.yaml"))
	s.must(err)
	c.composition = s.parse(converted)[0]
	code, report := s.diff(c.composition, "--server-side")
	s.check("what diff finds", []any{0, diff.Summary{Kind: "XLambda", XRs: 1, UnchangedXRs: 1}}, []any{code, report.Summary})
	c.revise()
	c.awaitReady()
	s.check("keys and UIDs after the move", uids, c.each("metadata.uid"))
	s.check("the specs after the move", specs, c.each("spec"))
	c.remove()
}
