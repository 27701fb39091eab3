package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionkustomize/function-kustomize/internal/cli/crossplane"
	"github.com/functionkustomize/function-kustomize/internal/cli/pipeline"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

var conditionStatus = map[bool]string{true: "True", false: "False"}

var readiness = map[fnv1.Ready]string{
	fnv1.Ready_READY_TRUE: "ready", fnv1.Ready_READY_FALSE: "not ready", fnv1.Ready_READY_UNSPECIFIED: "not ready, as no step says",
}

// explain prints why the pipeline's last state is as it is, without any value.
func explain(out io.Writer, result pipeline.Result, withObserved bool) error {
	paint := painterFor(out)
	desired, observed := result.Desired.GetResources(), result.Observed.GetResources()
	explanations := result.Explanations()

	var b strings.Builder
	for _, step := range result.Steps {
		if !step.IsOurs {
			continue
		}
		for _, selector := range step.Cluster.Selectors() {
			fmt.Fprintf(&b, "step %s requires %s\n", step.Name, selector)
		}
		for _, name := range step.Templates {
			fmt.Fprintf(&b, "step %s evaluates %s\n", step.Name, name)
		}
		for _, name := range value.Keys(step.Substitutes) {
			fmt.Fprintf(&b, "step %s takes %s from %s\n", step.Name, name, step.Substitutes[name])
		}
	}
	for _, entry := range result.Last().Waits {
		b.WriteString(entry.For + "\n")
	}
	for _, key := range value.Keys(explanations) {
		e := explanations[key]
		fmt.Fprintf(&b, "%s\n  key: %s\n", paint(bold, key), e.KeyReason)
		for _, line := range details(e) {
			b.WriteString("  " + line + "\n")
		}
		if r := desired[key]; r != nil {
			b.WriteString("  " + readiness[r.GetReady()] + "\n")
		}
		for _, expression := range e.WaitsFor {
			fmt.Fprintf(&b, "  %s %s\n", paint(yellow, "waits for"), expression)
		}
	}
	b.WriteString("\nThe XR's conditions:\n")
	for _, c := range result.Conditions {
		status := conditionStatus[c.GetStatus() == fnv1.Status_STATUS_CONDITION_TRUE]
		b.WriteString(strings.TrimSuffix(fmt.Sprintf("  %s=%s (%s): %s", c.GetType(), status, c.GetReason(), printable(c.GetMessage())), ": ") + "\n")
	}
	fmt.Fprintf(&b, "  Ready=%s\n", conditionStatus[crossplane.IsReady(result.Desired)])
	if withObserved {
		b.WriteString("\nAgainst the observed resources:\n")
		for _, key := range value.Keys(desired) {
			switch e := explanations[key]; {
			case observed[key] == nil:
				fmt.Fprintf(&b, "  %s  %s\n", paint(green, "created"), key)
			case e.IsLeaving:
				fmt.Fprintf(&b, "  %s  %s %s\n", paint(red, "deleted"), key, paint(yellow, "(in its turn)"))
			case e.Protected && e.Leftover:
				fmt.Fprintf(&b, "  kept     %s %s\n", key, paint(yellow, "(only because it is protected)"))
			default:
				fmt.Fprintf(&b, "  kept     %s\n", key)
			}
		}
		for _, key := range value.Keys(observed) {
			if desired[key] == nil {
				fmt.Fprintf(&b, "  %s  %s\n", paint(red, "deleted"), key)
			}
		}
	}
	_, err := io.WriteString(out, b.String())
	return err
}

func details(e pipeline.Explanation) []string {
	var lines []string
	if e.Copy != "" {
		lines = append(lines, "copy: "+e.Copy)
	}
	if e.Cluster != "" {
		lines = append(lines, "cluster: "+e.Cluster)
	}
	if e.Protected {
		lines = append(lines, "protected")
	}
	for _, name := range value.Keys(e.Variables) {
		lines = append(lines, "variable "+name+": "+e.Variables[name])
	}
	for _, key := range e.DependsOn {
		if !slices.Contains(e.Uses, key) {
			lines = append(lines, "depends on "+key)
		}
	}
	for _, key := range e.Uses {
		lines = append(lines, "uses "+key)
	}
	return lines
}
