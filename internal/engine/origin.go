package engine

import (
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// A generator stands in for one of Kustomize's, and notes where its resources come from.
type generator struct {
	resmap.GeneratorPlugin

	run        *run
	dir, field string
	// isTraced is set for the generators whose use of values is known.
	isTraced bool
}

func (r *run) newGenerator(kind string, stock resmap.GeneratorPlugin) resmap.GeneratorPlugin {
	if kind == internals.ChartGenerator {
		return &chart{run: r}
	}
	g := &generator{GeneratorPlugin: stock, run: r, field: build.FieldConfigMapGenerator, isTraced: kind == "ConfigMapGenerator" || kind == "SecretGenerator"}
	if kind == "SecretGenerator" {
		g.field = build.FieldSecretGenerator
	}
	return g
}

func (g *generator) Config(helpers *resmap.PluginHelpers, config []byte) error {
	g.dir = helpers.Loader().Root()
	if internals.IsPlugin(config) {
		g.field = build.FieldGenerators
	}
	if !g.isTraced || g.field == build.FieldGenerators {
		g.run.trace.Read(string(config))
	}
	return g.GeneratorPlugin.Config(helpers, config)
}

func (g *generator) Generate() (resmap.ResMap, error) {
	m, err := g.GeneratorPlugin.Generate()
	if err != nil || m == nil {
		return m, err
	}
	for _, res := range m.Resources() {
		// One that merges into a resource, or replaces it, is that resource.
		behavior := res.Behavior()
		if behavior != types.BehaviorMerge && behavior != types.BehaviorReplace {
			g.run.files.Places.Generated(g.dir, g.field, res)
		}
		g.run.trace.Generated(res, behavior == types.BehaviorMerge)
	}
	return m, nil
}

// originOf returns the annotation for a resource of the output, or "" for none.
// It is added after the build, so that no patch can change it or copy it.
func (r *run) originOf(res *build.Resource) string {
	if res.EarlierKey != "" {
		return r.earlierOrigins[res.EarlierKey]
	}
	return res.Origin().String()
}

// slips returns those of the files that the build has read.
func (r *run) slips(resources []build.Resource) []build.Slip {
	composed := map[string]bool{}
	for i := range resources {
		if res := &resources[i]; res.EarlierKey == "" {
			composed[build.RootDir] = true
			for _, dir := range res.Place.Via {
				composed[dir] = true
			}
		}
	}
	return r.files.Slips(composed)
}
