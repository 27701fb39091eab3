package expr

import (
	"fmt"
	"maps"
	"slices"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// A Type says which fields a value can have. Nil says nothing.
//
// CEL's own checker cannot do this job: it takes a field for known or unknown
// with its whole object, and a schema may list some fields and preserve the others.
type Type struct {
	// Name is the path from xr, for a message.
	Name   string
	Fields map[string]*Type
	// IsOpen is set if there may be other fields. Entry is the type of those, or of a list's entries.
	IsOpen, IsList bool
	Entry          *Type
	// Sample is a value of a Type that is no map and no list.
	Sample any

	// reading is set for live data, and grows with each field that is read of it.
	reading    *Reading
	isOptional bool
}

// empty is the Type of [] and {}, which fit any other.
var empty = &Type{IsOpen: true}

// either returns the Type of a value that is a or b.
func either(a, b *Type) *Type {
	switch {
	case a == empty || a == b:
		return b
	case b == empty:
		return a
	case a != nil && b != nil && a.IsList && b.IsList:
		return listOf(either(a.Entry, b.Entry))
	}
	return nil
}

func listOf(entry *Type) *Type { return &Type{IsList: true, Entry: entry} }

// Field returns the Type of a field, and whether there can be one of that name.
func (t *Type) Field(name string) (*Type, bool) {
	if t == nil {
		return nil, true
	}
	if field, isListed := t.Fields[name]; isListed {
		return field, true
	}
	if t.IsOpen {
		return t.Entry, true
	}
	return nil, false
}

func (t *Type) entry() *Type {
	if t == nil {
		return nil
	}
	return t.Entry
}

// A Checker finds the fields that expressions read and a Type lacks. It
// evaluates nothing, so it sees every branch.
type Checker struct {
	// Faults has a line for each such field.
	Faults []string
	// Names has the variables that the expressions read.
	Names Variables

	compiler *Compiler
	// readings has what is read of observed and connections by a name that is spelled out, and computed the rest, by expression.
	readings map[Variables]*Reading
	computed map[Variables]map[string]*Reading
}

// A TypeScope gives a Checker the types of one part of the Input.
type TypeScope struct {
	checker   *Checker
	variables map[string]*Type
	// locals gives a local's type when it is asked for, as they may read each other.
	locals map[string]func() *Type
	// where names the expression that is being checked.
	where      func() string
	locate     Locator
	expression string
}

// InFile returns s for the expressions of a template.
func (s TypeScope) InFile(locate Locator) TypeScope {
	s.locate = locate
	return s
}

// NewChecker returns a Checker, and the TypeScope of an Input in which xr has a type.
func (c *Compiler) NewChecker(xr *Type) (*Checker, TypeScope) {
	checker := &Checker{
		compiler: c, readings: map[Variables]*Reading{Observed: {}, Connections: {}}, computed: map[Variables]map[string]*Reading{Observed: {}, Connections: {}},
	}
	variables := map[string]*Type{"xr": xr, "observed": {reading: checker.readings[Observed]}, "connections": {reading: checker.readings[Connections]}}
	return checker, TypeScope{checker: checker, variables: variables, locals: map[string]func() *Type{}}
}

// WithLocals checks some locals, and returns s with them.
func (s TypeScope) WithLocals(written map[string]any, at Path) TypeScope {
	s.locals = maps.Clone(s.locals)
	for name, v := range written {
		var t *Type
		begun := false // This ends a circle, which the function refuses.
		s.locals[name] = func() *Type {
			if !begun {
				begun = true
				t = s.Check(v, at.Field(name))
			}
			return t
		}
	}
	for _, name := range value.Keys(written) {
		s.locals[name]()
	}
	return s
}

// WithItem returns s with a name for the items of a forEach.
func (s TypeScope) WithItem(name string, forEach *Type) TypeScope {
	if forEach.isRead() {
		return s.with(name, forEach.each())
	}
	if forEach != nil && !forEach.IsList {
		return s.with(name, &Type{Fields: map[string]*Type{"key": nil, "value": forEach.Entry}, IsOpen: true})
	}
	return s.with(name, forEach.entry())
}

func (s TypeScope) with(name string, t *Type) TypeScope {
	s.variables = maps.Clone(s.variables)
	s.variables[name] = t
	return s
}

// Check checks the expressions in a plain value of the Input, and returns its type.
// It passes over what cannot be parsed, which the function reports.
func (s TypeScope) Check(written any, at Path) *Type {
	switch written := written.(type) {
	case map[string]any:
		t := &Type{Fields: map[string]*Type{}, IsOpen: true}
		for _, key := range value.Keys(written) {
			s.Check(key, at.Field(key))
			t.Fields[key] = s.Check(written[key], at.Field(key))
		}
		return t
	case []any:
		entry := empty
		for i, v := range written {
			t := s.Check(v, at.Index(i))
			if _, isExpression := v.(string); isExpression && t != nil && t.IsList {
				t = t.Entry // It is spliced in.
			}
			entry = either(entry, t)
		}
		return listOf(entry)
	case string:
		return s.checkString(written, at)
	case document.Unquoted:
		return s.checkString(string(written), at)
	}
	return nil
}

func (s TypeScope) checkString(written string, at Path) (t *Type) {
	template, _ := Split(written)
	for _, segment := range template {
		if segment.Expression {
			t = s.checkExpression(segment.Text, func() string { return fmt.Sprintf("%s: %s", s.locate.Name(at, segment.Line), segment) })
		}
	}
	if !template.Whole() {
		return nil
	}
	return t
}

func (s TypeScope) checkExpression(text string, where func() string) *Type {
	syntax, issues := s.checker.compiler.env.Parse(text)
	if issues.Err() != nil {
		return nil
	}
	s.where, s.expression = where, Segment{Text: text, Expression: true}.String()
	return s.typeOf(syntax.NativeRep().Expr())
}

func (s TypeScope) typeOf(e ast.Expr) *Type {
	switch e.Kind() {
	case ast.IdentKind:
		s.checker.Names |= variablesByName[e.AsIdent()]
		return s.variables[e.AsIdent()]
	case ast.SelectKind:
		t := s.field(e.AsSelect().Operand(), e.AsSelect().FieldName(), e.AsSelect().IsTestOnly())
		if e.AsSelect().IsTestOnly() {
			return nil // has() gives a boolean.
		}
		return t
	case ast.CallKind:
		return s.call(e.AsCall())
	case ast.ListKind:
		if e.AsList().Size() == 0 {
			return empty
		}
		entry := empty
		for _, element := range e.AsList().Elements() {
			entry = either(entry, s.typeOf(element))
		}
		return listOf(entry)
	case ast.MapKind:
		return s.mapLiteral(e.AsMap())
	case ast.ComprehensionKind:
		return s.loop(e.AsComprehension())
	}
	return nil
}

func (s TypeScope) mapLiteral(m ast.MapExpr) *Type {
	if m.Size() == 0 {
		return empty
	}
	t := &Type{Fields: map[string]*Type{}, IsOpen: true}
	for _, entry := range m.Entries() {
		key := entry.AsMapEntry().Key()
		s.typeOf(key)
		t.Fields[stringOf(key.AsLiteral())] = s.typeOf(entry.AsMapEntry().Value())
	}
	return t
}

// field returns the type of a field that an expression spells out, and notes a fault if there can be none.
func (s TypeScope) field(operand ast.Expr, name string, isOptional bool) *Type {
	if _, isShadowed := s.variables[localsName]; operand.AsIdent() == localsName && !isShadowed && s.locals[name] != nil {
		return s.locals[name]()
	}
	t := s.typeOf(operand)
	if t == nil {
		return nil
	}
	if t.isRead() {
		return s.read(t, name, isOptional)
	}
	if field, listed := t.Fields[name]; listed {
		return field
	}
	if !t.IsOpen && t.Name != "" {
		fault := fmt.Sprintf("%s: the XRD has no field %s in %s", s.where(), name, t.Name)
		if len(t.Fields) > 0 {
			fault += ", which has " + value.Some(slices.DeleteFunc(value.Keys(t.Fields), func(name string) bool { return t.Fields[name] == nil }))
		}
		if !slices.Contains(s.checker.Faults, fault) {
			s.checker.Faults = append(s.checker.Faults, fault)
		}
		return nil
	}
	return t.Entry
}

func (s TypeScope) call(call ast.CallExpr) *Type {
	args, function := call.Args(), call.FunctionName()
	if call.IsMemberFunction() {
		args = append([]ast.Expr{call.Target()}, args...)
	}
	if slices.Contains([]string{operators.Index, operators.OptIndex, operators.OptSelect}, function) && stringOf(args[1].AsLiteral()) != "" {
		return s.field(args[0], stringOf(args[1].AsLiteral()), function != operators.Index)
	}
	types := make([]*Type, len(args)+2) // So that a call with too few arguments is no special case.
	for i, arg := range args {
		types[i] = s.typeOf(arg)
	}
	hintFromCall(function, args, types)
	switch function {
	case operators.Index, operators.OptIndex, "first", "last":
		if types[0].isRead() && len(args) == 2 {
			return s.readAt(types[0], args[1], function != operators.Index)
		}
		return types[0].entry()
	case operators.Conditional:
		return either(types[1], types[2])
	case operators.Add, "or", "orValue":
		return either(types[0], types[1])
	case "value", awaitName, "dyn", "distinct", "reverse", "slice", "@sortByAssociatedKeys":
		return types[0]
	case "of", "ofNonZeroValue":
		return types[1]
	case "none":
		return empty
	}
	return nil
}

// loop covers every macro: filter, map, exists, cel.bind and the others.
func (s TypeScope) loop(loop ast.ComprehensionExpr) *Type {
	over, start := s.typeOf(loop.IterRange()), s.typeOf(loop.AccuInit())
	inner := s.with(loop.AccuVar(), start).with(loop.IterVar(), nil)
	if over.isRead() {
		over = listOf(over.each())
	}
	if loop.HasIterVar2() {
		inner = inner.with(loop.IterVar2(), over.entry())
	} else if over != nil && over.IsList {
		inner = inner.with(loop.IterVar(), over.Entry)
	}
	inner.typeOf(loop.LoopCondition())
	return s.with(loop.AccuVar(), inner.typeOf(loop.LoopStep())).typeOf(loop.Result())
}
