package respond

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/response"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// The condition that tells a claim's author how the step went.
const (
	ConditionRendered = "Rendered"

	ReasonRendered  = "Rendered"
	ReasonWaiting   = "Waiting"
	ReasonProtected = "Protected"
	ReasonFailed    = "Failed"
)

// The condition that tells a claim's author whether the providers have taken what was applied.
const (
	ConditionSynced = "ResourcesSynced"

	ReasonSynced    = "Synced"
	ReasonNotSynced = "NotSynced"
)

// Bounds in bytes, as a message goes into a condition and an event.
const (
	maxMessage = 4096
	maxWarning = 1024
)

// report adds the condition of a step that succeeded, and an event for its new warnings.
func report(req *fnv1.RunFunctionRequest, rsp *fnv1.RunFunctionResponse, outcome Outcome) {
	own := distinct(outcome.Warnings)
	protected, waiting := Protected(outcome.Resources), outcome.Waiting()
	message := withWarnings(outcome.shown(joined(joined(protected, waiting), Leaving(outcome.Resources)), "some resources wait or are kept"), slices.Concat(outcome.EarlierWarnings, own))

	var condition *response.ConditionOption
	switch {
	case protected != "":
		condition = response.ConditionFalse(rsp, ConditionRendered, ReasonProtected)
	case waiting != "":
		condition = response.ConditionFalse(rsp, ConditionRendered, ReasonWaiting)
	default:
		condition = response.ConditionTrue(rsp, ConditionRendered, ReasonRendered)
	}
	condition.TargetCompositeAndClaim()
	if message != "" {
		condition.WithMessage(message)
	}

	reportSynced(rsp, outcome)

	// The function keeps no state, so the XR's condition is its record of what it
	// has said. A warning that has no room there would be an event on every call.
	said := observedMessage(req)
	fresh := slices.DeleteFunc(own, func(warning string) bool {
		return strings.Contains(said, warning) || !strings.Contains(message, warning)
	})
	if len(fresh) > 0 {
		response.Warning(rsp, errors.New(strings.Join(fresh, "; "))).TargetCompositeAndClaim()
	}
}

// reportSynced names the resources whose provider fails, as Ready stays true through a refused
// update. It never quotes the provider, which may quote a variable.
func reportSynced(rsp *fnv1.RunFunctionResponse, outcome Outcome) {
	var names []string
	for _, r := range outcome.Resources {
		if kinds.HasCondition(r.Live.Object, "Synced", "False") || kinds.HasCondition(r.Live.Outer().Object, "Synced", "False") {
			name := r.Kind + " " + path.Join(r.Live.Namespace, r.Live.Name)
			if wrapper := r.Live.Wrapper; wrapper != nil {
				name += " (" + wrapper.Kind + " " + wrapper.Name + ")"
			}
			names = append(names, name)
		}
	}
	if slices.Sort(names); len(names) == 0 {
		response.ConditionTrue(rsp, ConditionSynced, ReasonSynced).TargetCompositeAndClaim()
		return
	}
	message := outcome.shown("not synced: "+value.Some(names)+"; the condition Synced of each says why", "some resources are not synced")
	response.ConditionFalse(rsp, ConditionSynced, ReasonNotSynced).WithMessage(bounded(message, maxMessage)).TargetCompositeAndClaim()
}

// shown returns a message that names resources, or else a summary.
func (o Outcome) shown(message, summary string) string {
	if message != "" && o.Exposure.Reach == build.InName {
		return o.Exposure.Instead(summary)
	}
	return message
}

// withWarnings returns a condition's message with the warnings after it. The last
// step's condition is the one that counts, so it has those of all steps.
func withWarnings(message string, warnings []string) string {
	var parts []string
	for _, warning := range warnings {
		if part := "warning: " + bounded(warning, maxWarning); !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	return joined(message, bounded(strings.Join(parts, "; "), maxMessage))
}

func joined(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + "; " + second
}

// observedMessage returns the message of the XR's condition.
func observedMessage(req *fnv1.RunFunctionRequest) string {
	for _, condition := range fieldpath.List(req.GetObserved().GetComposite().GetResource(), "status", "conditions") {
		if fieldpath.String(condition, "type") == ConditionRendered {
			return fieldpath.String(condition, "message")
		}
	}
	return ""
}

// distinct returns each warning once, in an order that is the same on every call.
func distinct(warnings []string) []string {
	sorted := slices.Compact(slices.Sorted(slices.Values(warnings)))
	for i := range sorted {
		sorted[i] = bounded(sorted[i], maxWarning)
	}
	return sorted
}

// Protected says which resources are kept though they have left the build. It is empty if there are none.
func Protected(resources []resource.Resource) string {
	return joined(
		say(resources, resource.Protected, `no longer in the build, but protected: %s; to delete one, annotate the live resource with `+v1beta1.AnnotationProtect+`: "false"`),
		say(resources, resource.Stranded, "kept, as their step has lost its whole tree: %s; to delete them, give that step kustomization: {resources: []}"))
}

// Leaving says which resources wait for their turn to be deleted. It is empty if there are none.
func Leaving(resources []resource.Resource) string {
	return say(resources, resource.Leaving, "to be deleted once nothing uses them: %s")
}

func say(resources []resource.Resource, class resource.Class, format string) string {
	var names []string
	for _, r := range resources {
		if r.Class == class && !resource.IsUsage(r.Live.Object) {
			names = append(names, r.Kind+" "+path.Join(r.Namespace, r.Name))
		}
	}
	if slices.Sort(names); len(names) == 0 {
		return ""
	}
	return fmt.Sprintf(format, value.Some(names))
}

// Waiting says which resources and entries wait, and for what. It is empty if none does.
func (o Outcome) Waiting() string {
	resources, waitsOn := o.Resources, resource.Edges{}
	for _, r := range resources {
		for _, hole := range r.Holes {
			waitsOn[r.Key] = append(waitsOn[r.Key], hole.On...)
		}
	}
	var waiting []string
	for _, entry := range o.Waits {
		waiting = append(waiting, entry.For)
	}
	for _, r := range resources {
		if !r.Waits() {
			continue
		}
		message := r.Key + " waits for " + strings.Join(r.WaitsFor(), ", ")
		if waitsOn.Circle(r.Key) != nil {
			message += ", and so for itself"
		}
		waiting = append(waiting, message)
	}
	slices.Sort(waiting)
	return bounded(strings.Join(waiting, "; "), maxMessage)
}

// bounded returns at most limit bytes of a message. It leaves its own results as they are.
func bounded(message string, limit int) string {
	const cut = "..."
	if len(message) > limit {
		message = message[:limit-len(cut)] + cut
	}
	return strings.ToValidUTF8(message, "?")
}
