package overlay

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/dollar"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// This file says where the results of expressions stand in an overlay's JSON, so that package shape can take them out.
// No choice here can change a result: the build records what it does with each, and a poor choice only costs another.

type slotKind int

const (
	noSlot slotKind = iota
	dataSlot
	nameSlot
	countSlot
)

// inSlot is a plain value whose place in the JSON is to be noted.
type inSlot struct {
	build.Slot

	plain any
}

// hasSlots reports whether v is a result, in a place whose use the build records.
func (w *walker) hasSlots(v expr.Value, p place) bool {
	return v.Site != nil && !p.inPlugin && (w.file == nil || !w.file.IsAmbiguous)
}

func pieceOf(v expr.Value, tokenType build.TokenType) build.Piece {
	piece := build.Piece{Type: tokenType, OfItem: v.Site.Reads.Any(expr.Item)}
	if !v.IsInner {
		piece.Source = v.Site.Expressions
	}
	return piece
}

// slotOf is for a value that is no string.
func slotOf(v expr.Value, plain any, tokenType build.TokenType) inSlot {
	return inSlot{build.Slot{Pieces: []build.Piece{pieceOf(v, tokenType)}}, plain}
}

// textSlot returns a string, in a slot if it may differ from XR to XR.
func textSlot(v expr.Value, text expr.Text, plain string, isName bool) any {
	varies := expr.Computed
	if text.IsSpelledOut() && !isName && !v.IsInner && v.Site.Reads != 0 {
		varies = expr.Literal // The XR has chosen it, as a default or a size.
	}
	if !text.Has(varies) {
		return plain
	}
	pieces, start, end := make([]build.Piece, 0, len(text)), 0, 0
	for i, part := range text {
		// One result has many parts if it is written as JSON.
		if i == 0 || part.Source == "" || part.Source != text[i-1].Source {
			pieces, start = append(pieces, build.Piece{}), end
		}
		piece := &pieces[len(pieces)-1]
		end += len(part.Text)
		if piece.Text = plain[start:end]; part.Provenance != varies || piece.Type != 0 {
			continue
		}
		whole := pieceOf(v, build.TextToken)
		piece.Type, piece.Source, piece.OfItem = whole.Type, whole.Source, whole.OfItem
		if !v.IsInner && part.Source != "" {
			piece.Source, piece.OfItem = part.Source, part.Reads.Any(expr.Item)
		}
	}
	return inSlot{build.Slot{Pieces: pieces, IsName: isName}, plain}
}

// mayCarry reports whether a value that is no text can have a slot at a path. A build is sure to look into a resource's metadata and spec.
func mayCarry(at []string) bool {
	return len(at) > 0 && (len(at) > 1 || at[0] != "spec" && at[0] != "") && !slices.Contains(at, "metadata")
}

func isOptionalField(v expr.Value, at []string) bool {
	return v.IsOptional && !v.IsInner && mayCarry(at) && !fieldpath.IsName(last(at))
}

// typeInDocument returns the type of the token for a value that is no string, or 0.
// A build is likely to look into a map whose keys a loop spells out.
func typeInDocument(v expr.Value, at []string) build.TokenType {
	if v.Site == nil || !mayCarry(at) {
		return 0
	}
	switch data := v.Data.(type) {
	case bool, int64, float64:
		return build.ScalarToken
	case expr.List:
		if !v.IsInner {
			return build.OpaqueToken
		}
	case expr.Object:
		if !v.IsInner || slices.ContainsFunc(data, func(f expr.Field) bool { return !f.Key.IsSpelledOut() }) {
			return build.OpaqueToken
		}
	}
	return 0
}

// Earlier returns the JSON of an earlier step's resource. Nothing says which of its values are the XR's, so any may be.
func Earlier(object map[string]any) ([]byte, []build.Slot, error) {
	var inSlots func(v any, key string) any
	inSlots = func(v any, key string) any {
		switch v := v.(type) {
		case map[string]any:
			fields := make(map[string]any, len(v))
			for name, field := range v {
				fields[name] = inSlots(field, name)
			}
			return fields
		case []any:
			entries := make([]any, len(v))
			for i, entry := range v {
				entries[i] = inSlots(entry, key)
			}
			return entries
		case string:
			if key != "apiVersion" && key != "kind" && !strings.Contains(v, dollar.Mark) {
				piece := build.Piece{Type: build.TextToken, Text: v, Source: "an earlier step"}
				return inSlot{build.Slot{Pieces: []build.Piece{piece}, IsName: fieldpath.IsName(key)}, v}
			}
		case bool, int64, float64:
			return inSlot{build.Slot{Pieces: []build.Piece{{Type: build.ScalarToken}}}, v}
		}
		return v
	}
	return toJSON(inSlots(object, ""))
}

// writtenID is build.WrittenID for an object that has slots.
func writtenID(object any) build.ID {
	head := map[string]any{}
	for _, field := range []string{"apiVersion", "kind", "metadata"} {
		head[field] = fieldpath.Get(object, field)
	}
	plain, _ := value.Map(head, func(leaf any) (any, error) { // It cannot fail.
		if s, ok := leaf.(inSlot); ok {
			return s.plain, nil
		}
		if text, ok := leaf.(document.Frozen); ok {
			_ = json.Unmarshal([]byte(text), &leaf) // It was written as JSON.
		}
		return leaf, nil
	})
	return build.WrittenID(plain)
}

// toJSON writes what a walker has returned.
func toJSON(v any) ([]byte, []build.Slot, error) {
	var w jsonWriter
	w.write(v)
	return w.text, w.slots, w.err
}

type jsonWriter struct {
	text  []byte
	slots []build.Slot
	err   error
}

func (w *jsonWriter) write(v any) {
	switch v := v.(type) {
	case inSlot:
		i := len(w.slots)
		v.Start = len(w.text)
		w.slots = append(w.slots, v.Slot)
		w.write(v.plain)
		w.slots[i].End = len(w.text)
	case document.Static:
		w.text = append(strconv.AppendInt(append(w.text, `{"<<":`...), v.Node, 10), '}')
	case document.Frozen:
		w.text = append(w.text, v...)
	case string:
		w.text = value.AppendQuoted(w.text, v)
	case map[string]any:
		w.text = append(w.text, '{')
		for i, key := range value.Keys(v) {
			w.separate(i)
			w.text = append(value.AppendQuoted(w.text, key), ':')
			w.write(v[key])
		}
		w.text = append(w.text, '}')
	case []any:
		w.text = append(w.text, '[')
		for i, entry := range v {
			w.separate(i)
			w.write(entry)
		}
		w.text = append(w.text, ']')
	default:
		text, err := json.Marshal(v)
		if w.text = append(w.text, text...); err != nil {
			w.err = errors.New("an expression gives a number that is not finite")
		}
	}
}

func (w *jsonWriter) separate(index int) {
	if index > 0 {
		w.text = append(w.text, ',')
	}
}
