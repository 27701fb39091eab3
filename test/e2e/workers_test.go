//go:build e2e

package e2e

import (
	"maps"
	"strings"
)

func workerKey(key, worker string) string { return key + "[" + worker + "]" }

func configMap(namespace, name string, data object) object {
	o := reference("v1", "ConfigMap", namespace, name)
	o["data"] = data
	return o
}

// workers creates the workers example, with a URL for each queue.
func (s scene) workers() *claim {
	c := s.create(s.example("workers", "composition.yaml"), s.example("workers", "claim.yaml"))
	c.provideQueue("mail")
	c.provideQueue("sms")
	return c
}

func (c *claim) provideQueue(worker string) {
	c.provide(workerKey(queueKey, worker), object{"arn": queueARN + worker, "url": queueURL + worker})
	c.resource(workerKey(lambdaKey, worker))
	c.resource(workerKey(triggerKey, worker))
}

func claimNamesAConfigMap(s scene) {
	ours, theirs := s.example("workers", "required.yaml"), configMap(system, "theirs", object{"TOKEN": "theirs"})
	s.apply(ours)
	s.apply(theirs)
	c := s.workers()
	await := func(what string, want object) {
		want["QUEUE_URL"] = queueURL + "sms"
		s.await(what, want, func() any { return c.resource(workerKey(lambdaKey, "sms")).child(variables) })
	}
	await("the ConfigMap's values", object{"BATCH_SIZE": "1", "LOG_LEVEL": "info"})
	uids := c.each("metadata.uid")

	ours["data"] = object{"LOG_LEVEL": "debug"}
	s.apply(ours)
	await("an edit of the ConfigMap", object{"LOG_LEVEL": "debug"})

	delete(c.composition.child("spec.pipeline.0.input.required.settings"), "optional")
	s.apply(c.composition)
	c.manifest.child("spec")["settings"] = theirs.name()
	s.apply(c.manifest)
	c.awaitNotRendered("Failed", "there is no ConfigMap shop/theirs")
	s.check("the UIDs, after another namespace's was named", uids, c.each("metadata.uid"))

	// Crossplane now sends what it fetched for the last reconcile that succeeded.
	c.manifest.child("spec")["settings"] = ours.name()
	c.manifest.child("spec.workers.1")["envVariables"] = object{"OWN": 1}
	s.apply(c.manifest)
	await("the mended claim", object{"LOG_LEVEL": "debug", "OWN": "1"})
	s.check("the UIDs, in the end", uids, c.each("metadata.uid"))
	c.remove()
	s.delete(ours)
	s.delete(theirs)
}

func workersKeepTheirUIDs(s scene) {
	c := s.workers()
	uids := c.each("metadata.uid")
	without := func(worker string, all object) object {
		all = maps.Clone(all)
		maps.DeleteFunc(all, func(key string, _ any) bool { return strings.HasSuffix(key, workerKey("", worker)) })
		return all
	}
	list := func(names ...string) {
		var workers []object
		for _, name := range names {
			workers = append(workers, object{"name": name, "code": name + ".zip"})
		}
		c.manifest.child("spec")["workers"] = workers
		s.apply(c.manifest)
		s.await("the XR's first worker", names[0], func() any { return c.xr().text("spec.workers.0.name") })
	}

	list("push", "mail", "sms")
	c.awaitNotRendered("Waiting", workerKey(lambdaKey, "push"))
	c.provideQueue("push")
	s.check("the others, after one is added", uids, without("push", c.each("metadata.uid")))
	uids = c.each("metadata.uid")

	list("sms", "push", "mail")
	c.reconcile()
	s.check("all, after a reorder", uids, c.each("metadata.uid"))

	list("mail", "push")
	s.await("the others, after one is removed", without("sms", uids), func() any { return c.each("metadata.uid") })
	c.remove()
}
