package shape

import (
	"slices"
	"strconv"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// A splicer puts the tokens into one overlay.
type splicer struct {
	*tokenizer

	// copy is the number of the copy that it is for, or 0. Ordinal is that of the next piece, and no other overlay has it.
	copy, ordinal int
}

// overlay returns one with tokens. Position counts the request's.
func (t *tokenizer) overlay(root build.Root, copyNumber, position int) build.Root {
	s := &splicer{tokenizer: t, copy: copyNumber, ordinal: position << 32}
	root.Fields, root.Slots = s.splice(root.Fields, root.Slots), nil
	root.Documents = slices.Clone(root.Documents)
	for i, d := range root.Documents {
		root.Documents[i].JSON, root.Documents[i].Slots = s.splice(d.JSON, d.Slots), nil
	}
	return root
}

func (s *splicer) splice(text []byte, slots []build.Slot) []byte {
	if len(slots) == 0 {
		return text
	}
	out, done, first := make([]byte, 0, len(text)+len(text)/4), 0, s.ordinal
	for _, slot := range slots {
		// Each slot keeps its ordinal, whichever others have a token.
		s.ordinal, first = first, first+len(slot.Pieces)
		if slot.Start < done {
			continue // It is in an opaque token.
		}
		out, done = append(out, text[done:slot.Start]...), slot.Start
		piece := slot.Pieces[0]
		if piece.Type == 0 || piece.Type == build.TextToken {
			out, done = value.AppendQuoted(out, s.text(slot.Pieces)), slot.End
			continue
		}
		switch token, ok := s.token(s.idOf(piece, string(text[slot.Start:slot.End]))); {
		case ok && piece.Type == build.CountToken:
			out, done = strconv.AppendInt(out, int64(build.FirstCount-token.Number), 10), slot.End
		case ok:
			out, done = value.AppendQuoted(out, s.marker.Text(token)), slot.End
		}
	}
	s.ordinal = first
	return append(out, text[done:]...)
}

func (s *splicer) idOf(piece build.Piece, text string) tokenID {
	id := tokenID{tokenType: piece.Type, value: text, source: piece.Source}
	if piece.OfItem {
		id.copy = s.copy
	}
	if piece.Source == "" {
		id.ordinal = s.ordinal + 1
	}
	return id
}

func (s *splicer) text(pieces []build.Piece) string {
	var was, now strings.Builder
	for _, piece := range pieces {
		written := piece.Text
		if _, isName := s.names[piece.Text]; isName && piece.Type != 0 {
			written = s.name(piece.Text)
		} else if piece.Type != 0 {
			if token, ok := s.token(s.idOf(piece, piece.Text)); ok {
				written = s.marker.Text(token)
			}
		}
		now.WriteString(written)
		if s.ordinal++; s.done != nil {
			was.WriteString(piece.Text)
		}
	}
	if s.done != nil {
		s.done[was.String()] = now.String()
	}
	return now.String()
}
