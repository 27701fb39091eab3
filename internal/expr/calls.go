package expr

import (
	"fmt"
	"maps"
	"slices"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/functions"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/overloads"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/interpreter"
)

// calls holds the functions of CEL that are wrapped, by name: to price a call
// before it runs, or to keep the provenance of the string that it makes.
type calls map[string]functions.FunctionOp

func newCalls(env *cel.Env) (calls, error) {
	// CEL has no bindings for these two, as its interpreter compares values itself.
	all := calls{
		operators.Equals:    func(args ...ref.Val) ref.Val { return types.Equal(args[0], args[1]) },
		operators.NotEquals: func(args ...ref.Val) ref.Val { return types.Bool(types.Equal(args[0], args[1]) != types.True) },
	}
	for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(pricedFirst)), maps.Keys(joiners)) {
		if all[name] != nil {
			continue
		}
		bindings, err := env.Functions()[name].Bindings()
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(bindings, func(o *functions.Overload) bool { return o.Operator == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no function %s", name)
		}
		all[name] = anyArity(bindings[i])
	}
	return all, nil
}

// decorate is given each node of a program as CEL plans it.
func (c calls) decorate(node interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
	call, ok := node.(interpreter.InterpretableCall)
	// A loop adds to its list on every turn, and that makes no string.
	if !ok || c[call.Function()] == nil || call.OverloadID() == overloads.AddList {
		return node, nil
	}
	return ownCall{InterpretableCall: call, run: c[call.Function()]}, nil
}

// evaluationName is how an ownCall finds the evaluation that runs it. No expression can spell it.
const evaluationName = "@evaluation"

// An ownCall is a call of one of the wrapped functions.
type ownCall struct {
	interpreter.InterpretableCall

	run functions.FunctionOp
}

func (c ownCall) Eval(vars interpreter.Activation) ref.Val {
	return interpreter.EvalActivation(vars, c.Exec)
}

func (c ownCall) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	found, _ := frame.ResolveName(evaluationName)
	e, _ := found.(*evaluation)
	name := c.Function()
	return interpreter.NewCall(c.ID(), name, c.OverloadID(), c.Args(), func(args ...ref.Val) ref.Val {
		if _, isPriced := pricedFirst[name]; isPriced && (e.scope.budget.isSpent() || !e.scope.budget.pay(name, args, e.scope.compiler.costLimit)) {
			return types.WrapErr(errCost)
		}
		if joiners[name] == nil {
			return c.run(args...)
		}
		return e.join(joiners[name], args, c.run)
	}).Exec(frame)
}

func anyArity(o *functions.Overload) functions.FunctionOp {
	return func(args ...ref.Val) ref.Val {
		switch {
		case o.OperandTrait != 0 && !args[0].Type().HasTrait(o.OperandTrait):
			return types.MaybeNoSuchOverloadErr(args[0])
		case len(args) == 1 && o.Unary != nil:
			return o.Unary(args[0])
		case len(args) == 2 && o.Binary != nil:
			return o.Binary(args[0], args[1])
		}
		return o.Function(args...)
	}
}
