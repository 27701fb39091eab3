// Package convert rewrites function-patch-and-transform's steps, and spec.resources, as steps of this function.
//
// It plays each resource's patches on a draft of it, which holds expressions in the place of values, and then
// writes the draft out. Each expression carries the condition on which its patch would have applied.
package convert

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	kjson "sigs.k8s.io/json"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/cli/crd"
	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
)

// Options say how to convert.
type Options struct {
	// XRD returns the definition of a kind. It may be nil.
	XRD func(schema.GroupVersionKind) (*crd.XRD, error)
	// AsTree writes the resources as templates, and not inline.
	AsTree bool
}

// A Result is a converted Composition.
type Result struct {
	Text string
	// Files has the templates, by their path.
	Files map[string]string
	report
}

// A report has what the Composition's owner must know. Each line starts with a place in the original.
type report struct {
	// Unequal lists what has no equal. Its step fails until that is mended.
	Unequal []string
	Notes   []string
}

// lacks reports a place once, though several resources may use it.
func (r *report) lacks(place string, err error) {
	if line := place + ": " + err.Error(); !slices.Contains(r.Unequal, line) {
		r.Unequal = append(r.Unequal, line)
	}
}

func (r *report) note(place, format string, args ...any) {
	if line := place + ": " + fmt.Sprintf(format, args...); !slices.Contains(r.Notes, line) {
		r.Notes = append(r.Notes, line)
	}
}

// File converts the one Composition in a file, and keeps the rest.
func File(data []byte, o Options) (result Result, err error) {
	if data, err = document.UTF8(data); err != nil {
		return Result{}, err
	}
	// The parser would keep a carriage return at the end of each comment.
	data = []byte(strings.ReplaceAll(string(data), "\r\n", "\n"))
	if _, err := document.Values(data); err != nil {
		return Result{}, err
	}
	documents, _ := document.Resolved(data) // It has just been read.
	found := slices.DeleteFunc(slices.Clone(documents), func(n *yaml.Node) bool { return fieldpath.NodeText(n, "kind") != "Composition" })
	if len(found) != 1 {
		return Result{}, fmt.Errorf("want one Composition, found %d", len(found))
	}
	normalize(found[0])
	if err := result.composition(fieldpath.Node(found[0], "spec"), o); err != nil {
		return Result{}, err
	}
	result.Text, err = encode(documents...)
	result.Text = preamble(string(data), result.Text) + result.Text
	return result, err
}

// preamble returns the comments at the top of a file that belong to no node, such as a licence.
func preamble(original, printed string) string {
	end := 0
	for line := range strings.Lines(original) {
		if trimmed := strings.TrimSpace(line); trimmed != "" && trimmed != "---" && trimmed[0] != '#' || trimmed != "" && strings.HasPrefix(printed, line) {
			break
		}
		end += len(line)
	}
	if !strings.Contains(original[:end], "#") {
		return ""
	}
	return original[:end]
}

func (r *Result) composition(spec *yaml.Node, o Options) (err error) {
	var xrd *crd.XRD
	if o.XRD != nil {
		kind := fieldpath.Node(spec, "compositeTypeRef")
		if xrd, err = o.XRD(schema.FromAPIVersionAndKind(fieldpath.NodeText(kind, "apiVersion"), fieldpath.NodeText(kind, "kind"))); err != nil {
			return err
		}
	}
	isLegacy := fieldpath.NodeText(spec, "mode") != "Pipeline" && fieldpath.Node(spec, "resources") != nil
	if isLegacy {
		r.asPipeline(spec)
	}
	var steps []*yaml.Node
	if pipeline := fieldpath.Node(spec, "pipeline"); pipeline != nil {
		steps = pipeline.Content
	}
	isTheirs := func(n *yaml.Node) bool { return fieldpath.NodeText(n, "input", "apiVersion") == inputAPIVersion }
	count := len(slices.DeleteFunc(slices.Clone(steps), func(n *yaml.Node) bool { return !isTheirs(n) }))
	if count == 0 {
		return errors.New("the Composition has neither spec.resources nor a step of function-patch-and-transform")
	}
	if o.AsTree {
		r.Files = map[string]string{}
	}
	for i, n := range steps {
		if !isTheirs(n) {
			continue
		}
		s := &step{report: &r.report, place: fmt.Sprintf("spec.pipeline[%d].input", i), xrd: xrd, isLegacy: isLegacy}
		if isLegacy {
			s.place = "spec"
		}
		s.hasLaterInput = slices.ContainsFunc(steps[i+1:], func(later *yaml.Node) bool { return fieldpath.Node(later, "input") != nil })
		dir := ""
		if count > 1 {
			dir = notInFileName.ReplaceAllString(fieldpath.NodeText(n, "step"), "-")
		}
		if err := s.convert(n, r.Files, dir); err != nil {
			return err
		}
	}
	return nil
}

// convert replaces the function and the input of a step that is written as n.
func (s *step) convert(n *yaml.Node, files map[string]string, dir string) error {
	written := fieldpath.Node(n, "input")
	plain, _ := document.Value(written) // The whole file has been read.
	text, err := json.Marshal(plain)
	if err != nil {
		return err
	}
	var in input
	unknownFields, err := kjson.UnmarshalStrict(text, &in, kjson.DisallowUnknownFields)
	if err != nil {
		return fmt.Errorf("%s: %w", s.place, err)
	}
	for _, fault := range unknownFields {
		field, _ := errors.AsType[kjson.FieldError](fault)
		if place := s.place + "." + field.FieldPath(); s.isLegacy {
			s.report.note(place, "is left out, as an API server drops a field that it does not know")
		} else {
			s.report.lacks(place, errors.New("is no field that convert knows"))
		}
	}
	s.play(in, written)
	converted, err := s.input(files, dir)
	put(put(n, "functionRef", put(mapping(), "name", textNode("function-kustomize"))), "input", converted)
	return err
}

// asPipeline moves spec.resources into a step of patch-and-transform, and the EnvironmentConfigs into one before it.
func (r *report) asPipeline(spec *yaml.Node) {
	newStep := func(name, function, apiVersion, kind string) (step, input *yaml.Node) {
		input = put(put(mapping(), "apiVersion", textNode(apiVersion)), "kind", textNode(kind))
		return put(put(put(mapping(), "step", textNode(name)), "functionRef", put(mapping(), "name", textNode(function))), "input", input), input
	}
	own, in := newStep("resources", "", inputAPIVersion, "Resources")
	for _, field := range []string{"resources", "patchSets"} {
		if n := take(spec, field); n != nil {
			put(in, field, n)
		}
	}
	steps, environment := sequence(own), take(spec, "environment")
	if patches := take(environment, "patches"); patches != nil {
		put(in, "environment", put(mapping(), "patches", patches))
	}
	if environment != nil && len(environment.Content) > 0 {
		if take(fieldpath.Node(environment, "policy"), "resolve") != nil {
			r.note("spec.environment.policy.resolve", "is left out; EnvironmentConfigs are now selected on each reconcile")
		}
		loader, loaded := newStep("environment", "function-environment-configs", "environmentconfigs.fn.crossplane.io/v1beta1", "Input")
		put(loaded, "spec", environment)
		steps = sequence(loader, own)
		r.note("spec.environment", "is now a step of function-environment-configs; install that too")
	}
	put(put(spec, "mode", textNode("Pipeline")), "pipeline", steps)
}
