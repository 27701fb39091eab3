// Package respond turns the outcome of a step into its response.
package respond

import (
	"errors"
	"fmt"
	"slices"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/response"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// maxResponse is what Crossplane accepts, in bytes. It has no option for more.
const maxResponse = 4 << 20

// An Outcome is what the stages made.
type Outcome struct {
	Resources []resource.Resource
	Composite *fnv1.Resource
	Context   *structpb.Struct
	// Cluster has what the step has read of the cluster. It may be nil.
	Cluster *requirement.Reader
	// Warnings are this step's, and EarlierWarnings those of this function's steps before it.
	Warnings, EarlierWarnings []string
	// Waits say which entries of include wait, in this step or before.
	Waits []build.Hole
	// Exposure says whether a message may name a resource.
	Exposure build.Exposure

	// These are for the commands, and are not sent: the step's kinds, its tree, and its results that were computed from a secret.
	Kinds   kinds.Set
	Files   map[string]string
	Secrets []string
	// Templates are the files that were evaluated, and Substitutes say where each of Flux's variables came from.
	Templates   []string
	Substitutes map[string]string
	Lookups     []expr.Lookup
}

// A Reply is a response whose resources have yet to be put into it. A caller in
// this process wants them decoded, and the server would only encode them again.
type Reply struct {
	// Outcome is empty after a failure, and while the step only asks.
	Outcome
	// Err is why the step failed, or nil.
	Err error

	// response lacks the desired resources, unless the step failed.
	response *fnv1.RunFunctionResponse
	desired  map[string]desired
}

// desired is an fnv1.Resource whose content may still be encoded.
type desired struct {
	content           resource.Content
	ready             fnv1.Ready
	connectionDetails map[string][]byte
}

// Response returns the whole response.
func (r *Reply) Response() *fnv1.RunFunctionResponse { return r.ResponseWith(resource.Content.Struct) }

// ResponseWith returns the response, with each resource's content as convert gives it.
func (r *Reply) ResponseWith(convert func(resource.Content) *structpb.Struct) *fnv1.RunFunctionResponse {
	rsp := r.response
	if r.desired == nil {
		return rsp
	}
	state := &fnv1.State{Composite: rsp.GetDesired().GetComposite(), Resources: make(map[string]*fnv1.Resource, len(r.desired))}
	for key, d := range r.desired {
		state.Resources[key] = &fnv1.Resource{Resource: convert(d.content), Ready: d.ready, ConnectionDetails: d.connectionDetails}
	}
	return &fnv1.RunFunctionResponse{
		Meta: rsp.GetMeta(), Desired: state, Results: rsp.GetResults(), Context: rsp.GetContext(),
		Conditions: rsp.GetConditions(), Requirements: rsp.GetRequirements(),
	}
}

// Success returns the reply for a step that ran to its end.
func Success(req *fnv1.RunFunctionRequest, ttl time.Duration, outcome Outcome) (*Reply, error) {
	resources, err := desiredResources(outcome.Resources, req.GetDesired().GetResources())
	if err != nil {
		return nil, err
	}
	xr := outcome.Composite
	if len(outcome.Waits) > 0 || slices.ContainsFunc(outcome.Resources, resource.Resource.Waits) {
		// Crossplane would call the XR ready, as it knows nothing of what is held back.
		xr = &fnv1.Resource{Resource: xr.GetResource(), ConnectionDetails: xr.GetConnectionDetails(), Ready: fnv1.Ready_READY_FALSE}
	}
	rsp := response.To(req, ttl)
	rsp.Desired, rsp.Context = &fnv1.State{Composite: xr}, outcome.Context
	if outcome.Cluster != nil {
		rsp.Requirements = outcome.Cluster.Requirements()
	}
	report(req, rsp, outcome)

	return (&Reply{Outcome: outcome, response: rsp, desired: resources}).withinLimit()
}

func (r *Reply) withinLimit() (*Reply, error) {
	if size := r.size(); size > maxResponse {
		return nil, fmt.Errorf("the response would be %d bytes, and Crossplane accepts 4 MiB, which no flag changes; compose fewer or smaller resources", size)
	}
	return r, nil
}

func desiredResources(resources []resource.Resource, earlier map[string]*fnv1.Resource) (map[string]desired, error) {
	all := make(map[string]desired, len(resources))
	for _, r := range resources {
		d := desired{content: r.Content, ready: r.Ready, connectionDetails: earlier[r.Key].GetConnectionDetails()}
		if r.StandsIn {
			d.ready = fnv1.Ready_READY_FALSE
		}
		var err error
		switch {
		case r.Class == resource.HeldBack && earlier[r.Key] == nil:
			continue
		case r.Class == resource.HeldBack:
			d.content = resource.StructContent(earlier[r.Key].GetResource())
			all[r.Key] = d
			continue
		case r.IsHeld() && r.IsNew():
			continue // It is held back until its data is there.
		case r.IsHeld():
			// Leaving it out would delete it, and its content would blank the missing fields.
			d.content, err = r.Held()
		}
		if err == nil {
			d.content, err = r.Outer(d.content)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", r.Key, err)
		}
		all[r.Key] = d
	}
	return all, nil
}

// size returns the response's size on the wire, or a few bytes more for each resource.
func (r *Reply) size() int {
	const framing = 18 // The tags and lengths around one resource, and its readiness.
	size := proto.Size(r.response)
	for key, d := range r.desired {
		size += framing + len(key) + d.content.Size()
		if d.connectionDetails != nil {
			size += proto.Size(&fnv1.Resource{ConnectionDetails: d.connectionDetails})
		}
	}
	return size
}

// Failure returns the reply for a step that failed. It changes nothing.
func Failure(req *fnv1.RunFunctionRequest, ttl time.Duration, err error, earlierWarnings ...string) *Reply {
	rsp, message := response.To(req, ttl), bounded(err.Error(), maxMessage)
	// A fatal result never reaches the claim, so a condition goes with it.
	response.ConditionFalse(rsp, ConditionRendered, ReasonFailed).WithMessage(withWarnings(message, earlierWarnings)).TargetCompositeAndClaim()
	response.Fatal(rsp, errors.New(message))
	if proto.Size(rsp) > maxResponse {
		rsp.Desired, rsp.Context = nil, nil // Crossplane ignores both after a fatal result.
	}
	return &Reply{Err: err, response: rsp}
}
