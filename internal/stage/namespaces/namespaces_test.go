package namespaces

import (
	"testing"

	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

func TestAssign(t *testing.T) {
	claim, xr := resource.Home{Claim: "claim"}, resource.Home{XR: "xr"}
	for name, c := range map[string]struct {
		home                  resource.Home
		scope                 kinds.Scope
		built, observed, want string
		warnings              int
	}{
		"TheClaims":         {home: claim, scope: kinds.Namespaced, want: "claim"},
		"ItsOwn":            {home: claim, scope: kinds.Namespaced, built: "own", want: "own"},
		"AnUnknownKind":     {home: claim},
		"ClusterScoped":     {home: claim, scope: kinds.Cluster, built: "own"},
		"TheXRs":            {home: xr, built: "own", observed: "xr", want: "xr"},
		"AskedToMove":       {home: claim, built: "new", observed: "old", want: "old", warnings: 1},
		"LiveWithNoneAsked": {home: claim, scope: kinds.Namespaced, observed: "old", want: "old"},
	} {
		t.Run(name, func(t *testing.T) {
			in := func(namespace string) string {
				if namespace == "" {
					return "{metadata: {name: a}}"
				}
				return "{metadata: {name: a, namespace: " + namespace + "}}"
			}
			r := fixture.Resource(t, "key", in(c.built))
			r.Facts.Scope = c.scope
			if c.observed != "" {
				r.Live = fixture.Live(t, in(c.observed))
			}
			assigned, warnings, err := Assign([]resource.Resource{r}, c.home)
			if err != nil {
				t.Fatal(err)
			}
			fixture.Same(t, "The content.", fixture.Object(t, in(c.want)), assigned[0].Content.Object())
			fixture.Same(t, "The warnings.", c.warnings, len(warnings))
			fixture.Same(t, "A later step's build gets it as it was built.", r.Content.Object(), assigned[0].Unmoved())
		})
	}
}
