package internals

import (
	"cmp"
	"path/filepath"

	"sigs.k8s.io/kustomize/api/builtins" //nolint:staticcheck // It is the only public name of the plugin.
	"sigs.k8s.io/kustomize/api/ifc"
	"sigs.k8s.io/kustomize/api/provider"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// ChartGenerator is the kind of the plugin that runs Helm.
const ChartGenerator = "HelmChartInflationGenerator"

// A Chart is that plugin's configuration.
//
// It assumes that Kustomize makes one of each entry of helmCharts, and gives one
// without a namespace that of the nearest kustomization on the way.
type Chart struct {
	types.HelmGlobals
	types.HelmChart
}

// DefaultNamespace is for a chart that gets none. Helm would take the one of the user's kubeconfig.
const DefaultNamespace = "default"

// ReleaseNamespace returns the namespace that the chart is rendered for.
func (c Chart) ReleaseNamespace() string { return cmp.Or(c.Namespace, DefaultNamespace) }

// Dir returns where the chart is unpacked, for a kustomization in root.
//
// It assumes that the plugin looks there, and pulls the chart to there if it is missing.
func (c Chart) Dir(root string) string {
	home := cmp.Or(c.ChartHome, types.HelmDefaultHome)
	if !filepath.IsAbs(home) {
		home = filepath.Join(root, home)
	}
	if c.Version != "" && c.Repo != "" {
		home = filepath.Join(home, c.Name+"-"+c.Version)
	}
	return filepath.Join(home, c.Name)
}

// Inflate runs Kustomize's plugin, which reads the chart's values with the loader.
//
// It assumes that the plugin marks each resource with an annotation, by which
// later namespaces pass over it, and keeps no other state about it.
func (c Chart) Inflate(loader ifc.Loader) (resmap.ResMap, error) {
	c, err := c.keepingNulls(loader)
	if err != nil {
		return nil, err
	}
	config, err := yaml.Marshal(c)
	if err != nil {
		return nil, err
	}
	allowed := &types.PluginConfig{HelmConfig: types.HelmConfig{Enabled: true, Command: "helm"}}
	dependencies := provider.NewDefaultDepProvider()
	helpers := resmap.NewPluginHelpers(loader, dependencies.GetFieldValidator(), resmap.NewFactory(dependencies.GetResourceFactory()), allowed)
	plugin := builtins.NewHelmChartInflationGeneratorPlugin()
	if err := plugin.Config(helpers, config); err != nil {
		return nil, err
	}
	return plugin.Generate()
}

// keepingNulls returns c with its values merged, if they have a null. To Helm that removes one of the chart's defaults.
//
// It assumes that the plugin's own merge drops a null, and that with replace it passes valuesInline on as it is.
func (c Chart) keepingNulls(loader ifc.Loader) (Chart, error) {
	if len(c.ValuesInline) == 0 || cmp.Or(c.ValuesMerge, "override") != "override" {
		return c, nil
	}
	values := map[string]any{}
	if c.ValuesFile != "" {
		text, err := loader.Load(c.ValuesFile)
		if err != nil {
			return c, err
		}
		if err := yaml.Unmarshal(text, &values); err != nil {
			return c, err
		}
	}
	if merged := fieldpath.Object(value.Overlaid(values, c.ValuesInline)); value.HasNull(merged) {
		c.ValuesInline, c.ValuesMerge = merged, "replace"
	}
	return c, nil
}
