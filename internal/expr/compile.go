package expr

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
	"cel.dev/cel-go/ext"
	"k8s.io/utils/lru"
)

const (
	programsKept = 2048
	inKeyOrder   = "@inKeyOrder"

	jsonEncode = "json.encode"
)

// A Compiler turns expressions into programs, and keeps the recent ones. It is
// safe for concurrent use.
type Compiler struct {
	env       *cel.Env
	costLimit int64
	options   []cel.ProgramOption
	programs  *lru.Cache
}

type program struct {
	cel.Program

	reads Variables
	// literals identifies its string literals.
	literals map[stringID]bool
	// names holds the field names and strings that its source spells out, each
	// with the variables that it is read from directly.
	names map[string]Variables
}

// NewCompiler returns a Compiler whose Scopes each stop at the given cost.
func NewCompiler(costLimit int64) (*Compiler, error) {
	options := []cel.EnvOption{
		cel.OptionalTypes(),
		cel.CrossTypeNumericComparisons(true),
		ext.Strings(),
		ext.Lists(),
		// CEL's own JSON and YAML functions count as past any cost limit.
		ext.Encoders(ext.EncodersVersion(0)),
		cel.Function(jsonEncode, cel.Overload(jsonEncode, []*cel.Type{cel.DynType}, cel.StringType, cel.UnaryBinding(toJSON))),
		cel.Function(inKeyOrder, cel.Overload(inKeyOrder, []*cel.Type{cel.DynType}, cel.DynType, cel.UnaryBinding(sortedKeys))),
		finalFunction(),
	}
	for name := range variablesByName {
		options = append(options, cel.Variable(name, cel.DynType))
	}
	env, err := cel.NewEnv(options...)
	if err != nil {
		return nil, fmt.Errorf("cannot set up CEL: %w", err)
	}
	calls, err := newCalls(env, costLimit)
	if err != nil {
		return nil, fmt.Errorf("cannot set up CEL: %w", err)
	}
	programOptions := append(costOptions(costLimit), cel.CustomDecoratorV2(calls.decorate))
	return &Compiler{env: env, costLimit: costLimit, options: programOptions, programs: lru.New(programsKept)}, nil
}

func (c *Compiler) compile(source string) (*program, error) {
	cached, _ := c.programs.Get(source)
	if p, ok := cached.(*program); ok {
		return p, nil
	}
	syntax, issues := c.env.Parse(source)
	if issues.Err() == nil {
		orderLoops(syntax.NativeRep())
		markFinal(syntax.NativeRep())
		syntax, issues = c.env.Check(syntax)
	}
	if issues.Err() != nil {
		// These errors quote only the expression's source.
		message := strings.TrimSuffix(issues.Errors()[0].Message, " (in container '')")
		if strings.HasPrefix(message, "undeclared reference") {
			message += "; the variables are xr, environment, context, observed, connections and credentials, and $${ is a literal ${"
		}
		return nil, errors.New(message)
	}

	p := &program{literals: identifyLiterals(syntax.NativeRep()), names: spelledNames(syntax.NativeRep())}
	for _, reference := range syntax.NativeRep().ReferenceMap() {
		p.reads |= variablesByName[strings.TrimPrefix(reference.Name, ".")]
	}
	compiled, err := c.env.Program(syntax, c.options...)
	if err != nil {
		return nil, err
	}
	p.Program = compiled
	c.programs.Add(source, p)
	return p, nil
}

// orderLoops makes each loop over a map run in key order. CEL's own order is
// random, and a response that varies is applied again on every reconcile.
func orderLoops(syntax *ast.AST) {
	factory, id := ast.NewExprFactory(), ast.MaxID(syntax)
	ast.PostOrderVisit(syntax.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		if e.Kind() != ast.ComprehensionKind {
			return
		}
		id++
		loop := e.AsComprehension()
		e.SetKindCase(factory.NewComprehension(e.ID(), factory.NewCall(id, inKeyOrder, loop.IterRange()),
			loop.IterVar(), loop.AccuVar(), loop.AccuInit(), loop.LoopCondition(), loop.LoopStep(), loop.Result()))
	}))
}

func sortedKeys(v ref.Val) ref.Val {
	if _, isList := v.(traits.Lister); isList {
		return v
	}
	m, ok := v.(traits.Mapper)
	if !ok {
		return types.WrapErr(ownError{fmt.Errorf("loops over a value of type %s, want a list or a map", v.Type().TypeName())})
	}
	var keys []ref.Val
	for it := m.Iterator(); it.HasNext() == types.True; {
		keys = append(keys, it.Next())
	}
	slices.SortFunc(keys, func(a, b ref.Val) int {
		if comparer, ok := a.(traits.Comparer); ok {
			if order, ok := comparer.Compare(b).(types.Int); ok {
				return int(order)
			}
		}
		return strings.Compare(a.Type().TypeName(), b.Type().TypeName())
	})
	return types.NewRefValList(types.DefaultTypeAdapter, keys)
}
