package pipeline

import (
	"cmp"
	"context"
	"fmt"

	fncontext "github.com/crossplane/function-sdk-go/context"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// observe makes the state that Crossplane would send to the first step.
func (c *call) observe(ctx context.Context, xr object, composed live.ByKey) error {
	content, err := structpb.NewStruct(xr)
	if err != nil {
		return err
	}
	composite, observed := &fnv1.Resource{Resource: content}, map[string]*fnv1.Resource{}
	c.context, c.result.Observed = c.environment, &fnv1.State{Composite: composite, Resources: observed}
	if composite.ConnectionDetails, err = c.connectionDetailsOf(ctx, xr, false); err != nil {
		return fmt.Errorf("the XR's connection details: %w", err)
	}
	for _, key := range value.Keys(composed) {
		o, r := composed[key], &fnv1.Resource{}
		if r.Resource, err = structpb.NewStruct(o); err != nil {
			return err
		}
		if r.ConnectionDetails, err = c.connectionDetailsOf(ctx, o, c.reads.Any(expr.Connections)); err != nil {
			return fmt.Errorf("the connection details of %s: %w", key, err)
		}
		if r.ConnectionDetails == nil {
			r.ConnectionDetails = c.connections[key]
		}
		observed[key] = r
	}
	return nil
}

// connectionDetailsOf reads a Secret only if a step may use it, so that most pipelines need no right to.
func (c *call) connectionDetailsOf(ctx context.Context, o object, isNeeded bool) (map[string][]byte, error) {
	ref := fieldpath.Get(o, "spec", "writeConnectionSecretToRef")
	if fieldpath.String(ref, "name") == "" || !isNeeded && len(c.others) == 0 {
		return nil, nil //nolint:nilnil // There are none.
	}
	found, err := c.find(ctx, secretCalled(cmp.Or(fieldpath.String(ref, "namespace"), resource.NamespaceOf(o)), fieldpath.String(ref, "name")))
	if live.IsForbidden(err) && !isNeeded {
		err = nil
	}
	if len(found) == 0 {
		return nil, err
	}
	return requirement.SecretData(found[0])
}

func secretCalled(namespace, name string) requirement.Selector {
	return requirement.Selector{APIVersion: "v1", Kind: "Secret", Namespace: namespace, Name: name}
}

func readEnvironment(path string) (*structpb.Struct, error) {
	if path == "" {
		return &structpb.Struct{}, nil
	}
	documents, err := live.ReadDocuments(path)
	if err != nil {
		return nil, err
	}
	var environment any = object{}
	for _, o := range documents {
		switch o["kind"] {
		case "List":
			for _, item := range fieldpath.Objects(o, "items", "data") {
				environment = value.Overlaid(environment, item)
			}
			continue
		case "EnvironmentConfig":
			o = fieldpath.Object(o, "data")
		}
		if o != nil {
			environment = value.Overlaid(environment, o)
		}
	}
	return structpb.NewStruct(object{fncontext.KeyEnvironment: environment})
}

func (c *call) credentialsOf(ctx context.Context, s step) (map[string]*fnv1.Credentials, error) {
	all := map[string]*fnv1.Credentials{}
	for _, wanted := range fieldpath.List(s.written, "credentials") {
		selector := secretCalled(fieldpath.String(wanted, "secretRef", "namespace"), fieldpath.String(wanted, "secretRef", "name"))
		if selector.Name == "" {
			continue
		}
		// A Secret in the file may leave out its namespace.
		found := append(c.credentials.Find(selector), c.credentials.Find(secretCalled("", selector.Name))...)
		var err error
		if len(found) == 0 {
			found, err = c.find(ctx, selector)
		}
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("needs the Secret %s; give it with --credentials", selector.Name)
		}
		data, err := requirement.SecretData(found[0])
		if err != nil {
			return nil, fmt.Errorf("the Secret %s: %w", selector.Name, err)
		}
		c.result.Secrets = append(c.result.Secrets, SecretsIn(found[0])...)
		all[fieldpath.String(wanted, "name")] = &fnv1.Credentials{Source: &fnv1.Credentials_CredentialData{CredentialData: &fnv1.CredentialData{Data: data}}}
	}
	return all, nil
}

// find looks in the file of required resources, and else in the cluster. It notes the secrets that it passes on.
func (c *call) find(ctx context.Context, s requirement.Selector) (found []object, err error) {
	if found = c.required.Find(s); len(found) == 0 {
		found, err = c.options.Cluster.Select(ctx, s)
	}
	if s.IsLookup && live.IsForbidden(err) {
		err = nil // The account need not have all of Crossplane's rights.
	}
	if s.IsLookup && s.Kind == kinds.CRD.Kind && len(found) == 0 {
		found = c.options.CRDs.Called(s.Name)
	}
	for _, o := range found {
		c.result.Secrets = append(c.result.Secrets, SecretsIn(o)...)
	}
	return found, err
}

// requirements returns what a step itself requires, by name.
func (s step) requirements() map[string]requirement.Selector {
	all := map[string]requirement.Selector{}
	for _, own := range fieldpath.List(s.written, "requirements", "requiredResources") {
		text := func(fields ...string) string { return fieldpath.String(own, fields...) }
		labels := map[string]string{}
		for key := range fieldpath.Object(own, "matchLabels") {
			labels[key] = text("matchLabels", key)
		}
		all[text("requirementName")] = requirement.Selector{APIVersion: text("apiVersion"), Kind: text("kind"), Namespace: text("namespace"), Name: text("name"), Labels: labels}
	}
	return all
}

// schemas returns the schemas that a step itself requires, by name.
func (s step) schemas() map[string]*fnv1.SchemaSelector {
	all := map[string]*fnv1.SchemaSelector{}
	for _, own := range fieldpath.List(s.written, "requirements", "requiredSchemas") {
		all[fieldpath.String(own, "requirementName")] = &fnv1.SchemaSelector{ApiVersion: fieldpath.String(own, "apiVersion"), Kind: fieldpath.String(own, "kind")}
	}
	return all
}
