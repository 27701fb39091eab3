//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/cli/diff"
)

// An edit changes the resource of a name, or with none adds one.
type edit struct {
	what, name string
	change     func(o object)
	// fault is a part of what diff says, and symptom the XR's condition that turns false. Both are empty if it passes.
	fault, symptom string
}

func setting(path string, v any) func(object) {
	return func(o object) {
		if at := strings.LastIndex(path, "."); at >= 0 {
			o, path = o.child(path[:at]), path[at+1:]
		}
		if o[path] = v; v == nil {
			delete(o, path)
		}
	}
}

func adding(apiVersion, kind, name string, spec object) func(object) {
	return func(o object) {
		o["apiVersion"], o["kind"], o["metadata"], o["spec"] = apiVersion, kind, object{"name": name}, spec
	}
}

func edits() []edit {
	ports := object{"ports": []any{object{"port": 80}}}
	return []edit{
		{what: "a value", name: "settings", change: setting("data.a", "c")},
		{what: "replicas", name: "set", change: setting("spec.replicas", 2)},
		{what: "a Secret's default type", name: "login", change: setting("type", nil)},
		{what: "a new Service", change: adding("v1", "Service", "second", ports)},
		{what: "live data", name: "settings", change: setting("data.url", "${observed.jobs.status.atProvider.url}")},
		{"a selector", "deployment", setting("spec.selector.matchLabels.tier", "b"), "spec.selector", "Synced"},
		{"a serviceName", "set", setting("spec.serviceName", "other"), "spec", "Synced"},
		{"a roleRef", "readers", setting("roleRef.name", "edit"), "roleRef", "Synced"},
		{"a Secret's type", "login", setting("type", "example.org/other"), "type", "Synced"},
		{"an immutable ConfigMap", "frozen", setting("data.a", "c"), "data", "Synced"},
		{"a Service's name", "", adding("v1", "Service", "with.dot", ports), "metadata.name", "Synced"},
		{"a removed version", "", adding("policy/v1beta1", "PodDisruptionBudget", "web", object{}), "does not serve", "Synced"},
		{"a typo in live data", "settings", setting("data.url", "${observed.jobs.status.atProvider.arn}"), "though it is ready", "Rendered"},
	}
}

// diffJudgesAsTheClusterDoes applies each edit, whatever diff says of it with and without a dry run.
func diffJudgesAsTheClusterDoes(s scene) {
	c := s.create(s.read("testdata/judged.yaml"), s.example("lambda", "claim.yaml"))
	c.provide("queue.sqs.aws.upbound.io/jobs", object{"url": "https://sqs.example.org/jobs"})
	s.await("the number of resources", 9, func() any { return len(c.composed()) })
	ways := [][]string{nil, {"--server-side"}}
	settles := func(when string) {
		s.apply(c.composition)
		for _, flags := range ways {
			s.eventually(fmt.Sprint("diff ", flags, " finds nothing ", when), func() error {
				_, report := s.diff(c.composition, flags...)
				return differs([]any{[]diff.Message{}, []diff.Group{}, 1}, []any{report.Failures, report.Changed, report.Summary.UnchangedXRs})
			})
		}
		c.reconcile()
		c.awaitCondition(c.xr(), "Synced", "True")
		c.awaitCondition(c.xr(), "Rendered", "True")
	}
	settles("at first")
	for _, e := range edits() {
		text, err := json.Marshal(c.composition)
		s.must(err)
		edited := s.parse(string(text))[0]
		root := edited.child("spec.pipeline.0.input.kustomization")
		resources := root.list("resources")
		at := slices.IndexFunc(resources, func(o object) bool { return o.name() == e.name })
		if at < 0 {
			at, resources = len(resources), append(resources, object{})
		}
		e.change(resources[at])
		root["resources"] = resources
		before := c.each("data")
		for _, flags := range ways {
			code, report := s.diff(edited, flags...)
			isSaid := len(report.Failures) > 0 && strings.Contains(report.Failures[0].Text, e.fault)
			if wanted := e.fault != ""; (code == 2) != wanted || isSaid != wanted {
				s.Fatalf("%s: diff %v exits with %d, and has the failures %v", e.what, flags, code, report.Failures)
			}
		}
		s.check("what diff has left of "+e.what, before, c.each("data"))
		if e.fault == "" {
			c.composition = edited
		} else {
			s.apply(edited)
			c.awaitCondition(c.xr(), e.symptom, "False")
		}
		settles("after " + e.what)
	}
	c.remove()
}

func diffFollowsANestedXR(s scene) {
	both := s.readAll("testdata/nested.yaml")
	s.apply(both[1])
	c := s.create(both[0], s.example("lambda", "claim.yaml"))
	queues := func() any { return len(s.list(reference("sqs.aws.upbound.io/v1beta1", "Queue", "", ""), "")) }
	s.await("the number of Queues", 2, queues)

	c.kustomization().child("resources.0.spec.parameters")["env"] = "dev"
	s.eventually("diff names the Queue that goes", func() error {
		code, report := s.diff(c.composition, "--fail-on", "delete", "--server-side")
		var deleted []string
		for _, d := range report.Deleted {
			deleted = append(deleted, d.Key)
		}
		return differs([]any{1, []string{"inner > queue.sqs.aws.upbound.io/dead-letters"}}, []any{code, deleted})
	})
	s.apply(c.composition)
	s.await("the number of Queues", 1, queues)
	c.remove()
}
