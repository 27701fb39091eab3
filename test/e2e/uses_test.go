//go:build e2e

package e2e

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"
)

const (
	usesAnnotation    = "kustomize.fn.crossplane.io/uses"
	attemptAnnotation = "usage.crossplane.io/deletion-attempt-with-policy"
)

func using(apiVersion, kind, name, uses string) object {
	o := named(apiVersion, kind, name, nil)
	o.child("metadata")["annotations"] = object{usesAnnotation: uses}
	return o
}

func inShop(name string) object { return reference("v1", "ConfigMap", "shop", name) }

// awaitUsages waits until the XR has just so many, and each is in force.
func (c *claim) awaitUsages(n int) {
	c.Helper()
	c.await("the Usages' readiness", slices.Repeat([]string{"True"}, n), func() any {
		all := []string{}
		for _, o := range c.composed() {
			if strings.HasSuffix(o.text("kind"), "Usage") {
				all = append(all, o.condition("Ready").text("status"))
			}
		}
		return all
	})
}

// stored returns what the control plane has for the resource with a written name.
func (c *claim) stored(name string) object {
	for key, o := range c.composed() {
		if strings.HasSuffix(key, "/"+name) && !strings.HasSuffix(o.text("kind"), "Usage") {
			return referenced(object{"apiVersion": o["apiVersion"], "kind": o["kind"], "name": o.name()}, o.text("metadata.namespace"))
		}
	}
	c.Fatalf("the XR has no %s", name)
	return nil
}

func (s scene) awaitRefusal(o object) {
	s.Helper()
	s.eventually("a Usage refuses to delete "+o.name(), func() error {
		if _, err := s.send(http.MethodDelete, s.urlOf(o)+"?dryRun=All", "", nil); !hasStatus(err, http.StatusConflict) {
			return errors.Join(errors.New("it does not"), err)
		}
		return nil
	})
}

// hold keeps a resource from going, as a slow controller would, until the result is called.
func (s scene) hold(o object) (release func()) {
	s.patch(o, "", "e2e", object{"metadata": object{"finalizers": []string{"example.org/hold"}}})
	return func() { s.patch(o, "", "e2e", object{"metadata": object{"finalizers": nil}}) }
}

func (s scene) stateOf(o object) string {
	switch live := s.get(o); {
	case live == nil:
		return "gone"
	case live.at("metadata.deletionTimestamp") != nil:
		return "going"
	}
	return "there"
}

func (s scene) awaitState(o object, state string) {
	s.Helper()
	s.await("the state of "+o.name(), state, func() any { return s.stateOf(o) })
}

func usageProtectsEachPairOfScopes(s scene) {
	const rbac = "rbac.authorization.k8s.io/v1"
	elsewhere := named("v1", "ConfigMap", "a", nil)
	elsewhere.child("metadata")["namespace"] = system
	c := s.inline("scopes", elsewhere, named(rbac, "ClusterRole", "b", nil), named("v1", "ConfigMap", "c", nil), named(rbac, "ClusterRole", "d", nil),
		using("v1", "ConfigMap", "namespaced", "a, b"), using(rbac, "ClusterRole", "cluster", "c, d"))
	c.awaitUsages(4)
	for _, name := range []string{"a", "b", "c", "d"} {
		s.awaitRefusal(c.stored(name))
	}
	c.remove()
}

func (p place) xrGoesInOrder(s scene, policy string) {
	c, cluster := p.create(s, object{"kustomization": object{"resources": []object{
		named("v1", "ConfigMap", "cluster", nil), using("v1", "ConfigMap", "nodes", "cluster"), using("v1", "ConfigMap", "app", "nodes"),
	}}})
	c.awaitUsages(2)
	c.awaitReady()
	c.age()
	releaseApp, releaseNodes := cluster.hold(inShop("app")), cluster.hold(inShop("nodes"))
	used := []object{c.stored("nodes"), c.stored("cluster")}
	xr := c.xr()
	if !p.isNamespaced {
		s.patch(c.manifest, "", "e2e", object{"spec": object{"compositeDeletePolicy": policy}})
	}
	s.request(http.MethodDelete, s.urlOf(c.manifest)+"?propagationPolicy="+policy, "", nil)

	cluster.awaitState(inShop("app"), "going")
	for _, o := range used {
		s.await("an attempt to delete "+o.name(), true, func() any { return s.get(o).child("metadata.annotations")[attemptAnnotation] != nil })
	}
	s.check("the nodes, while the application goes", "there", cluster.stateOf(inShop("nodes")))
	releaseApp()
	cluster.awaitState(inShop("nodes"), "going")
	s.check("the cluster, while the nodes go", "there", cluster.stateOf(inShop("cluster")))
	releaseNodes()
	cluster.awaitState(inShop("cluster"), "gone")
	s.awaitState(xr, "gone")
	s.awaitState(c.manifest, "gone")
	s.await("what is left", []object(nil), func() any { return s.everything() })
}

func (p place) editsKeepTheOrder(s scene) {
	db, app := named("v1", "ConfigMap", "db", nil), using("v1", "ConfigMap", "app", "db")
	copies := object{"forEach": []string{"a", "b"}, "kustomization": object{"nameSuffix": "-${item}", "resources": []object{db, app}}}
	c, cluster := p.create(s, object{"kustomization": object{"resources": []object{}}, "include": []object{copies}})
	c.awaitUsages(2)
	c.awaitReady()
	c.age()

	// An item goes.
	release := cluster.hold(inShop("app-b"))
	copies["forEach"] = []string{"a"}
	s.apply(c.composition)
	cluster.awaitState(inShop("app-b"), "going")
	c.reconcile()
	s.check("what an item uses, while its user goes", "there", cluster.stateOf(inShop("db-b")))
	release()
	cluster.awaitState(inShop("db-b"), "gone")
	c.awaitUsages(1)

	// A used resource is replaced, and applies go on.
	db.child("metadata")["name"], app.child("metadata.annotations")[usesAnnotation], app["data"] = "next", "next", object{"a": "edited"}
	s.apply(c.composition)
	cluster.awaitState(inShop("db-a"), "gone")
	s.await("the user's data", "edited", func() any { return cluster.get(inShop("app-a")).at("data.a") })
	c.awaitUsages(1)
	c.awaitReady()
	c.age()

	// An edge goes after a refused deletion, which is not replayed.
	used := c.stored("next[a]")
	s.awaitRefusal(used)
	uid := s.get(used).text("metadata.uid")
	delete(app.child("metadata"), "annotations")
	s.apply(c.composition)
	c.awaitUsages(0)
	time.Sleep(3 * time.Second) // Crossplane would replay it after two.
	c.reconcile()
	s.check("what was used", []string{uid, "there"}, []string{s.get(used).text("metadata.uid"), s.stateOf(used)})
	c.remove()
}
