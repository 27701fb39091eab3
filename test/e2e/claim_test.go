//go:build e2e

package e2e

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/test/harness"
)

const (
	keyAnnotation     = "crossplane.io/composition-resource-name"
	connectionSecrets = "fieldSelector=type=connection.crossplane.io/v1alpha1"
)

// A claim is what a user applies: a claim proper, or a namespaced XR.
type claim struct {
	scene

	manifest    object
	composition object
	lastStatus  object // The XR's, to explain a failure.
}

// create applies a Composition, and a claim that uses it.
func (s scene) create(composition, manifest object) *claim {
	c := &claim{scene: s, manifest: manifest, composition: composition}
	if !c.isXR() {
		manifest.child("spec")["compositionRef"] = object{"name": composition.name()}
	}
	s.apply(composition)
	// A name may have been used before, and its last revision is not ours.
	s.await("the Composition's newest revision", s.get(composition).at("spec.pipeline"), func() any {
		revisions := s.list(reference("apiextensions.crossplane.io/v1", "CompositionRevision", "", ""), "labelSelector=crossplane.io/composition-name="+composition.name())
		var newest object
		for _, r := range revisions {
			if number(r.at("spec.revision")) > number(newest.at("spec.revision")) {
				newest = r
			}
		}
		return newest.at("spec.pipeline")
	})
	s.apply(manifest)
	s.Cleanup(func() {
		if s.Failed() {
			s.Logf("The XR was last seen with the status %v", c.lastStatus)
		}
	})
	return c
}

func number(v any) float64 {
	n, _ := v.(float64)
	return n
}

func (c *claim) isXR() bool {
	return c.manifest.text("kind") == c.composition.text("spec.compositeTypeRef.kind")
}

func (c *claim) xr() (xr object) {
	c.eventually("the claim has an XR", func() error {
		xr = c.get(c.manifest)
		if !c.isXR() && xr.at("spec.resourceRef") != nil {
			xr = c.get(referenced(xr.child("spec.resourceRef"), ""))
		}
		return differs(c.composition.text("spec.compositeTypeRef.kind"), xr.text("kind"))
	})
	c.lastStatus = xr.child("status")
	return xr
}

func referenced(ref object, namespace string) object {
	return reference(ref.text("apiVersion"), ref.text("kind"), cmp.Or(ref.text("namespace"), namespace), ref.text("name"))
}

// composed returns the stored resources of the XR, by key.
func (c *claim) composed() map[string]object {
	xr, all := c.xr(), map[string]object{}
	for _, ref := range slices.Concat(xr.list("spec.resourceRefs"), xr.list("spec.crossplane.resourceRefs")) {
		if o := c.get(referenced(ref, xr.text("metadata.namespace"))); o != nil {
			all[fmt.Sprint(o.child("metadata.annotations")[keyAnnotation])] = o
		}
	}
	return all
}

// resource waits for the composed resource with this key.
func (c *claim) resource(key string) (o object) {
	c.Helper()
	c.eventually(key+" is composed", func() error {
		all := c.composed()
		o = all[key]
		if o == nil {
			return fmt.Errorf("there are only %v", slices.Sorted(maps.Keys(all)))
		}
		return nil
	})
	return o
}

// each returns one field of each composed resource, by key.
func (c *claim) each(path string) object {
	fields := object{}
	for key, o := range c.composed() {
		fields[key] = o.at(path)
	}
	return fields
}

// provide plays the provider, and reports that a resource is ready.
func (c *claim) provide(key string, atProvider object) {
	c.Helper()
	status := object{"conditions": []object{holds("Ready")}}
	if atProvider != nil {
		status["atProvider"] = atProvider
	}
	c.patch(c.resource(key), "/status", "provider", object{"status": status})
}

// setVariables gives the claim these groups of variables.
func (c *claim) setVariables(groups ...object) {
	entries := []object{}
	for _, variables := range groups {
		entries = append(entries, object{"variables": variables})
	}
	c.manifest.child("spec.parameters")["envVariables"] = entries
	c.apply(c.manifest)
}

func (c *claim) awaitReady() {
	c.Helper()
	c.awaitCondition(c.manifest, "Rendered", "True")
	c.awaitCondition(c.manifest, "Ready", "True")
}

// awaitNotRendered waits until the claim's author can read why not.
func (c *claim) awaitNotRendered(reason, mention string) {
	c.Helper()
	c.eventually("the claim has Rendered=False and mentions "+mention, func() error {
		got := c.get(c.manifest).condition("Rendered")
		if got.text("status") != "False" || got.text("reason") != reason || !strings.Contains(got.text("message"), mention) {
			return fmt.Errorf("it has %v, and its XR %v", got, c.xr().at("status.conditions"))
		}
		return nil
	})
}

// reconcile has Crossplane reconcile the XR at least twice, from start to end.
// It asks, because Crossplane backs off after a fatal result.
func (c *claim) reconcile() {
	c.Helper()
	xr := c.xr()
	c.awaitReconciles(2, func() {
		c.patch(xr, "", "e2e", object{"metadata": object{"annotations": object{"example.org/poke": rand.Text()}}})
	})
}

func (c *claim) awaitReconciles(n int, meanwhile func()) {
	c.Helper()
	steps := 0
	for _, step := range c.composition.list("spec.pipeline") {
		if step.text("functionRef.name") == harness.Function {
			steps++
		}
	}
	// One may be under way, and only the call of the next shows that the last has ended.
	want := c.calls() + (n+2)*steps
	c.eventually(fmt.Sprint(n, " reconciles have passed"), func() error {
		meanwhile()
		if got := c.calls(); got < want {
			return fmt.Errorf("%d calls are missing", want-got)
		}
		return nil
	})
}

// remove deletes the claim, and waits until nothing of it is left. It searches
// the whole cluster, so it also finds what Crossplane has lost track of.
func (c *claim) remove() {
	c.Helper()
	xr := c.xr()
	c.delete(c.manifest)
	c.await("what is left of the claim", []string(nil), func() any {
		var left []string
		for _, o := range slices.Concat(c.everything(), []object{c.get(c.manifest), c.get(xr)}) {
			if o != nil {
				left = append(left, o.text("kind")+" "+o.name())
			}
		}
		return left
	})
}

// everything returns the cluster's composed resources and connection Secrets.
func (s scene) everything() []object {
	all := s.list(reference("v1", "Secret", "", ""), connectionSecrets)
	for _, kind := range s.composable {
		all = append(all, s.list(kind, "labelSelector=crossplane.io/composite")...)
	}
	return all
}
