package convert

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
)

// A resource is an entry of resources, or the connection Secret, while it is patched.
type resource struct {
	name  string
	draft *draft
	// gates are the tests that must pass before it is composed at all.
	gates []string
}

// patchAll applies patches in their order. Types says what each type means here.
func (s *step) patchAll(r *resource, patches []patch, types map[string]direction) {
	for i, p := range patches {
		if err := s.patch(r, p, patches[i+1:], types); err != nil {
			s.report.lacks(p.place, err)
		}
	}
}

func (s *step) patch(r *resource, p patch, later []patch, types map[string]direction) error {
	way, isKnown := types[cmp.Or(p.Type, defaultType)]
	if !isKnown {
		return fmt.Errorf("there is no type %q here", p.Type)
	}
	path, err := parsePath(p.target())
	if err != nil {
		return fmt.Errorf("toFieldPath: %w", err)
	}
	target, err := s.targetOf(r, way.to, p, path)
	if target == nil {
		return err
	}
	// A required value is awaited in its field. A name cannot wait, and a field that is set again may never read it.
	isName := way.to == composed && (overlaps(path, "metadata.name") || overlaps(path, "metadata.namespace"))
	isSetAgain := slices.ContainsFunc(later, func(next patch) bool {
		return types[cmp.Or(next.Type, defaultType)].to == composed && overlaps(path, next.target())
	})
	s.topic = topicOf(namesOf(path))
	v, err := s.valueOf(r, p, way, isName || isSetAgain)
	switch {
	case err != nil:
		return err
	case v.isLive && isName:
		return errors.New("names a resource by live data; put it in a later step's include, whose when awaits that")
	case way.to == composed && (overlaps(path, "apiVersion") || overlaps(path, "kind")):
		return errors.New("chooses the kind; write each as an entry of include")
	case !v.isLive && (p.readers > 2 || p.readers > 1 && len(p.Transforms) > 0 || p.readers > 1 && way.combines) && len(v.text) > len("xr.metadata.name"):
		v = s.hoist(s.topic, v)
	}
	return s.write(target, path, v, p)
}

// targetOf returns what a patch writes to, or nil if that has no effect or no equal.
func (s *step) targetOf(r *resource, to end, p patch, path fieldpath.Segments) (*draft, error) {
	switch isStatus := len(path) > 1 && path[0] == fieldpath.Field("status"); {
	case to == composed:
		return r.draft, nil
	case to == environment && s.hasLaterInput:
		return nil, errors.New("writes to the environment, and a later step would no longer see that")
	case to == environment:
		return s.environment, nil
	case isStatus:
		return s.xr, nil
	case s.isLegacy || path[0] == fieldpath.Field("status"):
		return nil, fmt.Errorf("writes the XR's %s, and a step can only set fields of its status", path)
	}
	s.report.note(p.place, "is left out, as Crossplane ignores what a step writes to the XR's %s", path[:1])
	return nil, nil //nolint:nilnil // It has no effect.
}

func parsePath(text string) (fieldpath.Segments, error) {
	path, err := fieldpath.Parse(text)
	if err == nil && len(path) == 0 {
		err = errors.New("is missing")
	}
	return path, err
}

// overlaps reports whether one path may be at or below the other.
func overlaps(path fieldpath.Segments, text string) bool {
	other, _ := fieldpath.Parse(text) // Its own patch reports that.
	for i := range min(len(path), len(other)) {
		if path[i] != other[i] && path[i] != wildcard && other[i] != wildcard {
			return false
		}
	}
	return true
}

// valueOf returns what a patch writes. With isGated, what it requires holds back the resource as a whole.
func (s *step) valueOf(r *resource, p patch, way direction, isGated bool) (term, error) {
	paths := []string{p.FromFieldPath}
	if way.combines {
		paths = nil
		for _, v := range p.Combine.Variables {
			paths = append(paths, v.FromFieldPath)
		}
	}
	if p.isGarbled() {
		s.report.note(p.place, "its format has not as many verbs as values, so the text has Go's complaint in it, as it had before")
	}
	hidesRead := way.combines && !usesAll(p.Combine.String.Format, len(paths))
	v, args := term{when: always}, []code{}
	for _, text := range paths {
		source, err := s.source(r, way.from, text)
		switch {
		case err != nil || p.Policy.FromFieldPath != "Required" || source.when.isAlways():
		case way.to == composed:
			source, err = s.required(r, source, isGated || hidesRead)
		case r == nil: // The environment's own patches fail the step.
			s.validations = append(s.validations, validation(source.when.String(), text+" is required"))
		}
		if err != nil {
			return term{}, fmt.Errorf("fromFieldPath: %w", err)
		}
		if !way.combines {
			v = source
			break
		}
		if len(source.when) > 1 {
			source = s.hoist(s.topic, source)
		}
		args, v.when = append(args, source.code), v.when.and(source.when)
		v.isLive, v.hidesRead = v.isLive || source.isLive, v.hidesRead || source.hidesRead || hidesRead
	}
	var err error
	if way.combines {
		v.code, err = s.format(p.Combine.String.Format, args...)
	}
	if err != nil || len(p.Transforms) == 0 {
		return v, err
	}
	return s.changed(v, func(c code) (code, error) { return s.transformed(c, p.Transforms) })
}

func (s *step) source(r *resource, from end, text string) (term, error) {
	path, err := parsePath(text)
	switch {
	case err != nil:
		return term{}, err
	case from == environment:
		return s.valueAt(s.environment, path), nil
	case from == composed:
		return liveRead("observed", r.name).below(path...).term(unknown), nil
	}
	return s.ofXR(path), nil
}

func liveRead(variable, name string) read {
	return read{variable: variable, path: fieldpath.Segments{fieldpath.Field(name)}}
}

// ofXR returns a field of the XR, with what Crossplane and the XRD promise about it.
func (s *step) ofXR(path fieldpath.Segments) term {
	r, is, names := read{variable: "xr", path: path}, unknown, namesOf(path)
	if s.xrd != nil {
		var openAPIType string
		r.certain, openAPIType = s.xrd.Field(names)
		is = valueType(openAPIType)
	}
	switch text := path.String(); {
	case slices.Contains([]string{"apiVersion", "kind", "metadata.name", "metadata.uid"}, text):
		r.certain, is = len(path), textType
	case text == "metadata.namespace", len(path) == 3 && names[0] == "metadata" && (names[1] == "labels" || names[1] == "annotations"):
		r.certain, is = 1, textType
	case names[0] == "spec" || names[0] == "metadata":
		r.certain = max(r.certain, 1)
	}
	return r.term(is)
}

// required returns a source that a resource cannot do without.
func (s *step) required(r *resource, source term, isGated bool) (term, error) {
	awaited := call(unknown, "await(%s)", s.optional(source))
	if !isGated {
		awaited.is = source.is
		return term{code: awaited, when: always, isLive: source.isLive}, nil
	}
	if source.isLive {
		return term{}, errors.New("requires live data that its own field does not wait for")
	}
	if gate := awaited.text + " != null"; !slices.Contains(r.gates, gate) {
		r.gates = append(r.gates, gate)
	}
	return term{code: source.code, when: always}, nil
}

// write gives a value to each field that a path names.
func (s *step) write(target *draft, path fieldpath.Segments, v term, p patch) (err error) {
	m, merges := mergings[p.Policy.ToFieldPath]
	if options := p.Policy.MergeOptions; options != nil {
		if !s.isLegacy {
			s.report.note(p.place, "has mergeOptions, which only spec.resources knows; it now merges as they say")
		}
		m, merges = merging{keeps: options.KeepMapValues, appends: options.AppendSlice}, true
	}
	if !merges && cmp.Or(p.Policy.ToFieldPath, "Replace") != "Replace" {
		return fmt.Errorf("there is no policy %q", p.Policy.ToFieldPath)
	}
	paths := []fieldpath.Segments{path}
	if slices.Contains(path, wildcard) && len(p.Combine.Variables) == 0 {
		if paths, err = target.expand(path); err == nil && len(paths) == 0 {
			err = errors.New("matches no field")
		}
	}
	for _, path := range paths {
		var d *draft
		if d, err = s.reach(target, path, !merges); err != nil {
			break
		}
		if d.comment = joinLines(d.comment, p.comment); merges {
			s.merge(d, v, m)
		} else {
			s.replace(d, v)
		}
	}
	if err != nil {
		return fmt.Errorf("toFieldPath: %w", err)
	}
	return nil
}

func (p patch) isGarbled() bool {
	return len(p.Combine.Variables) > 0 && isGarbled(p.Combine.String.Format, len(p.Combine.Variables)) ||
		slices.ContainsFunc(p.Transforms, func(t transform) bool { return t.String.Format != "" && isGarbled(t.String.Format, 1) })
}
