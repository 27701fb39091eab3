package expr

import (
	"maps"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
)

// This file tells waiting from failing. An expression waits if the part of it
// that failed reads a Late variable. So each largest part that reads none is
// wrapped in a call that marks its errors as final:
//
//	observed.jobs.status.url + xr.spec.path
//	observed.jobs.status.url + @final(xr.spec.path)

const finalName = "@final"

// A finalError is one that no observed data can mend.
type finalError struct{ error }

func (e finalError) Unwrap() error { return e.error }

// finalFunction declares @final, which passes on any value that is not an error.
func finalFunction() cel.EnvOption {
	same := cel.TypeParamType("T")
	return cel.Function(finalName, cel.Overload(finalName, []*cel.Type{same}, same, cel.OverloadIsNonStrict(),
		cel.UnaryBinding(func(v ref.Val) ref.Val {
			if err, failed := v.(*types.Err); failed {
				return types.WrapErr(finalError{err})
			}
			return v
		})))
}

// markFinal wraps the parts of an expression that read no Late variable, if any other part does.
func markFinal(syntax *ast.AST, uses map[use]Variables) {
	root, reads := ast.NavigateAST(syntax), map[int64]Variables{}
	eachUse(syntax, func(ident ast.Expr, u use) { reads[ident.ID()] = uses[u] })
	if !noteReads(root, map[string]Variables{}, reads).Any(Late) {
		return
	}
	factory, id := ast.NewExprFactory(), ast.MaxID(syntax)
	var mark func(e ast.NavigableExpr)
	mark = func(e ast.NavigableExpr) {
		switch {
		case reads[e.ID()].Any(Late | accumulator):
			for _, child := range e.Children() {
				mark(child)
			}
		case e.Kind() != ast.LiteralKind && e.Kind() != ast.IdentKind: // Those cannot fail.
			id++
			part := factory.CopyExpr(e)
			part.RenumberIDs(func(old int64) int64 {
				if old == e.ID() {
					return id
				}
				return old
			})
			e.SetKindCase(factory.NewCall(e.ID(), finalName, part))
		}
	}
	mark(root)
}

// noteReads returns what e reads, and notes that in reads for each of its parts.
// Reads starts with the variables themselves, and inScope has those of the loops.
// A loop's variable stands for whatever the loop runs over.
func noteReads(e ast.NavigableExpr, inScope map[string]Variables, reads map[int64]Variables) Variables {
	var all Variables
	switch children := e.Children(); e.Kind() {
	case ast.IdentKind:
		all = inScope[e.AsIdent()] | reads[e.ID()]
	case ast.ComprehensionKind:
		loop, inLoop := e.AsComprehension(), maps.Clone(inScope)
		over, initial := noteReads(children[0], inScope, reads), noteReads(children[1], inScope, reads)
		inLoop[loop.IterVar()], inLoop[loop.IterVar2()], inLoop[loop.AccuVar()] = over, over, initial
		if !isBinding(loop) {
			inLoop[loop.AccuVar()] |= accumulator
		}
		for _, child := range children[2:] {
			all |= noteReads(child, inLoop, reads)
		}
		all = all&^accumulator | over | initial
	default:
		for _, child := range children {
			all |= noteReads(child, inScope, reads)
		}
	}
	reads[e.ID()] = all
	return all
}

// A waitError is the failure of a part that reads a Late variable.
type waitError struct {
	// keys are those of the resources that the part read.
	keys []string
	// reason is empty where a field or an entry is just not there yet.
	reason string
}

func (waitError) Error() string { return "waits for observed data" }

func (e *evaluation) waitFor(err error) waitError {
	wait := waitError{keys: []string{e.lastKey}}
	key, lacksKey := strings.CutPrefix(err.Error(), noSuchKey)
	_, isSpelledOut := e.program.names[key]
	if isPlain := lacksKey && (isSpelledOut || key == e.lastName) || strings.HasPrefix(err.Error(), noSuchIndex); !isPlain {
		wait.reason = e.reword(err).Error()
	}
	return wait
}

func (w waitError) pending(expression Segment) Pending {
	p := Pending{For: expression.String(), On: w.keys}
	if w.reason != "" {
		p.For += " (" + w.reason + ")"
	}
	return p
}
