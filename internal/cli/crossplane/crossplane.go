// Package crossplane is the one model of what Crossplane does with a function: how
// it calls a step, and what it makes of the last answer. The commands and the tests run on it.
package crossplane

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// maxCalls is how often Crossplane calls one step at most.
const maxCalls = 6

// An Object is a Kubernetes object, as plain values.
type Object = map[string]any

// A Find returns the objects of a cluster that a requirement selects.
type Find func(context.Context, requirement.Selector) ([]Object, error)

// A Call sends one request to a function.
type Call func(context.Context, *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error)

// A Plane is a control plane.
type Plane struct {
	Find Find
	// SchemaOf returns the OpenAPI schema of a kind, or nil. It may be nil itself.
	SchemaOf func(context.Context, schema.GroupVersionKind) (Object, error)
	// IsOld makes it one from before Crossplane said what it can do. That knows only the older
	// field for requirements, and may match labels in every namespace.
	IsOld bool
}

// RunStep calls a function until two answers require the same, or one is fatal. The request
// comes with what the step itself requires, and is changed from call to call.
func (p Plane) RunStep(ctx context.Context, req *fnv1.RunFunctionRequest, call Call) (*fnv1.RunFunctionResponse, error) {
	if !p.IsOld {
		req.Meta.Capabilities = []fnv1.Capability{
			fnv1.Capability_CAPABILITY_CAPABILITIES, fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES, fnv1.Capability_CAPABILITY_CREDENTIALS,
			fnv1.Capability_CAPABILITY_CONDITIONS, fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS,
		}
	}
	var asked *fnv1.Requirements
	own, ownSchemas := req.GetRequiredResources(), req.GetRequiredSchemas()
	for range maxCalls {
		rsp, err := call(ctx, req)
		if err != nil || len(Messages(rsp, fnv1.Severity_SEVERITY_FATAL)) > 0 || proto.Equal(asked, rsp.GetRequirements()) {
			return rsp, err
		}
		asked, req.Context = rsp.GetRequirements(), rsp.GetContext()
		if req.ExtraResources, err = p.Fetch(ctx, p.selectors(asked.GetExtraResources())); err != nil { //nolint:staticcheck // Older functions ask there.
			return nil, err
		}
		if !p.IsOld {
			if req.RequiredResources, err = p.Fetch(ctx, p.selectors(asked.GetResources())); err != nil {
				return nil, err
			}
			if req.RequiredSchemas, err = p.FetchSchemas(ctx, asked.GetSchemas()); err != nil {
				return nil, err
			}
			maps.Copy(req.GetRequiredResources(), own)
			maps.Copy(req.GetRequiredSchemas(), ownSchemas)
		}
	}
	return nil, errors.New("it requires other resources on each call")
}

func (p Plane) selectors(asked map[string]*fnv1.ResourceSelector) map[string]requirement.Selector {
	all := make(map[string]requirement.Selector, len(asked))
	for name, a := range asked {
		s := requirement.Selector{APIVersion: a.GetApiVersion(), Kind: a.GetKind(), Name: a.GetMatchName(), Labels: a.GetMatchLabels().GetLabels()}
		s.IsLookup = strings.HasPrefix(name, requirement.LookupPrefix)
		if !p.IsOld || s.Name != "" {
			s.Namespace = a.GetNamespace()
		}
		all[name] = s
	}
	return all
}

// Fetch answers requirements.
func (p Plane) Fetch(ctx context.Context, selectors map[string]requirement.Selector) (map[string]*fnv1.Resources, error) {
	answers := make(map[string]*fnv1.Resources, len(selectors))
	for _, name := range value.Keys(selectors) {
		found, err := p.Find(ctx, selectors[name])
		if err != nil {
			return nil, err
		}
		answers[name] = &fnv1.Resources{}
		for _, o := range found {
			content, err := structpb.NewStruct(o)
			if err != nil {
				return nil, fmt.Errorf("the required %s: %w", selectors[name], err)
			}
			answers[name].Items = append(answers[name].Items, &fnv1.Resource{Resource: content})
		}
	}
	return answers, nil
}

// FetchSchemas answers requirements for schemas. That of an unknown kind is empty.
func (p Plane) FetchSchemas(ctx context.Context, selectors map[string]*fnv1.SchemaSelector) (map[string]*fnv1.Schema, error) {
	answers := make(map[string]*fnv1.Schema, len(selectors))
	for name, s := range selectors {
		if answers[name] = (&fnv1.Schema{}); p.SchemaOf == nil {
			continue
		}
		found, err := p.SchemaOf(ctx, schema.FromAPIVersionAndKind(s.GetApiVersion(), s.GetKind()))
		if found != nil {
			answers[name].OpenapiV3, err = structpb.NewStruct(found)
		}
		if err != nil {
			return nil, fmt.Errorf("the schema of %s: %w", s.GetKind(), err)
		}
	}
	return answers, nil
}

// Messages returns those of a response's results that have a severity.
func Messages(rsp *fnv1.RunFunctionResponse, severity fnv1.Severity) []string {
	var messages []string
	for _, result := range rsp.GetResults() {
		if result.GetSeverity() == severity {
			messages = append(messages, result.GetMessage())
		}
	}
	return messages
}

// Apply returns what Crossplane applies for each desired resource, by key. It never renames or
// moves a live one, and puts all into the namespace of a namespaced XR. It deletes what has no key here.
func Apply(observed, desired *fnv1.State) map[string]Object {
	home := resource.NamespaceOf(observed.GetComposite().GetResource())
	all := make(map[string]Object, len(desired.GetResources()))
	for key, r := range desired.GetResources() {
		o, live := &unstructured.Unstructured{Object: value.FromStruct(r.GetResource())}, observed.GetResources()[key].GetResource()
		o.SetName(cmp.Or(resource.NameOf(live), o.GetName()))
		// One from a cluster that has no namespace is of a cluster-scoped kind, whatever a step has stamped on it.
		if fieldpath.String(live, "metadata", "uid") != "" {
			o.SetNamespace("")
		}
		o.SetNamespace(cmp.Or(home, resource.NamespaceOf(live), o.GetNamespace()))
		delete(o.Object, "status")
		all[key] = o.Object
	}
	return all
}

// IsReady reports whether Crossplane calls an XR ready.
func IsReady(desired *fnv1.State) bool {
	if own := desired.GetComposite().GetReady(); own != fnv1.Ready_READY_UNSPECIFIED {
		return own == fnv1.Ready_READY_TRUE
	}
	return !slices.ContainsFunc(slices.Collect(maps.Values(desired.GetResources())), func(r *fnv1.Resource) bool { return r.GetReady() != fnv1.Ready_READY_TRUE })
}
