// Package pods makes Kustomize treat a custom kind that has a pod template as
// it treats a Deployment, for labels, annotations and replicas.
package pods

import (
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/filters/annotations"
	"sigs.k8s.io/kustomize/api/filters/labels"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/kio"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/cache"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/namesakes"
	"github.com/functionkustomize/function-kustomize/internal/engine/trace"
	"github.com/functionkustomize/function-kustomize/internal/engine/track"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

// Options say which resources have pods.
type Options struct {
	Kinds kinds.Set
	// Stock leaves Kustomize's rules on the namesakes of Kubernetes' kinds.
	Stock bool
	Trace *trace.Recorder
}

// Metadata takes the place of Kustomize's transformer of labels or of annotations,
// and runs its filters. It gives a custom kind's pods whatever they give to a Deployment's.
func Metadata(options Options) resmap.TransformerPlugin { return &metadata{Options: options} }

type metadata struct {
	Options

	config metadataConfig
}

type metadataConfig struct {
	Labels      map[string]string `json:"labels"`
	Annotations map[string]string `json:"annotations"`
	FieldSpecs  types.FsSlice     `json:"fieldSpecs"`
}

// A configuration may have sixty field specs, and most are the same for every XR.
var parseMetadata = cache.Memo(32, func(text []byte) (config metadataConfig, err error) {
	err = yaml.Unmarshal(text, &config)
	return config, err
})

func (t *metadata) Config(_ *resmap.PluginHelpers, config []byte) (err error) {
	t.config, err = parseMetadata(config)
	return err
}

func (t *metadata) Transform(m resmap.ResMap) error {
	if len(t.config.Labels)+len(t.config.Annotations) == 0 {
		return nil
	}
	for _, r := range m.Resources() {
		// Kustomize's own specs go into the same pass. All fields of a pass share
		// one value, so a later change to a label shows in each, as in a Deployment.
		specs := t.config.FieldSpecs
		if !t.Stock {
			specs = namesakes.Specs(specs, r)
		}
		if kind := t.Kinds.Of(track.GroupKind(r)); kind.PodTemplate != nil {
			for _, base := range []fieldpath.Fields{kind.PodTemplate, kind.Selector.Path} {
				t.Trace.Descend(r.YNode(), base)
				t.Trace.Count(fieldpath.Node(r.YNode(), base...))
			}
			specs = slices.Concat(specs, deploymentSpecs(t.config.FieldSpecs, specs, r, kind))
		}
		var filter kio.Filter = labels.Filter{Labels: t.config.Labels, FsSlice: specs}
		if len(t.config.Annotations) > 0 {
			filter = annotations.Filter{Annotations: t.config.Annotations, FsSlice: specs}
		}
		if err := r.ApplyFilter(filter); err != nil {
			return err
		}
	}
	return nil
}

// deploymentSpecs returns the field specs for a Deployment's pod template and
// selector, moved to where r has those, unless its own cover them.
func deploymentSpecs(all, own types.FsSlice, r *resource.Resource, kind kinds.Kind) types.FsSlice {
	var specs types.FsSlice
	for _, spec := range all {
		base, create := kind.PodTemplate, spec.CreateIfNotPresent
		rest, ok := strings.CutPrefix(spec.Path, "spec/template/")
		if !ok {
			base, create = kind.Selector.Path, kind.Selector.Create
			rest, ok = strings.CutPrefix(spec.Path, "spec/selector/")
		}
		if !ok || spec.Kind != "Deployment" || files.Covers(own, r.GetGvk(), base.Child(rest)) {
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
func Replicas(stock resmap.TransformerPlugin, options Options) resmap.TransformerPlugin {
	return &replicas{stock: stock, Options: options}
}

type replicas struct {
	Options

	stock   resmap.TransformerPlugin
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
	if !t.Stock {
		t.config.FieldSpecs = namesakes.SpecsForAll(t.config.FieldSpecs, m.Resources())
	}
	for _, r := range m.Resources() {
		field := t.Kinds.Of(track.GroupKind(r)).Replicas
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
