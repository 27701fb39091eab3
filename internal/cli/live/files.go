package live

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	yaml11 "go.yaml.in/yaml/v2"
	kjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
)

// ReadObjects returns the objects in a file, or in a directory's YAML and JSON files.
func ReadObjects(path string) ([]Object, error) {
	var all []Object
	err := eachObject(path, func(o Object, _ []byte) { all = append(all, o) })
	return all, err
}

// ReadOne returns the only object in a file that passes the test.
func ReadOne(path, what string, test func(Object) bool) (Object, error) {
	objects, err := ReadObjects(path)
	if err != nil {
		return nil, err
	}
	if objects = slices.DeleteFunc(objects, func(o Object) bool { return !test(o) }); len(objects) != 1 {
		return nil, fmt.Errorf("%s: want one %s, found %d", path, what, len(objects))
	}
	return objects[0], nil
}

// eachObject calls f with each object under a path, and with its JSON.
func eachObject(path string, f func(o Object, text []byte)) error {
	if entries, err := os.ReadDir(path); err == nil {
		for _, entry := range entries {
			if !document.IsManifest(entry.Name()) {
				continue
			}
			if err := eachObject(filepath.Join(path, entry.Name()), f); err != nil {
				return err
			}
		}
		return nil
	}
	documents, err := readJSON(path)
	if err != nil {
		return err
	}
	var visit func(text []byte) bool
	visit = func(text []byte) bool {
		o := decode(text)
		if fieldpath.String(o, "kind") != "List" {
			f(o, text)
			return fieldpath.String(o, "kind") != ""
		}
		items, _ := streamItems(bytes.NewReader(text)) // It may have none.
		return !slices.ContainsFunc(items, func(item []byte) bool { return !visit(item) })
	}
	if i := slices.IndexFunc(documents, func(text []byte) bool { return !visit(text) }); i >= 0 {
		return fmt.Errorf("%s: document %d is not a Kubernetes object: it has no kind", path, i+1)
	}
	return nil
}

// ReadDocuments returns a file's documents, which need not have a kind.
func ReadDocuments(path string) ([]Object, error) {
	texts, err := readJSON(path)
	documents := make([]Object, len(texts))
	for i, text := range texts {
		documents[i] = decode(text)
	}
	return documents, err
}

func decode(text []byte) (o Object) {
	_ = kjson.UnmarshalCaseSensitivePreserveInts(text, &o) // What is no object has no kind.
	return o
}

// readJSON returns a file's documents as JSON. It reads YAML 1.1 as kubectl
// does, so that the commands show what a cluster would get.
func readJSON(path string) ([][]byte, error) {
	if items, ok := readJSONList(path); ok {
		return items, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if data, err = document.UTF8(data); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if documents, ok := inPieces(data); ok {
		return documents, nil
	}
	documents, err := whole(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return documents, nil
}

// readJSONList tries a file as kubectl's JSON, which is mostly spaces. It leaves a pipe alone, as that can be read only once.
func readJSONList(path string) ([][]byte, bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, false
	}
	defer file.Close()
	return streamItems(document.AsUTF8(file))
}

// whole reads any YAML, and says what is wrong with it. It takes some fifty times the text's size in memory.
func whole(data []byte) ([][]byte, error) {
	// For its errors, which quote no value, and catch a key that is set twice.
	if _, err := document.Values(data); err != nil {
		return nil, err
	}
	var documents [][]byte
	for decoder := yaml11.NewDecoder(bytes.NewReader(data)); ; {
		var parsed any
		err := decoder.Decode(&parsed)
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		if err == nil && parsed == nil {
			continue
		}
		text, encodeErr := yaml11.Marshal(parsed)
		converted, convertErr := yaml.YAMLToJSON(text)
		if errors.Join(err, encodeErr, convertErr) != nil || !isObject(converted) {
			return nil, fmt.Errorf("document %d is not an object", len(documents)+1)
		}
		documents = append(documents, converted)
	}
}

func isObject(text []byte) bool { return bytes.HasPrefix(text, []byte("{")) }
