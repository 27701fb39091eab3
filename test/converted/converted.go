// Package converted compares what a Composition makes with the real function-patch-and-transform, and after convert.
package converted

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/cli/crossplane"
	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/cli/pipeline"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

// Peer is the function that convert is judged against.
const Peer = "function-patch-and-transform"

// An Object is a Kubernetes object.
type Object = map[string]any

// ErrRefused says that patch-and-transform itself fails for an XR, so there is nothing to compare.
var ErrRefused = errors.New("patch-and-transform fails")

// Functions are the two, running.
type Functions map[string]*harness.Server

// Start starts both.
func Start(ctx context.Context) (Functions, error) {
	all := Functions{}
	for _, name := range []string{Peer, harness.Function} {
		server, err := harness.Start(ctx, name)
		if err != nil {
			return nil, err
		}
		all[name] = server
	}
	return all, nil
}

// Stop stops both.
func (f Functions) Stop() {
	for _, server := range f {
		_ = server.Stop() // The peer does not end by itself.
	}
}

// A Case is an XR, and what the world says about its resources.
type Case struct {
	XR Object
	// Environment is a file with the environment's data.
	Environment string
	// Report gives a live resource its status, and returns its connection details.
	Report func(key string, o Object) map[string][]byte
}

// reconciles is enough for a value to pass through the XR's status several times.
const reconciles = 8

// Compare runs both Compositions for a new XR, and then on what the original leaves live, reconcile after reconcile.
func (f Functions) Compare(ctx context.Context, original Object, converted string, c Case) error {
	var after Object
	if err := yaml.Unmarshal([]byte(converted), &after); err != nil {
		return err
	}
	theirs, theirErr := f.runner(original, c.Environment)
	ours, err := f.runner(after, c.Environment)
	if err = errors.Join(theirErr, err); err != nil {
		return err
	}
	defer theirs.Close()
	defer ours.Close()

	xr, observed, connections := runtime.DeepCopyJSON(c.XR), live.ByKey{}, pipeline.Connections{}
	for round := range reconciles {
		want, err := theirs.RunWith(ctx, xr, observed, connections)
		if err != nil {
			return fmt.Errorf("%w: %w", ErrRefused, err)
		}
		got, err := ours.RunWith(ctx, xr, observed, connections)
		if err != nil {
			return fmt.Errorf("reconcile %d: %w", round, err)
		}
		// While a resource is held back, each keeps the XR unready in a way of its own.
		isHeld := want.Desired.GetComposite().GetReady() == fnv1.Ready_READY_FALSE || got.Desired.GetComposite().GetReady() == fnv1.Ready_READY_FALSE
		if diff := differences(outcomeOf(want, isHeld), outcomeOf(got, isHeld)); diff != "" {
			return fmt.Errorf("reconcile %d differs (-theirs +ours):\n%s", round, diff)
		}
		before := value.Digest(Object{"xr": xr, "observed": len(observed)})
		for key, o := range want.Applied() {
			crossplane.Complete(xr, key, o)
			if observed[key], err = crossplane.Stored(observed[key], o); err != nil {
				return err
			}
			connections[key] = c.Report(key, observed[key])
		}
		if status := statusOf(want); status != nil {
			xr["status"] = value.Overlaid(xr["status"], status)
		}
		if before == value.Digest(Object{"xr": xr, "observed": len(observed)}) {
			break
		}
	}
	return nil
}

func (f Functions) runner(o Object, environment string) (*pipeline.Runner, error) {
	c, err := pipeline.ParseComposition(o)
	if err != nil {
		return nil, err
	}
	addresses := map[string]string{Peer: f[Peer].Address, harness.Function: f[harness.Function].Address}
	return pipeline.NewRunner(c, pipeline.Options{Cluster: &live.Dump{}, Environment: environment, Addresses: addresses})
}

// An outcome is what reaches the cluster.
type outcome struct {
	Resources map[string]Object
	Ready     []string
	Status    any
	Details   map[string]string
}

func outcomeOf(r pipeline.Result, isHeld bool) outcome {
	o := outcome{Resources: r.Applied(), Status: statusOf(r), Details: map[string]string{}}
	for _, key := range slices.Sorted(maps.Keys(o.Resources)) {
		if r.Desired.GetResources()[key].GetReady() == fnv1.Ready_READY_TRUE && r.Observed.GetResources()[key] != nil && !isHeld {
			o.Ready = append(o.Ready, key)
		}
	}
	if fieldpath.Get(r.Observed.GetComposite().GetResource(), "spec", "crossplane") == nil {
		for name, data := range r.Desired.GetComposite().GetConnectionDetails() {
			o.Details[name] = string(data)
		}
	}
	return o
}

func statusOf(r pipeline.Result) any {
	return value.FromStruct(r.Desired.GetComposite().GetResource())["status"]
}

// differences leaves out what is all one to an API server, and the origin, which only this function records.
func differences(theirs, ours outcome) string {
	for key, o := range ours.Resources {
		nullForEmpty(theirs.Resources[key], o)
		delete(fieldpath.Object(o, "metadata", "annotations"), v1beta1.AnnotationOrigin)
	}
	nullForEmpty(theirs.Status, ours.Status)
	for _, o := range slices.AppendSeq(slices.Collect(maps.Values(theirs.Resources)), maps.Values(ours.Resources)) {
		kinds.DropNulls(o, kinds.Job, true)
		maps.DeleteFunc(fieldpath.Ensure(o, "metadata"), func(_ string, v any) bool { return fieldpath.Object(v) != nil && len(fieldpath.Object(v)) == 0 })
	}
	return cmp.Diff(theirs, ours)
}

// nullForEmpty takes over each null that patch-and-transform has made of an empty list, as it does when it merges or decodes one.
func nullForEmpty(theirs, ours any) {
	for name, field := range fieldpath.Object(theirs) {
		if list, isList := fieldpath.Get(ours, name).([]any); field == nil && isList && len(list) == 0 {
			fieldpath.Object(ours)[name] = nil
		}
		nullForEmpty(field, fieldpath.Get(ours, name))
	}
}

// WriteYAML writes a value to a file.
func WriteYAML(path string, v any) error {
	text, err := yaml.Marshal(v)
	return errors.Join(err, os.WriteFile(path, text, 0o600))
}
