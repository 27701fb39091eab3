// Package compose turns a build into what Crossplane is told: which key each
// resource has, what waits, what is ready, and the XR's status.
package compose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// A Step is one call's work in progress. It never changes the request, so a
// call that fails has changed nothing.
type Step struct {
	// Resources are the earlier steps', then this step's.
	Resources []*Resource
	Scope     *expr.Scope

	req      *fnv1.RunFunctionRequest
	in       *v1beta1.Input
	kept     []string // The keys of superseded resources that still stay.
	warnings []string
}

// NewStep starts from what earlier steps left.
func NewStep(req *fnv1.RunFunctionRequest, in *v1beta1.Input, scope *expr.Scope) (*Step, error) {
	past, err := readLedger(req.GetContext())
	if err != nil {
		return nil, err
	}
	s := &Step{req: req, in: in, Scope: scope, kept: past.Kept}
	desired := req.GetDesired().GetResources()
	keys := slices.Concat(value.Keys(desired), value.Keys(past.Resources))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		note, content := past.Resources[key], desired[key].GetResource()
		r := &Resource{
			GroupVersionKind: gvkOf(content), Key: key, Pin: note.Pin, Name: textAt(content, "metadata", "name"),
			Live: s.observed(key), Merged: note.Merged,
			why: "an earlier step's", earlier: desired[key], ready: desired[key].GetReady(),
		}
		if note.Draft != nil {
			r.object, r.holes, r.settled = note.Draft, note.Holes, true
			r.GroupVersionKind = schema.FromAPIVersionAndKind(fieldpath.String(r.object, "apiVersion"), fieldpath.String(r.object, "kind"))
			r.Name = fieldpath.String(r.object, "metadata", "name")
		} else if r.earlier == nil {
			continue // A step in between has dropped it.
		}
		r.BuiltName, r.WrittenName = cmp.Or(note.BuiltName, r.Name), cmp.Or(note.WrittenName, r.evidentName())
		s.Resources = append(s.Resources, r)
	}
	return s, nil
}

// Warn adds to the response's one warning.
func (s *Step) Warn(format string, args ...any) {
	s.warnings = append(s.warnings, fmt.Sprintf(format, args...))
}

func (s *Step) observed(key string) *structpb.Struct {
	return s.req.GetObserved().GetResources()[key].GetResource()
}

func (s *Step) xr() *structpb.Struct { return s.req.GetObserved().GetComposite().GetResource() }

func (s *Step) describedPodTemplate(gk schema.GroupKind) []string {
	for _, k := range slices.Backward(s.in.Kinds) {
		if path, err := fieldpath.Parse(k.PodTemplate); err == nil && k.Group == gk.Group && k.Kind == gk.Kind {
			return path.Fields()
		}
	}
	return nil
}

// resolve returns the key of the resource that an expression names.
func (s *Step) resolve(name string) (string, error) {
	if s.observed(name) != nil {
		return name, nil
	}
	for _, nameOf := range []func(*Resource) string{
		func(r *Resource) string { return r.Key },
		func(r *Resource) string { return r.Pin },
		func(r *Resource) string { return r.defaultKey },
		func(r *Resource) string { return r.WrittenName },
	} {
		var keys []string
		for _, r := range s.Resources {
			if name != "" && nameOf(r) == name {
				keys = append(keys, r.Key)
			}
		}
		if len(keys) == 1 {
			return keys[0], nil
		}
		if len(keys) > 1 {
			return "", fmt.Errorf("several resources are called %s; use one of their keys: %s", name, value.Some(keys))
		}
	}
	known := value.Keys(s.req.GetObserved().GetResources())
	for _, r := range s.Resources {
		known = append(known, r.Key)
	}
	slices.Sort(known)
	return "", fmt.Errorf("no resource is called %s in this step or before it; the keys are: %s", name, value.Some(slices.Compact(known)))
}

// evidentName is the written name, as far as r's key and content show it.
func (r *Resource) evidentName() string {
	if isDefaultKey(r.Key, r.GroupKind()) {
		return r.Key[strings.LastIndex(r.Key, "/")+1:]
	}
	return r.Name
}
