package crd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/xcrd"
	xpv1 "github.com/crossplane/crossplane/apis/v2/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/expr"
)

// An XRD is one version of a CompositeResourceDefinition, as the CRDs that Crossplane makes of it.
type XRD struct {
	*Schema

	// Claim is nil if it offers none.
	Claim     *Schema
	ClaimKind string
	// IsLegacy is set if its XRs are as in Crossplane 1, and so have connection details.
	IsLegacy bool
}

func isXRD(o object) bool { return o["kind"] == "CompositeResourceDefinition" }

// ReadXRD returns the definition of a kind, from a file that may hold others too.
func ReadXRD(path string, kind schema.GroupVersionKind) (*XRD, error) {
	o, err := live.ReadOne(path, "CompositeResourceDefinition of "+kind.GroupKind().String(), func(o object) bool {
		return isXRD(o) && definedBy(o) == kind.GroupKind()
	})
	if err != nil {
		return nil, err
	}
	xrd, err := parseXRD(o, kind.Version)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return xrd, nil
}

// FetchXRD returns a cluster's definition of a kind.
func FetchXRD(ctx context.Context, api *live.API, kind schema.GroupVersionKind) (*XRD, error) {
	o, err := api.XRD(ctx, kind)
	if err != nil {
		return nil, err
	}
	if o == nil {
		return nil, fmt.Errorf("the cluster has no XRD of %s", kind.GroupKind())
	}
	return parseXRD(o, kind.Version)
}

// parseXRD returns one version of a definition.
func parseXRD(o object, version string) (*XRD, error) {
	typed := &xpv1.CompositeResourceDefinition{}
	if err := convert(o, typed); err != nil {
		return nil, fmt.Errorf("the XRD cannot be read: %w", err)
	}
	// The two versions of an XRD differ in nothing else that counts here.
	if typed.Spec.Scope == nil && typed.GroupVersionKind().Version != xpv1.Version {
		typed.Spec.Scope = new(xpv1.CompositeResourceScopeNamespaced)
	}
	composite, err := xcrd.ForCompositeResource(typed)
	if err != nil {
		return nil, err
	}
	xrd := &XRD{IsLegacy: typed.Spec.Scope == nil || *typed.Spec.Scope == xpv1.CompositeResourceScopeLegacyCluster}
	if xrd.Schema, err = newSchema(composite, version); err != nil || typed.Spec.ClaimNames == nil {
		return xrd, err
	}
	claim, claimErr := xcrd.ForCompositeResourceClaim(typed)
	if claimErr == nil {
		xrd.ClaimKind = typed.Spec.ClaimNames.Kind
		xrd.Claim, err = newSchema(claim, version)
	}
	return xrd, errors.Join(claimErr, err)
}

// CheckStatus says why the API server would refuse the status that a pipeline desires.
func (x *XRD) CheckStatus(ctx context.Context, status object) []string {
	o := object{"status": runtime.DeepCopyJSON(status)}
	unknown := unknownFields(x.Store(o))
	// The rest of the XR is not here, and another writer may give a field that is required.
	return append(unknown, faultsOf(slices.DeleteFunc(x.validate(ctx, o, nil), func(err *field.Error) bool {
		return !strings.HasPrefix(err.Field, "status.") || err.Type == field.ErrorTypeRequired
	}))...)
}

// Type returns the fields that an expression may read of an XR. Its metadata is open,
// and so is each field that Crossplane adds under any scope: a Composition may serve several.
func (x *XRD) Type() *expr.Type {
	t := typeOf(x.structure, "xr")
	t.Fields["metadata"] = nil
	for _, scope := range []xpv1.CompositeResourceScope{xpv1.CompositeResourceScopeLegacyCluster, xpv1.CompositeResourceScopeNamespaced} {
		for name := range xcrd.CompositeResourceSpecProps(scope, nil) {
			t.Fields["spec"].Fields[name] = nil
		}
		for name := range xcrd.CompositeResourceStatusProps(scope) {
			t.Fields["status"].Fields[name] = nil
		}
	}
	return t
}

// Field returns how many of a path's first fields each XR has, and the schema's type at its end, if it says one.
func (x *XRD) Field(path []string) (certain int, openAPIType string) {
	s := x.structure
	for i, name := range path {
		inner, isProperty := s.Properties[name]
		switch {
		case isProperty:
			isRequired := s.ValueValidation != nil && slices.Contains(s.ValueValidation.Required, name)
			if certain == i && !inner.Nullable && (isRequired || inner.Default.Object != nil) {
				certain++
			}
			s = &inner
		case s.Items != nil:
			s = s.Items
		case s.AdditionalProperties != nil && s.AdditionalProperties.Structural != nil:
			s = s.AdditionalProperties.Structural
		default:
			return certain, ""
		}
	}
	return certain, s.Type
}
