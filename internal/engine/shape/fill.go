package shape

import (
	"bytes"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/data/dollar"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/engine/trace"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// maxFilled bounds the bytes that a filler makes, for the checks too. A patch can copy a short token many times.
const maxFilled = 4 * build.MaxBodies

// A filler puts one request's values into one shape.
type filler struct {
	tokens

	hashes []string
	size   int
	// isSpoilt is set once something could not be filled in.
	isSpoilt bool
}

func newFiller(t tokens, recorded build.Trace) *filler {
	f := &filler{tokens: t}
	for _, body := range recorded.Hashed {
		hash := trace.Hash(value.AppendMapped(nil, body, []byte(f.marker), f.value))
		f.hashes, f.isSpoilt = append(f.hashes, hash), f.isSpoilt || hash == ""
	}
	return f
}

// result returns a shape with the values. It is not ok if that is more than a build may give, or if a token is left.
func (f *filler) result(shape *build.Result) (result *build.Result, ok bool) {
	result = new(*shape)
	result.Resources, result.Trace = slices.Clone(shape.Resources), build.Trace{}
	result.Exposure.Place = f.text(result.Exposure.Place)
	size := 0
	for i := 0; i < len(result.Resources) && !f.isSpoilt; i++ {
		r := &result.Resources[i]
		r.MapTexts(string(f.marker), f.value)
		r.HasEmptyMap = r.HasEmptyMap || value.MayHaveEmptyMap(r.Body)
		size += len(r.Body)
		f.isSpoilt = f.isSpoilt || size > build.MaxBodies || bytes.Contains(r.Body, []byte(f.marker))
	}
	return result, !f.isSpoilt
}

// value returns what a string of a shape is in the answer.
func (f *filler) value(text string) any {
	v := f.marked(text)
	if text, isText := v.(string); isText && !strings.Contains(text, dollar.Mark) {
		return v
	}
	restored, _ := value.Map(v, func(leaf any) (any, error) { // It cannot fail.
		if text, isText := leaf.(string); isText {
			return dollar.Restore(text), nil
		}
		return leaf, nil
	})
	return restored
}

// text is for a string as the build would have had it.
func (f *filler) text(text string) string {
	filled, _ := value.Text(f.marked(text)) // Each value has a text, and what is left out has none.
	return filled
}

// marked puts in the values, in one pass: a value is never taken for a token.
func (f *filler) marked(text string) any {
	before, token, after := f.marker.Cut(text)
	switch {
	case before == "" && token.Type.IsWork():
		return f.finish(token.Type, f.marked(after))
	case before == "" && after == "" && token.Type != 0:
		return f.valueOf(token)
	}
	var b strings.Builder
	b.Grow(2 * len(text))
	for ; token.Type != 0; before, token, after = f.marker.Cut(text) {
		part, isText := f.valueOf(token).(string)
		f.isSpoilt = f.isSpoilt || !isText
		b.WriteString(before)
		b.WriteString(part)
		text = after
	}
	f.isSpoilt = f.isSpoilt || f.marker.In(text)
	b.WriteString(text)
	return b.String()
}

func (f *filler) valueOf(token build.Token) any {
	switch n := token.Number; {
	case f.size > maxFilled || token.Type.IsWork():
	case token.Type == build.HashToken && n < len(f.hashes):
		return f.hashes[n]
	case token.Type != build.HashToken && n < len(f.values):
		f.size += len(f.ids[n].value)
		return f.values[n]
	}
	f.isSpoilt = true
	return ""
}

// finish does the work that a build has put off, as the engine would have.
func (f *filler) finish(work build.TokenType, v any) any {
	switch v := v.(type) {
	case bool, int64, float64:
		if work != build.AsData {
			text, _ := value.Text(v) // Each has one.
			return text
		}
	case string:
		if work == build.AsArgument {
			return dollar.Escape(dollar.WithoutMarks(v))
		}
		if work == build.AsSecret {
			return trace.EncodeSecret(v)
		}
	case []any:
		if f.isSpoilt = f.isSpoilt || work == build.AsData; work == build.AsArgument {
			list := make([]any, len(v))
			for i, entry := range v {
				list[i] = f.finish(work, entry)
			}
			return list
		}
	case map[string]any:
		if work == build.AsData {
			object := make(map[string]any, len(v))
			for key, field := range v {
				object[key] = f.finish(build.AsText, field)
			}
			return object
		}
	}
	return v
}
