// Package status makes the desired XR: its status and its connection details.
package status

import (
	"fmt"
	"maps"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/resource"
	"github.com/functionkustomize/function-kustomize/internal/value"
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
	// Pruned, because the API server refuses an apply that empties a map.
	status, err := scope.Expand(fields, expr.Path{"status"}, &expr.Rules{Hidden: []string{expr.Connections, expr.Credentials}, Prune: true})
	if err != nil || len(fieldpath.Object(status)) == 0 {
		return xr, err
	}
	object := value.FromStruct(xr)
	object["status"] = value.Overlaid(object["status"], status)
	return value.ToStruct(object)
}

func withDetails(scope expr.Scope, fields map[string]any, earlier map[string][]byte) (map[string][]byte, error) {
	evaluated, err := scope.Expand(fields, expr.Path{"connectionDetails"}, &expr.Rules{Binary: true})
	if err != nil {
		return nil, err
	}
	details := maps.Clone(earlier)
	for _, name := range value.Keys(fieldpath.Object(evaluated)) {
		v := fieldpath.Get(evaluated, name)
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
