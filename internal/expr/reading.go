package expr

import (
	"cmp"
	"strings"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
)

// A Reading is what expressions read of a live value. The commands invent live data from it, and check it against a CRD.
type Reading struct {
	Fields map[string]*Reading
	// At has the entries of a list that are read by their index, and Each what each loop over it reads.
	At   map[int64]*Reading
	Each []*Reading
	// IsNeeded is set if it is read other than as optional.
	IsNeeded bool
	// Equals is a literal that it is compared with, and Like any other value that its readers can take. Both may be nil.
	Equals, Like any
	// Where names an expression that reads it.
	Where string
}

// A Lookup is one resource that an expression has looked for in observed or connections.
type Lookup struct {
	Variable              Variables
	Expression, Name, Key string
}

// Of returns what is read of a resource that an expression has looked up.
func (c *Checker) Of(l Lookup) []*Reading {
	var all []*Reading
	byName := c.readings[l.Variable].Fields[l.Name]
	if byName != nil {
		all = append(all, byName)
	}
	if computed := c.computed[l.Variable][l.Expression]; computed != nil && (byName == nil || !strings.Contains(l.Expression, l.Name)) {
		all = append(all, computed)
	}
	return all
}

// ReadingOfSelf returns what a ready annotation reads of its resource.
func (c *Compiler) ReadingOfSelf(condition string) *Reading {
	_, scope := c.NewChecker(nil)
	self := &Reading{}
	scope.with("self", &Type{reading: self}).checkExpression(condition, func() string { return "" }).hint(true, true)
	return self
}

// read notes that a field is read, and returns its Type.
func (s TypeScope) read(t *Type, name string, isOptional bool) *Type {
	if t.reading.Fields == nil {
		t.reading.Fields = map[string]*Reading{}
	}
	if t.reading.Fields[name] == nil {
		t.reading.Fields[name] = &Reading{Where: s.where()}
	}
	return t.below(t.reading.Fields[name], isOptional)
}

// readAt is read for an index that is no string literal.
func (s TypeScope) readAt(t *Type, index ast.Expr, isOptional bool) *Type {
	for variable, root := range s.checker.readings {
		if t.reading == root { // Only a Lookup can say which resource that is.
			computed := s.checker.computed[variable]
			computed[s.expression] = cmp.Or(computed[s.expression], &Reading{})
			return t.below(computed[s.expression], isOptional)
		}
	}
	i, isNumber := index.AsLiteral().(types.Int)
	if !isNumber || i < 0 || i > maxInvented {
		return nil
	}
	if t.reading.At == nil {
		t.reading.At = map[int64]*Reading{}
	}
	t.reading.At[int64(i)] = cmp.Or(t.reading.At[int64(i)], &Reading{Where: s.where()})
	return t.below(t.reading.At[int64(i)], isOptional)
}

// maxInvented bounds a list that is invented for the sake of an index.
const maxInvented = 100

func (t *Type) below(r *Reading, isOptional bool) *Type {
	isOptional = isOptional || t.isOptional
	r.IsNeeded = r.IsNeeded || !isOptional
	return &Type{reading: r, isOptional: isOptional}
}

// each notes a loop over t, and returns the Type of an entry.
func (t *Type) each() *Type {
	entry := &Reading{}
	t.reading.Each = append(t.reading.Each, entry)
	return t.below(entry, false)
}

func (t *Type) isRead() bool { return t != nil && t.reading != nil }

// hint notes a value that fits, if t is live data.
func (t *Type) hint(v any, isEqual bool) {
	switch {
	case !t.isRead() || v == nil:
	case isEqual:
		t.reading.Equals = cmp.Or(t.reading.Equals, v)
	default:
		t.reading.Like = cmp.Or(t.reading.Like, v)
	}
}

// samples are texts that some functions can take as their first argument.
var samples = map[string]string{"int": "1", "double": "1", "decode": "1234", "cidrSubnet": "10.0.0.0/16"}

// hintFromCall notes what a function needs of its arguments. The first of a namespaced function is its namespace.
func hintFromCall(function string, args []ast.Expr, typesOf []*Type) {
	for i, t := range typesOf[:len(args)] {
		var other any
		if literal := args[len(args)-1-i].AsLiteral(); len(args) == 2 && literal != nil && literal != types.NullValue {
			other = literal.Value()
		}
		number, isNumber := other.(int64)
		switch function {
		case operators.Equals:
			t.hint(other, true)
		case operators.LogicalAnd, operators.LogicalOr:
			t.hint(true, true)
		case operators.LogicalNot:
			t.hint(false, true)
		case operators.Greater, operators.GreaterEquals, operators.Add, operators.Subtract, operators.Multiply, operators.Divide, "orValue":
			if isNumber {
				t.hint(number+1, false)
			} else if _, isText := other.(string); !isText {
				t.hint(other, false)
			}
		case "split":
			if separator, isText := other.(string); isText {
				t.hint(strings.Join(strings.Split("abcdefgh", ""), separator), false)
			}
		case "join", "first", "last", "sort", "distinct":
			if i == 0 && t.isRead() {
				t.each()
			}
		case operators.Conditional:
			if i == 0 {
				t.hint(true, false)
			}
		default:
			if sample := samples[function]; sample != "" && (i == 0 || function == "decode") {
				t.hint(sample, false)
			}
		}
	}
}
