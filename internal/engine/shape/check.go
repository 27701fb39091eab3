package shape

import (
	"slices"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/engine/trace"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// check holds a request's values to the package's rules, and returns a lesson for each that breaks one.
func check(recorded build.Trace, t tokens, owner string) []lesson {
	var lessons []lesson
	for _, number := range recorded.Read {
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

	textOf := make(map[string]string, len(recorded.Texts))
	for _, text := range recorded.Texts {
		filled := t.fillText(text)
		_, isFixed := slices.BinarySearch(recorded.Fixed, build.Fingerprint(filled))
		if other, isTaken := textOf[filled]; isFixed || isTaken || !document.IsString(filled) {
			refuse(text + other)
		}
		textOf[filled] = text
	}
	for _, m := range recorded.Matches {
		pattern, _ := trace.Compile([]byte(m.Pattern)) // The worker has compiled it.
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
