package convert

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
)

// This file has values that an XR may lack, as the source of an optional patch is.

// A read is a path in a variable.
type read struct {
	variable string
	path     fieldpath.Segments
	// certain counts the path's first segments that are always there.
	certain int
}

func (r read) below(path ...fieldpath.Segment) read {
	r.path = slices.Concat(r.path, path)
	return r
}

// text writes r with a ? at one segment, from which on CEL takes all as optional.
func (r read) text(optionalFrom int) string {
	parts := []string{r.variable}
	for i, s := range r.path {
		sign := ""
		if i == optionalFrom {
			sign = "?"
		}
		switch {
		case s.Type == fieldpath.SegmentIndex:
			parts = append(parts, fmt.Sprintf("[%s%d]", sign, s.Index))
		case isIdentifier(s.Field):
			parts = append(parts, "."+sign+s.Field)
		default:
			parts = append(parts, "["+sign+quote(s.Field)+"]")
		}
	}
	return strings.Join(parts, "")
}

func (r read) isLive() bool { return r.variable == "observed" || r.variable == "connections" }

func (r read) test() string {
	switch last := r.path[len(r.path)-1]; {
	case !isIdentifier(last.Field):
		return r.text(r.certain) + ".hasValue()"
	case r.certain == len(r.path)-1:
		return "has(" + r.text(-1) + ")"
	}
	return "has(" + r.text(r.certain) + ")"
}

// implies reports whether other is there whenever r is.
func (r read) implies(other read) bool {
	n := len(other.path) - 1
	if r.variable != other.variable || n >= len(r.path) || !slices.Equal(r.path[:n], other.path[:n]) {
		return false
	}
	own, wanted := r.path[n], other.path[n]
	return own.Type == wanted.Type && own.Field == wanted.Field && own.Index >= wanted.Index
}

func (r read) term(is valueType) term {
	t := term{code: code{text: r.text(-1), is: is, isDyn: true}, when: always, read: &r, isLive: r.isLive()}
	if r.certain < len(r.path) {
		t.when, t.short = condition{{r}}, r.text(r.certain)
	}
	return t
}

func namesOf(path fieldpath.Segments) []string {
	names := make([]string, len(path))
	for i, s := range path {
		if names[i] = s.Field; s.Type == fieldpath.SegmentIndex {
			names[i] = strconv.FormatUint(uint64(s.Index), 10)
		}
	}
	return names
}

// A condition holds if all reads of one of its cases are there. With no case it never does.
type condition [][]read

var always = condition{nil}

func (c condition) isAlways() bool { return always.implies(c) }

func (c condition) implies(other condition) bool {
	return all(c, func(own []read) bool {
		return slices.ContainsFunc(other, func(wanted []read) bool {
			return all(wanted, func(w read) bool { return slices.ContainsFunc(own, func(r read) bool { return r.implies(w) }) })
		})
	})
}

func (c condition) or(other condition) condition {
	for _, reads := range other {
		if added := (condition{reads}); !added.implies(c) {
			c = append(slices.DeleteFunc(slices.Clone(c), func(own []read) bool { return condition{own}.implies(added) }), reads)
		}
	}
	return c
}

// and takes conditions of one case each, as those of reads are.
func (c condition) and(other condition) condition {
	reads := slices.Clone(c[0])
	for _, r := range other[0] {
		if !(condition{reads}).implies(condition{{r}}) {
			reads = append(slices.DeleteFunc(reads, r.implies), r)
		}
	}
	return condition{reads}
}

func (c condition) String() string {
	var cases []string
	for _, reads := range c {
		var tests []string
		for _, r := range reads {
			tests = append(tests, r.test())
		}
		cases = append(cases, strings.Join(tests, " && "))
	}
	return strings.Join(cases, " || ")
}

// A term is a value, whose code may be evaluated only when a condition holds.
type term struct {
	code
	when condition
	// short, if set, gives the term as an optional, without spelling the condition out.
	short string
	// read is set if it is no more than that.
	read *read
	// isLive is set if it depends on a composed resource.
	isLive bool
	// hidesRead is set if its code can succeed though its condition does not hold.
	hidesRead  bool
	isConstant bool
}

func constant(v any) term { return term{code: literal(v), when: always, isConstant: true} }

func all[T any](list []T, test func(T) bool) bool {
	return !slices.ContainsFunc(list, func(entry T) bool { return !test(entry) })
}

// optional returns t as an optional of CEL's.
func (l *locals) optional(t term) code {
	if t.short != "" {
		return code{text: t.short}
	}
	some := call(unknown, "optional.of(%s)", l.operand(t.code))
	if t.when.isAlways() {
		return some
	}
	return choice(t.when.String(), some, call(unknown, "optional.none()"))
}

// either returns first if that is there, and else second.
func (l *locals) either(first, second term) term {
	if second.when.implies(first.when) {
		return first
	}
	t := term{when: first.when.or(second.when), isLive: first.isLive || second.isLive, hidesRead: true}
	fallback, both := l.operand(second.code).beside(first.code)
	switch t.code = both; {
	case first.short == "":
		t.code = choice(first.when.String(), l.operand(first.code), fallback)
	case second.when.isAlways():
		t.text, t.isDyn = fmt.Sprintf("%s.orValue(%s)", first.short, fallback), true
	default:
		other := l.optional(second).text
		if !first.isDyn && !second.isDyn && both.isDyn {
			other = "dyn(" + other + ")"
		}
		t.short = fmt.Sprintf("%s.or(%s)", first.short, other)
		t.text, t.isDyn = t.short+".value()", first.isDyn && second.isDyn
	}
	return t
}

// changed returns what a function makes of t, where that is there.
func (l *locals) changed(t term, change func(code) (code, error)) (term, error) {
	result, err := change(t.code)
	changed := term{code: result, when: t.when, isLive: t.isLive, hidesRead: t.hidesRead}
	if err != nil || t.short == "" {
		return changed, err
	}
	// A local could not read the variable, so what needs one goes by the condition.
	l.isClosed = true
	body, _ := change(code{text: "v", is: t.is, isDyn: t.isDyn}) // It has just succeeded.
	l.isClosed = false
	if !isBulky(body) {
		changed.short = fmt.Sprintf("%s.optMap(v, %s)", t.short, body)
	}
	return changed, nil
}
