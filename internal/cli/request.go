package cli

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	fncontext "github.com/crossplane/function-sdk-go/context"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// request makes of render's files what Crossplane would send to the first step.
func (c *renderCommand) request(composition object) (*fnv1.RunFunctionRequest, error) {
	xr, err := readOne(c.XR, "XR or claim", func(o object) bool {
		return !strings.HasPrefix(fieldpath.String(o, "apiVersion"), "apiextensions.") && strings.Contains(fieldpath.String(o, "apiVersion"), ".")
	})
	if err != nil {
		return nil, err
	}
	if err := becomeXR(xr, fieldpath.Object(composition, "spec", "compositeTypeRef")); err != nil {
		return nil, fmt.Errorf("%s: %w", c.XR, err)
	}
	req := &fnv1.RunFunctionRequest{Observed: &fnv1.State{Composite: &fnv1.Resource{}}}
	var errs [3]error
	req.Observed.Composite.Resource, errs[0] = structpb.NewStruct(xr)
	req.Observed.Resources, errs[1] = c.observed(xr)
	req.Context, errs[2] = c.context()
	return req, errors.Join(errs[:]...)
}

// becomeXR turns a claim into the XR that Crossplane would make of it, but
// without a random suffix on its name.
func becomeXR(o, composes object) error {
	u := &unstructured.Unstructured{Object: o}
	group, _, _ := strings.Cut(fieldpath.String(composes, "apiVersion"), "/")
	switch {
	case u.GetName() == "":
		return errors.New("has no metadata.name")
	case u.GroupVersionKind().Group != group:
		return fmt.Errorf("is a %s of %s, and the Composition is for %s of %s", u.GetKind(), u.GetAPIVersion(), composes["kind"], composes["apiVersion"])
	case u.GetKind() == composes["kind"]:
		return nil
	}
	namespace := u.GetNamespace()
	if namespace == "" {
		namespace = "default"
	}
	ref := object{"apiVersion": u.GetAPIVersion(), "kind": u.GetKind(), "namespace": namespace, "name": u.GetName()}
	u.SetKind(fieldpath.String(composes, "kind"))
	u.SetNamespace("")
	return errors.Join(
		set(o, ref, "spec", "claimRef"),
		set(o, u.GetName(), "metadata", "labels", "crossplane.io/claim-name"),
		set(o, namespace, "metadata", "labels", "crossplane.io/claim-namespace"),
		set(o, u.GetName(), "metadata", "labels", "crossplane.io/composite"),
	)
}

// set sets a field, and takes a null on the way for an empty map.
func set(o object, v any, path ...string) error {
	for _, name := range path[:len(path)-1] {
		if o[name] == nil {
			o[name] = object{}
		}
		if o = fieldpath.Object(o, name); o == nil {
			return fmt.Errorf("%s must be an object", name)
		}
	}
	o[path[len(path)-1]] = v
	return nil
}

func (c *renderCommand) observed(xr object) (map[string]*fnv1.Resource, error) {
	observed := map[string]*fnv1.Resource{}
	if c.Observed == "" {
		return observed, nil
	}
	objects, err := readObjects(c.Observed)
	if err != nil {
		return nil, err
	}
	for _, o := range objects {
		key := fieldpath.String(o, "metadata", "annotations", v1beta1.AnnotationPin)
		switch {
		case key == "" && o["kind"] == xr["kind"]:
			continue // An earlier render's output starts with the XR.
		case key == "":
			return nil, fmt.Errorf("%s: %s %s has no annotation %s, which holds its key", c.Observed, o["kind"], fieldpath.String(o, "metadata", "name"), v1beta1.AnnotationPin)
		case observed[key] != nil:
			return nil, fmt.Errorf("%s: two resources have the key %s; give those of one XR", c.Observed, key)
		}
		content, err := structpb.NewStruct(o)
		if err != nil {
			return nil, err
		}
		observed[key] = &fnv1.Resource{Resource: content}
	}
	return observed, nil
}

func (c *renderCommand) context() (*structpb.Struct, error) {
	if c.Environment == "" {
		return &structpb.Struct{}, nil
	}
	documents, err := readDocuments(c.Environment)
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

func (c *renderCommand) credentials(step any) (map[string]*fnv1.Credentials, error) {
	all := map[string]*fnv1.Credentials{}
	for _, wanted := range fieldpath.List(step, "credentials") {
		name := fieldpath.String(wanted, "secretRef", "name")
		if name == "" {
			continue
		}
		if c.Credentials == "" {
			return nil, fmt.Errorf("needs the Secret %s; give it with --credentials", name)
		}
		secret, err := readOne(c.Credentials, "Secret called "+name, func(o object) bool {
			namespace := fieldpath.String(o, "metadata", "namespace")
			return fieldpath.String(o, "metadata", "name") == name && (namespace == "" || namespace == fieldpath.String(wanted, "secretRef", "namespace"))
		})
		if err != nil {
			return nil, err
		}
		data := map[string][]byte{}
		for _, key := range value.Keys(fieldpath.Object(secret, "data")) {
			if data[key], err = base64.StdEncoding.DecodeString(fieldpath.String(secret, "data", key)); err != nil {
				return nil, fmt.Errorf("%s: data.%s is not base64", c.Credentials, key)
			}
		}
		for key, v := range fieldpath.Object(secret, "stringData") {
			text, _ := value.Text(v) // Null is empty.
			data[key] = []byte(text)
		}
		all[fieldpath.String(wanted, "name")] = &fnv1.Credentials{Source: &fnv1.Credentials_CredentialData{CredentialData: &fnv1.CredentialData{Data: data}}}
	}
	return all, nil
}
