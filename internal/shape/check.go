package shape

import (
	"regexp"
	"slices"

	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/document"
)

// check holds a request's values to the package's rules, and returns a lesson for each that breaks one.
func (b *Builder) check(trace build.Trace, t tokens, owner string) []lesson {
	var lessons []lesson
	for _, number := range trace.Read {
		// A higher number is from a tree that has the marker, and then all are read.
		if number < len(t.sites) {
			for _, site := range t.sites[number] {
				lessons = append(lessons, lesson{owner: owner, site: site})
			}
		}
	}
	if len(lessons) > 0 {
		return lessons
	}
	refuse := func(text string) {
		for _, number := range t.marker.Tokens(text) {
			if number < len(t.values) {
				lessons = append(lessons, lesson{owner: owner, value: t.values[number]})
			}
		}
	}

	textOf := make(map[string]string, len(trace.Texts))
	for _, text := range trace.Texts {
		filled := t.fillText(text)
		_, isFixed := slices.BinarySearch(trace.Fixed, build.Fingerprint(filled))
		if other, isTaken := textOf[filled]; isFixed || isTaken || !document.IsString(filled) {
			refuse(text + other)
		}
		textOf[filled] = text
	}
	for _, m := range trace.Matches {
		pattern := b.compile(m.Pattern)
		for want, texts := range map[bool][]string{true: m.Accepts, false: m.Refuses} {
			for _, text := range texts {
				if pattern.MatchString(t.fillText(text)) != want {
					refuse(text)
				}
			}
		}
	}
	return lessons
}

func (b *Builder) compile(pattern string) *regexp.Regexp {
	found, _ := b.patterns.Get(pattern)
	compiled, ok := found.(*regexp.Regexp)
	if !ok {
		compiled = regexp.MustCompile(pattern) // The worker has compiled it.
		b.patterns.Add(pattern, compiled)
	}
	return compiled
}
