package convert

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// This file writes a draft: as YAML where that says the same, and else as one expression.

// nodeOf returns d as YAML. Where d is optional, YAML would leave an empty map in its
// place, so it is one expression unless mayBeEmpty says that such a map does no harm.
func (l *locals) nodeOf(d *draft, path []string, mayBeEmpty func(*draft, []string) bool) *yaml.Node {
	if d.shape == unknown || d.whole != nil || !d.when().isAlways() && (d.shape != mapType || !mayBeEmpty(d, path)) {
		l.topic = topicOf(path)
		return l.yamlOf(l.termOf(d))
	}
	return l.blockOf(d, path, mayBeEmpty)
}

// blockOf returns the parts of d as YAML.
func (l *locals) blockOf(d *draft, path []string, mayBeEmpty func(*draft, []string) bool) *yaml.Node {
	if d.shape == listType {
		n := sequence()
		for _, entry := range l.padded(d) {
			written := l.nodeOf(entry, path, never)
			if entry.shape == unknown && entry.whole.is == listType {
				written = sequence(written) // The result is spliced in.
			}
			n.Content = append(n.Content, withComment(written, entry.comment))
		}
		return n
	}
	n := mapping()
	for _, field := range d.parts {
		if !field.isMissing() {
			n.Content = append(n.Content, withComment(textNode(escape(field.key)), field.comment), l.nodeOf(field, append(slices.Clip(path), field.key), mayBeEmpty))
		}
	}
	return n
}

func never(*draft, []string) bool { return false }

func withComment(n *yaml.Node, comment string) *yaml.Node {
	commented := *n
	commented.HeadComment = comment
	return &commented
}

// padded returns a list's entries. One that is missing is null while a later one is there, so that none moves up.
func (l *locals) padded(list *draft) []*draft {
	var entries []*draft
	var later condition
	for _, entry := range slices.Backward(list.parts) {
		own := entry.when()
		if !later.implies(own) {
			filled := term{code: literal(nil), when: later}
			if len(own) > 0 {
				filled = l.either(l.termOf(entry), filled)
			}
			entry = &draft{whole: &filled, comment: entry.comment}
		}
		if later = later.or(own); len(later) > 0 {
			entries = append(entries, entry)
		}
	}
	slices.Reverse(entries)
	return entries
}

// termOf returns a draft that is not missing as one value.
func (l *locals) termOf(d *draft) term {
	if d.shape == unknown {
		return *d.whole
	}
	parts, opening, closing := slices.DeleteFunc(slices.Clone(d.parts), func(part *draft) bool { return part.isMissing() || d.hasAlready(part) }), "{", "}"
	if d.shape == listType {
		parts, opening, closing = l.padded(d), "[", "]"
	}
	topic, texts, terms := l.topic, []string{}, []term{}
	for _, part := range parts {
		l.topic = cmp.Or(part.key, topic)
		t := l.termOf(part)
		optional, v := "", l.operand(t.code)
		if !t.when.isAlways() {
			optional, v = "?", l.optional(t)
		}
		if d.shape == mapType {
			optional += quote(part.key) + ": "
		}
		texts, terms = append(texts, optional+v.text), append(terms, t)
	}
	t := term{code: code{text: opening + strings.Join(texts, ", ") + closing, is: d.shape}, when: d.when(), isLive: d.isLive(), hidesRead: true}
	if isBulky(t.code) {
		t.written = l.blockOf(d, []string{topic}, never)
		l.topic = topic
		t.code = l.operand(t.code)
	}
	switch l.topic = topic; {
	case d.whole != nil && len(parts) == 0:
		return *d.whole
	case d.whole != nil:
		t.code = call(mapType, "%s.merge(%s)", l.operand(l.either(*d.whole, constant(map[string]any{})).code).dot(), t.code)
	case t.when.isAlways():
	case len(terms) == 1 && terms[0].read != nil:
		t.short = terms[0].short + ".optMap(v, " + opening + strings.TrimSuffix(strings.TrimPrefix(texts[0], "?"), terms[0].short) + "v" + closing + ")"
	default:
		t.short = "optional.ofNonZeroValue(" + t.text + ")"
	}
	return t
}

// hasAlready reports whether a field of a computed map is no more than that map's own.
func (d *draft) hasAlready(field *draft) bool {
	return d.whole != nil && d.whole.read != nil && field.shape == unknown && field.whole.text == d.whole.read.below(fieldpath.Field(field.key)).text(-1)
}
