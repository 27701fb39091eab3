package cli

import (
	"context"

	"github.com/crossplane/function-sdk-go/logging"

	"github.com/functionkustomize/function-kustomize/internal/cli/crd"
	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/cli/pipeline"
	"github.com/functionkustomize/function-kustomize/internal/cli/review"
)

// Pipeline holds the flags of the commands that run a Composition.
type Pipeline struct {
	XRD               string            `help:"File with the XRD. XRs get its defaults and must pass it, and expressions may read only its fields." name:"xrd" placeholder:"FILE"`
	CRDs              string            `help:"File or directory with the CRDs that the composed resources must pass." name:"crds" placeholder:"PATH"`
	Environment       string            `help:"File with EnvironmentConfigs, or with just their data." placeholder:"FILE"`
	Credentials       string            `help:"File or directory with the Secrets that the steps' credentials name." placeholder:"PATH"`
	RequiredResources string            `help:"File or directory with the cluster's resources that steps require." placeholder:"PATH"`
	Function          map[string]string `help:"Call another function of the pipeline, which runs with --insecure. Repeat it for each." placeholder:"NAME=ADDRESS"`
	SkipStep          []string          `help:"Leave a step out. Repeat it for each." placeholder:"NAME"`

	Limits
}

// A session is a Composition that is ready to be run.
type session struct {
	runner   *pipeline.Runner
	reviewer review.Reviewer
	function Function
}

func (s session) close() {
	s.runner.Close()
	s.function.Close()
}

// open reads a Composition, and what the flags name. The caller closes the session.
func (p Pipeline) open(ctx context.Context, app *App, file string, cluster live.Cluster) (session, error) {
	composition, err := pipeline.ReadComposition(file)
	if err != nil {
		return session{}, err
	}
	function, err := p.newFunction(app, logging.NewNopLogger(), 0)
	if err != nil {
		return session{}, err
	}
	s, err := p.with(ctx, function, composition, cluster)
	if err != nil {
		function.Close()
	}
	return s, err
}

// with returns the session of a Composition, for a function that is running.
func (p Pipeline) with(ctx context.Context, function Function, c pipeline.Composition, cluster live.Cluster) (s session, err error) {
	if s.reviewer, err = p.reviewer(ctx, c, cluster); err != nil {
		return session{}, err
	}
	s.function = function
	s.runner, err = pipeline.NewRunner(c, pipeline.Options{
		Function: function, Cluster: cluster, Environment: p.Environment, Credentials: p.Credentials, Required: p.RequiredResources,
		XRD: s.reviewer.XRD, CRDs: s.reviewer.CRDs, Addresses: p.Function, Skip: p.SkipStep,
	})
	return s, err
}

// reviewer takes the definitions from the flags, and else from an API server.
func (p Pipeline) reviewer(ctx context.Context, c pipeline.Composition, cluster live.Cluster) (r review.Reviewer, err error) {
	api, _ := cluster.(*live.API)
	switch {
	case p.XRD != "":
		r.XRD, err = crd.ReadXRD(p.XRD, c.Composes)
	case api != nil:
		r.XRD, err = crd.FetchXRD(ctx, api, c.Composes)
	}
	if err == nil && (p.CRDs != "" || api != nil) {
		r.CRDs, err = crd.NewSet(p.CRDs, api)
	}
	return r, err
}
