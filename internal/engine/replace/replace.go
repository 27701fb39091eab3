// Package replace runs a kustomization's replacements. It finds each source and
// target itself, which is what allows bracket paths, holes and clear errors.
// Kustomize's own filter still does each write.
package replace

import (
	"errors"
	"fmt"
	"slices"

	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/engine/trace"
	"github.com/functionkustomize/function-kustomize/internal/engine/track"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// A Transformer takes the place of Kustomize's ReplacementTransformer.
type Transformer struct {
	// Where names the list of replacements in messages.
	Where string
	// Stock turns off bracket paths.
	Stock bool
	// InInput is set for the Input's own replacements.
	InInput bool
	Tracker *track.Tracker
	Trace   *trace.Recorder
	// SourceValues says more about the entries whose sourceValue is an expression's: those in a file, or for "" the list's own.
	SourceValues func(file string) []build.SourceValue
	// FinalName returns the name that a resource is about to be renamed to, or "".
	FinalName func(*resource.Resource) string
	// OnCopy is told of each write whose source is a field.
	OnCopy func(Copy)
	// Warnings gets the warnings, unless it is nil.
	Warnings *message.Warnings

	// plugin is the transformer's name, if it is configured as a plugin.
	plugin       string
	replacements []numbered
}

// A Copy is that of a value from one field to another.
type Copy struct {
	From, To fieldpath.Fields
	// IsFromSecret is set if From may be in a Secret, and IsScalar if the value is known to be one.
	IsFromSecret, IsScalar bool
	// Delimiter is set if only a part is copied.
	Delimiter string
}

// A numbered replacement knows the entry that it came from. An entry that names a file may give several.
type numbered struct {
	types.Replacement

	entry int
	// file is that file, and inFile the replacement's position there.
	file   string
	inFile int
}

// Config reads the list of replacements, and the files that it names.
func (t *Transformer) Config(helpers *resmap.PluginHelpers, config []byte) error {
	var parsed struct {
		Metadata     types.ObjectMeta         `json:"metadata"`
		Replacements []types.ReplacementField `json:"replacements"`
	}
	if err := yaml.Unmarshal(config, &parsed); err != nil {
		return message.At(t.Where, err)
	}
	t.plugin = parsed.Metadata.Name
	for i, entry := range parsed.Replacements {
		loaded, err := load(helpers, entry)
		if err != nil {
			return message.At(t.Where, message.At(entry.Path, err))
		}
		for j, r := range loaded {
			t.replacements = append(t.replacements, numbered{r, i, entry.Path, j})
		}
	}
	return nil
}

// load returns an entry's replacement, or those in the file that it names.
func load(helpers *resmap.PluginHelpers, entry types.ReplacementField) ([]types.Replacement, error) {
	if entry.Path == "" {
		return []types.Replacement{entry.Replacement}, nil
	}
	if entry.Source != nil || len(entry.Targets) > 0 {
		return nil, message.Errorf("an entry has either a path, or a source and targets")
	}
	data, err := helpers.Loader().Load(entry.Path)
	if err != nil {
		return nil, err
	}
	var many []types.Replacement
	if yaml.Unmarshal(data, &many) == nil && many != nil {
		return many, nil
	}
	many = make([]types.Replacement, 1)
	return many, yaml.Unmarshal(data, &many[0])
}

// Transform applies the replacements in order.
func (t *Transformer) Transform(m resmap.ResMap) error {
	for _, r := range t.replacements {
		where := fmt.Sprintf("%s[%d]", t.Where, r.entry)
		if err := t.apply(m, r, where); err != nil {
			return message.At(where, err)
		}
	}
	return nil
}

func (t *Transformer) apply(m resmap.ResMap, r numbered, where string) error {
	if (r.Source == nil) == (r.SourceValue == nil) || r.Targets == nil {
		return message.Errorf("needs targets, and either a source or a sourceValue")
	}
	from, err := t.source(m, r)
	if err != nil {
		return message.Errorf("source: %v", err)
	}
	for i, target := range r.Targets {
		selected, err := t.selectTargets(m, target)
		if err != nil {
			return message.Errorf("targets[%d]: %v", i, err)
		}
		if len(selected) == 0 {
			t.Warnings.SelectsNothing(fmt.Sprintf("%s.targets[%d].select", where, i), target.Select)
		}
		paths := target.FieldPaths
		if len(paths) == 0 {
			paths = []string{types.DefaultReplacementFieldPath}
		}
		for _, to := range selected {
			for _, path := range paths {
				t.Trace.Target(to, path, target.Options)
				err := t.write(from, to, path, target.Options)
				t.Trace.Written(to, path, target.Options, from.value)
				// A resource that waits may lack the field only for now.
				if err != nil && !t.Tracker.HasHoles(to) {
					return message.Errorf("%s: %s: %v", track.Describe(to), path, err)
				}
			}
		}
	}
	return nil
}

func (t *Transformer) selectTargets(m resmap.ResMap, target *types.TargetSelector) ([]*resource.Resource, error) {
	if target == nil || target.Select == nil {
		return nil, message.Errorf("needs a select")
	}
	for _, s := range append([]*types.Selector{target.Select}, target.Reject...) {
		t.Trace.Select(s, m)
	}
	byID, err := types.NewTargetSelectorRegex(target)
	if err != nil {
		return nil, err
	}
	byMetadata := func(r *resource.Resource, s *types.Selector) bool {
		annotated, annotationErr := r.MatchesAnnotationSelector(s.AnnotationSelector)
		labelled, labelErr := r.MatchesLabelSelector(s.LabelSelector)
		if err == nil {
			err = errors.Join(annotationErr, labelErr)
		}
		return annotated && labelled
	}
	selected := slices.DeleteFunc(m.Resources(), func(r *resource.Resource) bool {
		ids := idsOf(r)
		return !byMetadata(r, target.Select) || byID.RejectsAny(ids) || !slices.ContainsFunc(ids, byID.Selects) ||
			slices.ContainsFunc(target.Reject, func(s *types.Selector) bool {
				return s.AnnotationSelector+s.LabelSelector != "" && byMetadata(r, s)
			})
	})
	return selected, err
}

// idsOf returns the ids by which a replacement can select r.
func idsOf(r *resource.Resource) []resid.ResId {
	group, version := resid.ParseGroupVersion(r.GetApiVersion())
	gvk := resid.Gvk{Group: group, Version: version, Kind: r.GetKind()}
	return append(r.PrevIds(), resid.NewResIdWithNamespace(gvk, r.GetName(), r.GetNamespace()))
}
