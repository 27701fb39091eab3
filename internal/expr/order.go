package expr

import (
	"fmt"
	"slices"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
)

const inKeyOrder = "@inKeyOrder"

func orderFunction() cel.EnvOption {
	return cel.Function(inKeyOrder, cel.Overload(inKeyOrder, []*cel.Type{cel.DynType}, cel.DynType, cel.UnaryBinding(ordered)))
}

// orderLoops makes each loop over a map run in key order. CEL's own order is
// random, and a response that varies is applied again on every reconcile.
func orderLoops(syntax *ast.AST) {
	factory, id := ast.NewExprFactory(), ast.MaxID(syntax)
	ast.PostOrderVisit(syntax.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		if e.Kind() != ast.ComprehensionKind || isBinding(e.AsComprehension()) {
			return
		}
		id++
		loop := e.AsComprehension()
		e.SetKindCase(factory.NewComprehensionTwoVar(e.ID(), factory.NewCall(id, inKeyOrder, loop.IterRange()),
			loop.IterVar(), loop.IterVar2(), loop.AccuVar(), loop.AccuInit(), loop.LoopCondition(), loop.LoopStep(), loop.Result()))
	}))
}

// isBinding reports whether a loop is a cel.bind, which CEL writes as one that never runs.
func isBinding(loop ast.ComprehensionExpr) bool { return loop.IterVar() == "#unused" }

func ordered(v ref.Val) ref.Val {
	switch v := v.(type) {
	case answer:
		return v.Lister
	case traits.Lister:
		return v
	case traits.Mapper:
		return orderedMap{v}
	}
	return types.WrapErr(ownError{fmt.Errorf("loops over a value of type %s, want a list or a map", v.Type().TypeName())})
}

// An orderedMap gives its keys in order.
type orderedMap struct{ traits.Mapper }

func (m orderedMap) Iterator() traits.Iterator {
	var keys []ref.Val
	for it := m.Mapper.Iterator(); it.HasNext() == types.True; {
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
	return types.NewRefValList(types.DefaultTypeAdapter, keys).Iterator()
}

// givesLoop reports whether an expression's result is made of a loop's list. A loop in a
// map's field or in a condition does not count. Reads says that of each local.
func givesLoop(e ast.Expr, reads map[use]Variables) bool {
	var parts []ast.Expr
	switch e.Kind() {
	case ast.ComprehensionKind:
		if loop := e.AsComprehension(); !isBinding(loop) {
			return loop.AccuInit().Kind() == ast.ListKind
		}
		parts = []ast.Expr{e.AsComprehension().Result()}
	case ast.SelectKind:
		return reads[use{e.AsSelect().Operand().AsIdent(), e.AsSelect().FieldName()}].Any(Loop)
	case ast.ListKind:
		parts = e.AsList().Elements()
	case ast.CallKind:
		switch call := e.AsCall(); {
		case call.FunctionName() == operators.Conditional:
			parts = call.Args()[1:]
		case call.FunctionName() == operators.Add:
			parts = call.Args()
		case call.IsMemberFunction() && call.FunctionName() != mergeName && call.FunctionName() != deepMergeName:
			parts = []ast.Expr{call.Target()}
		}
	default:
	}
	return slices.ContainsFunc(parts, func(part ast.Expr) bool { return givesLoop(part, reads) })
}
