package compose

import (
	"fmt"
	"maps"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// composite returns the desired XR: the earlier steps', with this step's
// status and connection details.
func (s *Step) composite(waiting bool) (*fnv1.Resource, error) {
	earlier := s.req.GetDesired().GetComposite()
	if !waiting && len(s.in.Status)+len(s.in.ConnectionDetails) == 0 {
		return earlier, nil
	}
	xr := &fnv1.Resource{Resource: earlier.GetResource(), ConnectionDetails: maps.Clone(earlier.GetConnectionDetails()), Ready: earlier.GetReady()}
	if waiting {
		xr.Ready = fnv1.Ready_READY_FALSE
	}
	if err := s.setStatus(xr); err != nil {
		return nil, err
	}
	return xr, s.setConnectionDetails(xr)
}

func (s *Step) setStatus(xr *fnv1.Resource) error {
	// Pruned, because the API server refuses an apply that empties a map.
	status, err := s.Scope.Expand(s.in.Status, expr.Path{"status"}, &expr.Rules{Hidden: []string{expr.Connections, expr.Credentials}, Prune: true})
	if err != nil || len(fieldpath.Object(status)) == 0 {
		return err
	}
	object := xr.GetResource().AsMap()
	object["status"] = value.Overlaid(object["status"], status)
	xr.Resource, err = value.ToStruct(object)
	return err
}

func (s *Step) setConnectionDetails(xr *fnv1.Resource) error {
	if len(s.in.ConnectionDetails) > 0 && (at(s.xr(), "spec", "crossplane") != nil || textAt(s.xr(), "metadata", "namespace") != "") {
		s.Warn("connectionDetails has no effect on a Crossplane v2 XR; compose a Secret instead")
	}
	details, err := s.Scope.Expand(s.in.ConnectionDetails, expr.Path{"connectionDetails"}, &expr.Rules{Binary: true})
	if err != nil {
		return err
	}
	for _, name := range value.Keys(fieldpath.Object(details)) {
		v := fieldpath.Get(details, name)
		if v == nil {
			continue
		}
		text, err := value.Text(v)
		if err != nil {
			return fmt.Errorf("connectionDetails.%s: %w", name, err)
		}
		if xr.ConnectionDetails == nil {
			xr.ConnectionDetails = map[string][]byte{}
		}
		xr.ConnectionDetails[name] = []byte(text)
	}
	return nil
}
