package expr

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/interpreter"
	fncontext "github.com/crossplane/function-sdk-go/context"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
)

// CEL has no exported types for these two errors. The tests pin their text.
const (
	noSuchKey   = "no such key: "
	noSuchIndex = "index out of bounds"
)

// PrivateContextKey is hidden from expressions: what is under it may hold a Secret.
const PrivateContextKey = "kustomize.fn.crossplane.io/steps"

var (
	errPending = errors.New("is not there yet")

	quoted = regexp.MustCompile("\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`")
)

// A Scope evaluates expressions for one request. It is not safe for concurrent use.
type Scope struct{ *state }

type state struct {
	ctx      context.Context // The call's, which ends a long loop.
	compiler *Compiler
	req      *fnv1.RunFunctionRequest
	resolve  func(name string) (string, error)
	bound    map[string]ref.Val

	// What is left of the cost limit, for running expressions and for their results.
	cost, size int64

	// final holds the keys that the running expression did not find. It is true
	// for those last missed in data that is complete, which no wait will bring.
	final map[string]bool
}

// Scope returns a Scope for req. Until Observe is called, whatever reads
// observed or connections is pending.
func (c *Compiler) Scope(ctx context.Context, req *fnv1.RunFunctionRequest) Scope {
	return Scope{&state{ctx: ctx, compiler: c, req: req, bound: map[string]ref.Val{}, final: map[string]bool{}, cost: c.costLimit, size: c.costLimit}}
}

// WithObserved returns a Scope in which observed and connections can be read.
func (s Scope) WithObserved(resolve func(name string) (key string, err error)) Scope {
	next := *s.state
	next.resolve, next.bound = resolve, map[string]ref.Val{}
	return Scope{&next}
}

// Test evaluates a condition on self. It is false while self lacks a field
// that the condition reads.
func (s Scope) Test(source string, self *structpb.Struct) (bool, error) {
	p, err := s.compiler.compile(source)
	if err != nil {
		return false, err
	}
	s.bound[Self] = s.adapter(false).NativeToValue(self)
	defer delete(s.bound, Self)
	result, err := s.run(p, source, true)
	if errors.Is(err, errPending) {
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

// eval returns an expression's value, errAbsent or errPending.
func (s Scope) eval(source string, rules *Rules) (any, error) {
	p, err := s.compiler.compile(source)
	if err != nil {
		return nil, err
	}
	for _, name := range append([]string{Self}, rules.Hidden...) {
		if slices.Contains(p.reads, name) {
			return nil, fmt.Errorf("%s cannot be read here", name)
		}
	}
	if p.live() && s.resolve == nil {
		return nil, errPending
	}
	result, err := s.run(p, source, p.live())
	if err != nil {
		return nil, err
	}
	if weigh(result, &s.size); s.size < 0 {
		return nil, s.tooCostly()
	}
	return converter{binary: rules.Binary}.native(result)
}

func (s Scope) run(p *program, source string, mayWait bool) (ref.Val, error) {
	clear(s.final)
	result, details, err := p.ContextEval(s.ctx, activation{s})
	if cost := details.ActualCost(); cost != nil {
		if s.cost -= int64(min(*cost, math.MaxInt32)); s.cost < 0 {
			return nil, s.tooCostly()
		}
	}
	if err == nil {
		return result, nil
	}
	if unknown, ok := errors.AsType[unknownNameError](err); ok {
		return nil, unknown.error
	}
	if _, ok := errors.AsType[interpreter.EvalCancelledError](err); ok || errors.Is(err, errCost) {
		return nil, s.tooCostly()
	}
	key, missingKey := strings.CutPrefix(err.Error(), noSuchKey)
	missingIndex := strings.HasPrefix(err.Error(), noSuchIndex)
	switch {
	case mayWait && (missingIndex || missingKey && !s.final[key]):
		return nil, errPending
	case missingKey && strings.Contains(source, Credentials+"."+key):
		return nil, fmt.Errorf("the step has no credentials called %s; list them under its credentials", key)
	case missingKey && strings.Contains(source, Environment+"."+key):
		return nil, fmt.Errorf("the environment has no %s; an earlier step loads EnvironmentConfigs, and render takes --environment", key)
	case missingKey && strings.Contains(source, key):
		return nil, fmt.Errorf("there is no field %q; set it, or read it as optional with .?%s", key, key)
	case missingKey:
		return nil, errors.New("a map lacks the key that is looked up in it; read it as optional with [?key]")
	}
	// CEL quotes the operands that it could not use, and those may be secret.
	return nil, errors.New(quoted.ReplaceAllString(err.Error(), "(value)"))
}

func (s Scope) tooCostly() error {
	return fmt.Errorf("takes the step's expressions past the cost limit of %d; simplify them, or raise --max-expression-cost", s.compiler.costLimit)
}

func (s Scope) adapter(complete bool) adapter {
	return adapter{missed: func(key ref.Val) { s.final[fmt.Sprint(key.Value())] = complete }}
}

func (s Scope) bind(name string) ref.Val {
	complete := s.adapter(true)
	switch name {
	case XR:
		return complete.NativeToValue(s.req.GetObserved().GetComposite().GetResource())
	case Environment:
		return complete.NativeToValue(s.req.GetContext().GetFields()[fncontext.KeyEnvironment].GetStructValue())
	case Context:
		fields := maps.Clone(s.req.GetContext().GetFields())
		delete(fields, PrivateContextKey)
		return complete.NativeToValue(&structpb.Struct{Fields: fields})
	case Credentials:
		all := map[string]any{}
		for name, c := range s.req.GetCredentials() {
			all[name] = c.GetCredentialData().GetData()
		}
		return complete.NativeToValue(all)
	case Observed:
		return s.composed(func(r *fnv1.Resource) any { return r.GetResource() })
	case Connections:
		return s.composed(func(r *fnv1.Resource) any { return r.GetConnectionDetails() })
	}
	return nil
}

func (s Scope) composed(part func(*fnv1.Resource) any) ref.Val {
	if s.resolve == nil {
		return nil
	}
	all := map[string]any{}
	for key, r := range s.req.GetObserved().GetResources() {
		all[key] = part(r)
	}
	live := s.adapter(false)
	return object{Mapper: byName{Mapper: types.NewStringInterfaceMap(live, all), resolve: s.resolve}, missed: live.missed}
}

// activation binds each variable when it is first read.
type activation struct{ Scope }

func (a activation) Parent() interpreter.Activation { return nil }

func (a activation) ResolveName(name string) (any, bool) {
	if a.bound[name] == nil {
		a.bound[name] = a.bind(name)
	}
	return a.bound[name], a.bound[name] != nil
}
