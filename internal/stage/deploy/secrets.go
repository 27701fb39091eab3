package deploy

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// MayShowSecrets reports whether the step has a secret, and has written to a resource whose wrapper may hold none.
// What an expression gives to a generator of Secrets counts as one, whatever it has read.
func MayShowSecrets(resources []resource.Resource, hasReadSecret bool) bool {
	isGenerated := func(r resource.Resource) bool { return r.Kind == "Secret" && r.Facts.Place.Generator != "" }
	return slices.ContainsFunc(resources, isInTheOpen) && (hasReadSecret || slices.ContainsFunc(resources, isGenerated))
}

func isInTheOpen(r resource.Resource) bool {
	return r.Cluster != "" && !r.AllowsSecrets && (r.InBuild || len(r.Variables) > 0)
}

// CheckSecrets refuses such a resource if a secret has reached it. Disguised are the same resources, made with
// other secrets, or nil if they cannot be. So this holds however the build has copied or cut one.
func CheckSecrets(resources, disguised []resource.Resource) error {
	const advice = "and an Object shows its manifest to all who can read it; set allowSecrets in its entry of deployTo, or leave it out of that with select"
	if len(disguised) != len(resources) {
		return fmt.Errorf("a secret decides what the step builds, so any resource may hold one, %s", advice)
	}
	// A reference to a generated Secret has its hash, which gives nothing away.
	var names []string
	for i, r := range resources {
		if r.Facts.Hash != disguised[i].Facts.Hash && disguised[i].Facts.Hash != "" {
			names = append(names, disguised[i].Name, r.Name)
		}
	}
	withRealNames := strings.NewReplacer(names...)
	for i, r := range resources {
		if isInTheOpen(r) && textOf(r) != withRealNames.Replace(textOf(disguised[i])) {
			return fmt.Errorf("%s holds a secret, %s", r.InCopy(r.Kind+" "+r.WrittenName), advice)
		}
	}
	return nil
}

func textOf(r resource.Resource) string {
	object := r.Content.Object()
	delete(fieldpath.Object(object, "metadata", "annotations"), v1beta1.AnnotationOrigin) // It has digests.
	text, _ := json.Marshal(object)                                                       //nolint:errchkjson // It came from JSON.
	return string(text)
}
