package expr

import (
	"regexp"
	"slices"
	"strings"
	"unsafe"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/functions"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
)

// This file tells the Composition's own text in a result from a claim's, as in
// 'http://$(HOST)/' + xr.spec.path.
//
// CEL moves a string through lists, maps, conditions and loops without copying
// it. So a literal is still known by its place in memory when it arrives in the
// result, and no string of a claim's can be in that place, however equal. Only
// the functions that join strings make new ones, and those are watched. Any
// other string is Computed, which is the safe side, unless the expression reads
// no variable at all.

// A stringID identifies a string, as opposed to its text.
type stringID struct {
	start  *byte
	length int
}

func idOf(s string) stringID {
	return stringID{unsafe.StringData(s), len(s)} //nolint:gosec // The pointer is only compared.
}

// identifyLiterals gives each string literal memory of its own, as Go
// shares that of some short strings, and returns their ids.
func identifyLiterals(syntax *ast.AST) map[stringID]bool {
	ids, factory := map[stringID]bool{}, ast.NewExprFactory()
	ast.PostOrderVisit(syntax.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		if literal := strings.Clone(stringOf(e.AsLiteral())); literal != "" {
			e.SetKindCase(factory.NewLiteral(e.ID(), types.String(literal)))
			ids[idOf(literal)] = true
		}
	}))
	return ids
}

// textOf returns a string of this evaluation with its provenance.
func (e *evaluation) textOf(v ref.Val) Text {
	s := stringOf(v)
	switch id := idOf(s); {
	case e.joined[id] != nil:
		return e.joined[id]
	case e.scope.known[id] != nil:
		return e.scope.known[id]
	case e.program.literals[id] || e.program.reads&^(Item|Loop) == 0: // An item adds what its list reads.
		return Text{{Text: s, Provenance: Literal}}
	}
	return Text{{Text: s, Provenance: Computed, Reads: e.program.reads, Source: e.program.source}}
}

// A joiner does to Texts what one of CEL's functions does to strings. Run is that function.
type joiner func(e *evaluation, args []ref.Val, run functions.FunctionOp) Text

var joiners = map[string]joiner{
	operators.Add: func(e *evaluation, args []ref.Val, _ functions.FunctionOp) Text {
		return slices.Concat(e.textOf(args[0]), e.textOf(args[1]))
	},
	"join": func(e *evaluation, args []ref.Val, _ functions.FunctionOp) Text {
		var pieces []Text
		for _, entry := range entriesOf(args[0]) {
			pieces = append(pieces, e.textOf(entry))
		}
		if len(args) == 1 {
			return slices.Concat(pieces...)
		}
		return interleave(pieces, e.textOf(args[1]))
	},
	"replace": func(e *evaluation, args []ref.Val, _ functions.FunctionOp) Text {
		if stringOf(args[1]) == "" {
			return nil
		}
		return interleave(e.textOf(args[0]).Split(stringOf(args[1])), e.textOf(args[2]))
	},
	"format":   format,
	jsonEncode: joinJSON,
	expandableName: func(e *evaluation, args []ref.Val, _ functions.FunctionOp) Text {
		text := slices.Clone(e.textOf(args[0]))
		for i := range text {
			text[i].IsExpandable = true
		}
		return text
	},
}

var formatClause = regexp.MustCompile(`%(\.[0-9]+)?.`)

func format(e *evaluation, args []ref.Val, run functions.FunctionOp) Text {
	var text Text
	layout, values := e.textOf(args[0]), entriesOf(args[1])
	if !layout.IsSpelledOut() {
		return nil
	}
	for _, clause := range formatClause.FindAllString(layout.String(), -1) {
		before, percent, after, _ := layout.Cut(clause)
		text, layout = append(text, before...), after
		if clause == "%%" {
			text = append(text, percent.MapResults(func(string) string { return "%" })...)
			continue
		}
		if len(values) == 0 {
			return nil
		}
		formatted := values[0]
		if clause != "%s" || formatted.Type() != types.StringType {
			formatted = run(types.String(clause), types.NewRefValList(types.DefaultTypeAdapter, values[:1]))
		}
		text, values = append(text, e.textOf(formatted)...), values[1:]
	}
	return append(text, layout...)
}

func interleave(pieces []Text, separator Text) Text {
	var text Text
	for i, piece := range pieces {
		if i > 0 {
			text = append(text, separator...)
		}
		text = append(text, piece...)
	}
	return text
}

func entriesOf(v ref.Val) []ref.Val {
	var entries []ref.Val
	if list, ok := v.(traits.Lister); ok {
		for it := list.Iterator(); it.HasNext() == types.True; {
			entries = append(entries, it.Next())
		}
	}
	return entries
}

// join runs a function that makes a string, and notes that string's provenance.
func (e *evaluation) join(texts joiner, args []ref.Val, run functions.FunctionOp) ref.Val {
	result := run(args...)
	if stringOf(result) == "" || len(e.program.literals) == 0 && !e.program.readsKnown {
		return result
	}
	text := texts(e, args, run)
	// CEL's result is what counts. Where the joiner differs, such as for a
	// replace with a limit, that result is simply Computed.
	if !slices.ContainsFunc(text, func(part Part) bool { return part.Provenance == Literal || part.IsExpandable }) || text.String() != stringOf(result) {
		return result
	}
	own := strings.Clone(stringOf(result))
	if e.joined == nil {
		e.joined = map[stringID]Text{}
	}
	e.joined[idOf(own)] = text
	return types.String(own)
}
