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
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/internal/engine/worker"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/expr/include"
	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
	"github.com/functionkustomize/function-kustomize/internal/fetch/source"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
	"github.com/functionkustomize/function-kustomize/internal/stage/apply"
	"github.com/functionkustomize/function-kustomize/internal/stage/compose"
	"github.com/functionkustomize/function-kustomize/internal/stage/deploy"
	"github.com/functionkustomize/function-kustomize/internal/stage/env"
	"github.com/functionkustomize/function-kustomize/internal/stage/guard"
	"github.com/functionkustomize/function-kustomize/internal/stage/handover"
	"github.com/functionkustomize/function-kustomize/internal/stage/keep"
	"github.com/functionkustomize/function-kustomize/internal/stage/keys"
	"github.com/functionkustomize/function-kustomize/internal/stage/names"
	"github.com/functionkustomize/function-kustomize/internal/stage/namespaces"
	"github.com/functionkustomize/function-kustomize/internal/stage/omit"
	"github.com/functionkustomize/function-kustomize/internal/stage/order"
	"github.com/functionkustomize/function-kustomize/internal/stage/ready"
	"github.com/functionkustomize/function-kustomize/internal/stage/required"
	"github.com/functionkustomize/function-kustomize/internal/stage/respond"
	"github.com/functionkustomize/function-kustomize/internal/stage/secrets"
	"github.com/functionkustomize/function-kustomize/internal/stage/status"
	"github.com/functionkustomize/function-kustomize/internal/stage/usage"
	"github.com/functionkustomize/function-kustomize/internal/stage/validate"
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
	c := &call{Function: f, req: req, cluster: requirement.NewReader(req)}
	reply, err := c.run(ctx)
	if errors.Is(err, requirement.ErrNotFetched) {
		reply, err = respond.Ask(req, f.ttl, c.cluster)
	}
	if err != nil {
		reply = respond.Failure(req, f.ttl, c.exposure.Withhold(err, build.InName, "the step fails"), handover.Warnings(req)...)
	}
	f.log.Debug("Ran function", "tag", req.GetMeta().GetTag(), "resources", len(reply.Resources), "failed", err != nil)
	return reply
}

// A call holds what is read once, and given to each stage that needs it.
type call struct {
	*Function
	req     *fnv1.RunFunctionRequest
	cluster *requirement.Reader

	step             source.Step
	xr               *structpb.Struct
	home             resource.Home
	observed, usages resource.Observed
	earlier          handover.Earlier
	// exposure grows as secrets are put into resources, and decides which messages may be shown.
	exposure build.Exposure
}

// run runs the stages. None of them changes the request.
func (c *call) run(ctx context.Context) (reply *respond.Reply, err error) {
	defer c.recoverAs(&err)
	if err := c.read(ctx); err != nil {
		return nil, err
	}
	scope, err := c.admit(c.expressions.Scope(ctx, c.req))
	if err != nil {
		return nil, err
	}

	// The copies and the first build decide what exists, so they see none of this step's observed resources.
	copies, waits, err := include.Expand(scope.WithObserved(c.observed, c.earlier.KeyOf), c.step.Input.Include, c.maxResources)
	if err != nil {
		return nil, err
	}
	options := compose.Options{
		Builder: c.builder, Input: c.step.Input, Overlays: c.step.Overlays, Tree: c.step.Tree, Owner: c.step.ID(),
		Step: c.earlier.Trees, Position: c.earlier.Steps, Copies: copies, Waits: waits, Exposure: &c.exposure,
	}
	made, err := c.make(ctx, scope, options)
	if err == nil && deploy.MayShowSecrets(made.resources, c.exposure.Reach > 0) {
		disguised, _ := c.make(ctx, scope.Disguised(), options) // If that fails, it has no resources.
		err = cmp.Or(ctx.Err(), deploy.CheckSecrets(made.resources, disguised.resources))
	}
	if err != nil {
		return nil, err
	}

	if made, err = c.decide(made); err != nil {
		return nil, err
	}
	if made.resources, err = c.retain(made.resources, made.plan); err != nil {
		return nil, err
	}
	if made.resources, err = (usage.Options{XR: c.xr, Observed: c.observed, Usages: c.usages, Cluster: c.cluster}).Compose(made.resources); err != nil {
		return nil, err
	}
	order.Probe(made.resources, c.home, c.cluster, c.observed, c.usages)
	return c.answer(made)
}

// read reads the request, and the tree that it names.
func (c *call) read(ctx context.Context) (err error) {
	c.xr = c.req.GetObserved().GetComposite().GetResource()
	c.home = resource.HomeOf(c.xr)
	c.observed, c.usages = resource.Observe(c.req.GetObserved().GetResources())
	if c.step, err = c.sources.Load(ctx, c.req); err != nil {
		return err
	}
	c.earlier, err = handover.Read(c.req, c.step.InputSum, c.observed, c.step.Kinds)
	c.exposure = c.earlier.Exposure
	return err
}

// admit returns the scope that has the Input's requirements and locals, if the XR passes its validations.
func (c *call) admit(base expr.Scope) (expr.Scope, error) {
	in, options := c.step.Input, required.Options{Cluster: c.cluster, Home: c.home, Kinds: c.step.Kinds}
	locals := expr.Binding{Locals: in.Locals, At: expr.Path{"locals"}}
	scope, err := base.WithRequired(required.Declared(in, options)).Bind(locals)
	if err != nil {
		return scope, err
	}
	found, err := required.Read(scope, in, options)
	if err != nil && !errors.Is(err, requirement.ErrNotFetched) {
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
	scope        expr.Scope
	plan         compose.Plan
	destinations deploy.Plan
}

// make runs the stages that say which resources there are and where, and then fills them.
func (c *call) make(ctx context.Context, scope expr.Scope, options compose.Options) (filled, error) {
	destinations, err := deploy.Evaluate(scope, c.step.Input.DeployTo, c.home)
	if err != nil {
		return filled{}, err
	}
	plan, err := options.Plan(ctx, scope, c.earlier.Resources)
	if err != nil {
		return filled{}, err
	}
	resources, warnings, err := destinations.Assign(plan.Resources)
	if err != nil {
		return filled{}, err
	}
	plan.Resources, c.observed = destinations.Claim(namespaces.LearnScopes(resources, c.observed, c.home, c.cluster), c.observed)
	made, err := c.fill(ctx, scope, plan, nil)
	// Only now are the pod templates known. A Job that must be replaced gets a new key.
	if reruns := keys.Reruns(made.resources); err == nil && len(reruns) > 0 {
		made, err = c.fill(ctx, scope, plan, reruns)
	}
	made.warnings, made.plan, made.destinations = append(made.warnings, warnings...), plan, destinations
	return made, err
}

// fill runs the stages that give each of a plan's resources its key and its content.
// Reruns are the keys of the live Jobs that are to be replaced.
func (c *call) fill(ctx context.Context, scope expr.Scope, plan compose.Plan, reruns []string) (filled, error) {
	keyed, err := keys.Assign(plan.Resources, keys.Options{
		Observed: c.observed, Home: c.home, Step: c.earlier.Trees, AllowReplace: c.step.Input.AllowReplace, Rerun: reruns,
	})
	if err != nil {
		return filled{}, err
	}
	// Now that each resource has a key, expressions can read the observed ones.
	scope = scope.WithObserved(c.observed, plan.KeyOf(keyed, c.observed))
	resources, buildWarnings, err := plan.Fill(ctx, scope, keyed)
	if err != nil {
		return filled{}, err
	}
	resources, namespaceWarnings, err := namespaces.Assign(resources, c.home)
	if err != nil {
		return filled{}, err
	}
	resources, envWarnings, err := env.Options{Input: c.step.Input, Copies: plan.Copies, Kinds: c.step.Kinds, Cluster: c.cluster, Home: c.home}.Merge(scope, resources)
	if err != nil {
		return filled{}, c.exposure.Withhold(err, build.InField, "the variables cannot be merged")
	}
	if c.exposure.Reach > 0 || len(scope.Secrets()) > 0 || c.cluster.HasReadSecret() {
		c.exposure.Add(build.Exposure{Reach: build.InData})
		if resources, err = secrets.Record(resources); err != nil {
			return filled{}, err
		}
	}
	resources, err = keep.Fields(resources)
	if err != nil {
		return filled{}, err
	}
	resources, jobWarnings, err := keep.Jobs(resources)
	if err != nil {
		return filled{}, err
	}
	resources, err = apply.Prepare(resources)
	return filled{resources: resources, warnings: slices.Concat(buildWarnings, namespaceWarnings, envWarnings, jobWarnings), scope: scope}, err
}

// decide runs the stages that say what is ready, and what is created now.
func (c *call) decide(made filled) (filled, error) {
	if err := names.Check(made.resources); err != nil {
		return filled{}, err
	}
	resources, err := ready.Decide(made.scope, made.plan.Copies, made.resources, c.observed, c.step.Kinds)
	if err != nil {
		return filled{}, err
	}
	keyOf := made.plan.KeyOf(resources, c.observed)
	if resources, err = made.destinations.Prepare(resources, keyOf); err != nil {
		return filled{}, err
	}
	if resources, err = order.Record(resources, keyOf); err != nil {
		return filled{}, err
	}
	resources, warnings := omit.Options{XR: c.xr, Cluster: c.cluster}.Harmful(resources)
	made.resources = order.AwaitDefinitions(order.Hold(resources, c.observed, c.step.Kinds), c.observed, c.step.Kinds)
	made.warnings = append(made.warnings, warnings...)
	return made, nil
}

// retain runs the stages that say what is not deleted, though it has left the build.
func (c *call) retain(resources []resource.Resource, plan compose.Plan) (_ []resource.Resource, err error) {
	if resources, err = keep.Superseded(resources, c.observed, c.step.Kinds); err != nil {
		return nil, err
	}
	if resources, err = keep.Protected(resources, c.observed); err != nil {
		return nil, err
	}
	if !c.step.Input.HasTree() {
		return keep.Stranded(resources, c.observed, c.earlier.Steps)
	}
	if err = plan.CheckDeletions(resources, c.observed); err == nil && !c.step.Input.AllowReplace {
		err = guard.Options{Observed: c.observed, Tree: c.step.Tree, Step: plan.Step, IsSwitchedOff: plan.IsSwitchedOff}.Check(resources)
	}
	if err != nil || len(plan.Waits) == 0 {
		return resources, err
	}
	return keep.Undecided(resources, c.observed, plan.Step)
}

// answer adds the XR's own fields, and the notes for the next step.
func (c *call) answer(made filled) (*respond.Reply, error) {
	plan := made.plan
	xr, statusWarnings, err := status.Composite(made.scope, c.step.Input, c.req)
	if err != nil {
		return nil, err
	}
	warnings := slices.Sorted(slices.Values(slices.Concat(made.warnings, statusWarnings, ready.Unconnected(made.scope, made.resources))))
	if len(warnings) > 0 && c.exposure.Reach == build.InName {
		warnings = []string{c.exposure.Instead("the step has a warning")}
	}
	all := c.earlier.Then(c.step.Input, handover.Earlier{Warnings: warnings, Waits: plan.Waits, Exposure: c.exposure})
	all.Resources = ready.StandIn(made.resources, len(all.Waits) > 0)
	next, err := handover.Write(c.req, all, c.cluster.Requirements() != nil)
	if err != nil {
		return nil, err
	}
	return respond.Success(c.req, c.ttl, respond.Outcome{
		Resources: all.Resources, Waits: all.Waits, Composite: xr, Context: next, Cluster: c.cluster, Warnings: warnings, EarlierWarnings: c.earlier.Warnings,
		Exposure: c.exposure, Kinds: c.step.Kinds, Files: c.step.Tree.Files, Secrets: c.exposure.WithPieces(made.scope.Secrets()),
		Templates: plan.Templates(), Substitutes: plan.Substitutes, Lookups: made.scope.Lookups(),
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
