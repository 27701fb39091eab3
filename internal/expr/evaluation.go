package expr

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/interpreter"
	"google.golang.org/protobuf/types/known/structpb"
)

// An evaluation is one run of one expression. It is CEL's source of variables.
type evaluation struct {
	scope   Scope
	program *program
	self    *structpb.Struct

	// bound holds the variables that have been read.
	bound map[string]ref.Val
	// joined holds the provenance of the strings that were made from literals.
	joined map[stringID]Text
	// lastName and lastKey are those of the observed resource that was read last.
	lastName, lastKey string
	// isSwitchedOff is set if the XR has none of that name.
	isSwitchedOff bool
	// hasMissed is set once a strict Scope has looked for live data that is not there.
	hasMissed bool
}

// run returns the result, a waitError, or an error that may be shown.
func (e *evaluation) run() (ref.Val, error) {
	budget, start := e.scope.budget, time.Now()
	left := budget.time
	result, details, err := e.within(left)
	budget.time = left - time.Since(start) // That includes any local that it has evaluated.
	if cost := details.ActualCost(); cost != nil {
		budget.cost -= int64(min(*cost, math.MaxInt32))
	}
	_, stopped := errors.AsType[interpreter.EvalCancelledError](err)
	_, final := errors.AsType[finalError](err)
	wait, waits := errors.AsType[waitError](err)
	switch {
	case budget.isSpent() || stopped || errors.Is(err, errCost):
		return nil, e.scope.tooCostly()
	case e.hasMissed && (err == nil || !final):
		return nil, waitError{keys: []string{e.lastKey}}
	case err == nil:
		return result, nil
	case waits:
		return nil, wait // It is a local's, or that of await.
	case e.isSwitchedOff && strings.HasPrefix(err.Error(), noSuchKey+e.lastName):
		return nil, fmt.Errorf("%s %w; read it as optional, with a ? before its name", e.show(types.String(e.lastName)), ErrSwitchedOff)
	case e.scope.ctx.Err() != nil:
		return nil, e.scope.ctx.Err()
	case e.program.reads.Any(Late) && !final:
		return nil, e.waitFor(err)
	}
	return nil, e.reword(err)
}

func (e *evaluation) within(limit time.Duration) (ref.Val, *cel.EvalDetails, error) {
	if !e.program.loops {
		return e.program.Eval(e) // CEL looks at a context only in a loop.
	}
	ctx, cancel := context.WithTimeout(e.scope.ctx, limit)
	defer cancel()
	return e.program.ContextEval(ctx, e)
}

func (e *evaluation) Parent() interpreter.Activation { return nil }

func (e *evaluation) ResolveName(name string) (any, bool) {
	if name == evaluationName {
		return e, true
	}
	if e.bound == nil {
		e.bound = map[string]ref.Val{}
	}
	if e.bound[name] == nil {
		e.bound[name] = e.variable(name)
	}
	return e.bound[name], e.bound[name] != nil
}
