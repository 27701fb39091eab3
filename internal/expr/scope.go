package expr

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
	"cel.dev/cel-go/interpreter"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
)

// A Scope evaluates expressions for one request. It is not safe for concurrent use.
type Scope struct {
	ctx      context.Context // The call's, which ends a long loop.
	compiler *Compiler
	req      *fnv1.RunFunctionRequest
	budget   *budget

	// These are nil until WithObserved.
	keyOf func(name string) (string, error)
	byKey map[Variables]func() traits.Mapper
}

// A budget is what is left of one call's cost limit.
type budget struct {
	cost int64 // For running expressions.
	size int64 // For their results.
}

// Scope returns a Scope for req, in which whatever reads observed or connections is Pending.
func (c *Compiler) Scope(ctx context.Context, req *fnv1.RunFunctionRequest) Scope {
	return Scope{ctx: ctx, compiler: c, req: req, budget: &budget{cost: c.costLimit, size: c.costLimit}}
}

// WithObserved returns a Scope in which observed and connections can be read.
// KeyOf gives the key for a resource's name. Both Scopes share one cost limit.
func (s Scope) WithObserved(keyOf func(name string) (string, error)) Scope {
	lazy := func(part func(*fnv1.Resource) any) func() traits.Mapper {
		return sync.OnceValue(func() traits.Mapper { return observedByKey(s.req, part) })
	}
	s.keyOf = keyOf
	s.byKey = map[Variables]func() traits.Mapper{
		Observed:    lazy(func(r *fnv1.Resource) any { return r.GetResource() }),
		Connections: lazy(func(r *fnv1.Resource) any { return r.GetConnectionDetails() }),
	}
	return s
}

// Test evaluates a condition on self. It is false for as long as it would wait.
func (s Scope) Test(condition string, self *structpb.Struct) (bool, error) {
	p, err := s.compiler.compile(condition)
	if err != nil {
		return false, err
	}
	result, err := (&evaluation{scope: s, program: p, self: self}).run()
	if _, waits := errors.AsType[waitError](err); waits {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	if optional, ok := result.(*types.Optional); ok {
		if !optional.HasValue() {
			return false, nil
		}
		result = optional.GetValue()
	}
	if result.Type() != types.BoolType {
		return false, fmt.Errorf("gives %s, want true or false", result.Type().TypeName())
	}
	return result == types.True, nil
}

// result evaluates one expression of a source, and notes there what it reads.
func (s Scope) result(expression Segment, source *Source, options Options) (v Value, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s: %w", expression, err)
		}
	}()
	p, err := s.compiler.compile(expression.Text)
	if err != nil {
		return Value{}, err
	}
	source.Reads |= p.reads
	if hidden := p.reads & (options.Hidden | Self); hidden != 0 {
		return Value{}, fmt.Errorf("%s cannot be read here", hidden)
	}
	if p.reads.Any(Late) && s.keyOf == nil {
		return Value{Data: Pending{For: expression.String()}, Source: source}, nil
	}

	e := &evaluation{scope: s, program: p}
	result, err := e.run()
	if err == nil && result.Type() == types.NullType && !source.Whole && p.reads.Any(Late) {
		err = waitError{key: e.lastKey, reason: "it is null"} // Null cannot be part of a string, and a provider may yet fill it.
	}
	if wait, waits := errors.AsType[waitError](err); waits {
		return Value{Data: wait.pending(expression), Source: source}, nil
	}
	if err != nil {
		return Value{}, err
	}
	weigh(result, &s.budget.size)
	if s.budget.size < 0 {
		return Value{}, s.tooCostly()
	}
	return converter{source: source, binary: options.Binary, textOf: e.textOf}.convert(result)
}

func (s Scope) tooCostly() error {
	return fmt.Errorf("takes the step's expressions past the cost limit of %d; simplify them, or raise --max-expression-cost", s.compiler.costLimit)
}

// An evaluation is one run of one expression. It is CEL's source of variables.
type evaluation struct {
	scope   Scope
	program *program
	self    *structpb.Struct

	// bound holds the variables that have been read.
	bound map[Variables]ref.Val
	// joined holds the provenance of the strings that were made from literals.
	joined map[stringID]Text
	// lastName and lastKey are those of the observed resource that was read last.
	lastName, lastKey string
}

// run returns the result, a waitError, or an error that may be shown.
func (e *evaluation) run() (ref.Val, error) {
	result, details, err := e.program.ContextEval(e.scope.ctx, e)
	if cost := details.ActualCost(); cost != nil {
		e.scope.budget.cost -= int64(min(*cost, math.MaxInt32))
	}
	_, stopped := errors.AsType[interpreter.EvalCancelledError](err)
	_, final := errors.AsType[finalError](err)
	switch {
	case e.scope.budget.cost < 0 || stopped || errors.Is(err, errCost):
		return nil, e.scope.tooCostly()
	case err == nil:
		return result, nil
	case e.scope.ctx.Err() != nil:
		return nil, e.scope.ctx.Err()
	case e.program.reads.Any(Late) && !final:
		return nil, e.waitFor(err)
	}
	return nil, e.reword(err)
}

func (e *evaluation) Parent() interpreter.Activation { return nil }

func (e *evaluation) ResolveName(name string) (any, bool) {
	if name == evaluationName {
		return e, true
	}
	v := variablesByName[name]
	if e.bound == nil {
		e.bound = map[Variables]ref.Val{}
	}
	if e.bound[v] == nil {
		e.bound[v] = e.variable(v)
	}
	return e.bound[v], e.bound[v] != nil
}
