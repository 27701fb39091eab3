//go:build e2e

package e2e

import "strings"

func warningIsToldOnce(s scene) {
	const warning = "selects nothing"
	c := s.serverless()
	c.kustomization()["patches"] = []any{object{"target": object{"kind": "Typo"}, "patch": []any{object{"op": "remove", "path": "/spec"}}}}
	c.revise()
	s.await("the claim's condition has the warning", true, func() any {
		return strings.Contains(s.get(c.manifest).condition("Rendered").text("message"), warning)
	})
	// Kubernetes folds equal events into one, and counts them there.
	told := func() (count float64) {
		for _, event := range s.list(reference("v1", "Event", c.manifest.text("metadata.namespace"), ""), "") {
			if event.text("involvedObject.kind") == c.manifest.text("kind") && strings.Contains(event.text("message"), warning) {
				count += number(event.at("count"))
			}
		}
		return count
	}
	s.await("the claim has the event", true, func() any { return told() > 0 })

	// A reconcile that started from a stale copy of the XR may have told it again.
	c.reconcile()
	before := told()
	c.reconcile()
	s.check("how often the warning was told", before, told())
	c.remove()
}
