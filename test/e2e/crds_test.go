//go:build e2e

package e2e

import (
	"maps"
	"path/filepath"
	"slices"
)

// installCRDs installs the kinds of testdata/kinds.yaml. If dir is set, it must
// hold the real CRD of each that is not optional: our stand-ins accept fields that do not exist.
func (s scene) installCRDs(dir string) {
	given := map[string]object{}
	if dir != "" {
		files, err := filepath.Glob(filepath.Join(dir, "*.yaml"))
		s.must(err)
		for _, file := range files {
			for _, crd := range s.readAll(file) {
				given[crd.name()] = crd
			}
		}
	}

	s.composable = []object{
		reference("v1", "ConfigMap", "", ""), reference("v1", "Service", "", ""), reference("apps/v1", "Deployment", "", ""),
		reference("apps/v1", "StatefulSet", "", ""), reference("batch/v1", "Job", "", ""), reference("v1", "ServiceAccount", "", ""),
		reference("rbac.authorization.k8s.io/v1", "RoleBinding", "", ""), reference("rbac.authorization.k8s.io/v1", "ClusterRoleBinding", "", ""),
		reference("rbac.authorization.k8s.io/v1", "ClusterRole", "", ""), reference("v1", "Secret", "", ""),
		reference("protection.crossplane.io/v1beta1", "Usage", "", ""), reference("protection.crossplane.io/v1beta1", "ClusterUsage", "", ""),
	}
	var crds []object
	for _, kind := range s.read("testdata/kinds.yaml").list("kinds") {
		crd := smallCRD(kind)
		switch {
		case given[crd.name()] != nil:
			crd = given[crd.name()]
			delete(crd.child("spec"), "conversion") // No webhook runs here.
		case dir != "" && kind.at("optional") == nil:
			s.Fatalf("CRDS: %s lacks %s", dir, crd.name())
		}
		s.apply(crd)
		crds = append(crds, crd)
		s.composable = append(s.composable, reference(kind.text("group")+"/"+kind.text("storage"), kind.text("kind"), "", ""))
	}
	for _, crd := range crds {
		s.awaitCondition(crd, "Established", "True")
	}
}

func smallCRD(kind object) object {
	var versions []object
	for _, name := range slices.Sorted(maps.Keys(kind.child("specs"))) {
		versions = append(versions, object{
			"name": name, "served": true, "storage": name == kind.text("storage"),
			"subresources": object{"status": object{}},
			"schema": object{"openAPIV3Schema": object{"type": "object", "properties": object{
				"spec":   kind.child("specs")[name],
				"status": object{"type": "object", "x-kubernetes-preserve-unknown-fields": true},
			}}},
		})
	}
	names := object{"kind": kind.text("kind"), "plural": plural(kind.text("kind"))}
	crd := crdNamed(names.text("plural") + "." + kind.text("group"))
	// A group under k8s.io must say this.
	crd.child("metadata")["annotations"] = object{"api-approved.kubernetes.io": "unapproved, for a test"}
	crd["spec"] = object{"group": kind.text("group"), "names": names, "scope": kind.text("scope"), "versions": versions}
	return crd
}

func crdNamed(name string) object {
	return reference("apiextensions.k8s.io/v1", "CustomResourceDefinition", "", name)
}

// storeUpboundLambdasAs picks their storage version. Without the provider's
// conversion webhook, only that version's `environment` survives.
func (s scene) storeUpboundLambdasAs(version string) {
	crd := crdNamed("functions.lambda.aws.upbound.io")
	versions := s.get(crd).list("spec.versions")
	for _, v := range versions {
		v["storage"] = v.text("name") == version
	}
	s.patch(crd, "", "e2e", object{"spec": object{"versions": versions}})
}
