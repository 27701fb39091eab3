package env

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

const (
	groupUpbound           = "lambda.aws.upbound.io"
	groupUpboundNamespaced = "lambda.aws.m.upbound.io"

	// placeholder stands in when the last variable of a live upbound Lambda
	// goes: the API server refuses an empty map, and the provider would restore
	// an absent one from AWS.
	placeholder = "NO_VARIABLES"

	// maxSize is AWS's limit on the variables, as compact JSON.
	maxSize = 4096
)

var (
	validKey = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9_]+$`)

	reservedKeys = []string{
		"_HANDLER", "_X_AMZN_TRACE_ID", "AWS_ACCESS_KEY", "AWS_ACCESS_KEY_ID", "AWS_DEFAULT_REGION", "AWS_EXECUTION_ENV",
		"AWS_LAMBDA_FUNCTION_MEMORY_SIZE", "AWS_LAMBDA_FUNCTION_NAME", "AWS_LAMBDA_FUNCTION_VERSION",
		"AWS_LAMBDA_INITIALIZATION_TYPE", "AWS_LAMBDA_LOG_GROUP_NAME", "AWS_LAMBDA_LOG_STREAM_NAME",
		"AWS_LAMBDA_MAX_CONCURRENCY", "AWS_LAMBDA_METADATA_API", "AWS_LAMBDA_METADATA_TOKEN", "AWS_LAMBDA_RUNTIME_API",
		"AWS_REGION", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN", "LAMBDA_RUNTIME_DIR", "LAMBDA_TASK_ROOT",
	}
)

func isLambda(t *target) bool { return kinds.IsLambda(t.GroupKind()) }

// environmentPath returns where a Lambda has its environment.
func environmentPath(t *target) fieldpath.Fields {
	if kinds.ACK(t.Group) {
		return fieldpath.Fields{"spec", "environment"}
	}
	return fieldpath.Fields{"spec", "forProvider", "environment"}
}

// variablesIn reads an `environment` in the form of any Lambda API.
func variablesIn(environment any) (map[string]any, error) {
	blocks, isList := environment.([]any)
	if !isList {
		blocks = []any{environment}
	}
	all := map[string]any{}
	for _, block := range blocks {
		fields := fieldpath.Object(block)
		_, has := fields["variables"]
		variables := fieldpath.Object(fields, "variables")
		if block != nil && fields == nil || len(fields) > 1 || len(fields) == 1 && !has || variables == nil && fields["variables"] != nil {
			return nil, errors.New("its environment must be {variables: {KEY: value}}")
		}
		maps.Copy(all, variables)
	}
	return all, nil
}

func environmentOf(t *target) any { return fieldpath.Get(t.object(), environmentPath(t)...) }

// setVariables writes a Lambda's environment in the form that its API wants.
func setVariables(t *target, variables map[string]any) {
	path := environmentPath(t)
	parent := path[:len(path)-1]
	if len(variables) == 0 {
		delete(fieldpath.Object(t.object(), parent...), "environment")
		return
	}
	var environment any = map[string]any{"variables": variables}
	if t.Group == groupUpbound && t.Version == "v1beta1" {
		environment = []any{environment}
	}
	fieldpath.Ensure(t.object(), parent...)["environment"] = environment
}

func (m *merge) intoLambda(t *target) error {
	own, err := variablesIn(environmentOf(t))
	if err != nil {
		return err
	}
	if own[placeholder] == "true" {
		delete(own, placeholder) // An earlier step's.
	}
	merged, err := m.intoMap(t, own)
	setVariables(t, merged)
	return err
}

// finishLambda reports all that AWS would refuse, without any value.
func finishLambda(t *target, found *problems) {
	variables, err := variablesIn(environmentOf(t))
	if err != nil {
		found.add("%s: %v", t.InCopy(t.Key), err)
		return
	}
	if len(variables) == 0 && needsPlaceholder(t) {
		setVariables(t, map[string]any{placeholder: "true"})
	}

	var reserved, invalid []string
	names := value.Keys(variables)
	for _, name := range names {
		if slices.Contains(reservedKeys, name) {
			reserved = append(reserved, t.show(name))
		} else if !validKey.MatchString(name) {
			invalid = append(invalid, t.show(name))
		}
	}
	if len(reserved) > 0 {
		found.add("%s: Lambda reserves %s; remove or rename", t.InCopy(t.Key), strings.Join(reserved, ", "))
	}
	if len(invalid) > 0 {
		found.add("%s: Lambda refuses the names %s; a name has at least two characters: a letter, then letters, digits or _", t.InCopy(t.Key), strings.Join(invalid, ", "))
	}
	if encoded, _ := value.Text(variables); len(encoded) > maxSize {
		size := func(name string) int { return len(name) + len(fieldpath.String(variables, name)) }
		slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(size(b), size(a)) })
		largest := names[:min(len(names), 3)]
		for i, name := range largest {
			largest[i] = fmt.Sprintf("%s (%d)", t.show(name), size(name))
		}
		found.add("%s: its variables are %d bytes, and Lambda allows %d; the largest are %s", t.InCopy(t.Key), len(encoded), maxSize, strings.Join(largest, ", "))
	}
}

func needsPlaceholder(t *target) bool {
	if t.Group != groupUpbound && t.Group != groupUpboundNamespaced {
		return false
	}
	observed, _ := variablesIn(fieldpath.Get(t.Live.Object, environmentPath(t)...))
	return len(observed) > 0
}
