package main

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/resource"
	"github.com/functionkustomize/function-kustomize/internal/source"
	"github.com/functionkustomize/function-kustomize/internal/stage/compose"
	"github.com/functionkustomize/function-kustomize/internal/stage/env"
	"github.com/functionkustomize/function-kustomize/internal/stage/handover"
	"github.com/functionkustomize/function-kustomize/internal/stage/keep"
	"github.com/functionkustomize/function-kustomize/internal/stage/keys"
	"github.com/functionkustomize/function-kustomize/internal/stage/ready"
	"github.com/functionkustomize/function-kustomize/internal/stage/respond"
	"github.com/functionkustomize/function-kustomize/internal/stage/status"
	"github.com/functionkustomize/function-kustomize/internal/worker"
)

var _ fnv1.FunctionRunnerServiceServer = (*Function)(nil)

// Function builds a Kustomize tree for an XR, and merges variables into it.
type Function struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	log         logging.Logger
	ttl         time.Duration
	sources     *source.Loader
	expressions *expr.Compiler
	workers     *worker.Pool
}

// RunFunction answers with all that the step composes, or with one fatal result
// and nothing of it. It returns no error, as Crossplane would then drop the
// condition that tells the claim why.
func (f *Function) RunFunction(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	return f.Reply(ctx, req).Response(), nil
}

// Reply is RunFunction before the resources are decoded, which the server does not need.
func (f *Function) Reply(ctx context.Context, req *fnv1.RunFunctionRequest) *respond.Reply {
	reply, err := f.run(ctx, req)
	if err != nil {
		earlier, _ := handover.Read(req) // If that is what failed, err says so.
		reply = respond.Failure(req, f.ttl, err, earlier.Warnings...)
	}
	f.log.Debug("Ran function", "tag", req.GetMeta().GetTag(), "resources", len(reply.Resources), "failed", err != nil)
	return reply
}

// run runs the stages. None of them changes the request.
func (f *Function) run(ctx context.Context, req *fnv1.RunFunctionRequest) (reply *respond.Reply, err error) {
	defer f.recoverAs(&err)
	observed := resource.Observed(req.GetObserved().GetResources())
	xrNamespace := resource.NamespaceOf(req.GetObserved().GetComposite().GetResource())

	in, err := v1beta1.Decode(req.GetInput())
	if err != nil {
		return nil, err
	}
	files, err := f.sources.Load(ctx, in, req.GetCredentials())
	if err != nil {
		return nil, err
	}
	earlier, err := handover.Read(req)
	if err != nil {
		return nil, err
	}

	// The first build sees no observed resource, and decides what exists.
	scope := f.expressions.Scope(ctx, req)
	plan, err := compose.Step{Builder: f.workers, Input: in, RawInput: req.GetInput(), Files: files}.Plan(ctx, scope, earlier.Resources)
	if err != nil {
		return nil, err
	}
	keyed, err := keys.Assign(plan.Resources, keys.Options{Observed: observed, XRNamespace: xrNamespace, AllowReplace: in.AllowReplace})
	if err != nil {
		return nil, err
	}

	// Now that each resource has a key, expressions can read the observed ones.
	scope = scope.WithObserved(func(name string) (string, error) { return resource.KeyOf(name, keyed, observed) })
	resources, buildWarnings, err := plan.Fill(ctx, scope, keyed)
	if err != nil {
		return nil, err
	}
	resources, envWarnings, err := env.Merge(scope, in, resources)
	if err != nil {
		return nil, err
	}
	resources, keepWarnings, err := keep.Fields(resources)
	if err != nil {
		return nil, err
	}
	resources, err = ready.Decide(scope, resources)
	if err != nil {
		return nil, err
	}
	resources, err = keep.Superseded(resources, observed, xrNamespace)
	if err != nil {
		return nil, err
	}
	xr, statusWarnings, err := status.Composite(scope, in, req)
	if err != nil {
		return nil, err
	}

	warnings := slices.Concat(buildWarnings, envWarnings, keepWarnings, statusWarnings)
	slices.Sort(warnings)
	next, err := handover.Write(req, handover.Earlier{Resources: resources, Warnings: slices.Concat(earlier.Warnings, warnings)})
	if err != nil {
		return nil, err
	}
	return respond.Success(req, f.ttl, respond.Outcome{
		Resources: resources, Composite: xr, Context: next, Warnings: warnings, EarlierWarnings: earlier.Warnings,
	})
}

// recoverAs turns a panic into an error, so that it fails only one call. What a
// panic carries may be a user's value, so the error gives only its type.
func (f *Function) recoverAs(err *error) {
	if cause := recover(); cause != nil {
		f.log.Info("Recovered from a panic", "stack", string(debug.Stack()))
		*err = fmt.Errorf("internal error (%T); please report it with the function's log", cause)
	}
}
