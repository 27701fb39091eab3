package expr

import (
	"cel.dev/cel-go/common/functions"
	"cel.dev/cel-go/common/types/ref"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// AsText returns v's Text, or what value.Text makes of any other value. The
// strings inside a list or a map keep their provenance.
func (v Value) AsText() (Text, error) {
	if text, ok := v.Data.(Text); ok {
		return text, nil
	}
	if _, err := value.Text(v.Plain()); err != nil {
		return nil, err
	}
	return v.asJSON(), nil
}

// asJSON writes a value that value.Text accepts.
func (v Value) asJSON() Text {
	var w jsonWriter
	v.Walk(func(inner Value) {
		if inner.Site != nil {
			w.structure.Provenance = Computed
			w.structure.Reads |= inner.Site.Reads
			w.structure.Source = inner.Site.Expressions
		}
	})
	w.value(v)
	for i := range w.text {
		w.text[i].inJSON, w.text[i].Source = asValue, w.structure.Source
	}
	return w.text
}

type jsonWriter struct {
	text Text
	// structure has the provenance of all that is not in a string.
	structure Part
}

func (w *jsonWriter) write(text string) {
	w.structure.Text = text
	w.text = append(w.text, w.structure)
}

func (w *jsonWriter) value(v Value) {
	switch data := v.Data.(type) {
	case Text:
		w.quoted(data)
	case List:
		w.write("[")
		separator := ""
		for _, entry := range data {
			if !entry.IsMissing() {
				w.write(separator)
				w.value(entry)
				separator = ","
			}
		}
		w.write("]")
	case Object:
		w.write("{")
		separator := ""
		for _, field := range data {
			if !field.IsMissing() {
				w.write(separator)
				w.quoted(field.Key)
				w.write(":")
				w.value(field.Value)
				separator = ","
			}
		}
		w.write("}")
	default:
		w.write(scalarJSON(data))
	}
}

func (w *jsonWriter) quoted(text Text) {
	w.write(`"`)
	for _, part := range text {
		part.Text = withoutQuotes(scalarJSON(part.Text))
		w.text = append(w.text, part)
	}
	w.write(`"`)
}

func withoutQuotes(quoted string) string { return quoted[1 : len(quoted)-1] }

func scalarJSON(v any) string {
	if _, isText := v.(string); isText || v == nil {
		list, _ := value.Text([]any{v}) // Only in a list does a string get its quotes.
		return list[1 : len(list)-1]
	}
	text, _ := value.Text(v)
	return text
}

// joinJSON is the joiner for json.encode, which has accepted its argument.
func joinJSON(e *evaluation, args []ref.Val, _ functions.FunctionOp) Text {
	converted, _ := converter{site: &Site{Reads: e.program.reads, Expressions: e.program.source}, textOf: e.textOf}.convert(args[0])
	return converted.asJSON()
}
