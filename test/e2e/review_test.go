//go:build e2e

package e2e

import (
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"os/exec"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/cli/diff"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

// becomeReviewer gives the commands an account that has the example's role, and can also get the scenario's other kinds.
func (s scene) becomeReviewer() {
	account, role := reference("v1", "ServiceAccount", system, "reviewer"), s.example("review", "reader.yaml")
	role["rules"] = append(role.list("rules"), object{
		"apiGroups": []string{"", "apps", "networking.k8s.io", "rbac.authorization.k8s.io", "gateway.networking.k8s.io"}, "resources": []string{"*"}, "verbs": []string{"get"},
	})
	binding := reference(role.text("apiVersion"), "ClusterRoleBinding", "", "reviewer")
	binding["roleRef"] = object{"kind": "ClusterRole", "name": role.name()}
	binding["subjects"] = []object{{"kind": "ServiceAccount", "namespace": system, "name": account.name()}}
	for _, o := range []object{account, role, binding} {
		s.apply(o)
	}
	token := s.request(http.MethodPost, s.urlOf(account)+"/token", "application/json", object{"spec": object{}}).text("status.token")
	s.Setenv("KUBECONFIG", s.write("reviewer", []byte(strings.Replace(harness.Read(s.T, os.Getenv("KUBECONFIG")), s.token, token, 1))))
}

// diff returns the exit code and the report for a Composition.
func (s scene) diff(composition object, flags ...string) (int, diff.Report) {
	s.Helper()
	text, err := json.Marshal(composition)
	s.must(err)
	out, err := harness.Run(s.Context(), harness.Function, append([]string{"diff", s.write("edited.json", text), "--context", "e2e", "-o", "json"}, flags...)...)
	var report diff.Report
	if strings.Contains(out, "s3cret") || json.Unmarshal([]byte(out), &report) != nil {
		s.Fatalf("diff printed a secret, or no report: %s%v", out, err)
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode(), report
	}
	return 0, report
}

func previewIsWhatHappens(s scene) {
	c := s.create(s.read("testdata/review.yaml"), s.example("lambda", "claim.yaml"))
	s.await("the number of resources", 8, func() any { return len(c.composed()) })
	s.becomeReviewer()
	findsNothing := func(when string) {
		code, report := s.diff(c.composition)
		s.check("the changes "+when, []diff.Group{}, report.Changed)
		s.check("the summary "+when, diff.Summary{Kind: "XLambda", XRs: 1, UnchangedXRs: 1}, report.Summary)
		s.check("the exit code "+when, 0, code)
	}
	findsNothing("before an edit")

	root := c.composition.child("spec.pipeline.0.input.kustomization")
	resources := root.list("resources")
	lambda := resources[0].child("spec.forProvider")
	lambda["environment"] = object{"variable": object{}}
	code, report := s.diff(c.composition)
	s.check("a typo", []any{2, lambdaKey + ": spec.forProvider.environment.variable: unknown field"}, []any{code, report.Failures[0].Text})
	delete(lambda, "environment")

	lambda["memorySize"] = 256
	delete(lambda, "timeout")
	resources[1].child("stringData")["password"] = "s3cret-2"
	resources[3].child("spec.template.spec.containers.0.resources.limits")["cpu"] = 1.5
	resources[7] = configMap("shop", "new", object{"a": "b"})
	root["resources"] = resources
	before, xr := c.composed(), []string{c.xr().name()}
	code, report = s.diff(c.composition)
	s.check("the exit code", 1, code)
	s.check("what diff has left", before, c.composed())
	s.check("the deletions", []diff.Deletion{{Key: queueKey, Kind: "Queue", XRs: xr, Names: []string{before[queueKey].name()}}}, report.Deleted)
	s.check("the creations", []string{"configmap/shop/new"}, report.Created[0].Keys)
	s.check("the changes", []diff.Group{
		{Keys: []string{lambdaKey}, XRs: xr, Fields: []diff.Field{
			{Path: "spec.forProvider.memorySize", Before: 128.0, After: 256.0}, {Path: "spec.forProvider.timeout", Before: 30.0},
		}},
		{Keys: []string{"secret/login"}, XRs: xr, Fields: []diff.Field{{Path: "data.password", Before: diff.Masked, After: diff.Masked, Masked: true}}},
		{Keys: []string{"statefulset.apps/web"}, XRs: xr, Fields: []diff.Field{
			{Path: "spec.template.spec.containers[name=web].resources.limits.cpu", Before: "500m", After: "1500m"},
		}},
	}, report.Changed)

	s.apply(c.composition)
	c.resource("configmap/shop/new")
	c.reconcile()
	var changed []string
	after := c.composed()
	for _, key := range value.Keys(before) {
		if after[key].text("metadata.resourceVersion") != before[key].text("metadata.resourceVersion") {
			changed = append(changed, key)
		}
	}
	s.check("what was written or deleted", []string{lambdaKey, queueKey, "secret/login", "statefulset.apps/web"}, changed)
	s.check("the Queue", object(nil), s.get(before[queueKey]))
	s.check("the Lambda's size and timeout", []any{256.0, nil}, []any{after[lambdaKey].at("spec.forProvider.memorySize"), after[lambdaKey].at("spec.forProvider.timeout")})
	s.check("the CPUs", "1500m", after["statefulset.apps/web"].text("spec.template.spec.containers.0.resources.limits.cpu"))
	findsNothing("once the edit is applied")
	c.remove()
}
