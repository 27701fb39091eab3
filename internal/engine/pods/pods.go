// Package pods makes Kustomize treat a custom kind that has a pod template as
// it treats a Deployment, for labels, annotations and replicas.
package pods

import (
	"errors"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/filters/annotations"
	"sigs.k8s.io/kustomize/api/filters/labels"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/track"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/kinds"
)

// Metadata wraps Kustomize's transformer of labels or of annotations. It gives
// a custom kind's pods whatever that gives to a Deployment's.
func Metadata(stock resmap.TransformerPlugin, known kinds.Set) resmap.TransformerPlugin {
	return &metadata{stock: stock, kinds: known}
}

type metadata struct {
	stock  resmap.TransformerPlugin
	kinds  kinds.Set
	config []byte
}

func (t *metadata) Config(helpers *resmap.PluginHelpers, config []byte) error {
	t.config = config
	return t.stock.Config(helpers, config)
}

func (t *metadata) Transform(m resmap.ResMap) error {
	workloads := slices.DeleteFunc(m.Resources(), func(r *resource.Resource) bool { return t.kinds.Of(track.GroupKind(r)).PodTemplate == nil })
	if len(workloads) == 0 {
		return t.stock.Transform(m)
	}
	var config struct {
		Labels      map[string]string `json:"labels"`
		Annotations map[string]string `json:"annotations"`
		FieldSpecs  types.FsSlice     `json:"fieldSpecs"`
	}
	if err := yaml.Unmarshal(t.config, &config); err != nil {
		return err
	}
	for _, r := range workloads {
		// Kustomize's own specs go into the same pass. All fields of a pass share
		// one value, so a later change to a label shows in each, as in a Deployment.
		specs := slices.Concat(config.FieldSpecs, deploymentSpecs(config.FieldSpecs, r, t.kinds.Of(track.GroupKind(r))))
		if err := errors.Join(
			r.ApplyFilter(labels.Filter{Labels: config.Labels, FsSlice: specs}),
			r.ApplyFilter(annotations.Filter{Annotations: config.Annotations, FsSlice: specs}),
		); err != nil {
			return err
		}
	}
	return t.stock.Transform(m)
}

// deploymentSpecs returns the field specs for a Deployment's pod template and
// selector, moved to where r has those.
func deploymentSpecs(all types.FsSlice, r *resource.Resource, kind kinds.Kind) types.FsSlice {
	var specs types.FsSlice
	for _, spec := range all {
		base, create := kind.PodTemplate, spec.CreateIfNotPresent
		rest, ok := strings.CutPrefix(spec.Path, "spec/template/")
		if !ok {
			base, create = kind.Selector.Path, kind.Selector.Create
			rest, ok = strings.CutPrefix(spec.Path, "spec/selector/")
		}
		if !ok || spec.Kind != "Deployment" || files.Covers(all, r.GetGvk(), base.Child(rest)) {
			continue
		}
		// A Rollout with a workloadRef must not gain a template. So the base has to
		// be there, and is marked with [], which Kustomize never creates.
		present := false
		fieldpath.EachNode(r.YNode(), base, func(_, n *kyaml.Node) { present = present || len(n.Content) > 0 })
		if present {
			specs = append(specs, types.FieldSpec{Path: strings.Join(base, "[]/") + "[]/" + rest, CreateIfNotPresent: create})
		}
	}
	return specs
}

// Replicas wraps Kustomize's transformer of replicas, so that it reaches the
// custom kinds that have them.
func Replicas(stock resmap.TransformerPlugin, known kinds.Set) resmap.TransformerPlugin {
	return &replicas{stock: stock, kinds: known}
}

type replicas struct {
	stock   resmap.TransformerPlugin
	kinds   kinds.Set
	helpers *resmap.PluginHelpers
	config  struct {
		Replica    types.Replica `json:"replica"`
		FieldSpecs types.FsSlice `json:"fieldSpecs"`
	}
}

func (t *replicas) Config(helpers *resmap.PluginHelpers, config []byte) error {
	t.helpers = helpers
	return yaml.Unmarshal(config, &t.config)
}

// Transform configures Kustomize's transformer only now that the kinds in the build are known.
func (t *replicas) Transform(m resmap.ResMap) error {
	for _, r := range m.Resources() {
		field := t.kinds.Of(track.GroupKind(r)).Replicas
		if field.Path != nil && !files.Covers(t.config.FieldSpecs, r.GetGvk(), field.Path) {
			spec := types.FieldSpec{Gvk: r.GetGvk(), Path: strings.Join(field.Path, "/"), CreateIfNotPresent: field.Create}
			t.config.FieldSpecs = append(t.config.FieldSpecs, spec)
		}
	}
	config, err := yaml.Marshal(t.config)
	if err != nil {
		return err
	}
	if err := t.stock.Config(t.helpers, config); err != nil {
		return err
	}
	return t.stock.Transform(m)
}
