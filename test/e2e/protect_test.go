//go:build e2e

package e2e

import "net/http"

const (
	bucketKey         = "bucket.s3.aws.upbound.io/logs"
	protectAnnotation = "kustomize.fn.crossplane.io/protect"
)

func protectedBucketLives(s scene) {
	c := s.create(s.read("testdata/protect.yaml"), s.example("lambda", "claim.yaml"))
	written := c.kustomization().list("resources")
	bucket, queue := written[0], written[1]
	compose := func(resources ...object) {
		c.kustomization()["resources"] = resources
		s.apply(c.composition)
	}
	c.provide(bucketKey, nil)
	c.provide(queueKey, nil)
	c.awaitReady()
	uid := c.resource(bucketKey).text("metadata.uid")

	delete(bucket.child("metadata"), "annotations")
	c.revise()
	s.check("the annotation, once the build has dropped it", "true", c.resource(bucketKey).child("metadata.annotations")[protectAnnotation])

	// A provider fills in what the spec left out.
	s.patch(c.resource(bucketKey), "", "provider", object{"spec": object{"forProvider": object{"forceDestroy": false}}})
	c.reconcile()
	before := c.resource(bucketKey)
	queue.child("spec.forProvider")["delaySeconds"] = 5
	compose(queue)
	c.awaitNotRendered("Protected", before.name())
	s.await("the Queue's edit goes ahead", 5.0, func() any { return c.resource(queueKey).at("spec.forProvider.delaySeconds") })
	c.reconcile()
	left := c.resource(bucketKey)
	for _, path := range []string{"metadata.uid", "metadata.generation", "metadata.labels", "spec"} {
		s.check(path+" of the Bucket, out of the build", before.at(path), left.at(path))
	}
	s.check("who manages forceDestroy", []string{"provider"}, managers(left, "f:spec.f:forProvider.f:forceDestroy"))
	s.check("Ready, meanwhile", "True", c.get(c.manifest).condition("Ready").text("status"))

	compose(bucket, queue)
	c.awaitReady()
	s.check("the Bucket's UID, back in the build", uid, c.resource(bucketKey).text("metadata.uid"))

	compose(queue)
	c.awaitNotRendered("Protected", before.name())
	// A reconcile that read the Bucket before this write undoes it.
	s.eventually("the released Bucket is deleted", func() error {
		release := object{"metadata": object{"annotations": object{protectAnnotation: "false"}}}
		_, _ = s.send(http.MethodPatch, s.urlOf(before)+"?fieldManager=kubectl-annotate", mergePatch, release) // It may be gone.
		c.reconcile()
		return differs(object(nil), s.get(before))
	})
	c.awaitReady()

	// No protection outlasts the XR.
	bucket.child("metadata")["annotations"] = object{protectAnnotation: "true"}
	compose(bucket, queue)
	c.resource(bucketKey)
	compose(queue)
	c.awaitNotRendered("Protected", before.name())
	c.remove()
}
