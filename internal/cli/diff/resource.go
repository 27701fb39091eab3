package diff

import (
	"encoding/base64"
	"errors"
	"maps"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/xcrd"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/cli/crd"
	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// What a comparison could not be sure of.
const (
	noManagedFields = "some live resources have no managedFields for the version that was dumped, so only their desired fields are compared, " +
		"and a removed field does not show; dump them with --show-managed-fields, in the version that the Composition uses"
	noDefaults = "a field that is removed from a list's entry may only be a default that the API server has put there; --crds tells them apart"
)

// compare returns what applying a desired resource would change in a live one, which is nil if it is new.
// Schema may be nil. Doubt is what the edits may hide or overstate, or "".
// IsManifest says that observed is just what was applied.
func compare(observed, desired object, schema *crd.Schema, isManifest bool) (edits []edit, doubt string, err error) {
	s := sides{desired: normalized(desired)}
	if observed == nil {
		var c comparison
		c.replace("", nil, s.desired)
		return c.edits, "", nil
	}
	c := comparison{onlyDesired: !isManifest && !resource.RecordsApplied(observed)}
	applied, err := resource.AppliedTo(observed)
	if err != nil {
		return nil, "", err
	}
	defaulted, knowsDefaults := crd.WithDefaults(fieldpath.Object(s.desired), schema)
	s.applied, s.live, s.defaulted = normalized(applied), observed, defaulted
	c.compare("", s, false)
	switch {
	case c.onlyDesired:
		doubt = noManagedFields
	case c.removedInEntry && !knowsDefaults:
		doubt = noDefaults
	}
	return c.edits, doubt, nil
}

// compareStored is compare for a live resource, and what a dry run has made of it. That knows every default.
func compareStored(observed, stored object) ([]edit, error) {
	before, err := resource.AppliedTo(observed)
	after, afterErr := resource.AppliedTo(stored)
	if err = errors.Join(err, afterErr); err != nil {
		return nil, err
	}
	var c comparison
	c.compare("", sides{applied: normalized(before), live: observed, desired: normalized(after), defaulted: stored}, false)
	return c.edits, nil
}

// compareWrapped is compare for a resource of another cluster. The paths of its wrapper start with that one's kind.
func compareWrapped(observed, desired object, schema *crd.Schema) ([]edit, error) {
	innerBefore, wrapperBefore := live.Unwrap(observed)
	inner, wrapper := live.Unwrap(desired)
	edits, _, err := compare(innerBefore, inner, schema, true)
	if err != nil || observed == nil {
		return edits, err
	}
	outside, _, err := compare(wrapperBefore, wrapper, nil, false)
	for _, e := range outside {
		e.path = resource.KindOf(wrapper).Kind + ": " + e.path
		edits = append(edits, e)
	}
	return edits, err
}

// normalized returns a copy of a resource as the API server would store it,
// without the fields that are Crossplane's own, and without its origin.
func normalized(o object) object {
	o = runtime.DeepCopyJSON(o)
	metadata := fieldpath.Object(o, "metadata")
	delete(metadata, "generateName")
	delete(metadata, "ownerReferences")
	for field, keys := range map[string][]string{
		"annotations": {v1beta1.AnnotationPin, v1beta1.AnnotationOrigin},
		"labels":      {xcrd.LabelKeyNamePrefixForComposed, xcrd.LabelKeyClaimName, xcrd.LabelKeyClaimNamespace},
	} {
		for _, key := range keys {
			delete(fieldpath.Object(metadata, field), key)
		}
		if len(fieldpath.Object(metadata, field)) == 0 {
			delete(metadata, field)
		}
	}
	if o["apiVersion"] == "v1" && o["kind"] == "Secret" {
		for key, v := range fieldpath.Object(o, "stringData") {
			text, _ := value.Text(v) // Null is empty.
			fieldpath.Ensure(o, "data")[key] = base64.StdEncoding.EncodeToString([]byte(text))
		}
		delete(o, "stringData")
	}
	return crd.AsStored(o)
}

// compareStatus returns what a pipeline would change in the status that it has written to an XR.
func compareStatus(xr, desired object) []edit {
	isStatus := func(entry object) bool { return entry["subresource"] == "status" && entry["operation"] == "Apply" }
	if !slices.ContainsFunc(fieldpath.Objects(xr, "metadata", "managedFields"), isStatus) {
		return nil
	}
	desired = maps.Clone(desired)
	delete(desired, "conditions") // Crossplane merges those.
	c := comparison{onlyDesired: true}
	if len(desired) > 0 {
		c.compare("status", sides{live: xr["status"], desired: desired}, false)
	}
	return c.edits
}
