// Package status makes the desired XR: its status and its connection details.
package status

import (
	"fmt"
	"maps"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// Composite returns the XR that earlier steps desire, with the Input's status
// and connection details added. The SDK's helpers for this would drop the
// readiness that those steps gave it.
func Composite(scope expr.Scope, in *v1beta1.Input, req *fnv1.RunFunctionRequest) (xr *fnv1.Resource, warnings []string, err error) {
	earlier := req.GetDesired().GetComposite()
	if len(in.Status)+len(in.ConnectionDetails) == 0 {
		return earlier, nil, nil
	}
	content, err := withStatus(scope, in.Status, earlier.GetResource())
	if err != nil {
		return nil, nil, err
	}
	details, err := withDetails(scope, in.ConnectionDetails, earlier.GetConnectionDetails())
	if err != nil {
		return nil, nil, err
	}
	if len(in.ConnectionDetails) > 0 && isV2(req.GetObserved().GetComposite().GetResource()) {
		warnings = []string{"connectionDetails has no effect on a Crossplane v2 XR; compose a Secret instead"}
	}
	return &fnv1.Resource{Resource: content, ConnectionDetails: details, Ready: earlier.GetReady()}, warnings, nil
}

func isV2(xr *structpb.Struct) bool {
	return fieldpath.Get(xr, "spec", "crossplane") != nil || resource.NamespaceOf(xr) != ""
}

func withStatus(scope expr.Scope, fields map[string]any, xr *structpb.Struct) (*structpb.Struct, error) {
	evaluated, err := scope.Evaluate(fields, expr.Path{"status"}, expr.Options{Hidden: expr.Secret})
	if err != nil {
		return nil, err
	}
	status, _ := pruned(evaluated)
	if len(fieldpath.Object(status)) == 0 {
		return xr, nil
	}
	object := value.FromStruct(xr)
	object["status"] = value.Overlaid(object["status"], status)
	return value.ToStruct(object)
}

// pruned returns v as a plain value, without the maps that have lost all their
// fields: the API server refuses an apply that empties a map. It reports
// whether anything is left of v.
func pruned(v expr.Value) (any, bool) {
	if v.Site != nil {
		return v.Plain(), !v.IsMissing()
	}
	switch data := v.Data.(type) {
	case expr.Object:
		object := map[string]any{}
		for _, field := range data {
			if plain, left := pruned(field.Value); left {
				object[field.Key.String()] = plain
			}
		}
		return object, len(object) > 0 || len(data) == 0
	case expr.List:
		waits := false
		v.Walk(func(inner expr.Value) { waits = waits || inner.IsPending() })
		if waits {
			return nil, false // Its later entries would move up.
		}
		list := []any{}
		for _, entry := range data {
			if plain, left := pruned(entry); left {
				list = append(list, plain)
			}
		}
		return list, true
	}
	return v.Plain(), true
}

func withDetails(scope expr.Scope, fields map[string]any, earlier map[string][]byte) (map[string][]byte, error) {
	evaluated, err := scope.Evaluate(fields, expr.Path{"connectionDetails"}, expr.Options{Binary: true})
	if err != nil {
		return nil, err
	}
	details, own := maps.Clone(earlier), fieldpath.Object(evaluated.Plain())
	for _, name := range value.Keys(own) {
		v := own[name]
		if v == nil {
			continue
		}
		text, err := value.Text(v)
		if err != nil {
			return nil, fmt.Errorf("connectionDetails.%s: %w", name, err)
		}
		if details == nil {
			details = map[string][]byte{}
		}
		details[name] = []byte(text)
	}
	return details, nil
}
