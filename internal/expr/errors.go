package expr

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/types/ref"
)

// CEL has no exported types for its errors, so they are known by their text.
const (
	noSuchKey   = "no such key: "
	noSuchIndex = "index out of bounds"

	typeName = `(?:bool|bytes|double|int|uint|list|map|string|null_type|google\.protobuf\.(?:Duration|Timestamp))`
)

// forms lists the errors of CEL that a message may tell of, and in what words.
// CEL quotes the values that it cannot use, and those may be secret, so none of
// its text is passed on but for the names of types.
var forms = []struct {
	start *regexp.Regexp
	text  string
}{
	{regexp.MustCompile(`^no such overload`), "an operator or a function got a value of a type that it does not take"},
	{regexp.MustCompile(`^type conversion error from '(` + typeName + `)' to '(` + typeName + `)'`), "the $1 cannot be converted to $2"},
	{regexp.MustCompile(`^(` + noSuchIndex + `|index out of range|invalid substring range|cannot slice)`), "an index is out of range"},
	{regexp.MustCompile(`^(division|modulus) by zero`), "$1 by zero"},
	{regexp.MustCompile(`^(integer|unsigned integer|duration|timestamp) overflow`), "$1 overflow"},
	{regexp.MustCompile(`^invalid RFC 3339 timestamp`), "a string is not an RFC 3339 timestamp"},
	{regexp.MustCompile(`^(error parsing regexp|given regex is invalid)`), "a pattern is not a regular expression"},
	{regexp.MustCompile(`^regular expression has more than one capturing group`), "regex.extract takes a pattern with at most one group; write the others as (?:...)"},
	{regexp.MustCompile(`^illegal base64 data`), "a string is not base64"},
	{regexp.MustCompile(`^invalid UTF-8 in bytes`), "the bytes are not text; use base64.encode"},
	{regexp.MustCompile(`^optional\.none\(\) dereference`), "an optional is empty; give it a default with .orValue()"},
	{regexp.MustCompile(`^cannot initialize optional`), "a ? in a map or a list needs an optional value, such as a.?b"},
	{regexp.MustCompile(`^join: invalid input`), "join takes a list of strings"},
	{regexp.MustCompile(`^(error during formatting|could not parse formatting clause|index \d+ out of range)`), "format's values do not fit its clauses"},
}

// An ownError was worded by this package, and may be shown as it is.
type ownError struct{ error }

// reword returns an error of an evaluation as a message may show it.
func (e *evaluation) reword(err error) error {
	if own, ok := errors.AsType[ownError](err); ok {
		return own.error
	}
	text := err.Error()
	if key, ok := strings.CutPrefix(text, noSuchKey); ok {
		return e.missingKey(key)
	}
	for _, form := range forms {
		if match := form.start.FindString(text); match != "" {
			return errors.New(form.start.ReplaceAllString(match, form.text))
		}
	}
	return errors.New("cannot be evaluated; CEL's reason is left out, as it may quote a value")
}

// missingKey names the key only if the expression's source does.
func (e *evaluation) missingKey(key string) error {
	from, spelled := e.program.names[key]
	switch {
	case !spelled:
		return errors.New("a map lacks the key that is looked up in it; read it as optional with [?key]")
	case from == "credentials":
		return fmt.Errorf("the step has no credentials called %s; list them under its credentials", key)
	case from == localsName:
		return fmt.Errorf("locals.%s has no value; read it as optional with locals.?%[1]s", key)
	case from == requiredName:
		return fmt.Errorf("required.%s is not there; read an optional one as required.?%[1]s", key)
	case from == "environment":
		return fmt.Errorf("the environment has no %s; an earlier step loads EnvironmentConfigs, and render takes --environment", key)
	}
	return fmt.Errorf("there is no field %q; set it, or read it as optional with .?%s", key, key)
}

// show returns the name that an expression calls a resource, for a message.
func (e *evaluation) show(name ref.Val) string {
	if _, spelled := e.program.names[stringOf(name)]; spelled || !e.program.reads.Any(Secret) {
		return fmt.Sprintf("%.80q", stringOf(name))
	}
	return "a value"
}

// spelledNames returns the field names and the strings in an expression, each with the
// variable that it is a field of.
func spelledNames(syntax *ast.AST) map[string]string {
	names := map[string]string{}
	ast.PostOrderVisit(syntax.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		switch e.Kind() {
		case ast.SelectKind:
			field := e.AsSelect().FieldName()
			names[field] = cmp.Or(names[field], e.AsSelect().Operand().AsIdent())
		case ast.LiteralKind:
			names[stringOf(e.AsLiteral())] += ""
		default:
		}
	}))
	return names
}
