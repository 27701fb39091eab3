package shape

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// tokens are those of one request, by number.
type tokens struct {
	marker build.Marker
	ids    []tokenID
	// values are as the build would have them, so a string has its marks.
	values []any
}

// A tokenID is the same for the pieces that share a token. Their value must be too, but that is not enough:
// if all equal booleans shared one, each way for them to be equal would be another shape.
type tokenID struct {
	tokenType build.TokenType
	// value is the string, or else the JSON.
	value string
	// The rest is empty for a name, which has one token wherever it is from.
	source string
	copy   int
	// ordinal counts the pieces up to one that has no source.
	ordinal int
}

// A tokenizer takes the computed values out of a request.
type tokenizer struct {
	tokens

	// kept are to stay in the request.
	kept    map[tokenID]bool
	numbers map[tokenID]int
	// names has each value that is part of a name, and its token once it has one.
	names map[string]string
	// done has what each string has become.
	done map[string]string
}

// tokenize returns a request with a token for each value but the kept ones. If it has none, it is of no use.
func tokenize(req build.Request, marker build.Marker, kept map[tokenID]bool) (build.Request, tokens) {
	if hasMarker(req, marker) {
		return req, tokens{}
	}
	t := &tokenizer{tokens: tokens{marker: marker}, kept: kept, numbers: map[tokenID]int{}, names: namesIn(req)}
	if slices.ContainsFunc(req.Overlays(), repeatsStrings) {
		t.done = map[string]string{}
	}
	if req.Root != nil {
		req.Root = new(t.overlay(*req.Root, 0, 0))
	}
	req.Copies = slices.Clone(req.Copies)
	for i, c := range req.Copies {
		item := t.name(c.Item)
		if entry, ok := strings.CutSuffix(c.Name, "["+c.Item+"]"); ok {
			c.Name = entry + "[" + item + "]"
		}
		req.Copies[i] = build.Copy{Root: t.overlay(c.Root, i+1, i+1), Item: item, Name: c.Name, Entry: c.Entry}
	}
	req.Templates = slices.Clone(req.Templates)
	for i, file := range req.Templates {
		req.Templates[i].Root = t.overlay(file.Root, file.Copy, len(req.Copies)+i+1)
	}
	req.Earlier = slices.Clone(req.Earlier)
	inEarlier := &splicer{tokenizer: t, ordinal: math.MinInt}
	for i, earlier := range req.Earlier {
		req.Earlier[i].JSON, req.Earlier[i].Slots = inEarlier.splice(earlier.JSON, earlier.Slots), nil
	}
	for _, root := range req.Overlays() {
		t.repeat(root)
	}
	req.Renames, req.Marker = t.renames(req.Renames), marker
	for _, id := range t.ids {
		req.Tokens = append(req.Tokens, id.tokenType)
	}
	return req, t.tokens
}

func hasMarker(req build.Request, marker build.Marker) bool {
	in := func(text []byte) bool { return bytes.Contains(text, []byte(marker)) }
	return slices.ContainsFunc(req.Overlays(), func(root *build.Root) bool {
		return in(root.Fields) || slices.ContainsFunc(root.Documents, func(d build.Document) bool { return in(d.JSON) })
	}) || slices.ContainsFunc(req.Copies, func(c build.Copy) bool { return marker.In(c.Item) }) ||
		slices.ContainsFunc(req.Earlier, func(e build.Earlier) bool { return in(e.JSON) || marker.In(e.Key) }) ||
		slices.ContainsFunc(req.Renames, func(r build.Rename) bool { return marker.In(r.To) })
}

func namesIn(req build.Request) map[string]string {
	names := map[string]string{}
	add := func(slots []build.Slot) {
		for _, slot := range slots {
			for _, piece := range slot.Pieces {
				if slot.IsName && piece.Type != 0 && document.IsString(piece.Text) {
					names[piece.Text] = piece.Text
				}
			}
		}
	}
	for _, root := range req.Overlays() {
		add(root.Slots)
		for _, d := range root.Documents {
			add(d.Slots)
		}
	}
	for _, earlier := range req.Earlier {
		add(earlier.Slots)
	}
	for _, c := range req.Copies {
		if c.Item != "" {
			names[c.Item] = c.Item
		}
	}
	return names
}

// token returns the token for a value. It is not ok if the value is to have none.
func (t *tokenizer) token(id tokenID) (token build.Token, ok bool) {
	number, has := t.numbers[id]
	if has {
		return build.Token{Number: number, Type: id.tokenType}, true
	}
	if t.kept[id] || len(t.ids) == build.MaxTokens {
		return token, false
	}
	v, ok := carried(id)
	if !ok {
		return token, false
	}
	t.numbers[id], t.ids, t.values = len(t.ids), append(t.ids, id), append(t.values, v)
	return t.token(id)
}

// name returns the token for a name, or the name if it is to have none.
func (t *tokenizer) name(text string) string {
	if text == "" {
		return ""
	}
	token, ok := t.token(tokenID{tokenType: build.TextToken, value: text})
	if !ok {
		return text
	}
	written := t.marker.Text(token)
	if _, isName := t.names[text]; isName {
		t.names[text] = written
	}
	return written
}

// repeatsStrings reports whether an overlay has some strings of its JSON beside that too.
func repeatsStrings(root *build.Root) bool {
	return len(root.ItemPins) > 0 || slices.ContainsFunc(root.Documents, func(d build.Document) bool { return len(d.Holes) > 0 })
}

// repeat gives those the tokens that they have there.
func (t *tokenizer) repeat(root *build.Root) {
	again := func(text string) string { return cmp.Or(t.done[text], text) }
	root.ItemPins = slices.Clone(root.ItemPins)
	for i, pin := range root.ItemPins {
		root.ItemPins[i] = again(pin)
	}
	for i, d := range root.Documents {
		holes := slices.Clone(d.Holes)
		for j, hole := range holes {
			holes[j].Target.Namespace, holes[j].Target.Name = again(hole.Target.Namespace), again(hole.Target.Name)
		}
		root.Documents[i].Holes = holes
	}
}

// renames gives each live name a token. What the tree calls a resource is the
// outcome of a build, so where that has tokens is a guess. After a wrong one,
// two strings of the shape fill to the same, and it is not used.
func (t *tokenizer) renames(all []build.Rename) []build.Rename {
	if len(all) == 0 {
		return nil
	}
	values := value.Keys(t.names)
	slices.SortStableFunc(values, func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, v := range values {
		pairs = append(pairs, v, t.names[v])
	}
	guess := strings.NewReplacer(pairs...)
	all = slices.Clone(all)
	for i, r := range all {
		stem, _ := build.CutHash(r.To)
		all[i].From.Namespace, all[i].From.Name = guess.Replace(r.From.Namespace), guess.Replace(r.From.Name)
		all[i].To = t.name(stem) + r.To[len(stem):]
	}
	return all
}
