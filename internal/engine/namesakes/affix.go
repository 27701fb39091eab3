package namesakes

import (
	"sigs.k8s.io/kustomize/api/filters/prefix"
	"sigs.k8s.io/kustomize/api/filters/suffix"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"
)

// Affix wraps Kustomize's transformer of prefixes or of suffixes. That passes over
// any kind called Namespace or CustomResourceDefinition, whatever its group.
func Affix(stock resmap.TransformerPlugin) resmap.TransformerPlugin { return &affix{stock: stock} }

type affix struct {
	stock  resmap.TransformerPlugin
	config []byte
}

type affixConfig struct {
	Prefix     string        `json:"prefix"`
	Suffix     string        `json:"suffix"`
	FieldSpecs types.FsSlice `json:"fieldSpecs"`
}

func (t *affix) Config(helpers *resmap.PluginHelpers, config []byte) error {
	t.config = config
	return t.stock.Config(helpers, config)
}

func (t *affix) Transform(m resmap.ResMap) error {
	for _, r := range m.Resources() {
		if kind := r.GetKind(); kind != "Namespace" && kind != "CustomResourceDefinition" || isKubernetes(r) || r.OrgId().Kind != kind {
			continue
		}
		var config affixConfig
		if err := yaml.Unmarshal(t.config, &config); err != nil {
			return err
		}
		if err := config.apply(r); err != nil {
			return err
		}
	}
	return t.stock.Transform(m)
}

func (c affixConfig) apply(r *resource.Resource) error {
	for _, spec := range c.FieldSpecs {
		if c.Prefix+c.Suffix == "" || !r.GetGvk().IsSelected(&spec.Gvk) {
			continue
		}
		if spec.Path == "metadata/name" { // References follow by this record.
			r.AddNamePrefix(c.Prefix)
			r.AddNameSuffix(c.Suffix)
			r.StorePreviousId()
		}
		if err := r.ApplyFilter(prefix.Filter{Prefix: c.Prefix, FieldSpec: spec}); err != nil {
			return err
		}
		if err := r.ApplyFilter(suffix.Filter{Suffix: c.Suffix, FieldSpec: spec}); err != nil {
			return err
		}
	}
	return nil
}
