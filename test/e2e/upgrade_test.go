//go:build e2e

package e2e

import (
	"fmt"
	"strings"
)

const originAnnotation = "kustomize.fn.crossplane.io/origin"

// upgradeKeepsEverything goes on from live resources that have only their keys, as in format 1.
func upgradeKeepsEverything(s scene) {
	c := s.create(s.read("testdata/upgrade.yaml"), s.example("lambda", "claim.yaml"))
	c.awaitNotRendered("Waiting", "waits for")
	c.provide("queue.sqs.aws.upbound.io/jobs", object{"url": queueURL})
	c.awaitCondition(c.manifest, "Rendered", "True")
	// One resource waits through the upgrade, and is sent as it was last applied.
	c.provide("queue.sqs.aws.upbound.io/jobs", object{"url": nil})
	c.awaitNotRendered("Waiting", "waits for")
	c.reconcile()
	uids, names, specs := c.each("metadata.uid"), c.each("metadata.name"), c.each("spec")
	s.check("how many resources there are", 12, len(uids))

	annotate := func(o object, key string, text any) {
		s.patch(o, "", "e2e", object{"metadata": object{"annotations": object{key: text}}})
	}
	annotate(c.xr(), "crossplane.io/paused", "true")
	s.await("the XR is paused", "ReconcilePaused", func() any { return c.xr().condition("Synced").text("reason") })
	for _, o := range c.composed() {
		annotate(o, originAnnotation, nil)
	}
	s.check("how many have an origin", 0, c.withOrigin())
	annotate(c.xr(), "crossplane.io/paused", nil)
	s.await("how many have an origin", len(uids), func() any { return c.withOrigin() })
	c.reconcile()
	s.check("keys and UIDs after the upgrade", uids, c.each("metadata.uid"))
	// A pod is restarted only if its template changes.
	s.check("each spec after the upgrade", specs, c.each("spec"))
	s.check("the condition after the upgrade", "deployment.apps/worker waits for ${observed.jobs.status.atProvider.url}",
		c.get(c.manifest).condition("Rendered").text("message"))

	// Only their record keeps the copies of a base through this edit.
	c.kustomization()["namePrefix"] = "renamed-${xr.metadata.name}-"
	s.apply(c.composition)
	s.await("the new prefix is on record", true, func() any {
		return strings.Contains(fmt.Sprint(c.resource("deployment.apps/worker").child("metadata.annotations")[originAnnotation]), "renamed-")
	})
	c.reconcile()
	s.check("keys and UIDs after a new prefix", uids, c.each("metadata.uid"))
	s.check("names after a new prefix", names, c.each("metadata.name"))
	s.check("each spec after a new prefix", specs, c.each("spec"))
	c.remove()
}

// withOrigin counts the composed resources that have the annotation.
func (c *claim) withOrigin() (count int) {
	for _, o := range c.composed() {
		if o.child("metadata.annotations")[originAnnotation] != nil {
			count++
		}
	}
	return count
}
