package shape

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// plainValue has nothing that YAML, JSON or Kustomize's record of renames would quote or split.
var plainValue = regexp.MustCompile(`^[[:alnum:]]([\w./:@=+-]*[[:alnum:]])?$`)

// maxValue is the longest that a name can be.
const maxValue = 253

// copiedFields are those of a kustomization whose strings Kustomize copies into
// resources. An index is left out, and * is any key.
var copiedFields = map[string]bool{
	"namePrefix": true, "nameSuffix": true, "namespace": true,
	"commonLabels.*": true, "commonAnnotations.*": true, "labels.pairs.*": true,
	"images.newName": true, "images.newTag": true, "replacements.sourceValue": true,
}

// copiedDocuments are the fields whose objects are resources, or go into resources.
var copiedDocuments = []string{"resources", "patches", "patchesJson6902", "patchesStrategicMerge"}

// tokens are those of one request, by number.
type tokens struct {
	marker build.Marker
	values []string
	// sites names the places in the Input that each stands in.
	sites [][]string
}

// A tokenizer takes the computed values out of a request.
type tokenizer struct {
	tokens

	isToken func(site, value string) bool
	numbers map[string]int
	// inNames has each value that goes into names or namespaces, and its token.
	inNames map[string]string
}

// tokenize returns a request with a token for each value that isToken allows. If it has none, it is of no use.
func tokenize(req build.Request, marker build.Marker, isToken func(site, value string) bool) (build.Request, tokens) {
	// A build that may show a secret words its failures otherwise. Earlier resources are each XR's own, and so would be the shape.
	if req.Exposure.Reach > build.InData || len(req.Earlier) > 0 || hasMarker(req, marker) {
		return req, tokens{}
	}
	t := &tokenizer{tokens: tokens{marker: marker}, isToken: isToken, numbers: map[string]int{}, inNames: map[string]string{}}
	req.Marker = marker
	if req.Root != nil {
		req.Root = new(t.overlay(*req.Root, "root"))
	}
	req.Copies = slices.Clone(req.Copies)
	for i, c := range req.Copies {
		item := t.whole("item", c.Item)
		if entry, ok := strings.CutSuffix(c.Name, "["+c.Item+"]"); ok {
			c.Name = entry + "[" + item + "]"
		}
		req.Copies[i] = build.Copy{Root: t.overlay(c.Root, "copy"), Item: item, Name: c.Name, Entry: c.Entry}
	}
	req.Templates = slices.Clone(req.Templates)
	for i, file := range req.Templates {
		if file.Holds != build.HoldsText && file.Holds != build.HoldsVariables && file.Holds != build.HoldsReplacements {
			req.Templates[i].Root = t.overlay(file.Root, file.Name)
		}
	}
	req.Renames = t.renames(req.Renames)
	return req, t.tokens
}

func hasMarker(req build.Request, marker build.Marker) bool {
	in := func(text []byte) bool { return bytes.Contains(text, []byte(marker)) }
	return slices.ContainsFunc(req.Overlays(), func(root *build.Root) bool {
		return in(root.Fields) || slices.ContainsFunc(root.Documents, func(d build.Document) bool { return in(d.JSON) })
	}) || slices.ContainsFunc(req.Copies, func(c build.Copy) bool { return marker.In(c.Item) }) ||
		slices.ContainsFunc(req.Renames, func(r build.Rename) bool { return marker.In(r.To) })
}

// token returns the token for a value at a site, or the value if it is to have none.
func (t *tokenizer) token(site, value string) string {
	number, has := t.numbers[value]
	if len(value) > maxValue || !plainValue.MatchString(value) || !t.isToken(site, value) || !has && len(t.values) == build.MaxTokens {
		return value
	}
	if !has {
		number = len(t.values)
		t.numbers[value], t.values, t.sites = number, append(t.values, value), append(t.sites, nil)
	}
	if !slices.Contains(t.sites[number], site) {
		t.sites[number] = append(t.sites[number], site)
	}
	return t.marker.Token(number)
}

// whole is token for a value that is a whole string. One such as 3 or true may decide a field's type.
func (t *tokenizer) whole(site, value string) string {
	if !document.IsString(value) {
		return value
	}
	return t.token(site, value)
}

func (t *tokenizer) overlay(root build.Root, name string) build.Root {
	if len(root.Computed) == 0 {
		return root
	}
	o := overlayTokenizer{tokenizer: t, computed: root.Computed, done: map[string]string{}}
	root.Fields = o.json(root.Fields, name, func(path []string) bool {
		return copiedFields[strings.Join(path, ".")] || copiedFields[strings.Join(path[:len(path)-1], ".")+".*"]
	})
	root.Documents = slices.Clone(root.Documents)
	for i, d := range root.Documents {
		if !slices.Contains(copiedDocuments, d.Field) {
			continue
		}
		d.JSON = o.json(d.JSON, name+"."+d.Field+strconv.Itoa(d.Index), func(path []string) bool {
			return len(path) > 1 || len(path) == 1 && path[0] == "value" // Not an operation's path.
		})
		d.Holes = slices.Clone(d.Holes)
		for j, hole := range d.Holes {
			d.Holes[j].Target.Namespace, d.Holes[j].Target.Name = o.again(hole.Target.Namespace), o.again(hole.Target.Name)
		}
		root.Documents[i] = d
	}
	root.ItemPins = slices.Clone(root.ItemPins)
	for i, pin := range root.ItemPins {
		root.ItemPins[i] = o.again(pin)
	}
	return root
}

type overlayTokenizer struct {
	*tokenizer

	computed map[string][]build.Piece
	// done has what each computed string has become.
	done map[string]string
}

// again returns a string as it now stands elsewhere in the overlay.
func (o overlayTokenizer) again(text string) string { return cmp.Or(o.done[text], text) }

// json returns a JSON text with tokens in the strings at the paths that are allowed.
func (o overlayTokenizer) json(text []byte, name string, isAllowed func(path []string) bool) []byte {
	var walk func(v any, path []string) any
	walk = func(v any, path []string) any {
		switch v := v.(type) {
		case map[string]any:
			for _, key := range value.Keys(v) {
				v[key] = walk(v[key], append(path, key))
			}
		case []any:
			for i := range v {
				v[i] = walk(v[i], path)
			}
		case string:
			if o.computed[v] != nil && isAllowed(path) && document.IsString(v) {
				return o.text(v, name+"."+strings.Join(path, "."))
			}
		}
		return v
	}
	if len(text) == 0 {
		return text
	}
	var parsed any
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if decoder.Decode(&parsed) != nil {
		return text // The build reports it.
	}
	text, _ = json.Marshal(walk(parsed, nil)) //nolint:errchkjson // It came from JSON.
	return text
}

var nameSites = []string{".namePrefix", ".nameSuffix", ".namespace", ".metadata.name"}

func (o overlayTokenizer) text(text, site string) string {
	var b strings.Builder
	isName := slices.ContainsFunc(nameSites, func(end string) bool { return strings.HasSuffix(site, end) })
	for i, piece := range o.computed[text] {
		written := piece.Text
		if piece.IsComputed {
			written = o.token(site+"#"+strconv.Itoa(i), piece.Text)
		}
		if isName && written != piece.Text {
			o.inNames[piece.Text] = written
		}
		b.WriteString(written)
	}
	o.done[text] = b.String()
	return b.String()
}

// renames gives each live name a token. What the tree calls a resource is the
// outcome of a build, so where that has tokens is a guess. After a wrong one,
// two strings of the shape fill to the same, and it is not used.
func (t *tokenizer) renames(all []build.Rename) []build.Rename {
	if len(all) == 0 {
		return nil
	}
	values := value.Keys(t.inNames)
	slices.SortStableFunc(values, func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, v := range values {
		pairs = append(pairs, v, t.inNames[v])
	}
	guess := strings.NewReplacer(pairs...)
	all = slices.Clone(all)
	for i, r := range all {
		stem, _ := build.CutHash(r.To)
		all[i].From.Namespace, all[i].From.Name = guess.Replace(r.From.Namespace), guess.Replace(r.From.Name)
		all[i].To = t.whole("live name", stem) + r.To[len(stem):]
	}
	return all
}
