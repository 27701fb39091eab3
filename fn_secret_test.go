package main

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/test/fixture"
	"github.com/functionkustomize/function-kustomize/test/scenario"
)

// TestNoMessageShowsACopiedSecret takes a secret from each source, by each means that a build
// has, to each field that a message may quote. Then it provokes each kind of message.
func TestNoMessageShowsACopiedSecret(t *testing.T) {
	const pod = `{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: a, annotations: {%s}}, spec: {hostname: %s, containers: [{name: web}]}}`
	type field struct{ path, pointer string }
	targets := []field{
		{"metadata.name", "/metadata/name"}, {"metadata.namespace", "/metadata/namespace"}, {"kind", "/kind"}, {"spec.containers.0.name", "/spec/containers/0/name"},
	}
	for _, key := range []string{"crossplane.io/composition-resource-name", "kustomize.fn.crossplane.io/depends-on", "kustomize.fn.crossplane.io/keep-observed", "kustomize.fn.crossplane.io/ready"} {
		targets = append(targets, field{"metadata.annotations.[" + key + "]", "/metadata/annotations/" + strings.ReplaceAll(key, "/", "~1")})
	}
	const secret, inField = `"${credentials.db.password}"`, "source: {kind: Pod, fieldPath: spec.hostname"
	replace := func(source string) string {
		return "replacements: [{" + source + ", targets: [{select: {kind: Pod}, fieldPaths: ['PATH'], options: {create: true}}]}]"
	}
	means := map[string]string{
		"a sourceValue":       replace("sourceValue: " + secret),
		"a field":             replace(inField + "}"),
		"a part of a field":   replace(inField + ", options: {delimiter: '-', index: 0}}"),
		"a generated Secret":  "secretGenerator: [{name: s, literals: ['a=${credentials.db.password}']}], " + replace("source: {kind: Secret, fieldPath: data.a}"),
		"a component":         "components: [part]",
		"an operation":        "patches: [{target: {kind: Pod}, patch: [{op: add, path: 'POINTER', value: " + secret + "}]}]",
		"a copying operation": "patches: [{target: {kind: Pod}, patch: [{op: copy, from: /spec/hostname, path: 'POINTER'}]}]",
		"a moving operation":  "patches: [{target: {kind: Pod}, path: move.yaml}]",
		"a var": "vars: [{name: V, objref: {apiVersion: v1, kind: Pod, name: web}, fieldref: {fieldPath: spec.hostname}}], " +
			"patches: [{target: {kind: Pod}, patch: [{op: add, path: 'POINTER', value: $(V)}]}]",
	}
	// Each is a further field of the Input, or a further step.
	troubles := map[string]string{
		"nothing":    "",
		"a wait":     `env: [{select: {version: v1}, from: [{A: "${observed.other.status.a}"}]}]`,
		"a merge":    "env: [{select: {version: v1}, container: none, from: [{A: a}]}]",
		"a bad name": `status: {a: "${observed.none.status}"}`,
	}
	later := fixture.Object(t, "{includeDesired: true, kustomization: {replacements: [{sourceValue: a, targets: [{select: {}, fieldPaths: ['spec.containers[name=none].image']}]}]}}")

	fn, withheld := newTestFunction(t, 32), 0
	for _, to := range targets {
		place := strings.NewReplacer("PATH", to.path, "POINTER", to.pointer)
		files := object{
			"move.yaml":               place.Replace("- {op: move, from: /spec/hostname, path: 'POINTER'}"),
			"part/kustomization.yaml": place.Replace("{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, " + replace(inField+"}") + "}"),
		}
		for _, how := range value.Keys(means) {
			for _, trouble := range value.Keys(troubles) {
				for _, password := range []string{scenario.Secret + "-a", scenario.Secret + "[!-a"} {
					other := "{apiVersion: example.org/v1, kind: Other, metadata: {name: other}}"
					text := fmt.Sprintf("{kustomization: {resources: ["+pod+", %s], %s}, %s}", "a: a", secret, other, place.Replace(means[how]), troubles[trouble])
					s := scenario.Scenario{
						Name: how + " to " + to.path + ", and " + trouble, Input: fixture.Object(t, text), Then: []object{later},
						Credentials: map[string]map[string]string{"db": {"password": password}},
					}
					s.Input["files"] = files
					// Each call checks its messages for the secret itself.
					for _, said := range []string{scenario.Messages(s.Run(t, fn)), scenario.Messages(scenario.Scenario{Name: s.Name, Input: s.Input, Credentials: s.Credentials}.Run(t, fn))} {
						if strings.Contains(said, base64.StdEncoding.EncodeToString([]byte(scenario.Secret))) {
							t.Errorf("%s: a message shows the encoded secret: %s", s.Name, said)
						}
						withheld += strings.Count(said, "could show the secret")
					}
				}
			}
		}
	}
	if withheld < len(targets)*len(means)*len(troubles) {
		t.Errorf("only %d messages were withheld, so the test shows little", withheld)
	}
}
