// Package env merges environment variables into composed resources.
package env

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/expr/include"
	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// Options are what the merges work from.
type Options struct {
	Input  *v1beta1.Input
	Copies include.Copies
	Kinds  kinds.Set
	// Cluster and Home are for valueFrom.
	Cluster *requirement.Reader
	Home    resource.Home
}

// A merge is one entry of the Input's env, evaluated.
type merge struct {
	v1beta1.Merge
	reading

	options Options
	scope   expr.Scope
	at      expr.Path
	// inCopy is the number of the copy whose resources it is for, or 0.
	inCopy int
	// resolved is what values has returned.
	resolved variables
	// implicit is set for the one merge of an Input that has no env.
	implicit bool
	// written is shared by all merges of the step.
	written *meter
}

// A target is a resource that merges may write to.
type target struct {
	resource.Resource

	// fields is a copy of its content, made when a merge first needs it.
	fields map[string]any
	// written is set once a merge of this step has written to it.
	written bool
	// secretNames holds each variable's name that was computed from a secret.
	secretNames map[string]expr.Text
	// appended holds the names that this step has added to each of its lists of pairs.
	appended map[string]map[string]bool
}

// show returns the name of one of t's variables as a message may show it.
func (t *target) show(name string) string {
	if secret := t.secretNames[name]; secret != nil {
		return forMessage(secret)
	}
	return forMessage(expr.Text{{Text: name}})
}

func (t *target) object() map[string]any {
	if t.fields == nil {
		t.fields = t.Content.Object()
	}
	return t.fields
}

// merges returns the Input's own, and then each copy's.
func (o Options) merges() []*merge {
	var all []*merge
	if o.Input.Env == nil {
		all = append(all, &merge{options: o, at: expr.Path{"env"}.Index(0), implicit: true})
	}
	for i, m := range o.Input.Env {
		all = append(all, &merge{Merge: m, options: o, at: expr.Path{"env"}.Index(i)})
	}
	for number, c := range o.Copies {
		for i, m := range c.Entry.Env {
			all = append(all, &merge{Merge: m, options: o, at: c.At.Field("env").Index(i), inCopy: number + 1})
		}
	}
	return all
}

// Merge applies the merges in turn, and then holds the Lambdas that they reached
// to AWS's rules. It returns requirement.ErrNotFetched if a valueFrom needs that.
func (o Options) Merge(scope expr.Scope, resources []resource.Resource) (merged []resource.Resource, warnings []string, err error) {
	merges := o.merges()
	if len(merges) == 0 {
		return resources, nil, nil
	}
	targets := make([]*target, len(resources))
	reachable := map[int][]*target{0: targets}
	for i, r := range resources {
		targets[i] = &target{Resource: r}
		if number := r.Facts.Place.Copy; number > 0 {
			reachable[number] = append(reachable[number], targets[i])
		}
	}
	var found problems
	var notFetched error
	var read, written meter
	for _, m := range merges {
		m.scope = o.Copies.Scope(scope, m.inCopy)
		m.reading, err = readFrom(m.scope, m.Merge, m.at.Field("from"))
		if err != nil {
			return nil, nil, err
		}
		if err := read.add(m.variables.size(inMap)); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", m.at, err)
		}
		found, m.written = append(found, m.problems...), &written
		switch selected, err := m.apply(reachable[m.inCopy]); {
		case errors.Is(err, requirement.ErrNotFetched):
			notFetched = err // Crossplane calls only a few times, so all merges ask at once.
		case err != nil:
			return nil, nil, fmt.Errorf("%s: %w", m.at, err)
		case !selected:
			warnings = append(warnings, m.unused(targets)...)
		}
	}
	if notFetched != nil {
		return nil, nil, cmp.Or(found.err(), notFetched)
	}

	draft := resource.DraftOf(resources)
	for i, t := range targets {
		if !t.written {
			continue
		}
		if isLambda(t) {
			finishLambda(t, &found)
		}
		// Thousands of variables take a twentieth of the memory once they are encoded.
		encoded, err := value.Encode(t.fields)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", t.Key, err)
		}
		t.Content, t.fields = resource.EncodedContent(encoded), nil
		*draft.Edit(i) = t.Resource
	}
	return draft.All(), warnings, found.err()
}

// apply writes the variables to the targets that the merge selects, and reports whether there are any.
func (m *merge) apply(targets []*target) (bool, error) {
	selected, err := choose(targets, m.Select, m.inCopy > 0)
	if err != nil {
		return false, fmt.Errorf("select: %w", err)
	}
	var placeless []string
	places := map[*target]place{}
	for _, t := range selected {
		if m.implicit && t.Merged {
			continue
		}
		// A resource that waits may lack the very field that is wanted. An error
		// for that would also stop the resource that it is waiting for.
		if place, known := m.placeIn(t); known {
			places[t] = place
		} else if !t.Waits() {
			placeless = append(placeless, t.Key)
		}
	}
	switch {
	case len(placeless) > 0 && len(places) == 0:
		return false, fmt.Errorf("selects %s, with no known place for variables; set toFieldPath", value.Some(placeless))
	case len(places)*m.variables.size(inMap) > maxBytes:
		return false, errTooLarge // The meter would notice only after megabytes of writing.
	}
	for _, t := range selected {
		place, known := places[t]
		if !known {
			continue
		}
		incomplete := t.Waits()
		if !t.written {
			t.Variables, t.secretNames, t.appended = map[string]string{}, map[string]expr.Text{}, map[string]map[string]bool{}
		}
		t.written, t.Merged = true, true
		for _, hole := range m.holes {
			hole.Fields = place.fields
			t.Holes = append(slices.Clip(t.Holes), hole)
		}
		switch err := place.write(); {
		case errors.Is(err, errTooLarge):
			return false, errTooLarge // No one resource is at fault.
		case err != nil && (!incomplete || errors.Is(err, requirement.ErrNotFetched)):
			return false, fmt.Errorf("%s: %w", t.Key, err)
		}
	}
	return len(selected) > 0, nil
}

// unused returns the warning for a merge that selects nothing, if one is due.
func (m *merge) unused(targets []*target) []string {
	name := m.at.String()
	if m.implicit {
		name = defaultFromPath
	}
	switch {
	case len(m.variables)+len(m.holes) == 0:
		return nil
	case m.implicit && slices.ContainsFunc(targets, func(t *target) bool { return t.Merged }):
		return nil // An earlier step has found a place for the claim's variables.
	case m.Select == nil && m.inCopy > 0:
		return []string{"the variables of " + name + " reach no resource: the copy has no Lambda; choose others of its resources with select"}
	case m.Select == nil:
		return []string{"the variables of " + name + " reach no resource: this step and those before it compose no Lambda; " +
			"choose other resources with env[].select, or merge nothing with env: []"}
	}
	return []string{"the variables of " + name + " reach no resource: its select matches nothing"}
}
