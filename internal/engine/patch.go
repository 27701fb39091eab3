package engine

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/engine/replace"
	"github.com/functionkustomize/function-kustomize/internal/engine/trace"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// patch extends Kustomize's three transformers that patch. It passes a patch's
// holes on to its targets, warns of a target that selects nothing, and gives
// errors that name the place and not the text.
type patch struct {
	*hook

	config struct {
		Target  *types.Selector `json:"target"`
		Path    string          `json:"path"`
		Patch   string          `json:"patch"`
		JSONOp  string          `json:"jsonOp"`
		Patches string          `json:"patches"`
		Paths   []string        `json:"paths"`
		Options map[string]bool `json:"options"`
	}
	holes  []build.PatchHole
	copies []replace.Copy
	traced trace.Patch
}

func (p *patch) Config(helpers *resmap.PluginHelpers, config []byte) error {
	if err := yaml.Unmarshal(config, &p.config); err != nil {
		return err
	}
	body := []byte(p.config.Patch + p.config.JSONOp + p.config.Patches)
	if err := document.CheckAliases(body); err != nil {
		return message.Own(err)
	}
	p.holes = p.findHoles()
	if p.onlyHoles() && p.config.Target == nil {
		return message.Errorf("needs a target, to say what waits for it")
	}
	if p.onlyHoles() {
		return nil
	}

	var err error
	file, text := p.run.files.FileReadBy(func() { err = p.stock.Config(helpers, config) })
	p.copies, p.traced = append(copiesIn(body), copiesIn(text)...), p.trace(helpers, body, text)
	switch {
	case err != nil && (p.config.Path == "") != (len(body) == 0) && p.withHead(helpers, append(body, text...)):
		return nil
	case err == nil || p.config.Path != "" && len(body) > 0:
		return err
	case file != "":
		return diagnosePatch(file, text, err)
	}
	return diagnosePatch("the patch", body, err)
}

// trace reads all of the patch, if the build is traced. File is the text of the last file that it names.
func (p *patch) trace(helpers *resmap.PluginHelpers, body, file []byte) trace.Patch {
	if p.run.trace == nil || len(p.config.Paths) == 0 {
		return p.run.trace.ReadPatch(body, file)
	}
	texts := [][]byte{body}
	for _, entry := range p.config.Paths {
		text := []byte(entry)
		if !build.IsInline(entry) {
			text, _ = helpers.Loader().Load(entry) // Kustomize reports that.
		}
		texts = append(texts, text)
	}
	return p.run.trace.ReadPatch(texts...)
}

// diagnosePatch finds the line at fault in a patch that Kustomize cannot read.
func diagnosePatch(name string, text []byte, err error) error {
	documents, _ := document.Parse(text)
	isJSONPatch := len(documents) > 0 && len(documents[0].Content) > 0 && fieldpath.Node(documents[0].Content[0], "op") != nil
	if fault := files.CheckResources(text); fault != nil && !isJSONPatch {
		return message.At(name, fault)
	}
	return err
}

func (p *patch) findHoles() []build.PatchHole {
	var holes []build.PatchHole
	if p.evaluated != nil && !p.isPlugin {
		for _, d := range p.evaluated.Documents {
			// One transformer applies all entries of patchesStrategicMerge.
			if d.Field == p.entry.Field && (d.Index == p.entry.Index || d.Field == "patchesStrategicMerge") {
				holes = append(holes, d.Holes...)
			}
		}
	}
	for _, file := range append(slices.Clip(p.config.Paths), p.config.Path) {
		if t := p.run.templates[filepath.Join(p.dir, file)]; t != nil && len(t.Documents) > 0 {
			holes = append(holes, t.Documents[0].Holes...)
		}
	}
	return holes
}

// withHead configures a merge patch that has a target, and lacks the kind or the name
// which Kustomize wants and then ignores. It reports whether that is what was amiss.
func (p *patch) withHead(helpers *resmap.PluginHelpers, body []byte) bool {
	documents, _ := document.Resolved(body)
	if p.kind != "PatchTransformer" || p.config.Target == nil || p.run.req.Stock || len(documents) != 1 || documents[0].Kind != kyaml.MappingNode {
		return false
	}
	head := kyaml.NewRNode(documents[0])
	if head.GetKind() == "" && !p.config.Options["allowKindChange"] {
		head.SetKind("Any")
	}
	if head.GetName() == "" && !p.config.Options["allowNameChange"] && head.SetName("any") != nil {
		return false
	}
	text, err := head.String()
	config, _ := json.Marshal(map[string]any{"target": p.config.Target, "options": p.config.Options, "patch": text}) //nolint:errchkjson // They came from JSON.
	p.stock = internals.NewStockTransformer(p.stock)
	return err == nil && p.stock.Config(helpers, config) == nil
}

// onlyHoles reports whether all of the patch waits, so that nothing is left to apply.
func (p *patch) onlyHoles() bool {
	return len(p.holes) > 0 && strings.TrimSpace(p.config.Patch+p.config.JSONOp) == "[]"
}

func (p *patch) Transform(m resmap.ResMap) error {
	tracker := p.run.tracker
	p.run.trace.Select(p.config.Target, m)
	for _, c := range p.copies {
		c.IsFromSecret = slices.ContainsFunc(m.Resources(), func(r *resource.Resource) bool { return r.GetKind() == "Secret" })
		p.noteCopy(c)
	}
	if p.config.Target == nil {
		for _, hole := range p.holes {
			group, version := resid.ParseGroupVersion(hole.Target.APIVersion)
			r, err := m.GetById(resid.NewResIdWithNamespace(resid.NewGvk(group, version, hole.Target.Kind), hole.Target.Name, hole.Target.Namespace))
			if err != nil {
				return err
			}
			tracker.AddHoles(r, hole.Hole)
		}
		return p.stock.Transform(m)
	}
	if !p.inInput() && !slices.ContainsFunc(m.Resources(), tracker.HasHoles) {
		return p.stock.Transform(m)
	}

	targets, err := m.Select(*p.config.Target)
	if err != nil {
		return err
	}
	if len(targets) == 0 {
		p.warnings().SelectsNothing(p.where()+".target", p.config.Target)
	}
	for _, r := range targets {
		for _, hole := range p.holes {
			tracker.AddHoles(r, hole.Hole)
		}
	}
	switch {
	case p.onlyHoles():
		return nil
	case slices.ContainsFunc(targets, tracker.HasHoles):
		return p.oneByOne(targets)
	}
	return p.stock.Transform(m)
}

// oneByOne patches each target alone, and ignores a failure on one that waits.
// The patch may need the very field that is missing, and runs again when that has come.
func (p *patch) oneByOne(targets []*resource.Resource) error {
	for _, r := range targets {
		alone := resmap.New()
		if err := alone.Append(r); err != nil {
			return err
		}
		before := r.DeepCopy()
		if err := p.stock.Transform(alone); err != nil {
			if !p.run.tracker.HasHoles(r) {
				return err
			}
			p.run.trace.Fails()
			r.ResetRNode(before)
		}
	}
	return nil
}
