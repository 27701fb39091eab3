package shape

import (
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// fillText puts in the values, in one pass: a value is never taken for a token.
func (t tokens) fillText(text string) string {
	before, number, after := t.marker.Cut(text)
	if number < 0 {
		return text
	}
	var b strings.Builder
	b.Grow(2 * len(text))
	for ; 0 <= number && number < len(t.values); before, number, after = t.marker.Cut(text) {
		b.WriteString(before)
		b.WriteString(t.values[number])
		text = after
	}
	b.WriteString(text)
	return b.String()
}

// fill returns a shape with the values. It is not ok if that is more than a build may give.
func (t tokens) fill(shape *build.Result) (result *build.Result, ok bool) {
	result = new(*shape)
	result.Resources, result.Trace = slices.Clone(shape.Resources), build.Trace{}
	result.Exposure.Place = t.fillText(result.Exposure.Place)
	marker, size := []byte(t.marker), 0
	for i := range result.Resources {
		r := &result.Resources[i]
		texts := []*string{
			&r.Namespace, &r.Name, &r.Place.Item, &r.WrittenName, &r.WrittenNamespace, &r.RenamedFrom, &r.Pin, &r.Ready, &r.KeepObserved, &r.DependsOn,
			&r.Uses, &r.Hook, &r.ReleaseNamespace,
		}
		r.Links = slices.Clone(r.Links)
		for j := range r.Links {
			link := &r.Links[j]
			texts = append(texts, &link.To.Namespace, &link.To.Name, &link.Before, &link.After)
		}
		for _, text := range texts {
			*text = t.fillText(*text)
		}
		r.Body = value.AppendMapped(make([]byte, 0, len(r.Body)+len(r.Body)/4), r.Body, marker, t.fillText)
		if size += len(r.Body); size > build.MaxBodies {
			return nil, false
		}
	}
	return result, true
}
