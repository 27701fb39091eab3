package convert

import (
	"errors"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

// maxIndex is the highest index that a patch may write to.
const maxIndex = 1024

// A draft is a value as the patches so far leave it, for any XR. One that has neither a term nor a shape is not there.
type draft struct {
	// whole is its value. For a map, that is what its fields are laid over.
	whole *term
	// shape is mapType or listType if it has parts.
	shape valueType
	parts []*draft
	// isWritten is set if a base has it. Any other map or list is there only once a part of it is.
	isWritten bool

	// key is its name in a map.
	key     string
	comment string
}

// draftOf returns a base. A field that is null is left out, unless that is data.
func draftOf(n *yaml.Node, holdsNulls bool) *draft {
	d := &draft{isWritten: true, comment: joinLines(n.HeadComment, n.LineComment)}
	switch n.Kind {
	case yaml.MappingNode:
		d.shape = mapType
		for i := 0; i < len(n.Content); i += 2 {
			key := n.Content[i]
			field := draftOf(n.Content[i+1], holdsNulls || kinds.HoldsNulls(key.Value))
			field.key, field.comment = key.Value, joinLines(key.HeadComment, key.LineComment, field.comment, key.FootComment)
			if field.isNull() && !holdsNulls {
				field.whole, field.isWritten = nil, false
			}
			d.parts = append(d.parts, field)
		}
	case yaml.SequenceNode:
		d.shape = listType
		for _, entry := range n.Content {
			d.parts = append(d.parts, draftOf(entry, holdsNulls))
		}
	default:
		v, _ := document.Value(n) // The whole input has been read.
		d.whole = new(constant(v))
	}
	return d
}

func (d *draft) isNull() bool { return d.shape == unknown && d.whole != nil && d.whole.is == nullType }

// when returns the condition on which d is there.
func (d *draft) when() condition {
	var c condition
	switch {
	case d.whole != nil:
		c = d.whole.when
	case d.isWritten:
		return always
	}
	for _, part := range d.parts {
		c = c.or(part.when())
	}
	return c
}

func (d *draft) isMissing() bool { return d == nil || len(d.when()) == 0 }

func (d *draft) isLive() bool {
	return d.whole != nil && d.whole.isLive || slices.ContainsFunc(d.parts, (*draft).isLive)
}

// find returns the part at a segment, or nil.
func (d *draft) find(s fieldpath.Segment) *draft {
	for i, part := range d.parts {
		if d.shape == mapType && s == fieldpath.Field(part.key) || d.shape == listType && s.Type == fieldpath.SegmentIndex && s.Index == uint(i) {
			return part
		}
	}
	return nil
}

// startWith puts some fields of a map first.
func (d *draft) startWith(keys ...string) {
	for _, key := range slices.Backward(keys) {
		if part := d.find(fieldpath.Field(key)); part != nil {
			d.parts = append([]*draft{part}, slices.DeleteFunc(d.parts, func(other *draft) bool { return other == part })...)
		}
	}
}

// reach returns the draft at a path, and makes those on the way. Where it passes a computed map,
// a field starts as that map's own, unless it is the last and is going to be replaced.
func (l *locals) reach(d *draft, path fieldpath.Segments, isReplaced bool) (*draft, error) {
	for i, s := range path {
		wanted := mapType
		if s.Type == fieldpath.SegmentIndex {
			wanted = listType
		}
		if d.isNull() {
			d.whole, d.isWritten = nil, false
		}
		switch {
		case d.shape != unknown && d.shape != wanted, d.whole != nil && d.whole.is != unknown && d.whole.is != wanted:
			return nil, errors.New("goes through a field that is no " + map[valueType]string{mapType: "map", listType: "list"}[wanted])
		case wanted == listType && d.whole != nil:
			return nil, errors.New("writes into a list that an earlier patch has copied; build that list in one expression")
		case s.Index > maxIndex:
			return nil, errors.New("has too high an index")
		}
		d.shape = wanted
		for wanted == listType && uint(len(d.parts)) <= s.Index {
			d.parts = append(d.parts, &draft{})
		}
		part := d.find(s)
		if part == nil {
			part = &draft{key: s.Field}
			d.parts = append(d.parts, part)
		}
		if d.whole != nil && (i < len(path)-1 || !isReplaced) && !part.isWritten {
			l.inherit(part, l.below(*d.whole, s))
		}
		d = part
	}
	return d, nil
}

// inherit gives a field of a computed map that map's own value to start from.
func (l *locals) inherit(d *draft, own term) {
	if !d.isMissing() {
		own = l.either(l.termOf(d), own)
	}
	*d = draft{key: d.key, comment: d.comment, whole: &own, isWritten: true}
}

// below returns the value at a path in t.
func (l *locals) below(t term, path ...fieldpath.Segment) term {
	if t.read == nil {
		t = l.hoist(l.topic, t)
	}
	inner := t.read.below(path...).term(unknown)
	inner.isLive = t.isLive
	return inner
}

// valueAt returns what a patch reads at a path of d.
func (l *locals) valueAt(d *draft, path fieldpath.Segments) term {
	part := d.find(path[0])
	switch {
	case part.isMissing() && d.whole != nil:
		return l.below(*d.whole, path...)
	case part.isMissing() || d.shape == listType:
		return l.below(l.termOf(d), path...)
	case d.whole != nil && !part.isWritten:
		l.inherit(part, l.below(*d.whole, path[0]))
	}
	if len(path) > 1 {
		return l.valueAt(part, path[1:])
	}
	return l.termOf(part)
}

// expand returns the paths that one with wildcards stands for. Only a field that is there counts.
func (d *draft) expand(path fieldpath.Segments) ([]fieldpath.Segments, error) {
	switch {
	case d.isMissing():
		return nil, nil
	case !d.when().isAlways() || len(path) > 0 && d.whole != nil:
		return nil, errors.New("has a wildcard over what differs from XR to XR; build that value in one expression, with map")
	case len(path) == 0:
		return []fieldpath.Segments{nil}, nil
	}
	var paths []fieldpath.Segments
	for i, part := range d.parts {
		s := fieldpath.Field(part.key)
		if d.shape == listType {
			s = fieldpath.Segment{Type: fieldpath.SegmentIndex, Index: uint(i)}
		}
		if path[0] != s && path[0] != wildcard {
			continue
		}
		rests, err := part.expand(path[1:])
		if err != nil {
			return nil, err
		}
		for _, rest := range rests {
			paths = append(paths, slices.Concat(fieldpath.Segments{s}, rest))
		}
	}
	return paths, nil
}

var wildcard = fieldpath.Field("*")

// replace gives d a new value, where that is there.
func (l *locals) replace(d *draft, t term) {
	if !d.isMissing() && !d.when().implies(t.when) {
		t = l.either(t, l.termOf(d))
	}
	d.whole, d.shape, d.parts = &t, unknown, nil
}

// merge lays a value over d, where that is there. It has short forms for what a base usually holds.
func (l *locals) merge(d *draft, t term, m merging) {
	isScalar := d.shape == unknown && d.whole != nil && !slices.Contains([]valueType{unknown, mapType, listType}, d.whole.is)
	isEmpty := d.isMissing() || d.isNull() || d.whole == nil && len(d.parts) == 0 || d.shape == unknown && d.whole.isZero()
	isItself := d.shape == unknown && !isEmpty && d.whole.read != nil && d.whole.text == t.text && !m.appends
	if isEmpty || isItself || !m.keeps && (isScalar || d.shape == listType && !m.appends) {
		l.replace(d, t)
		return
	}
	old := l.termOf(d)
	merged := term{when: always, isLive: t.isLive || old.isLive, hidesRead: true}
	switch isCertain := old.when.isAlways(); {
	case isCertain && d.shape == listType && m.appends:
		merged.code = call(unknown, "mergeAs(%s, %s, '%s')", l.operand(old.code), l.either(t, constant([]any{})), m)
	case isCertain && d.shape == mapType && !m.keeps && !m.appends:
		merged.code = call(mapType, "%s.deepMerge(%s)", l.operand(old.code).dot(), l.either(t, constant(map[string]any{})))
	case isCertain && d.shape == mapType && m.keeps && d.hasOnlySetScalars():
		merged.code = call(mapType, "%s.deepMerge(%s)", l.either(t, constant(map[string]any{})).dot(), l.operand(old.code))
	default:
		earlier := l.operand(l.either(old, constant(nil)).code)
		merged, _ = l.changed(t, func(later code) (code, error) {
			return call(unknown, "mergeAs(%s, %s, '%s')", earlier, l.operand(later), m), nil
		})
		merged = l.either(merged, old)
	}
	d.whole, d.shape, d.parts = &merged, unknown, nil
}

// isZero reports whether t is a constant that a merge takes for not set.
func (t term) isZero() bool { return slices.Contains([]string{"''", "0", "false", "null"}, t.text) }

// hasOnlySetScalars reports whether d is made of maps and of constants that no merge replaces.
func (d *draft) hasOnlySetScalars() bool {
	if d.shape == mapType {
		return d.whole == nil && len(d.parts) > 0 && all(d.parts, (*draft).hasOnlySetScalars)
	}
	return d.shape == unknown && d.whole != nil && d.whole.isConstant && !d.whole.isZero()
}
