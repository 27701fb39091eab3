package expr

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// A Scope evaluates expressions for one request. It is not safe for concurrent use.
type Scope struct {
	ctx      context.Context // The call's, which ends a long loop.
	compiler *Compiler
	req      *fnv1.RunFunctionRequest
	budget   *budget
	frame    *Frame
	required required
	// known holds the provenance of the strings in locals and items.
	known map[stringID]Text
	// secrets holds each result that was computed from a secret.
	secrets map[string]bool
	lookups map[Lookup]bool

	// These are nil until WithObserved.
	observed resource.Observed
	keyOf    KeyOf
	byKey    map[Variables]func() traits.Mapper
	// late holds the values of the locals that read a Late variable.
	late map[*local]ref.Val
	// isStrict has an expression wait for any live data that is missing, however it is read.
	isStrict bool
	// isDisguised has each result that is secret come out as another.
	isDisguised bool
}

// ErrSwitchedOff is what a KeyOf gives for a resource that the Composition has, and this XR does not.
var ErrSwitchedOff = errors.New("is not composed for this XR")

// Strict returns s for the expressions that decide what exists. To take missing data for none would delete something.
func (s Scope) Strict() Scope {
	s.isStrict = true
	return s
}

// KeyOf gives the key for a resource's name, as the copy with a number means it.
// Outside any copy, that is 0.
type KeyOf func(name string, inCopy int) (string, error)

// Each returns the keys for some names, but for those that the XR has switched off.
func (keyOf KeyOf) Each(names []string, inCopy int) ([]string, error) {
	var keys []string
	for _, name := range names {
		switch key, err := keyOf(name, inCopy); {
		case err == nil:
			keys = append(keys, key)
		case !errors.Is(err, ErrSwitchedOff):
			return nil, fmt.Errorf("%.80s %w", name, err)
		}
	}
	return keys, nil
}

// Scope returns a Scope for req, in which whatever reads observed or connections is Pending.
func (c *Compiler) Scope(ctx context.Context, req *fnv1.RunFunctionRequest) Scope {
	s := Scope{
		ctx: ctx, compiler: c, req: req, budget: newBudget(c.costLimit), frame: &Frame{},
		known: map[stringID]Text{}, secrets: map[string]bool{}, lookups: map[Lookup]bool{},
	}
	return s.WithRequired(nil)
}

// Secrets returns the results of this call that were computed from a secret, for `diff` to mask.
func (s Scope) Secrets() []string { return value.Keys(s.secrets) }

// Lookups returns the live resources that the expressions of this call have looked for, in no order.
func (s Scope) Lookups() []Lookup { return slices.Collect(maps.Keys(s.lookups)) }

func (s Scope) noteSecrets(v Value) {
	if v.Site == nil || !v.Site.Reads.Any(Secret) {
		return
	}
	v.Walk(func(inner Value) {
		switch data := inner.Data.(type) {
		case Text:
			for _, part := range data {
				if part.Reads.Any(Secret) {
					s.secrets[part.Text], s.secrets[data.String()] = true, true
				}
			}
		case Object:
			for _, field := range data {
				if field.Key.IsSecret() {
					s.secrets[field.Key.String()] = true
				}
			}
		case int64, float64:
			text, _ := value.Text(data) // What cannot be text cannot be in a resource.
			s.secrets[text] = true
		}
	})
}

// WithObserved returns a Scope in which observed and connections can be read.
// Both Scopes share one cost limit.
func (s Scope) WithObserved(observed resource.Observed, keyOf KeyOf) Scope {
	lazy := func(part func(*resource.Live) any) func() traits.Mapper {
		return sync.OnceValue(func() traits.Mapper { return observedByKey(observed, part) })
	}
	s.observed, s.keyOf, s.late = observed, keyOf, map[*local]ref.Val{}
	s.byKey = map[Variables]func() traits.Mapper{
		Observed:    lazy(func(l *resource.Live) any { return l.Object }),
		Connections: lazy(func(l *resource.Live) any { return s.req.GetObserved().GetResources()[l.Key].GetConnectionDetails() }),
	}
	return s
}

// Test evaluates a condition on self. It is false for as long as it would wait.
func (s Scope) Test(condition string, self *structpb.Struct) (bool, error) {
	p, err := s.compile(condition)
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

// result evaluates one expression of a site, and notes there what it reads.
func (s Scope) result(expression Segment, site *Site, options Options) (v Value, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s: %w", expression, err)
		}
	}()
	p, err := s.compile(expression.Text)
	if err != nil {
		return Value{}, err
	}
	site.Reads |= p.reads
	if hidden := p.reads & (options.Hidden | Self); hidden != 0 {
		return Value{}, fmt.Errorf("%s cannot be read here", hidden)
	}
	if p.reads.Any(Late) && s.keyOf == nil {
		return Value{Data: Pending{For: expression.String()}, Site: site}, nil
	}

	e := &evaluation{scope: s, program: p}
	result, err := e.run()
	if err == nil && result.Type() == types.NullType && !site.Whole && p.reads.Any(Late) {
		err = waitError{keys: []string{e.lastKey}, reason: "it is null"} // Null cannot be part of a string, and a provider may yet fill it.
	}
	if wait, waits := errors.AsType[waitError](err); waits {
		return Value{Data: wait.pending(expression), Site: site}, nil
	}
	if err != nil {
		return Value{}, err
	}
	if _, hasEntries := unwrapped(result).(traits.Iterable); hasEntries && options.MaxEntries > 0 && sizeOf(unwrapped(result)) > int64(options.MaxEntries) {
		return Value{}, ErrTooMany
	}
	site.IsList = site.Whole && unwrapped(result).Type() == types.ListType
	weigh(result, &s.budget.size)
	if s.budget.size < 0 {
		return Value{}, s.tooCostly()
	}
	return converter{site: site, binary: options.Binary, textOf: e.textOf}.convert(result)
}

// ErrTooMany is for a result that is past Options.MaxEntries.
var ErrTooMany = errors.New("has too many entries")

func unwrapped(v ref.Val) ref.Val {
	if optional, ok := v.(*types.Optional); ok && optional.HasValue() {
		return optional.GetValue()
	}
	return v
}

func (s Scope) tooCostly() error {
	return fmt.Errorf("takes the step's expressions past the cost limit of %d; simplify them, or raise --max-expression-cost", s.compiler.costLimit)
}
