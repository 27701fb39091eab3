package respond

import (
	"fmt"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/response"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// Ask returns the reply for a step that needs resources which Crossplane has yet
// to fetch. Crossplane should discard it and call again. But one that does not
// fetch would apply it, so it desires every observed resource as that is now.
func Ask(req *fnv1.RunFunctionRequest, ttl time.Duration, reader *requirement.Reader) (*Reply, error) {
	resources := map[string]desired{}
	for key, r := range req.GetDesired().GetResources() {
		resources[key] = desired{content: resource.StructContent(r.GetResource()), ready: r.GetReady(), connectionDetails: r.GetConnectionDetails()}
	}
	for _, key := range value.Keys(req.GetObserved().GetResources()) {
		live := resource.NewLive(key, req.GetObserved().GetResources()[key].GetResource())
		if _, isEarlierSteps := resources[key]; isEarlierSteps || live.IsBeingDeleted {
			continue
		}
		applied, _, err := live.LastApplied()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
		resources[key] = desired{content: applied}
	}

	xr := req.GetDesired().GetComposite()
	rsp := response.To(req, ttl)
	rsp.Desired = &fnv1.State{Composite: &fnv1.Resource{Resource: xr.GetResource(), ConnectionDetails: xr.GetConnectionDetails(), Ready: fnv1.Ready_READY_FALSE}}
	rsp.Requirements = reader.Requirements()
	response.ConditionFalse(rsp, ConditionRendered, ReasonWaiting).
		WithMessage(bounded("the step waits for Crossplane to fetch "+value.Some(reader.Selectors()), maxMessage)).TargetCompositeAndClaim()
	return (&Reply{response: rsp, desired: resources}).withinLimit()
}
