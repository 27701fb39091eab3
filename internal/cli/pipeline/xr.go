package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/xcrd"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/functionkustomize/function-kustomize/internal/cli/crd"
	"github.com/functionkustomize/function-kustomize/internal/cli/crossplane"
	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// ReadXR returns the XR or the claim in a file.
func ReadXR(path string) (live.Object, error) {
	return live.ReadOne(path, "XR or claim", func(o object) bool {
		return !strings.HasPrefix(fieldpath.String(o, "apiVersion"), "apiextensions.") && strings.Contains(fieldpath.String(o, "apiVersion"), ".")
	})
}

// BecomeXR changes an XR or a claim into the XR that Crossplane would have. Dropped are the fields that the XRD lacks.
func (r *Runner) BecomeXR(ctx context.Context, o live.Object) (dropped []string, err error) {
	if dropped, err = r.becomeXR(ctx, &unstructured.Unstructured{Object: o}); err != nil {
		return dropped, err
	}
	if labels := fieldpath.Ensure(o, "metadata", "labels"); labels[xcrd.LabelKeyNamePrefixForComposed] == nil {
		labels[xcrd.LabelKeyNamePrefixForComposed] = resource.NameOf(o)
	}
	return dropped, nil
}

// Identify gives an XR a UID if it has none: that of its resources' controller, or else one made of its name.
func Identify(xr live.Object, composed []live.Object) {
	uid := fieldpath.String(xr, "metadata", "uid")
	for _, o := range composed {
		uid = cmp.Or(uid, resource.ControllerOf(o))
	}
	fieldpath.Ensure(xr, "metadata")["uid"] = cmp.Or(uid, crossplane.UIDOf(xr))
}

func (r *Runner) becomeXR(ctx context.Context, o *unstructured.Unstructured) (dropped []string, err error) {
	want, xrd := r.Composes, r.options.XRD
	isClaim := o.GetKind() != want.Kind
	switch {
	case o.GetName() == "":
		return nil, errors.New("has no metadata.name")
	case o.GroupVersionKind().Group != want.Group || isClaim && xrd != nil && o.GetKind() != xrd.ClaimKind:
		return nil, fmt.Errorf("is a %s of %s, and the Composition is for %s of %s", o.GetKind(), o.GetAPIVersion(), want.Kind, want.GroupVersion())
	case xrd == nil && isClaim:
		return nil, r.bind(o)
	case xrd == nil:
		return nil, nil
	case !isClaim:
		if xrd.Scope == kinds.Namespaced {
			o.SetNamespace(cmp.Or(o.GetNamespace(), "default"))
		}
		return Admit(ctx, xrd.Schema, o.Object)
	}
	dropped, err = Admit(ctx, xrd.Claim, o.Object)
	err = cmp.Or(err, r.bind(o))
	xrd.Store(o.Object) // This drops the fields that only a claim has.
	return dropped, err
}

// Admit changes an XR or a claim into what the API server would store, or says why that would refuse it.
func Admit(ctx context.Context, schema *crd.Schema, o object) (dropped []string, err error) {
	dropped = schema.Store(o)
	if faults := schema.Validate(ctx, o, nil); len(faults) > 0 {
		return dropped, fmt.Errorf("the XRD refuses it: %s", strings.Join(faults, "; "))
	}
	return dropped, nil
}

// bind turns a claim into its XR. One that is not live yet gets the claim's name, without a random suffix.
func (r *Runner) bind(claim *unstructured.Unstructured) error {
	name, namespace := claim.GetName(), cmp.Or(claim.GetNamespace(), "default")
	ref := object{"apiVersion": claim.GetAPIVersion(), "kind": claim.GetKind(), "namespace": namespace, "name": name}
	claim.SetKind(r.Composes.Kind)
	claim.SetName(cmp.Or(fieldpath.String(claim.Object, "spec", "resourceRef", "name"), name))
	claim.SetNamespace("")
	return errors.Join(
		set(claim.Object, ref, "spec", "claimRef"),
		set(claim.Object, name, "metadata", "labels", xcrd.LabelKeyClaimName),
		set(claim.Object, namespace, "metadata", "labels", xcrd.LabelKeyClaimNamespace),
		set(claim.Object, claim.GetName(), "metadata", "labels", xcrd.LabelKeyNamePrefixForComposed),
	)
}

func set(o object, v any, path ...string) error {
	_, err := fieldpath.Update(o, fieldpath.Fields(path).Path(), func(any) (any, error) { return v, nil })
	return err
}

// ComposedIn returns the resources of a dump that are this XR's or nobody's, and counts those of other XRs.
func ComposedIn(dump *live.Dump, xr live.Object) (composed []live.Object, others int) {
	claim := fieldpath.Get(xr, "spec", "claimRef")
	for o := range dump.Objects() {
		labels := fieldpath.Get(o, "metadata", "labels")
		// A claim that is read from git does not know its XR's name.
		isClaims := claim != nil && live.OwnerKind(o) == resource.KindOf(xr).GroupKind() &&
			fieldpath.Get(labels, xcrd.LabelKeyClaimName) == fieldpath.Get(claim, "name") &&
			fieldpath.Get(labels, xcrd.LabelKeyClaimNamespace) == fieldpath.Get(claim, "namespace")
		switch {
		case live.KeyOf(o) == "" && (dump.IsOfCluster() || o["kind"] == xr["kind"]):
			// It is not composed. In a file that is written by hand, the key is rather forgotten.
		case live.OwnerKind(o).Empty() || live.Controls(xr, o) || isClaims:
			composed = append(composed, o)
		default:
			others++
		}
	}
	return composed, others
}
