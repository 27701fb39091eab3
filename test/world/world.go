// Package world is a model of a Composition and of the edits that people make to one.
// It holds the function to the manual's table of deletions.
package world

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/test/fixture"
	"github.com/functionkustomize/function-kustomize/test/scenario"
)

type object = map[string]any

// A world is a Composition, as the model sees it. Each
// resource has a label that says which thing it is, and that no edit changes.
type world struct {
	// The root.
	Prefix, Suffix, Namespace string
	// Layer is an overlay between the root and the tenants, whose name is also its prefix.
	Layer string
	// The base, which each tenant uses. Files has a name for each of baseThings.
	BaseDir string
	Files   map[string]string
	Setting string
	Tenants []tenant
	Buckets []bucket
	// Waits takes away the data that the first step's Buckets read.
	Waits bool
	// LaterPrefix is put on the first step's resources by the second.
	LaterPrefix string

	// Env is the overlay that the XR chooses. Each uses two bases, whose Buckets have one written name.
	Env string
	// Items are the XR's list, for which an entry of include copies a Bucket that is written as ItemName.
	Items    []any
	ItemName string
	// IsOff makes that entry's when false.
	IsOff bool
	// ChosenName is the XR's name for one more Bucket.
	ChosenName string

	// Slip is one of slips, or empty.
	Slip string
}

// A tenant is an overlay of the base.
type tenant struct {
	ID, Dir, Prefix string
	// PatchedName and Pin are for its Bucket.
	PatchedName, Pin string
}

// A bucket is written inline, in one of the two steps.
type bucket struct {
	ID, Name, PatchedName, Pin string
	InSecondStep, Protected    bool
}

var baseThings = map[string]string{
	"store": "{apiVersion: s3.aws.upbound.io/v1beta2, kind: Bucket, metadata: {name: store, labels: {thing: store}}, spec: {forProvider: {}}}",
	"data":  "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, labels: {thing: data}}}",
	"web": `{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, labels: {thing: web}}, spec: {replicas: 0, template: {spec: {volumes: [
  {name: data, persistentVolumeClaim: {claimName: data}}, {name: settings, configMap: {name: settings}}]}}}}`,
}

func (w world) clone() world {
	w.Files, w.Tenants, w.Buckets, w.Items = maps.Clone(w.Files), slices.Clone(w.Tenants), slices.Clone(w.Buckets), slices.Clone(w.Items)
	return w
}

// things returns the ID of each resource that the world has, as thingOf gives it.
func (w world) things() map[string]bool {
	all := map[string]bool{"/source": true, "/api": true, "/worker": true, "/chosen": true}
	for _, item := range w.Items {
		if !w.IsOff {
			all[fmt.Sprint(item, "/store")] = true
		}
	}
	for _, t := range w.Tenants {
		for thing := range baseThings {
			all[t.ID+"/"+thing] = true
		}
		all[t.ID+"/settings-"+w.Setting] = true
	}
	for _, b := range w.Buckets {
		all["/"+b.ID] = true
	}
	return all
}

func thingOf(o object) string {
	return fieldpath.String(o, "metadata", "labels", "tenant") + "/" + fieldpath.String(o, "metadata", "labels", "thing")
}

// scenario returns the world's two steps, with a tree that holds just what `pack` would collect.
func (w world) scenario() scenario.Scenario {
	files := object{}
	var baseFiles []string
	for _, thing := range value.Keys(baseThings) {
		name := path.Join(w.BaseDir, w.Files[thing])
		files[name], baseFiles = baseThings[thing], append(baseFiles, w.Files[thing])
	}
	files[w.BaseDir+"/kustomization.yaml"] = asYAML(object{"resources": baseFiles, "configMapGenerator": []object{{
		"name": "settings", "literals": []string{"A=" + w.Setting}, "options": object{"labels": object{"thing": "settings-" + w.Setting}},
	}}})

	source := object{"apiVersion": "sqs.aws.upbound.io/v1beta1", "kind": "Queue", "metadata": object{"name": "source", "labels": object{"thing": "source"}}}
	first := object{
		"namePrefix": w.Prefix, "nameSuffix": w.Suffix, "namespace": w.Namespace,
		"patches": []any{patchFor("", "/spec/forProvider/source", "${observed.source.status.url}")},
	}
	second := object{"resources": []any{}, "namePrefix": w.LaterPrefix, "patches": []any{}}
	var direct, fromLayer []any
	for _, t := range w.Tenants {
		files[t.Dir+"/kustomization.yaml"] = t.kustomization(w.BaseDir)
		direct, fromLayer = append(direct, t.Dir), append(fromLayer, "../"+t.Dir)
	}
	if w.Layer != "" {
		files[w.Layer+"/kustomization.yaml"] = asYAML(object{"resources": fromLayer, "namePrefix": w.Layer + "-"})
		direct = []any{w.Layer}
	}
	first["resources"] = append(direct, source, "envs/${xr.spec.env}", bucket{ID: "chosen", Name: "${xr.spec.name}"}.object())
	for _, base := range []string{"api", "worker"} {
		files[base+"/kustomization.yaml"] = asYAML(object{"resources": []string{"bucket.yaml"}, "namePrefix": base + "-"})
		files[base+"/bucket.yaml"] = asYAML(bucket{ID: base, Name: "store"}.object())
	}
	for _, env := range envs {
		files["envs/"+env+"/kustomization.yaml"] = asYAML(object{"resources": []string{"../../api", "../../worker"}, "namePrefix": env + "-"})
	}
	files["item.yaml"] = asYAML(bucket{ID: "store", Name: w.ItemName}.object())
	include := []any{object{"when": "${!xr.spec.off}", "forEach": "${xr.spec.items}", "kustomization": object{
		"resources": []any{"item.yaml"}, "nameSuffix": "-${item}", "labels": []any{object{"pairs": object{"tenant": "${item}"}}},
	}}}
	for _, b := range w.Buckets {
		root := first
		if b.InSecondStep {
			root = second
		}
		root["resources"] = append(fieldpath.List(root, "resources"), b.object())
		if b.PatchedName != "" {
			root["patches"] = append(fieldpath.List(root, "patches"), patchFor("thing="+b.ID, "/metadata/name", b.PatchedName))
		}
	}
	input := object{"files": files, "kustomization": first, "include": include}
	if w.Slip != "" {
		slips[w.Slip](w, input, files)
	}
	return scenario.Scenario{
		XR:    object{"spec": object{"env": w.Env, "items": w.Items, "off": w.IsOff, "name": w.ChosenName, "none": nil}},
		Input: input, Then: []object{{"includeDesired": true, "kustomization": second}},
	}
}

var envs = []string{"dev", "test", "prod"}

// slips change a step's Input, and mean to take nothing away.
var slips = map[string]func(w world, input, files object){
	"a file is emptied":         func(w world, _, files object) { files[path.Join(w.BaseDir, w.Files["data"])] = "" },
	"an item's file is emptied": func(_ world, _, files object) { files["item.yaml"] = "# Nothing.\n" },
	"a stray ---": func(_ world, _, files object) {
		files["api/kustomization.yaml"] = "namePrefix: api-\n---\nresources: [bucket.yaml]\n"
	},
	"only the generator is left": func(w world, _, files object) {
		files[w.BaseDir+"/kustomization.yaml"] = "configMapGenerator: [{name: settings}]"
	},
	"include is lost": func(_ world, input, _ object) { delete(input, "include") },
	"the root's resources are null": func(_ world, input, _ object) {
		fieldpath.Object(input, "kustomization")["resources"] = "${xr.spec.none}"
	},
	"the root's resources are lost": func(_ world, input, _ object) { delete(fieldpath.Object(input, "kustomization"), "resources") },
	"the whole tree is lost":        func(_ world, input, _ object) { clear(input) },
}

func (t tenant) kustomization(baseDir string) string {
	var patches []object
	if t.PatchedName != "" {
		patches = append(patches, patchFor("", "/metadata/name", t.PatchedName))
	}
	if t.Pin != "" {
		patches = append(patches, patchFor("", "/metadata/annotations/crossplane.io~1composition-resource-name", t.Pin))
	}
	for _, patch := range patches {
		patch["patch"] = asYAML(patch["patch"])
	}
	return asYAML(object{
		"resources": []string{strings.Repeat("../", strings.Count(t.Dir, "/")+1) + baseDir}, "namePrefix": t.Prefix,
		"labels": []object{{"pairs": object{"tenant": t.ID}}}, "patches": patches,
	})
}

func (b bucket) object() object {
	annotations := object{}
	if b.Pin != "" {
		annotations[v1beta1.AnnotationPin] = b.Pin
	}
	if b.Protected {
		annotations[v1beta1.AnnotationProtect] = "true"
	}
	return object{
		"apiVersion": "s3.aws.upbound.io/v1beta2", "kind": "Bucket", "spec": object{"forProvider": object{}},
		"metadata": object{"name": b.Name, "labels": object{"thing": b.ID}, "annotations": annotations},
	}
}

// patchFor returns a patch that sets one field of the Buckets that have a label.
func patchFor(label, pointer, text string) object {
	return object{"target": object{"kind": "Bucket", "labelSelector": label}, "patch": []any{object{"op": "add", "path": pointer, "value": text}}}
}

func asYAML(v any) string { return string(fixture.Must(yaml.Marshal(v))) }

func (w world) String() string { return fmt.Sprint("\n", asYAML(w)) }
