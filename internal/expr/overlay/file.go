package overlay

import (
	"bufio"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// A File is a template, parsed once for all XRs. One for Flux has variables where another has expressions.
type File struct {
	build.Read
	IsForFlux bool
	// IsAmbiguous is set if the build reads it in another way too, in which a value might be more than text.
	IsAmbiguous bool
	// Written is what is evaluated: the outlines of its documents, or a generator's text.
	Written any

	text []byte
}

// ParseFile returns a file of the tree as a template, or nil if there is nothing in it to evaluate.
func ParseFile(read build.Read, text string, isForFlux bool) (*File, error) {
	f := &File{Read: read, IsForFlux: isForFlux, text: []byte(text)}
	options := f.options(&expr.Substitutes{})
	var err error
	if f.text, err = document.UTF8(f.text); err != nil || read.Holds == 0 || !options.Has(string(f.text)) || !utf8.Valid(f.text) {
		return nil, nil //nolint:nilerr,nilnil // The build reports what it cannot read.
	}
	switch read.Holds {
	case build.HoldsText:
		if f.Written = text; !utf8.ValidString(text) {
			return nil, nil //nolint:nilnil // It is no text.
		}
	case build.HoldsVariables:
		// With a line's end, a result cannot add a line to a file that has only one.
		f.Written = envComment.ReplaceAllString(string(f.text), "") + "\n"
	default:
		if f.Written, err = f.outline(options); err != nil {
			return nil, err
		}
	}
	return f, nil
}

var envComment = regexp.MustCompile(`(?m)^[ \t]*#.*$`)

func (f *File) options(substitutes *expr.Substitutes) expr.Options {
	if !f.IsForFlux {
		substitutes = nil
	}
	return expr.Options{Locate: f.Locate, Substitutes: substitutes}
}

func (f *File) outline(options expr.Options) (any, error) {
	outliner := document.Outliner{IsWhole: f.Holds != build.HoldsResources && f.Holds != build.HoldsPatch}
	if f.IsForFlux {
		outliner.Spares = func(n *yaml.Node) bool { return build.Spares(fieldpath.Node(n, "metadata")) }
	}
	documents, err := outliner.Outline(f.text)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w; %s", f.Name, err, parsedFirst)
	case f.Holds == build.HoldsKustomization && len(documents) > 0:
		if f.IsForFlux {
			spareGenerators(documents[0])
		}
		// Kustomize reads only the first, and the build notes that as a slip.
		parsed, err := textParser{options}.parse(documents[0], kustomization, expr.Path{"[0]"})
		return []any{parsed}, err
	}
	return documents, nil
}

// spareGenerators doubles each $ in the generators that have Flux's label or annotation, which evaluating undoes.
func spareGenerators(k any) {
	spares := func(options any) bool {
		return fieldpath.Get(options, "labels", build.FluxSubstitute) == "disabled" || fieldpath.Get(options, "annotations", build.FluxSubstitute) == "disabled"
	}
	for _, g := range slices.Concat(fieldpath.Objects(k, build.FieldConfigMapGenerator), fieldpath.Objects(k, build.FieldSecretGenerator)) {
		if literals := fieldpath.List(g, "literals"); spares(g["options"]) || spares(fieldpath.Get(k, "generatorOptions")) {
			for i := range literals {
				literals[i] = strings.ReplaceAll(fmt.Sprint(literals[i]), "$", "$$")
			}
		}
	}
}

// Locate is the file's expr.Locator.
func (f *File) Locate(at expr.Path, line int) string {
	if f.Holds >= build.HoldsVariables {
		return fmt.Sprintf("%s:%d", f.Name, line+1)
	}
	return fmt.Sprintf("%s:%d", f.Name, document.LineAt(f.text, at, line))
}

// Add evaluates a template that r's build reads. Substitutes may be nil if it is not for Flux.
func (r *Root) Add(scope expr.Scope, f *File, substitutes *expr.Substitutes) error {
	t := build.Template{Name: f.Name, Holds: f.Holds}
	w := newWalker(scope, r, &t.Root)
	w.file = f
	var plain any
	var err error
	switch options := f.options(substitutes); f.Holds {
	case build.HoldsText, build.HoldsVariables:
		data := dataField
		if f.Role == build.RoleSecretData {
			data = secretDataField
		}
		if plain, err = w.evaluate(f.Written, place{field: data, list: build.FieldConfigMapGenerator}, options); errors.Is(err, errLeftOut) {
			plain, err = "", nil
		}
	case build.HoldsKustomization:
		plain, err = w.evaluate(first(f.Written), place{field: kustomization, at: expr.Path{"[0]"}}, options)
	case build.HoldsReplacements:
		plain, err = w.replacements(options)
	default:
		err = w.documents(options)
	}
	if errors.Is(err, errLeftOut) {
		err = fmt.Errorf("%s: is an empty optional", f.Name)
	}
	if err == nil && plain != nil {
		t.Root.Fields, t.Root.Slots, err = toJSON(plain)
	}
	// Kustomize stops reading variables at a line that is too long, which a token would hide.
	if f.Holds == build.HoldsVariables && len(t.Root.Fields) >= bufio.MaxScanTokenSize {
		t.Root.Slots = nil
	}
	r.Templates = append(r.Templates, t)
	return err
}

func first(documents any) any { return append(slices.Clip(fieldpath.List(documents)), nil)[0] }

func (w *walker) replacements(options expr.Options) (any, error) {
	written := first(w.file.Written)
	if _, isOne := written.(map[string]any); isOne {
		return w.evaluate([]any{written}, place{field: each(replacement)}, options)
	}
	return w.evaluate(written, place{field: each(replacement), at: expr.Path{"[0]"}}, options)
}

// documents makes one Document of a file of resources, patches or plugins.
func (w *walker) documents(options expr.Options) error {
	p, written := place{field: plugin, list: "transformers"}, w.file.Written
	switch _, isJSONPatch := first(written).([]any); {
	case w.file.Holds == build.HoldsResources:
		p = place{field: &field{document: resourceDocument}, list: build.FieldResources}
	case w.file.Holds == build.HoldsPatch && isJSONPatch:
		p, written = place{field: patch.fields["patch"], list: "patches", at: expr.Path{"[0]"}}, first(written)
	case w.file.Holds == build.HoldsPatch:
		p = place{field: &field{document: anyPatchDocument}, list: "patches"}
	}
	options.IsNeeded = func(path expr.Path) bool { return p.field.at(path[len(p.at):]).needed }
	evaluated, err := w.scope.Evaluate(written, p.at, options)
	if err == nil {
		_, err = w.document(evaluated, p)
	}
	return err
}
