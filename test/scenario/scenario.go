// Package scenario runs pipelines of this function's steps on the model of Crossplane, and checks what comes of them.
package scenario

import (
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/test/harness"
)

// Secret stands in the cases for whatever no message may give away.
const Secret = "s3cret"

type object = map[string]any

// A Scenario is a pipeline of this function's steps, and what must come of it.
// Its messages are the product too, and stand in a .messages file.
type Scenario struct {
	Name        string                       `json:"name"`
	XR          object                       `json:"xr"`
	Input       object                       `json:"input"`
	Then        []object                     `json:"then"` // Later steps.
	Desired     map[string]object            `json:"desired"`
	Before      []Reconcile                  `json:"before"`   // What these compose is live.
	Observed    map[string]object            `json:"observed"` // It is laid over that.
	Connections map[string]map[string]string `json:"connections"`
	Credentials map[string]map[string]string `json:"credentials"`
	Environment object                       `json:"environment"`
	// Cluster is what a step can require, and Own what the step itself does.
	Cluster []object            `json:"cluster"`
	Own     map[string][]object `json:"own"`
	// Unserved lists the kinds that the cluster lacks.
	Unserved []string `json:"unserved"`
	// OnlyHere is set if it would have another result with its workloads in another cluster.
	OnlyHere bool `json:"onlyHere"`
	// Old runs it on a Crossplane that has only the older way to require resources.
	Old bool `json:"-"`

	Fails    bool `json:"fails"`
	Waits    bool `json:"waits"`
	Protects bool `json:"protects"`
	// Creates and Deletes list names. After Before, they are checked even if they are left out.
	Creates []string          `json:"creates"`
	Deletes []string          `json:"deletes"`
	Origins map[string]object `json:"origins"` // By key. Want does not see that annotation.
	Keys    []string          `json:"keys"`
	Want    map[string]object `json:"want"` // Key, field path, value.
	Ready   map[string]string `json:"ready"`
	Status  object            `json:"status"`
	Details map[string]string `json:"details"`
}

// A Reconcile comes before a scenario's own. What it leaves out is as in the scenario.
type Reconcile struct {
	XR       object            `json:"xr"`
	Input    object            `json:"input"`
	Then     []object          `json:"then"`
	Observed map[string]object `json:"observed"`
}

// Read returns the scenarios of a file.
func Read(t *testing.T, file string) []Scenario {
	t.Helper()
	var suite struct {
		Shared    any        `json:"shared"` // A home for anchors.
		Scenarios []Scenario `json:"scenarios"`
	}
	if err := yaml.Unmarshal([]byte(harness.Read(t, file)), &suite, yaml.DisallowUnknownFields); err != nil {
		t.Fatalf("%s: %v", file, err)
	}
	return suite.Scenarios
}
