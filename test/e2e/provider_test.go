//go:build e2e

package e2e

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// startProvider runs provider-kubernetes, whose CRDs are beside it, with a login to the remote cluster.
func (s scene) startProvider(program string) {
	files, err := filepath.Glob(program + ".crds/*.yaml")
	if err != nil || len(files) == 0 {
		s.Fatalf("PROVIDER: no CRDs in %s.crds", program)
	}
	for _, file := range files {
		// With only the stored version, no conversion webhook is needed.
		crd := s.read(file)
		delete(crd.child("spec"), "conversion")
		crd.child("spec")["versions"] = slices.DeleteFunc(crd.list("spec.versions"), func(v object) bool { return v["storage"] != true })
		s.apply(crd)
		s.awaitCondition(crd, "Established", "True")
		if kind := crd.text("spec.names.kind"); kind == "Object" || kind == "ProviderConfig" {
			s.composable = append(s.composable, reference(crd.text("spec.group")+"/"+crd.text("spec.versions.0.name"), kind, "", ""))
		}
	}
	s.apply(s.login(system, "remote"))
	s.apply(providerConfig("kubernetes.crossplane.io", "ProviderConfig", system, "remote"))
	s.apply(providerConfig("kubernetes.m.crossplane.io", "ClusterProviderConfig", system, "remote"))
	s.serve(program, "--certs-dir=", "--metrics-bind-address=0", "--health-probe-bind-addr=0")
}

func (s scene) login(namespace, name string) object {
	secret := reference("v1", "Secret", namespace, name)
	secret["stringData"] = object{"kubeconfig": s.remote.kubeconfig}
	return secret
}

// providerConfig returns one that logs in with the Secret of its own name.
func providerConfig(group, kind, secretsNamespace, name string) object {
	ref := object{"namespace": secretsNamespace, "name": name, "key": "kubeconfig"}
	return named(group+"/v1alpha1", kind, name, object{"spec": object{"credentials": object{"source": "Secret", "secretRef": ref}}})
}

// A place is where a story's resources go, and the scope of the XR that sends them.
type place struct {
	name                   string
	isRemote, isNamespaced bool
}

func (s scene) places() []place {
	all := []place{{name: "ControlPlane"}}
	if s.remote.url != "" {
		all = append(all, place{"ClusterObjects", true, false}, place{"NamespacedObjects", true, true})
	}
	return all
}

// create makes an XR whose step has an Input with these fields, and returns it with the cluster that has its resources.
func (p place) create(s scene, fields object) (*claim, scene) {
	composition, manifest := s.read("testdata/protect.yaml"), s.example("lambda", "claim.yaml")
	composition.child("metadata")["name"] = "placed-" + strings.ToLower(p.name)
	if p.isNamespaced {
		manifest = s.example("rollout", "xr.yaml")
		manifest.child("spec")["crossplane"] = object{"compositionRef": object{"name": composition.name()}}
		composition.child("spec.compositeTypeRef")["kind"] = manifest["kind"]
	}
	input, cluster := composition.child("spec.pipeline.0.input"), s
	if p.isRemote {
		input["deployTo"], cluster = []object{{"providerConfigRef": object{"name": "remote"}}}, s.at(s.remote)
	}
	maps.Copy(input, fields)
	return s.create(composition, manifest), cluster
}

// applicationComesAndGoes has its own ProviderConfig, whose Secret must outlast the Objects.
func (p place) applicationComesAndGoes(s scene) {
	group := "kubernetes.crossplane.io"
	if p.isNamespaced {
		group = "kubernetes.m.crossplane.io"
	}
	prefix, labels := strings.ToLower(p.name)+"-", object{"app": "web"}
	container := object{"name": "app", "image": "example.org/app", "envFrom": []object{{"configMapRef": object{"name": "settings"}}}}
	web := named("apps/v1", "Deployment", "web", object{"spec": object{
		"selector": object{"matchLabels": labels}, "template": object{"metadata": object{"labels": labels}, "spec": object{"containers": []object{container}}},
	}})
	web.child("metadata")["namespace"] = prefix + "apps"
	settings := object{"name": "settings", "namespace": prefix + "apps", "literals": []string{"MODE=a"}}
	namespace := named("v1", "Namespace", prefix+"apps", nil)
	c, remote := p.create(s, object{
		"deployTo": []object{{"providerConfigRef": object{"name": "own"}}},
		"kustomization": object{
			"namePrefix": prefix, "configMapGenerator": []object{settings},
			"resources": []object{web, namespace, s.login("shop", "own"), providerConfig(group, "ProviderConfig", "shop", "own")},
		},
	})

	target := reference("apps/v1", "Deployment", prefix+"apps", prefix+"web")
	modes := func() any {
		var all []string
		for _, o := range remote.list(reference("v1", "ConfigMap", prefix+"apps", ""), "") {
			all = append(all, o.text("data.MODE"))
		}
		return slices.Sorted(slices.Values(all))
	}
	roll := func(generation float64) {
		s.await("the Deployment's generation", generation, func() any { return remote.get(target).at("metadata.generation") })
		c.reconcile()
		s.check("the XR's readiness before its pods are there", "False", c.xr().condition("Ready").text("status"))
		remote.patch(target, "/status", "controller", object{"status": object{
			"observedGeneration": generation, "replicas": 1, "updatedReplicas": 1, "readyReplicas": 1, "availableReplicas": 1,
			"conditions": []object{{"type": "Available", "status": "True"}, {"type": "Progressing", "status": "True", "reason": "NewReplicaSetAvailable"}},
		}})
		c.awaitReady()
		c.age()
	}
	roll(1)
	s.check("the target's annotations", nil, remote.get(target).at("metadata.annotations"))

	settings["literals"] = []string{"MODE=b"}
	s.apply(c.composition)
	s.await("both ConfigMaps", []string{"a", "b"}, modes)
	c.reconcile()
	s.check("both ConfigMaps, until the pods have rolled", []string{"a", "b"}, modes())
	roll(2)
	s.await("the new ConfigMap alone", []string{"b"}, modes)

	c.remove()
	s.check("the Deployment", object(nil), remote.get(target))
	s.check("the ConfigMaps", []string(nil), modes())
	s.check("the Namespace", "Active", remote.get(namespace).text("status.phase"))
}

// age makes the XR's Objects look old. A provider takes nothing for deleted until 30 seconds after it has created it.
func (c *claim) age() {
	const prefix, longAgo = "crossplane.io/external-create-", "2026-01-01T00:00:00Z"
	for _, o := range c.composed() {
		if o.text("kind") == "Object" {
			c.patch(o, "", "e2e", object{"metadata": object{"annotations": object{prefix + "pending": longAgo, prefix + "succeeded": longAgo}}})
		}
	}
}
