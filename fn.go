package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/cluster"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/include"
	"github.com/functionkustomize/function-kustomize/internal/resource"
	"github.com/functionkustomize/function-kustomize/internal/source"
	"github.com/functionkustomize/function-kustomize/internal/stage/compose"
	"github.com/functionkustomize/function-kustomize/internal/stage/env"
	"github.com/functionkustomize/function-kustomize/internal/stage/handover"
	"github.com/functionkustomize/function-kustomize/internal/stage/keep"
	"github.com/functionkustomize/function-kustomize/internal/stage/keys"
	"github.com/functionkustomize/function-kustomize/internal/stage/names"
	"github.com/functionkustomize/function-kustomize/internal/stage/namespaces"
	"github.com/functionkustomize/function-kustomize/internal/stage/order"
	"github.com/functionkustomize/function-kustomize/internal/stage/ready"
	"github.com/functionkustomize/function-kustomize/internal/stage/required"
	"github.com/functionkustomize/function-kustomize/internal/stage/respond"
	"github.com/functionkustomize/function-kustomize/internal/stage/status"
	"github.com/functionkustomize/function-kustomize/internal/stage/validate"
	"github.com/functionkustomize/function-kustomize/internal/worker"
)

var _ fnv1.FunctionRunnerServiceServer = (*Function)(nil)

// Function builds a Kustomize tree for an XR, and merges variables into it.
type Function struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	log          logging.Logger
	ttl          time.Duration
	maxResources int
	sources      *source.Loader
	expressions  *expr.Compiler
	builder      build.Builder
	collectors   []prometheus.Collector
	workers      *worker.Pool
}

// RunFunction answers with all that the step composes, or with one fatal result
// and nothing of it. It returns no error, as Crossplane would then drop the
// condition that tells the claim why.
func (f *Function) RunFunction(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	return f.Reply(ctx, req).Response(), nil
}

// Reply is RunFunction before the resources are decoded, which the server does not need.
func (f *Function) Reply(ctx context.Context, req *fnv1.RunFunctionRequest) *respond.Reply {
	reader := cluster.NewReader(req)
	reply, err := f.run(ctx, req, reader)
	if errors.Is(err, cluster.ErrNotFetched) {
		reply, err = respond.Ask(req, f.ttl, reader)
	}
	if err != nil {
		earlier, _ := handover.Read(req) // If that is what failed, err says so.
		reply = respond.Failure(req, f.ttl, err, earlier.Warnings...)
	}
	f.log.Debug("Ran function", "tag", req.GetMeta().GetTag(), "resources", len(reply.Resources), "failed", err != nil)
	return reply
}

// run runs the stages. None of them changes the request.
func (f *Function) run(ctx context.Context, req *fnv1.RunFunctionRequest, reader *cluster.Reader) (reply *respond.Reply, err error) {
	defer f.recoverAs(&err)
	observed := resource.Observed(req.GetObserved().GetResources())
	home := resource.HomeOf(req.GetObserved().GetComposite().GetResource())

	in, err := v1beta1.Decode(req.GetInput())
	if err != nil {
		return nil, err
	}
	tree, err := f.sources.Load(ctx, in, req.GetCredentials())
	if err != nil {
		return nil, err
	}
	earlier, err := handover.Read(req)
	if err != nil {
		return nil, err
	}
	scope, err := admit(f.expressions.Scope(ctx, req), in, required.Options{Cluster: reader, Home: home, Files: tree.Files})
	if err != nil {
		return nil, err
	}

	// The copies and the first build see no observed resource, and decide what exists.
	copies, err := include.Expand(scope, in.Include, f.maxResources)
	if err != nil {
		return nil, err
	}
	step := compose.Step{Builder: f.builder, Input: in, Tree: tree, Number: earlier.Trees, Copies: copies}
	plan, err := step.Plan(ctx, scope, earlier.Resources)
	if err != nil {
		return nil, err
	}
	options := keys.Options{Observed: observed, Home: home, Step: step.Number, Files: tree.Files, AllowReplace: in.AllowReplace}
	merges := env.Step{Input: in, Copies: copies, Cluster: reader, Home: home}
	made, err := fill(ctx, scope, plan, options, merges)
	if err != nil {
		return nil, err
	}
	// Only now are the pod templates known. A Job that must be replaced gets a new key.
	options.Rerun = keys.Reruns(made.resources)
	if len(options.Rerun) > 0 {
		made, err = fill(ctx, scope, plan, options, merges)
		if err != nil {
			return nil, err
		}
	}

	resources, err := decide(made, plan, copies, observed)
	if err != nil {
		return nil, err
	}
	xr, statusWarnings, err := status.Composite(made.scope, in, req)
	if err != nil {
		return nil, err
	}

	warnings := slices.Sorted(slices.Values(slices.Concat(made.warnings, statusWarnings)))
	next, err := handover.Write(req, earlier.Then(in, resources, warnings), reader.Requirements() != nil)
	if err != nil {
		return nil, err
	}
	return respond.Success(req, f.ttl, respond.Outcome{
		Resources: resources, Composite: xr, Context: next, Cluster: reader, Warnings: warnings, EarlierWarnings: earlier.Warnings,
		Files: tree.Files, Secrets: scope.Secrets(),
	})
}

// admit returns the scope that has the Input's requirements and locals, if the XR passes its validations.
func admit(base expr.Scope, in *v1beta1.Input, options required.Options) (expr.Scope, error) {
	locals := expr.Binding{Locals: in.Locals, At: expr.Path{"locals"}}
	scope, err := base.WithRequired(required.Declared(in, options)).Bind(locals)
	if err != nil {
		return scope, err
	}
	found, err := required.Read(scope, in, options)
	if err != nil && !errors.Is(err, cluster.ErrNotFetched) {
		// The author's words say more than that a name is missing or wrong.
		err = cmp.Or(validate.Check(scope, in.Validations, expr.Required), err)
	}
	if err != nil {
		return scope, err
	}
	if len(found) > 0 {
		if scope, err = base.WithRequired(found).Bind(locals); err != nil {
			return scope, err
		}
	}
	return scope, validate.Check(scope, in.Validations, 0)
}

// filled is a plan's resources, with their keys and all of their content.
type filled struct {
	resources []resource.Resource
	warnings  []string
	// scope sees the observed resources.
	scope expr.Scope
}

// fill runs the stages that give each of a plan's resources its key and its content.
func fill(ctx context.Context, scope expr.Scope, plan compose.Plan, options keys.Options, merges env.Step) (filled, error) {
	keyed, err := keys.Assign(plan.Resources, options)
	if err != nil {
		return filled{}, err
	}
	// Now that each resource has a key, expressions can read the observed ones.
	scope = scope.WithObserved(func(name string, inCopy int) (string, error) {
		return resource.KeyOf(name, inCopy, keyed, options.Observed)
	})
	resources, buildWarnings, err := plan.Fill(ctx, scope, keyed)
	if err != nil {
		return filled{}, err
	}
	resources, namespaceWarnings, err := namespaces.Assign(resources, options.Home)
	if err != nil {
		return filled{}, err
	}
	resources, envWarnings, err := merges.Merge(scope, resources)
	if err != nil {
		return filled{}, err
	}
	resources, err = keep.Fields(resources)
	if err != nil {
		return filled{}, err
	}
	resources, jobWarnings, err := keep.Jobs(resources)
	return filled{resources, slices.Concat(buildWarnings, namespaceWarnings, envWarnings, jobWarnings), scope}, err
}

// decide runs the stages that say what is created, ready and deleted.
func decide(made filled, plan compose.Plan, copies include.Copies, observed resource.Observed) ([]resource.Resource, error) {
	if err := names.Check(made.resources, plan.ExposedSecret()); err != nil {
		return nil, err
	}
	resources, err := ready.Decide(made.scope, copies, made.resources, observed)
	if err != nil {
		return nil, err
	}
	resources, err = order.Hold(resources, observed, plan.ExposedSecret())
	if err != nil {
		return nil, err
	}
	resources, err = keep.Superseded(resources, observed)
	if err != nil {
		return nil, err
	}
	resources, err = keep.Protected(resources, observed)
	if err != nil {
		return nil, err
	}
	return resources, plan.CheckDeletions(resources, observed)
}

// recoverAs turns a panic into an error, so that it fails only one call. What a
// panic carries may be a user's value, so the error gives only its type.
func (f *Function) recoverAs(err *error) {
	if cause := recover(); cause != nil {
		f.log.Info("Recovered from a panic", "stack", string(debug.Stack()))
		*err = fmt.Errorf("internal error (%T); please report it with the function's log", cause)
	}
}
