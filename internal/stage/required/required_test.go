package required

import (
	"testing"

	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

func TestWhatIsAskedFor(t *testing.T) {
	const configMap = "apiVersion: v1, kind: ConfigMap, "
	claim := resource.Home{Claim: "shop"}
	for name, c := range map[string]struct {
		reason, fields string
		home           resource.Home
		want           []string
		fails          string
	}{
		"Claim":      {reason: "A claim reads its own namespace.", fields: configMap + "name: '${xr.name}'", home: claim, want: []string{"ConfigMap shop/a"}},
		"Namespace":  {reason: "The Composition may name another.", fields: configMap + "name: a, namespace: b", home: claim, want: []string{"ConfigMap b/a"}},
		"Labels":     {reason: "A number is a label's value.", fields: configMap + "matchLabels: {size: '${xr.size}'}", home: claim, want: []string{"ConfigMap shop/* with size=3"}},
		"Cluster":    {reason: "A cluster-scoped kind has no namespace.", fields: "apiVersion: v1, kind: Node, name: a", home: claim, want: []string{"Node a"}},
		"Optional":   {reason: "An optional one with no name is not asked for.", fields: configMap + "name: '${xr.?gone}', optional: true", home: claim},
		"NoHome":     {reason: "A namespaced kind needs one.", fields: configMap + "name: a", fails: "required.r: a ConfigMap is in a namespace"},
		"NoName":     {reason: "A name cannot be a path.", fields: configMap + "name: a/b", home: claim, fails: "required.r.name: is empty, or is no name"},
		"EmptyLabel": {reason: "An absent label would select more.", fields: configMap + "matchLabels: {a: '${xr.?gone}'}", home: claim, fails: "required.r.matchLabels.a: is empty"},
		"Secret":     {reason: "A selector is shown.", fields: configMap + "name: '${credentials.db.password}'", home: claim, fails: "required.r.name: ${credentials.db.password}: credentials cannot"},
	} {
		t.Run(name, func(t *testing.T) {
			req := fixture.Request(t, "{name: a, size: 3}", nil)
			options := Options{Cluster: requirement.NewReader(req), Home: c.home, Kinds: fixture.Kinds()}
			_, err := Read(fixture.FirstScope(t, req), fixture.Input(t, "{required: {r: {"+c.fields+"}}}"), options)
			if c.want != nil {
				c.fails = "required.r: " + requirement.ErrNotFetched.Error()
			}
			fixture.Fails(t, c.reason, c.fails, err)
			fixture.Same(t, c.reason, c.want, options.Cluster.Selectors())
		})
	}
}
