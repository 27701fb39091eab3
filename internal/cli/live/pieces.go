package live

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/yaml"
)

// kubectl prints a whole cluster as one List, and a YAML parser holds all of a
// document at once: gigabytes, for a thousand XRs. So a dump is cut into its
// objects first, at the lines where kubectl starts one.

var errNoObject = errors.New("not an object")

// inPieces returns a dump's objects as JSON. It is not ok for text that cannot
// be read piece by piece, such as one with an anchor that two pieces share.
func inPieces(data []byte) (objects [][]byte, ok bool) {
	if items, ok := streamItems(bytes.NewReader(data)); ok {
		return items, true
	}
	objects = cut(data)
	var parsers errgroup.Group
	parsers.SetLimit(runtime.GOMAXPROCS(0))
	for i, piece := range objects {
		parsers.Go(func() (err error) {
			objects[i], err = yaml.YAMLToJSONStrict(piece)
			switch text := objects[i]; {
			case err != nil:
			case string(text) == "null":
				objects[i] = nil
			case bytes.HasPrefix(piece, []byte("- ")) && bytes.HasPrefix(text, []byte("[{")):
				objects[i] = text[1 : len(text)-1]
			case !isObject(text):
				err = errNoObject
			}
			return err
		})
	}
	if parsers.Wait() != nil {
		return nil, false
	}
	return slices.DeleteFunc(objects, func(text []byte) bool { return text == nil }), true
}

// streamItems returns the items of a List in JSON, without their indentation and without ever
// holding the whole text. It is not ok for any other text.
func streamItems(text io.Reader) (items [][]byte, ok bool) {
	decoder, isList := json.NewDecoder(text), false
	isNext := func(wanted json.Delim) bool {
		token, _ := decoder.Token() // Then it is nil.
		return token == wanted
	}
	for ok = isNext('{'); ok && decoder.More(); {
		var field json.RawMessage
		if name, _ := decoder.Token(); name != "items" {
			ok = decoder.Decode(&field) == nil
			isList = isList || name == "kind" && string(field) == `"List"`
			continue
		}
		var compact bytes.Buffer
		for ok = isNext('['); ok && decoder.More(); compact.Reset() {
			ok = decoder.Decode(&field) == nil && json.Compact(&compact, field) == nil
			items = append(items, bytes.Clone(compact.Bytes()))
		}
		ok = ok && isNext(']')
	}
	return items, ok && isList && isNext('}') && !decoder.More()
}

// cut returns each document of a YAML text. A List comes as its items, each a
// list of one, and then as what is left of it.
func cut(data []byte) [][]byte {
	var pieces [][]byte
	start, at := 0, 0
	for line := range bytes.Lines(data) {
		if bytes.HasPrefix(line, []byte("---")) || bytes.HasPrefix(line, []byte("...")) {
			pieces, start = append(pieces, cutItems(data[start:at])...), at
		}
		at += len(line)
	}
	return append(pieces, cutItems(data[start:])...)
}

func cutItems(text []byte) [][]byte {
	var items [][]byte
	var rest []byte
	isList, inItems, start, at := false, false, 0, 0
	for line := range bytes.Lines(text) {
		content := string(bytes.TrimRight(line, "\r\n"))
		switch {
		case inItems && bytes.HasPrefix(line, []byte("- ")):
			items, start = append(items, line), at
		case inItems && len(items) > 0 && (content == "" || content[0] == ' ' || content[0] == '#'):
			items[len(items)-1] = text[start : at+len(line)]
		default:
			rest, inItems, isList = append(rest, line...), content == "items:", isList || content == "kind: List"
		}
		at += len(line)
	}
	if !isList {
		return [][]byte{text}
	}
	return append(items, rest)
}
