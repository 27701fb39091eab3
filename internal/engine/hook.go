package engine

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/ifc"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"

	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/engine/namesakes"
	"github.com/functionkustomize/function-kustomize/internal/engine/pods"
	"github.com/functionkustomize/function-kustomize/internal/engine/replace"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// fieldsByKind names the field of a kustomization that gives each kind of transformer.
var fieldsByKind = map[string]string{
	"AnnotationsTransformer":         "commonAnnotations",
	"ImageTagTransformer":            "images",
	"LabelTransformer":               "labels",
	"NamespaceTransformer":           "namespace",
	"PatchJson6902Transformer":       "patchesJson6902",
	"PatchStrategicMergeTransformer": "patchesStrategicMerge",
	"PatchTransformer":               "patches",
	"PrefixTransformer":              "namePrefix",
	"ReplacementTransformer":         "replacements",
	"ReplicaCountTransformer":        "replicas",
	"SuffixTransformer":              "nameSuffix",
}

// fieldOf is a field of one kustomization. A base that is used twice has two loaders.
type fieldOf struct {
	kustomization ifc.Loader
	field         string
}

// A hook stands in for one of Kustomize's transformers. It shows the tracker
// each resource before anything renames it, extends some transformers, and
// says where a failure happened.
type hook struct {
	run   *run
	kind  string
	stock resmap.TransformerPlugin
	// active is stock, or what extends it.
	active resmap.TransformerPlugin

	// The rest says where the transformer is configured.
	dir, file string
	entry     build.Entry
	isPlugin  bool // It is listed under transformers or validators.
	inRoot    bool
	// overlay is the part of the Input that has it, or nil if a file does.
	overlay     *build.Root
	overlayName string
	// evaluated is that part, or else the file if it is a template.
	evaluated *build.Root
}

func (r *run) newHook(kind string, stock resmap.TransformerPlugin) resmap.TransformerPlugin {
	return &hook{run: r, kind: kind, stock: stock}
}

func (h *hook) Config(helpers *resmap.PluginHelpers, config []byte) error {
	dir := helpers.Loader().Root()
	h.dir, h.file = dir, h.run.files.NameIn(dir)
	h.inRoot = dir == filepath.Dir(h.run.files.Root().File)
	h.overlay, h.overlayName = h.run.overlayIn(dir)
	h.evaluated = h.run.evaluatedIn(dir)
	h.isPlugin = internals.IsPlugin(config)

	field := fieldOf{helpers.Loader(), fieldsByKind[h.kind]}
	if h.isPlugin {
		field.field = "transformers"
		h.run.trace.File(config) // It may be the output of a build, and in no file.
		if bytes.Contains(bytes.ToLower(config), []byte("fieldspecs")) {
			h.run.pluginsWithPaths = append(h.run.pluginsWithPaths, config)
		}
	}
	h.entry = build.Entry{Field: field.field, Index: h.run.configured[field]}
	h.run.configured[field]++

	h.active = h.extend()
	return h.fail(h.active.Config(helpers, config))
}

func (h *hook) extend() resmap.TransformerPlugin {
	switch h.kind {
	case "PatchTransformer", "PatchJson6902Transformer", "PatchStrategicMergeTransformer":
		return &patch{hook: h}
	case "ReplacementTransformer":
		return h.replacements()
	case "HashTransformer":
		return &finisher{hook: h}
	}
	options := pods.Options{Kinds: h.run.kinds, Stock: h.run.req.Stock, Trace: h.run.trace}
	// A plugin lists all the fields that it is to change, and gets no others.
	switch {
	case h.isPlugin:
	case h.kind == "LabelTransformer" || h.kind == "AnnotationsTransformer":
		return pods.Metadata(options)
	case h.kind == "ReplicaCountTransformer":
		return pods.Replicas(h.stock, options)
	}
	t := h.stock
	if (h.kind == "PrefixTransformer" || h.kind == "SuffixTransformer") && !options.Stock {
		t = namesakes.Affix(t)
	}
	if h.evaluated != nil && !options.Stock {
		t = keepingStrings{t}
	}
	return t
}

func (h *hook) replacements() resmap.TransformerPlugin {
	t := &replace.Transformer{
		Where: h.where(), Stock: h.run.req.Stock, InInput: h.evaluated != nil && !h.isPlugin, Tracker: h.run.tracker, Trace: h.run.trace, Warnings: h.warnings(),
		FinalName: func(*resource.Resource) string { return "" }, OnCopy: h.noteCopy,
	}
	if h.inRoot {
		t.FinalName = func(res *resource.Resource) string { return h.run.renameOf(res).To }
	}
	t.SourceValues = func(file string) []build.SourceValue {
		if file != "" {
			return cmp.Or(h.run.templates[filepath.Join(h.dir, file)], &build.Root{}).SourceValues
		}
		all := slices.Clip(cmp.Or(h.evaluated, &build.Root{}).SourceValues)
		for i := 0; h.isPlugin && i < len(h.run.req.Templates); i++ {
			if t := &h.run.req.Templates[i]; t.Holds == build.HoldsPlugins {
				all = append(all, t.Root.SourceValues...)
			}
		}
		return all
	}
	return t
}

func (h *hook) Transform(m resmap.ResMap) error {
	if err := h.run.see(m); err != nil || h.run.readOnly {
		return h.run.fail(err)
	}
	h.traceTransformer(m, false)
	if err := h.active.Transform(m); err != nil {
		return h.fail(err)
	}
	h.traceTransformer(m, true)
	if h.kind == "NamespaceTransformer" {
		h.run.noteSubjects(m)
	}
	return h.run.restoreBorrowedNames(m)
}

// inInput reports whether the transformer is a field of a kustomization of the Input.
func (h *hook) inInput() bool { return h.overlay != nil && !h.isPlugin }

// warnings returns nil outside the Input's kustomization. A tree gets no
// warning that Kustomize would not give.
func (h *hook) warnings() *message.Warnings {
	if !h.inInput() {
		return nil
	}
	return &h.run.warnings
}

// where names the transformer's entry for a message.
func (h *hook) where() string {
	entry := h.entry.Field
	switch entry {
	case "patches", "patchesJson6902", "replicas", "images": // These give a transformer for each entry.
		entry = fmt.Sprintf("%s[%d]", entry, h.entry.Index)
	}
	if h.inInput() {
		return h.overlayName + "." + entry
	}
	return h.file + ": " + entry
}

func (h *hook) fail(err error) error {
	if _, located := h.active.(*replace.Transformer); located {
		return h.run.fail(err) // It names the replacement itself.
	}
	return h.run.fail(message.At(h.where(), err))
}
