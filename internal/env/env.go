// Package env merges environment variables into composed resources.
package env

import (
	"errors"
	"fmt"
	"slices"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/compose"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

const (
	defaultFrom     = "${xr.?spec.?parameters.?envVariables}"
	defaultFromPath = "spec.parameters.envVariables"
)

// A merge is one entry of env, evaluated.
type merge struct {
	v1beta1.Merge

	at        expr.Path
	implicit  bool // The input has no env.
	variables variables
	waits     []string
}

// Merge applies each merge in turn, then holds the Lambdas that they reached
// to AWS's rules. A nil list is one merge with every default.
func Merge(step *compose.Step, merges []v1beta1.Merge) error {
	implicit := merges == nil
	if implicit {
		merges = make([]v1beta1.Merge, 1)
	}
	var found faults
	var lambdas []*compose.Resource
	for i := range merges {
		m := &merge{Merge: merges[i], at: expr.Path{"env"}.Index(i), implicit: implicit}
		if err := m.read(step.Scope, &found); err != nil {
			return err
		}
		targets, err := m.apply(step)
		if err != nil {
			return fmt.Errorf("%s: %w", m.at, err)
		}
		for _, r := range targets {
			if isLambda(r) && !slices.Contains(lambdas, r) {
				lambdas = append(lambdas, r)
			}
		}
	}
	for _, r := range lambdas {
		finishLambda(r, &found)
	}
	return found.err()
}

func (m *merge) read(scope *expr.Scope, found *faults) error {
	entries, isList := m.From.([]any)
	if !isList {
		entries = []any{m.From}
	}
	r := &reader{variables: variables{}}
	for i, entry := range entries {
		at := m.at.Field("from")
		if m.From == nil {
			entry, at = defaultFrom, expr.Path{defaultFromPath}
		} else if isList {
			at = at.Index(i)
		}
		waits := len(m.waits)
		evaluated, err := scope.Expand(entry, at, &expr.Rules{
			Absent: func(site expr.Site) error {
				if isValueOfPair(entry, site.At[len(at):]) {
					return expr.ErrSkipEntry
				}
				return nil
			},
			Pending: func(site expr.Site) any {
				m.waits = append(m.waits, site.Template.Sources())
				return nil
			},
		})
		if err != nil && !errors.Is(err, expr.ErrSkipEntry) {
			return err
		}
		r.written = entry
		if len(m.waits) == waits {
			r.entry(evaluated, at.String())
		}
	}
	m.variables, *found = r.variables, append(*found, r.faults...)
	return nil
}

// apply returns the resources that it merged into.
func (m *merge) apply(step *compose.Step) ([]*compose.Resource, error) {
	selected, err := choose(step.Resources, m.Select)
	if err != nil {
		return nil, fmt.Errorf("select: %w", err)
	}
	var targets []*compose.Resource
	var placeless []string
	for _, r := range selected {
		if m.implicit && r.Merged {
			continue
		}
		// What waits may lack the very field that we want, and an error would stop its dependency too.
		write, incomplete := m.writerFor(r, step.PodTemplate(r)), r.Waits()
		if write == nil {
			if !incomplete {
				placeless = append(placeless, r.Key)
			}
			continue
		}
		if r.Variables == nil {
			r.Variables = map[string]string{}
		}
		r.Merged = true
		for _, expression := range m.waits {
			r.Wait(build.Hole{For: expression, Fields: m.region(r)})
		}
		if err := write(r); err != nil && !incomplete {
			return nil, fmt.Errorf("%s: %w", r.Key, err)
		}
		targets = append(targets, r)
	}

	switch {
	case len(placeless) > 0 && len(targets) == 0:
		return nil, fmt.Errorf("selects %s, with no known place for variables; set toFieldPath", value.Some(placeless))
	case len(selected) > 0 || len(m.variables)+len(m.waits) == 0:
	case m.implicit && slices.ContainsFunc(step.Resources, func(r *compose.Resource) bool { return r.Merged }):
	case m.Select == nil:
		step.Warn("the variables of %s reach no resource: this step and those before it compose no Lambda; choose other resources with env[].select, or merge nothing with env: []", m.origin())
	default:
		step.Warn("the variables of %s reach no resource: its select matches nothing", m.at)
	}
	return targets, nil
}

// region returns a path of fields under which the merge writes.
func (m *merge) region(r *compose.Resource) []string {
	if path, err := fieldpath.Parse(m.ToFieldPath); err == nil {
		return path.Fields()
	}
	if isLambda(r) {
		return append(parentOfEnvironment(r), "environment")
	}
	return []string{"spec"}
}

func (m *merge) origin() string {
	if m.implicit {
		return defaultFromPath
	}
	return m.at.String()
}

// wins reports whether the merge's variable replaces the resource's own, and notes it.
func (m *merge) wins(r *compose.Resource, name string, present bool) bool {
	v, merged := m.variables[name]
	if !merged || present && m.OnConflict == v1beta1.OnConflictKeep {
		if present && r.Variables[name] == "" {
			r.Variables[name] = "the resource itself"
		}
		return false
	}
	if r.Variables[name] = v.source; v.removed {
		r.Variables[name] = "removed by " + v.source
	}
	return true
}
