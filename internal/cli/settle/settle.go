// Package settle plays an XR's reconciles until nothing changes. It stands in for the
// controllers too: it makes each new resource ready, and invents the live data that expressions read.
package settle

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/functionkustomize/function-kustomize/internal/cli/crd"
	"github.com/functionkustomize/function-kustomize/internal/cli/crossplane"
	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/cli/pipeline"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

type object = map[string]any

// maxReconciles is far more than a chain of dependencies needs.
const maxReconciles = 200

// A State is an XR and its live resources. Settle does not change the one that it is given.
type State struct {
	XR   live.Object
	Live live.ByKey

	// status is what the pipeline has last written to the XR.
	status      object
	connections pipeline.Connections
	// isInvented has the keys of the resources whose controllers are played. Any other is left as it was given.
	isInvented map[string]bool
}

// Options say how an XR is reconciled.
type Options struct {
	Runner *pipeline.Runner
	// CRDs give the types of what is invented. They may be nil.
	CRDs *crd.Set
	// Reported returns the status that controllers give some resources of a result, by key. It wins over what is invented. It may be nil.
	Reported func(pipeline.Result) map[string]live.Object
}

// Settle returns the last state, and the result of the reconcile that changed nothing or failed.
// That result has the first state as its observed one, so it reads as one step from there.
func (o Options) Settle(ctx context.Context, state State) (State, pipeline.Result, error) {
	var first *fnv1.State
	for count := range maxReconciles {
		result, err := o.Runner.RunWith(ctx, state.XR, state.Live, state.connections)
		first = cmp.Or(first, result.Observed)
		if err != nil && len(state.isInvented) > 0 && count > 0 {
			err = fmt.Errorf("%w (in reconcile %d, with invented live data)", err, count+1)
		}
		var next State
		if err == nil {
			next, err = o.after(ctx, state, result)
		}
		if result.Observed = first; err != nil || reflect.DeepEqual(state, next) {
			return state, result, err
		}
		state = next
	}
	return state, pipeline.Result{}, fmt.Errorf("the XR still changes after %d reconciles; an expression may read what it has changed itself", maxReconciles)
}

// after returns the state once Crossplane has acted on a result, and the controllers have too.
func (o Options) after(ctx context.Context, state State, result pipeline.Result) (State, error) {
	next := State{XR: maps.Clone(state.XR), Live: live.ByKey{}, connections: pipeline.Connections{}, isInvented: map[string]bool{}}
	next.status = fieldpath.Object(result.Desired.GetComposite().GetResource(), "status")
	if len(state.status)+len(next.status) > 0 {
		status := fieldpath.Ensure(runtime.DeepCopyJSON(state.XR), "status")
		next.XR["status"] = crossplane.AfterApply(status, state.status, runtime.DeepCopyJSON(next.status))
	}
	c := controllers{
		ctx: ctx, crds: o.CRDs, kinds: result.Kinds(), built: result.Built(),
		observed: result.Readings(expr.Observed), connections: result.Readings(expr.Connections),
	}
	if o.Reported != nil {
		c.reported = o.Reported(result)
	}
	for key, desired := range result.Applied() {
		old := state.Live[key]
		isInvented := old == nil || state.isInvented[key]
		if isInvented {
			old, next.isInvented[key] = nil, true
		}
		crossplane.Complete(state.XR, key, desired)
		stored, err := crossplane.Stored(old, desired)
		if err != nil {
			return State{}, fmt.Errorf("%s: %w", key, err)
		}
		c.report(key, stored, isInvented)
		if next.Live[key] = stored; isInvented {
			next.connections[key] = c.connectionOf(key, stored)
		}
	}
	return next, nil
}

// controllers play all that act on the resources of one result.
type controllers struct {
	ctx   context.Context
	crds  *crd.Set
	kinds kinds.Set
	built map[string]resource.Resource
	// These are by key.
	observed, connections map[string][]*expr.Reading
	reported              map[string]object
}

// report gives a resource its status.
func (c controllers) report(key string, o object, isInvented bool) {
	target, isWrapper := o, resource.IsWrapper(o)
	switch {
	case isWrapper && isInvented:
		target = runtime.DeepCopyJSON(fieldpath.Object(o, "spec", "forProvider", "manifest"))
		fieldpath.Ensure(target, "metadata")["generation"] = int64(1)
	case isWrapper:
		target = fieldpath.Ensure(o, "status", "atProvider", "manifest")
	}
	if isInvented {
		kind := resource.KindOf(target)
		target["status"] = readyStatus(c.kinds.Of(kind.GroupKind()).Ready, target)
		i := inventor{name: resource.NameOf(target), settings: fieldpath.Get(target, "spec", "forProvider")}
		t := c.crds.TypeOf(c.ctx, kind)
		if condition := c.built[key].Facts; condition != nil && condition.Ready != "" {
			i.fill(target, pipeline.Parser().ReadingOfSelf(condition.Ready), t, wanted{isForReadiness: true})
		}
		for _, reading := range c.observed[key] {
			i.fill(target, reading, t, wanted{})
		}
	}
	if status := c.reported[key]; status != nil {
		target["status"] = merged(target["status"], runtime.DeepCopyJSON(status))
	}
	if isWrapper && isInvented {
		crossplane.Report(o, target)
	}
}

// merged is a merge patch: a null removes a field.
func merged(base, patch any) any {
	fields, isMap := patch.(object)
	if !isMap {
		return patch
	}
	into := fieldpath.Ensure(object{"": base}, "")
	for name, v := range fields {
		if into[name] = merged(into[name], v); v == nil {
			delete(into, name)
		}
	}
	return into
}

// connectionOf invents the connection details that are read. A resource that names no Secret never has any.
func (c controllers) connectionOf(key string, o object) map[string][]byte {
	if fieldpath.String(o, "spec", "writeConnectionSecretToRef", "name") == "" {
		return nil
	}
	details := map[string][]byte{}
	for _, reading := range c.connections[key] {
		for name, field := range reading.Fields {
			text, _ := inventor{name: resource.NameOf(o)}.scalar(field, &expr.Type{Sample: ""}, name).(string)
			details[name] = []byte(text)
		}
	}
	return details
}
