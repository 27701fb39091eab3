//go:build e2e

package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// inline creates a claim whose Composition has these resources, and no variables.
func (s scene) inline(name string, resources ...object) *claim {
	composition := s.read("testdata/protect.yaml")
	composition.child("metadata")["name"] = name
	composition.child("spec.pipeline.0.input")["kustomization"] = object{"resources": resources}
	return s.create(composition, s.example("lambda", "claim.yaml"))
}

func named(apiVersion, kind, name string, fields object) object {
	o := object{"apiVersion": apiVersion, "kind": kind, "metadata": object{"name": name}}
	maps.Copy(o, fields)
	return o
}

func (c *claim) keys() []string { return slices.Sorted(maps.Keys(c.composed())) }

func unservedKindSticksNothing(s scene) {
	settings := named("v1", "ConfigMap", "settings", nil)
	c := s.inline("unserved", settings, named("example.org/v1", "Relay", "one", nil))
	s.eventually("the XR says that the kind is not served", func() error {
		if synced := c.xr().condition("Synced"); synced.text("status") != "False" || !strings.Contains(synced.text("message"), "example.org") {
			return fmt.Errorf("it has %v", synced)
		}
		return nil
	})
	s.check("the XR's references", []object(nil), c.xr().list("spec.resourceRefs"))

	c.kustomization()["resources"] = []object{settings}
	s.apply(c.composition)
	c.reconcile()
	c.awaitReady()
	c.remove()
}

// definitionComesFirst has a CRD beside a resource of its kind, whose scope only that CRD says.
func definitionComesFirst(s scene) {
	anything := object{"type": "object", "x-kubernetes-preserve-unknown-fields": true}
	crd := smallCRD(object{"group": "example.org", "kind": "Widget", "scope": "Namespaced", "storage": "v1", "specs": object{"v1": anything}})
	delete(crd.child("metadata"), "namespace")
	c := s.inline("definition", crd, named("example.org/v1", "Widget", "one", nil))
	s.check("the Widget's namespace", "shop", c.resource("widget.example.org/one").text("metadata.namespace"))
	c.remove()
	s.await("the CRD is gone", object(nil), func() any { return s.get(crd) })
}

func missingNamespaceSticksNothing(s scene) {
	composition := s.read("testdata/protect.yaml")
	composition.child("metadata")["name"] = "no-claim"
	composition.child("spec.pipeline.0.input")["kustomization"] = object{"resources": []object{named("v1", "ConfigMap", "settings", nil)}}
	xr := s.example("lambda", "claim.yaml")
	xr["kind"], xr["metadata"] = "XLambda", object{"name": "alone"}
	xr.child("spec")["compositionRef"] = object{"name": composition.name()}
	c := s.create(composition, xr)
	c.awaitReady()
	s.check("the namespaces", object{"configmap/settings": "default"}, c.each("metadata.namespace"))
	c.remove()
}

func namespaceIsNotAdopted(s scene) {
	theirs := named("v1", "Namespace", "theirs", nil)
	s.apply(theirs)
	c := s.inline("namespaces", theirs, named("v1", "Namespace", "shop", nil), named("v1", "Namespace", "fresh", nil))
	c.awaitReady()
	c.reconcile()
	s.check("what is composed", []string{"namespace/fresh"}, c.keys())
	s.check("the warning", true, strings.Contains(s.get(c.manifest).condition("Rendered").text("message"), "Namespace theirs is not composed"))

	c.remove()
	s.check("the metadata of theirs", [2]any{}, [2]any{s.get(theirs).at("metadata.ownerReferences"), s.get(theirs).at("metadata.deletionTimestamp")})
}

func whatIsTakenOutGoes(s scene) {
	secret := named("v1", "Secret", "login", object{"stringData": object{"user": "app", "password": "old"}})
	variables := object{"AB": "a"}
	lambda := named("lambda.aws.upbound.io/v1beta2", "Function", "fn", object{"spec": object{"forProvider": object{
		"region": "eu-west-1", "role": "arn", "runtime": "python3.13", "handler": "a", "s3Bucket": "a", "s3Key": "a",
		"timeout": 3, "environment": object{"variables": variables},
	}}})
	c := s.inline("taken-out", secret, lambda)
	c.resource(lambdaKey)
	c.resource("secret/login")

	delete(secret.child("stringData"), "password")
	clear(variables)
	lambda.child("spec.forProvider")["timeout"] = 4
	s.apply(c.composition)
	s.await("the Secret", map[string]string{"user": "app"}, func() any { return s.secret("shop", "login") })
	s.await("the edit beside the emptied map", 4.0, func() any { return c.resource(lambdaKey).at("spec.forProvider.timeout") })
	s.check("the variables", 0, len(c.resource(lambdaKey).child("spec.forProvider.environment.variables")))
	c.remove()
}
