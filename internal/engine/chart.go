package engine

import (
	"maps"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/ifc"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/engine/charts"
	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// A chart stands in for Kustomize's Helm generator. It gives the output that was
// packed for the chart, or else runs Helm if that is allowed.
type chart struct {
	internals.Chart

	run      *run
	loader   ifc.Loader
	isPlugin bool
}

func (c *chart) Config(helpers *resmap.PluginHelpers, config []byte) error {
	c.run.trace.Read(string(config))
	c.loader, c.isPlugin = helpers.Loader(), internals.IsPlugin(config)
	return c.fail(yaml.Unmarshal(config, &c.Chart))
}

func (c *chart) Generate() (resmap.ResMap, error) {
	m, err := c.resources()
	if err != nil {
		return nil, c.fail(err)
	}
	if c.run.files.OnlyFollows {
		return resmap.New(), nil
	}
	for _, res := range m.Resources() {
		c.run.files.Places.Generated(c.loader.Root(), build.FieldHelmCharts, res)
		// As for any resource, an overlay's new namespace must change no key and no origin.
		if res.GetNamespace() == c.ReleaseNamespace() && !c.hasOwnNamespace() {
			c.run.tracker.InheritsNamespace(res)
		}
		c.run.tracker.IsOfRelease(res, c.Namespace)
	}
	return m, nil
}

func (c *chart) resources() (resmap.ResMap, error) {
	if overlay, _ := c.run.overlayIn(c.loader.Root()); overlay != nil {
		return nil, message.Errorf("a build starts no program, so the Input cannot list a chart; list it in a kustomization on disk, and pack that")
	}
	var m resmap.ResMap
	var err error
	switch {
	case charts.IsPacked(c.Chart, c.loader.Root(), c.run.files):
		m, err = charts.Packed(c.Chart, c.loader.Root(), c.run.files)
	case c.run.disk != nil && c.run.disk.allowsHelm:
		m, err = c.inflate()
	default:
		return nil, message.Errorf("Helm charts are not inflated, because a build starts no program; pack or build the tree with --enable-helm")
	}
	return m, message.At(c.Name, err)
}

func (c *chart) inflate() (resmap.ResMap, error) {
	r, dir := c.run, c.loader.Root()
	// A packed tree needs the chart's output, and not the values that this reads.
	read := maps.Clone(r.files.Read)
	out, err := r.disk.remote.Inflate(c.Chart, c.loader, r.files.NameIn(dir), r.namespaces)
	r.files.Read = read
	if err != nil {
		return nil, err
	}
	if r.namespaces.Computed && out.BoundBy != "" {
		return nil, message.Errorf("the step computes its namespace, but Helm must know that for %s; give the chart a namespace of its own", out.BoundBy)
	}
	m := out.Resources.DeepCopy() // The next build gets the same output.
	if r.packing {
		for file := range out.Files {
			r.files.Read[filepath.Join(dir, file)] = build.RoleResource
		}
		// A patch changes some folded text, and must find it as the packed tree will have it.
		for _, res := range m.Resources() {
			document.Tidy(res.YNode())
		}
	}
	return m, nil
}

// hasOwnNamespace reports whether the chart's entry names its namespace, which Kustomize otherwise fills in.
func (c *chart) hasOwnNamespace() bool {
	return c.Namespace != "" && (c.isPlugin || slices.ContainsFunc(c.run.files.Kustomizations, func(k files.Kustomization) bool {
		return filepath.Dir(k.File) == c.loader.Root() && slices.ContainsFunc(k.HelmCharts, func(entry types.HelmChart) bool {
			return entry.Name == c.Name && entry.ReleaseName == c.ReleaseName && entry.Namespace == c.Namespace
		})
	}))
}

func (c *chart) fail(err error) error {
	field := build.FieldHelmCharts
	if c.isPlugin {
		field = build.FieldGenerators
	}
	return c.run.fail(message.At(c.run.files.NameIn(c.loader.Root())+": "+field, err))
}
