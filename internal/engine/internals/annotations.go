package internals

import (
	"slices"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// historyAnnotations are where Kustomize records a resource's renames.
var historyAnnotations = []string{
	konfig.ConfigAnnoDomain + "/previousNames",
	konfig.ConfigAnnoDomain + "/previousNamespaces",
	konfig.ConfigAnnoDomain + "/previousKinds",
	konfig.ConfigAnnoDomain + "/prefixes",
	konfig.ConfigAnnoDomain + "/suffixes",
}

// KeepHistory leaves the record of renames on a build's output, so that
// methods such as PrevIds still work after the build.
//
// It assumes that the record is in the annotations above, and that Kustomize
// removes only those that resource.BuildAnnotations lists.
func KeepHistory() (restore func()) {
	all := resource.BuildAnnotations
	resource.BuildAnnotations = slices.DeleteFunc(slices.Clone(all), func(annotation string) bool {
		return slices.Contains(historyAnnotations, annotation)
	})
	return func() { resource.BuildAnnotations = all }
}

// IsHistory reports whether an annotation is one that KeepHistory keeps.
func IsHistory(annotation string) bool { return slices.Contains(historyAnnotations, annotation) }

// SetFinalName renames r, so that references follow and no hash is added.
//
// It assumes that one annotation asks for the hash. Kustomize can set that
// annotation, but has no method to clear it.
func SetFinalName(r *resource.Resource, name string) error {
	r.StorePreviousId()
	if err := r.SetName(name); err != nil {
		return err
	}
	return r.PipeE(yaml.ClearAnnotation(konfig.ConfigAnnoDomain + "/needsHashSuffix"))
}
