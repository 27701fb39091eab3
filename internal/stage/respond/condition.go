package respond

import (
	"errors"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/response"

	"github.com/functionkustomize/function-kustomize/internal/resource"
)

// The condition that tells a claim's author how the step went.
const (
	ConditionRendered = "Rendered"

	ReasonRendered = "Rendered"
	ReasonWaiting  = "Waiting"
	ReasonFailed   = "Failed"
)

// maxMessage bounds a message, in bytes. It goes into a condition and an event.
const maxMessage = 4096

// report adds the condition and the warning of a step that succeeded.
func report(rsp *fnv1.RunFunctionResponse, outcome Outcome) {
	if waiting := Waiting(outcome.Resources); waiting != "" {
		response.ConditionFalse(rsp, ConditionRendered, ReasonWaiting).WithMessage(waiting).TargetCompositeAndClaim()
	} else {
		response.ConditionTrue(rsp, ConditionRendered, ReasonRendered).TargetCompositeAndClaim()
	}
	if len(outcome.Warnings) > 0 {
		response.Warning(rsp, errors.New(join(outcome.Warnings))).TargetCompositeAndClaim()
	}
}

// Waiting says which resources wait, and for what. It is empty if none does.
func Waiting(resources []resource.Resource) string {
	var waiting []string
	for _, r := range resources {
		if r.Waits() {
			waiting = append(waiting, r.Key+" waits for "+strings.Join(r.WaitsFor(), ", "))
		}
	}
	return join(waiting)
}

// join makes one message of several, the same on every call.
func join(messages []string) string {
	return bounded(strings.Join(slices.Compact(slices.Sorted(slices.Values(messages))), "; "))
}

func bounded(message string) string {
	if len(message) > maxMessage {
		message = message[:maxMessage] + "..."
	}
	return strings.ToValidUTF8(message, "?")
}
