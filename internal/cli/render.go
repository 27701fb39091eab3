package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/compose"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/pack"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

type renderCommand struct {
	XR          string `arg:"" help:"File with an XR or a claim." name:"xr-or-claim"`
	Composition string `arg:"" help:"File with the Composition."`

	Observed    string `help:"File or directory with the live composed resources." placeholder:"PATH"`
	Environment string `help:"File with EnvironmentConfigs, or with just their data." placeholder:"FILE"`
	Credentials string `help:"File or directory with the Secrets that the steps' credentials name." placeholder:"PATH"`
	Explain     bool   `help:"Print each key's reason, each variable's source and what waits, instead of the resources."`

	Limits
}

func (*renderCommand) Help() string {
	return "Examples:\n\n  function-kustomize render claim.yaml composition.yaml\n" +
		"  function-kustomize render xr.yaml composition.yaml --observed live.yaml --explain"
}

func (c *renderCommand) Run(ctx context.Context, app *App) error {
	composition, err := readOne(c.Composition, "Composition", func(o object) bool { return o["kind"] == "Composition" })
	if err != nil {
		return err
	}
	req, err := c.request(composition)
	if err != nil {
		return err
	}
	parts, err := c.Parts(logging.NewNopLogger(), 0)
	if err != nil {
		return err
	}
	defer parts.Builder.Close()

	var trace compose.Trace
	ctx, fn := compose.WithTrace(ctx, &trace), app.NewFunction(parts)
	steps := fieldpath.List(composition, "spec", "pipeline")
	if len(steps) == 0 {
		return fmt.Errorf("%s: the Composition has no spec.pipeline", c.Composition)
	}
	waiting := ""
	for _, step := range steps {
		if c.Environment != "" && strings.Contains(fieldpath.String(step, "functionRef", "name"), "environment-configs") {
			continue // The flag stands in for it.
		}
		if waiting, err = c.runStep(ctx, app, fn, req, step); err != nil {
			return fmt.Errorf("step %s: %w", fieldpath.String(step, "step"), err)
		}
	}

	if c.Explain {
		return explain(app.Out, req, trace, c.Observed != "")
	}
	if waiting != "" {
		app.say("waiting: %s; --observed supplies live resources", waiting)
	}
	return printState(app.Out, req)
}

// runStep leaves the step's outcome in req, and returns what waits.
func (c *renderCommand) runStep(ctx context.Context, app *App, fn fnv1.FunctionRunnerServiceServer, req *fnv1.RunFunctionRequest, step any) (string, error) {
	if !pack.IsOurStep(step) {
		return "", fmt.Errorf("%s is another function; use `crossplane render`, with this one started as `%s --insecure`",
			fieldpath.String(step, "functionRef", "name"), program)
	}
	var inputErr, credentialsErr error
	req.Input, inputErr = structpb.NewStruct(fieldpath.Object(step, "input"))
	req.Credentials, credentialsErr = c.credentials(step)
	if err := errors.Join(inputErr, credentialsErr); err != nil {
		return "", err
	}
	rsp, err := Call(ctx, fn, req)
	if err != nil {
		return "", err
	}
	for _, result := range rsp.GetResults() {
		if result.GetSeverity() == fnv1.Severity_SEVERITY_FATAL {
			return "", errors.New(result.GetMessage())
		}
		app.say("warning: step %s: %s", fieldpath.String(step, "step"), result.GetMessage())
	}
	req.Desired, req.Context = rsp.GetDesired(), rsp.GetContext()
	return rsp.GetConditions()[0].GetMessage(), nil
}

// Call runs fn in this process. The response goes through its encoding as it
// would on the wire, because cached resources are readable only after that.
func Call(ctx context.Context, fn fnv1.FunctionRunnerServiceServer, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	sent, err := fn.RunFunction(ctx, req)
	if err != nil {
		return nil, err
	}
	data, err := proto.Marshal(sent)
	if err != nil {
		return nil, err
	}
	received := &fnv1.RunFunctionResponse{}
	return received, proto.Unmarshal(data, received)
}

// printState prints the XR and then each resource with its key, as `crossplane render` does.
func printState(out io.Writer, req *fnv1.RunFunctionRequest) error {
	live := req.GetObserved().GetComposite().GetResource().AsMap()
	metadata := object{"name": fieldpath.Get(live, "metadata", "name")}
	namespace := fieldpath.String(live, "metadata", "namespace")
	if namespace != "" {
		metadata["namespace"] = namespace
	}
	xr := req.GetDesired().GetComposite().GetResource().AsMap()
	xr["apiVersion"], xr["kind"], xr["metadata"] = live["apiVersion"], live["kind"], metadata

	objects := []object{xr}
	for _, key := range value.Keys(req.GetDesired().GetResources()) {
		o := req.GetDesired().GetResources()[key].GetResource().AsMap()
		if err := set(o, key, "metadata", "annotations", v1beta1.AnnotationPin); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
		if namespace != "" {
			fieldpath.Object(o, "metadata")["namespace"] = namespace
		}
		objects = append(objects, o)
	}
	var text strings.Builder
	for _, o := range objects {
		data, err := yaml.Marshal(o)
		if err != nil {
			return err
		}
		text.WriteString("---\n" + string(data))
	}
	_, err := io.WriteString(out, text.String())
	return err
}
