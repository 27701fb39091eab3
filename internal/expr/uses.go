package expr

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// A use is a variable that an expression names, and that none of its loops declares.
type use struct {
	variable string
	// field is the local or the requirement that is read. It is empty if that could be any.
	field string
}

// usesOf parses an expression, and lists its uses in order.
func (c *Compiler) usesOf(source string) ([]use, error) {
	cached, _ := c.uses.Get(source)
	if uses, ok := cached.([]use); ok {
		return uses, nil
	}
	syntax, issues := c.env.Parse(source)
	if issues.Err() != nil {
		return nil, compileError(issues)
	}
	uses := []use{}
	eachUse(syntax.NativeRep(), func(_ ast.Expr, u use) {
		if !slices.Contains(uses, u) {
			uses = append(uses, u)
		}
	})
	c.uses.Add(source, uses)
	return uses, nil
}

func eachUse(syntax *ast.AST, f func(ident ast.Expr, u use)) {
	var visit func(e ast.NavigableExpr, declared []string)
	visit = func(e ast.NavigableExpr, declared []string) {
		if e.Kind() == ast.IdentKind && !slices.Contains(declared, e.AsIdent()) {
			u := use{variable: strings.TrimPrefix(e.AsIdent(), ".")}
			if u.variable == localsName || u.variable == requiredName {
				u.field = fieldReadFrom(e)
			}
			f(e, u)
		}
		for i, child := range e.Children() {
			const step, result = 2, 4 // A loop's children before step are outside it.
			switch loop := e.AsComprehension(); {
			case e.Kind() != ast.ComprehensionKind || i < step:
				visit(child, declared)
			case i == result:
				visit(child, append(slices.Clip(declared), loop.AccuVar()))
			default:
				visit(child, append(slices.Clip(declared), loop.AccuVar(), loop.IterVar(), loop.IterVar2()))
			}
		}
	}
	visit(ast.NavigateAST(syntax), nil)
}

// fieldReadFrom returns the field that the expression spells out after a variable, or "".
func fieldReadFrom(ident ast.NavigableExpr) string {
	parent, ok := ident.Parent()
	switch {
	case !ok:
	case parent.Kind() == ast.SelectKind:
		return parent.AsSelect().FieldName()
	case slices.Contains([]string{operators.Index, operators.OptIndex, operators.OptSelect}, parent.AsCall().FunctionName()):
		return stringOf(parent.AsCall().Args()[1].AsLiteral())
	}
	return ""
}

// readsOf returns what a use reads in s.
func (s Scope) readsOf(u use) (Variables, error) {
	switch u.variable {
	case localsName:
		return s.readsOfLocals(u.field)
	case requiredName:
		return s.required.readsOf(u.field)
	case s.frame.itemName:
		return s.frame.itemReads, nil
	}
	return variablesByName[u.variable], nil
}

// Reads returns what the expressions in a plain value of the Input read, without evaluating any.
func (s Scope) Reads(v any, at Path) (Variables, error) {
	var all Variables
	add := func(v any, at Path) error {
		reads, err := s.Reads(v, at)
		all |= reads
		return err
	}
	switch v := v.(type) {
	case map[string]any:
		for _, key := range value.Keys(v) {
			if err := cmp.Or(add(key, at.Field(key)), add(v[key], at.Field(key))); err != nil {
				return 0, err
			}
		}
		all &^= Loop // That is a field's, and not the map's.
	case []any:
		for i, entry := range v {
			if err := add(entry, at.Index(i)); err != nil {
				return 0, err
			}
		}
	case string:
		return s.readsOfString(v, at)
	}
	return all, nil
}

func (s Scope) readsOfString(written string, at Path) (Variables, error) {
	if !Has(written) {
		return 0, nil
	}
	template, err := Split(written)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", at, err)
	}
	var all Variables
	for _, segment := range template {
		if !segment.Expression {
			continue
		}
		p, err := s.compile(segment.Text)
		if _, located := errors.AsType[localError](err); located {
			return 0, err
		}
		if err != nil {
			return 0, fmt.Errorf("%s: %s: %w", at, segment, err)
		}
		all |= p.reads
	}
	return all, nil
}
