//go:build e2e

package e2e

import "strings"

func jobRunsAgain(s scene) {
	const firstKey, image = "job.batch/migrate", "spec.template.spec.containers.0.image"
	c := s.create(s.read("testdata/job.yaml"), s.example("lambda", "claim.yaml"))
	rendered := func() object { return c.get(c.manifest).condition("Rendered") }
	first := c.resource(firstKey)
	c.awaitCondition(c.manifest, "Rendered", "True")
	c.reconcile()
	s.check("warnings about what the API server added to the template", "", rendered().text("message"))

	c.kustomization().child("images.0")["newTag"] = "v2"
	s.apply(c.composition)
	s.await("the claim is warned", true, func() any { return strings.Contains(rendered().text("message"), first.name()+" stays as it is") })
	c.reconcile()
	s.check("the Job that has its old name", first.at("spec"), c.resource(firstKey).at("spec"))
	s.check("Synced, as nothing was refused", "True", c.xr().condition("Synced").text("status"))

	c.kustomization()["nameSuffix"] = "-v2"
	s.apply(c.composition)
	s.await("the Jobs, once it has a new name", object{firstKey + "@migrate-v2": "app:v2"}, func() any { return c.each(image) })
	uids := c.each("metadata.uid")
	c.reconcile()
	s.check("the Jobs, later", uids, c.each("metadata.uid"))
	c.remove()
}
