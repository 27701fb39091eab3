package main

import (
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/resource"
	"github.com/functionkustomize/function-kustomize/test/fixture"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

const (
	format1Histories = "testdata/format1/histories.yaml"
	format1Live      = "testdata/format1/live.yaml"
)

// TestUpgradeFromFormat1 gives this release what the first one left in the cluster.
func TestUpgradeFromFormat1(t *testing.T) {
	var left map[string]liveSet
	if err := yaml.Unmarshal([]byte(harness.Read(t, format1Live)), &left); err != nil {
		t.Fatal(err)
	}
	fn := newTestFunction(t, 32)
	for _, s := range readScenarios(t, format1Histories) {
		t.Run(s.Name, func(t *testing.T) {
			live := left[s.Name]
			if len(live) == 0 {
				t.Fatal("the first release's answer is not on file; see TestFormat1IsOnFile")
			}
			if namespace := fieldpath.String(s.XR, "metadata", "namespace"); namespace != "" {
				for _, o := range live { // As Crossplane would have.
					fieldpath.Ensure(o, "metadata")["namespace"] = namespace
				}
			}
			for range 2 {
				s.Observed = live
				rsp := s.run(t, fn)
				fixture.Same(t, "The step does not fail.", "", harness.Fatal(rsp))
				live = live.apply(rsp)

				got := liveSet{}
				for key, o := range live {
					_, recorded := resource.OriginOf(o)
					isSuperseded := s.Name == "ASupersededConfigMap" && fieldpath.String(o, "data", "MODE") == "a"
					fixture.Same(t, key+" gains a record, unless it is on its way out.", !isSuperseded, recorded)
					got[key] = withoutOrigin(toStruct(t, o))
				}
				fixture.Same(t, "Nothing else changes.", left[s.Name], got)
			}
		})
	}
}
