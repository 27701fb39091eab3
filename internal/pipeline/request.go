package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	fncontext "github.com/crossplane/function-sdk-go/context"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/cluster"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/resource"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// firstRequest returns what Crossplane would send to the first step.
func (f Files) firstRequest(composition object) (*fnv1.RunFunctionRequest, error) {
	xr, err := readOne(f.XR, "XR or claim", func(o object) bool {
		return !strings.HasPrefix(fieldpath.String(o, "apiVersion"), "apiextensions.") && strings.Contains(fieldpath.String(o, "apiVersion"), ".")
	})
	if err != nil {
		return nil, err
	}
	if err := becomeXR(xr, fieldpath.Object(composition, "spec", "compositeTypeRef")); err != nil {
		return nil, fmt.Errorf("%s: %w", f.XR, err)
	}
	req := &fnv1.RunFunctionRequest{
		Meta:     &fnv1.RequestMeta{Capabilities: []fnv1.Capability{fnv1.Capability_CAPABILITY_CAPABILITIES, fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES}},
		Observed: &fnv1.State{Composite: &fnv1.Resource{}},
	}
	var errs [3]error
	req.Observed.Composite.Resource, errs[0] = structpb.NewStruct(xr)
	req.Observed.Resources, errs[1] = f.observed(xr)
	req.Context, errs[2] = f.context()
	return req, errors.Join(errs[:]...)
}

// becomeXR turns a claim into the XR that Crossplane would make of it, but
// without a random suffix on its name.
func becomeXR(o, composes object) error {
	xr := &unstructured.Unstructured{Object: o}
	want := resource.KindOf(composes)
	switch {
	case xr.GetName() == "":
		return errors.New("has no metadata.name")
	case xr.GroupVersionKind().Group != want.Group:
		return fmt.Errorf("is a %s of %s, and the Composition is for %s of %s", xr.GetKind(), xr.GetAPIVersion(), want.Kind, want.GroupVersion())
	case xr.GetKind() == want.Kind:
		return nil
	}
	namespace := cmp.Or(xr.GetNamespace(), "default")
	ref := object{"apiVersion": xr.GetAPIVersion(), "kind": xr.GetKind(), "namespace": namespace, "name": xr.GetName()}
	xr.SetKind(want.Kind)
	xr.SetNamespace("")
	return errors.Join(
		set(o, ref, "spec", "claimRef"),
		set(o, xr.GetName(), "metadata", "labels", "crossplane.io/claim-name"),
		set(o, namespace, "metadata", "labels", "crossplane.io/claim-namespace"),
		set(o, xr.GetName(), "metadata", "labels", "crossplane.io/composite"),
	)
}

func set(o object, v any, path ...string) error {
	_, err := fieldpath.Update(o, fieldpath.Fields(path).Path(), func(any) (any, error) { return v, nil })
	return err
}

func (f Files) observed(xr object) (map[string]*fnv1.Resource, error) {
	observed := map[string]*fnv1.Resource{}
	if f.Observed == "" {
		return observed, nil
	}
	objects, err := readObjects(f.Observed)
	if err != nil {
		return nil, err
	}
	for _, o := range objects {
		key := fieldpath.String(o, "metadata", "annotations", v1beta1.AnnotationPin)
		switch {
		case key == "" && o["kind"] == xr["kind"]:
			continue // An earlier render's output starts with the XR.
		case key == "":
			return nil, fmt.Errorf("%s: %s %s has no annotation %s, which holds its key", f.Observed, o["kind"], fieldpath.String(o, "metadata", "name"), v1beta1.AnnotationPin)
		case observed[key] != nil:
			return nil, fmt.Errorf("%s: two resources have the key %s; give those of one XR", f.Observed, key)
		}
		content, err := structpb.NewStruct(o)
		if err != nil {
			return nil, err
		}
		observed[key] = &fnv1.Resource{Resource: content}
	}
	return observed, nil
}

func (f Files) context() (*structpb.Struct, error) {
	if f.Environment == "" {
		return &structpb.Struct{}, nil
	}
	documents, err := readDocuments(f.Environment)
	if err != nil {
		return nil, err
	}
	var environment any = object{}
	for _, o := range documents {
		if o["kind"] == "EnvironmentConfig" {
			o = fieldpath.Object(o, "data")
		}
		if o != nil {
			environment = value.Overlaid(environment, o)
		}
	}
	return structpb.NewStruct(object{fncontext.KeyEnvironment: environment})
}

func (f Files) credentials(step any) (map[string]*fnv1.Credentials, error) {
	all := map[string]*fnv1.Credentials{}
	for _, wanted := range fieldpath.List(step, "credentials") {
		name := fieldpath.String(wanted, "secretRef", "name")
		if name == "" {
			continue
		}
		if f.Credentials == "" {
			return nil, fmt.Errorf("needs the Secret %s; give it with --credentials", name)
		}
		secret, err := readOne(f.Credentials, "Secret called "+name, func(o object) bool {
			namespace := fieldpath.String(o, "metadata", "namespace")
			return fieldpath.String(o, "metadata", "name") == name && (namespace == "" || namespace == fieldpath.String(wanted, "secretRef", "namespace"))
		})
		if err != nil {
			return nil, err
		}
		data, err := cluster.SecretData(secret)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.Credentials, err)
		}
		all[fieldpath.String(wanted, "name")] = &fnv1.Credentials{Source: &fnv1.Credentials_CredentialData{CredentialData: &fnv1.CredentialData{Data: data}}}
	}
	return all, nil
}
