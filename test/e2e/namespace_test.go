//go:build e2e

package e2e

import (
	"net/http"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

const accountKey = "serviceaccount/app"

func claimGivesItsNamespace(s scene) {
	const bindingKey = "clusterrolebinding.rbac.authorization.k8s.io/app"
	c := s.create(s.read("testdata/claims-namespace.yaml"), s.example("lambda", "claim.yaml"))
	c.awaitReady()
	s.check("the namespaces", object{"configmap/settings": "shop", accountKey: "shop", bindingKey: nil}, c.each("metadata.namespace"))
	s.check("the subjects", []object{account("shop", "greeter-app")}, c.resource(bindingKey).list("subjects"))

	// Writing that namespace out changes nothing.
	uids := c.each("metadata.uid")
	c.kustomization()["namespace"] = "${xr.spec.claimRef.namespace}"
	c.revise()
	s.check("the UIDs", uids, c.each("metadata.uid"))

	c.kustomization()["resources"] = append(c.kustomization().list("resources"), reference("v1", "ConfigMap", "", "My_Settings"))
	s.apply(c.composition)
	c.awaitNotRendered("Failed", "My_Settings")
	c.remove()
}

func subjectMovesWithItsXR(s scene) {
	const bindingKey = "rolebinding.rbac.authorization.k8s.io/app"
	c := s.create(s.read("testdata/xrs-namespace.yaml"), s.example("rollout", "xr.yaml"))
	c.awaitReady()
	c.reconcile()
	s.check("the namespaces", object{accountKey: "shop", bindingKey: "shop"}, c.each("metadata.namespace"))
	s.check("the subjects", []object{account("shop", "cart-app"), account("monitoring", "scraper")}, c.resource(bindingKey).list("subjects"))
	s.check("warnings", "", c.xr().condition("Rendered").text("message"))
	c.remove()
}

func account(namespace, name string) object {
	return object{"kind": "ServiceAccount", "namespace": namespace, "name": name}
}

// scopesAreTheAPIServers holds the built-in kinds to all that the control plane serves.
func scopesAreTheAPIServers(s scene) {
	known, err := kinds.Load(nil, false, nil)
	s.must(err)
	paths := map[string]string{"": "/api/v1"}
	for _, group := range s.request(http.MethodGet, s.url+"/apis", "", nil).list("groups") {
		paths[group.text("name")] = "/apis/" + group.text("preferredVersion.groupVersion")
	}
	for group, path := range paths {
		for _, served := range s.request(http.MethodGet, s.url+path, "", nil).list("resources") {
			verbs, _ := served.at("verbs").([]any)
			if strings.Contains(served.text("name"), "/") || !slices.Contains(verbs, "patch") {
				continue // Crossplane cannot compose it.
			}
			gk := schema.GroupKind{Group: group, Kind: served.text("kind")}
			if scope := known.Scope(gk, kinds.Spec{"other"}); scope != "" || kinds.Kubernetes(group) {
				s.check("the scope of "+gk.String(), map[any]kinds.Scope{true: kinds.Namespaced, false: kinds.Cluster}[served.at("namespaced")], scope)
			}
		}
	}
}
