// Package validate refuses an XR that breaks the Input's validations, in their own words.
package validate

import (
	"errors"
	"fmt"
	"strings"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
)

// forbidden is what neither a rule nor its message may read. Even a rule's outcome is told to the claim.
const forbidden = expr.Secret | expr.Late

// Check returns one error with all validations that fail. It passes over those
// that read one of the unknown variables.
func Check(scope expr.Scope, validations []v1beta1.Validation, unknown expr.Variables) error {
	var failures []string
	for i, v := range validations {
		at := expr.Path{"validations"}.Index(i)
		reads, err := scope.Reads(map[string]any{"rule": v.Rule, "message": v.Message}, at)
		switch {
		case err != nil:
			return err
		case reads.Any(forbidden):
			return fmt.Errorf("%s: %s cannot be read here", at, reads&forbidden)
		case reads.Any(unknown):
			continue
		}
		if err := check(scope, v, at); err != nil {
			failures = append(failures, err.Error())
		}
	}
	if len(failures) == 0 {
		return nil
	}
	return errors.New(strings.Join(failures, "; "))
}

func check(scope expr.Scope, v v1beta1.Validation, at expr.Path) error {
	result, err := scope.Evaluate(v.Rule, at.Field("rule"), expr.Options{})
	passed, isBool := result.Data.(bool)
	switch {
	case err != nil || passed:
		return err
	case !isBool && !result.IsAbsent():
		return fmt.Errorf("%s: gives %s, want true or false", at.Field("rule"), value.Describe(result.Plain()))
	}
	message, err := scope.Evaluate(v.Message, at.Field("message"), expr.Options{})
	if err != nil {
		return err
	}
	text, err := message.AsText()
	if err != nil || text.String() == "" {
		return fmt.Errorf("%s: fails, and its message is empty", at)
	}
	return errors.New(text.String())
}
