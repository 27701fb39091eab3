package convert

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// This file writes CEL.

// A valueType is what is known of a value before there is an XR. The names are OpenAPI's.
type valueType string

const (
	unknown     valueType = ""
	textType    valueType = "string"
	intType     valueType = "integer"
	numberType  valueType = "number"
	booleanType valueType = "boolean"
	listType    valueType = "array"
	mapType     valueType = "object"
	nullType    valueType = "null"
)

// A binding says how tightly an expression holds together.
type binding int

const (
	primary binding = iota
	product
	sum
	comparison
	conditional
)

// A code is an expression.
type code struct {
	text    string
	binding binding
	is      valueType
	// isDyn is set if CEL's checker does not know the type, and so lets it stand beside any other.
	isDyn bool
	// written, if set, is the same value as YAML, which reads better than ${text}.
	written *yaml.Node
}

func call(is valueType, format string, args ...any) code {
	return code{text: fmt.Sprintf(format, args...), is: is, isDyn: is == unknown}
}

func operation(is valueType, b binding, format string, args ...any) code {
	return code{text: fmt.Sprintf(format, args...), is: is, binding: b}
}

func (c code) String() string { return c.text }

// upTo returns c's text, in parentheses if it is looser than b.
func (c code) upTo(b binding) string {
	if c.binding > b {
		return "(" + c.text + ")"
	}
	return c.text
}

// dot returns c's text, for a method to follow.
func (c code) dot() string { return c.upTo(primary) }

// beside returns c so that the checker takes it where other could be, and what is known of either.
func (c code) beside(other code) (fitting, either code) {
	if c.is == other.is {
		either.is = c.is
	}
	isScalar := slices.Contains([]valueType{textType, intType, booleanType}, either.is)
	if !c.isDyn && !other.isDyn && !isScalar {
		c = call(unknown, "dyn(%s)", c)
	}
	either.isDyn = c.isDyn || other.isDyn
	return c, either
}

func choice(test string, then, otherwise code) code {
	then, either := then.beside(otherwise)
	either.text, either.binding = test+" ? "+then.upTo(comparison)+" : "+otherwise.text, conditional
	return either
}

var simpleRead = regexp.MustCompile(`^[\w.]+$`)

// named returns what use makes of c, which it may mention several times.
func (c code) named(use func(code) code) code {
	if simpleRead.MatchString(c.text) {
		return use(c)
	}
	body := use(code{text: "x", is: c.is, isDyn: c.isDyn})
	return code{text: fmt.Sprintf("cel.bind(x, %s, %s)", c, body), is: body.is, isDyn: body.isDyn}
}

// quote returns a string literal.
func quote(text string) string {
	if strings.Contains(text, `\`) && !strings.ContainsFunc(text, func(r rune) bool { return r == '\'' || !strconv.IsPrint(r) }) {
		return "r'" + text + "'"
	}
	quoted := strconv.Quote(text)
	return "'" + strings.NewReplacer(`\\`, `\\`, `\"`, `"`, `'`, `\'`).Replace(quoted[1:len(quoted)-1]) + "'"
}

// literal returns a plain value as an expression.
func literal(v any) code {
	c := code{written: plainNode(v)}
	var parts []string
	switch v := v.(type) {
	case nil:
		c.text, c.is = "null", nullType
	case string:
		c.text, c.is = quote(v), textType
	case bool:
		c.text, c.is = strconv.FormatBool(v), booleanType
	case int64:
		c.text, c.is = strconv.FormatInt(v, 10), intType
	case float64:
		c.text, c.is = fmt.Sprint(v), numberType
	case []any:
		for _, entry := range v {
			parts = append(parts, literal(entry).text)
		}
		c.text, c.is = "["+strings.Join(parts, ", ")+"]", listType
	case map[string]any:
		for _, key := range value.Keys(v) {
			parts = append(parts, quote(key)+": "+literal(v[key]).text)
		}
		c.text, c.is = "{"+strings.Join(parts, ", ")+"}", mapType
	}
	return c
}

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// isIdentifier reports whether a field's name can follow a dot.
func isIdentifier(name string) bool {
	return identifier.MatchString(name) && !slices.Contains([]string{"in", "true", "false", "null"}, name)
}
