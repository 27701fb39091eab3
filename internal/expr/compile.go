package expr

import (
	"errors"
	"fmt"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/overloads"
	"cel.dev/cel-go/ext"
	"k8s.io/utils/lru"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

const (
	programsKept = 2048
)

// A Compiler turns expressions into programs, and keeps the recent ones. It is
// safe for concurrent use.
type Compiler struct {
	env       *cel.Env
	costLimit int64
	options   []cel.ProgramOption
	// uses maps an expression to what it names, and programs maps it, with what those read, to its program.
	uses, programs *lru.Cache
}

type program struct {
	cel.Program

	// source is the expression as a message shows it.
	source string
	reads  Variables
	loops  bool
	// readsKnown is set if it reads a local or an item, whose strings have a provenance already, or calls expandable.
	readsKnown bool
	// literals identifies its string literals.
	literals map[stringID]bool
	// names holds the field names and strings that its source spells out, each
	// with the variable that it is read from directly, if any.
	names map[string]string
}

// NewCompiler returns a Compiler whose Scopes each stop at the given cost.
func NewCompiler(costLimit int64) (*Compiler, error) {
	options := []cel.EnvOption{
		cel.OptionalTypes(),
		cel.CrossTypeNumericComparisons(true),
		ext.Strings(),
		ext.Lists(),
		ext.Bindings(),
		ext.TwoVarComprehensions(),
		ext.Math(),
		ext.Sets(),
		ext.Regex(),
		// CEL's own JSON and YAML functions count as past any cost limit.
		ext.Encoders(ext.EncodersVersion(0)),
		finalFunction(),
		orderFunction(),
	}
	options = append(options, ownFunctions()...)
	for _, name := range append(value.Keys(variablesByName), localsName, requiredName, itemName) {
		options = append(options, cel.Variable(name, cel.DynType))
	}
	env, err := cel.NewEnv(options...)
	if err != nil {
		return nil, fmt.Errorf("cannot set up CEL: %w", err)
	}
	calls, err := newCalls(env)
	if err != nil {
		return nil, fmt.Errorf("cannot set up CEL: %w", err)
	}
	programOptions := append(costOptions(costLimit), cel.CustomDecoratorV2(calls.decorate))
	return &Compiler{env: env, costLimit: costLimit, options: programOptions, uses: lru.New(programsKept), programs: lru.New(programsKept)}, nil
}

// compile returns the program for an expression. What that reads, and so when it
// waits, depends on the locals and the item that it names in s.
func (s Scope) compile(source string) (*program, error) {
	c := s.compiler
	uses, err := c.usesOf(source)
	if err != nil {
		return nil, err
	}
	reads, each := make(map[use]Variables, len(uses)), []byte{}
	for _, u := range uses {
		reads[u], err = s.readsOf(u)
		if err != nil {
			return nil, err
		}
		each = append(each, byte(reads[u]>>8), byte(reads[u]&0xff))
	}
	key := [...]string{source, string(each), s.frame.itemName}
	cached, _ := c.programs.Get(key)
	if p, ok := cached.(*program); ok {
		return p, nil
	}
	p, err := c.compile(source, reads, s.frame.itemName)
	if err == nil {
		c.programs.Add(key, p)
	}
	return p, err
}

func (c *Compiler) compile(source string, reads map[use]Variables, item string) (*program, error) {
	syntax, _ := c.env.Parse(source) // usesOf has parsed it.
	isLoop := givesLoop(syntax.NativeRep().Expr(), reads)
	orderLoops(syntax.NativeRep())
	markFinal(syntax.NativeRep(), reads)
	eachUse(syntax.NativeRep(), func(ident ast.Expr, u use) {
		if u.variable == item {
			ident.SetKindCase(ast.NewExprFactory().NewIdent(ident.ID(), itemName))
		}
	})
	loosenOptionals(syntax.NativeRep())
	syntax, issues := c.env.Check(syntax)
	if issues.Err() != nil {
		return nil, compileError(issues)
	}

	p := &program{source: Segment{Text: source}.String(), literals: identifyLiterals(syntax.NativeRep()), names: spelledNames(syntax.NativeRep())}
	p.loops = len(ast.MatchDescendants(ast.NavigateAST(syntax.NativeRep()), ast.KindMatcher(ast.ComprehensionKind))) > 0
	p.readsKnown = len(ast.MatchDescendants(ast.NavigateAST(syntax.NativeRep()), ast.FunctionMatcher(expandableName))) > 0
	if isLoop {
		p.reads = Loop
	}
	for u, variables := range reads {
		p.reads |= variables &^ Loop
		p.readsKnown = p.readsKnown || u.variable == localsName || u.variable == item
	}
	var err error
	p.Program, err = c.env.Program(syntax, c.options...)
	return p, err
}

// loosenOptionals wraps in dyn each call that takes the value out of an optional. Where CEL's checker does not know
// its type, it would guess that from the first use, so that a[?k].optMap(v, string(v)) failed for a number.
func loosenOptionals(syntax *ast.AST) {
	factory, id := ast.NewExprFactory(), ast.MaxID(syntax)
	ast.PostOrderVisit(syntax.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		if call := e.AsCall(); call.IsMemberFunction() && (call.FunctionName() == "value" || call.FunctionName() == "orValue") {
			id++
			e.SetKindCase(factory.NewCall(e.ID(), overloads.TypeConvertDyn, factory.NewMemberCall(id, call.FunctionName(), call.Target(), call.Args()...)))
		}
	}))
}

// compileError passes on CEL's first complaint, which quotes only the expression's source.
func compileError(issues *cel.Issues) error {
	message := strings.TrimSuffix(issues.Errors()[0].Message, " (in container '')")
	if strings.HasPrefix(message, "undeclared reference") {
		message += "; the variables are xr, environment, context, locals, required, observed, connections, credentials and an entry's item"
	}
	return errors.New(message + "; for a literal ${, write $${")
}
