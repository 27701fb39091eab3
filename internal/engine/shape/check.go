package shape

import (
	"slices"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/engine/trace"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// misfits returns the tokens whose values break one of the package's rules.
func (f *filler) misfits(recorded build.Trace) []tokenID {
	var misfits []tokenID
	refuseIf := func(number int, breaks func(v any) bool) {
		if number < len(f.ids) && breaks(f.values[number]) {
			misfits = append(misfits, f.ids[number])
		}
	}
	always := func(any) bool { return true }
	for _, number := range recorded.Read {
		refuseIf(number, always)
	}
	for _, number := range recorded.Plain {
		refuseIf(number, func(v any) bool { return !isPlain(v) })
	}
	for _, s := range recorded.Searches {
		refuseIf(s.Number, func(v any) bool { return hasKey(v, s.Key) })
	}
	refuse := func(text string) {
		for token := range f.marker.Tokens(text) {
			refuseIf(token.Number, always)
		}
		f.isSpoilt = true // It may have had only a hash.
	}

	textOf := make(map[string]string, len(recorded.Compared))
	for _, text := range recorded.Compared {
		filled := f.text(text)
		_, isFixed := slices.BinarySearch(recorded.Fixed, build.Fingerprint(filled))
		if other, isTaken := textOf[filled]; isFixed || isTaken || !document.IsString(filled) && f.marker.Whole(text).Type != build.ScalarToken {
			refuse(text + other)
		}
		textOf[filled] = text
	}
	for _, m := range recorded.Matches {
		pattern, _ := trace.Compile([]byte(m.Pattern)) // The worker has compiled it.
		for i, texts := range [][]string{m.Accepts, m.Refuses} {
			for _, text := range texts {
				if pattern.MatchString(f.text(text)) != (i == 0) {
					refuse(text)
				}
			}
		}
	}
	return misfits
}
