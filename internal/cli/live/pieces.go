package live

import (
	"bytes"
	"encoding/json"
	"errors"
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
	if bytes.HasPrefix(data, []byte("{\n")) && json.Valid(data) {
		if items := itemsOf(data); len(items) > 0 {
			for _, item := range items {
				objects = append(objects, item)
			}
			return objects, true
		}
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

// itemsOf returns the items of a List in JSON.
func itemsOf(text []byte) []json.RawMessage {
	var list struct {
		Kind  string            `json:"kind"`
		Items []json.RawMessage `json:"items"`
	}
	if json.Unmarshal(text, &list) != nil || list.Kind != "List" {
		return nil
	}
	return list.Items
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
