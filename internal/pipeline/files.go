package pipeline

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	yaml11 "go.yaml.in/yaml/v2"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/document"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
)

type object = map[string]any

// readObjects returns the objects in a file, or in a directory's YAML and JSON files.
func readObjects(path string) ([]object, error) {
	if entries, err := os.ReadDir(path); err == nil {
		var all []object
		for _, entry := range entries {
			if !document.IsManifest(entry.Name()) {
				continue
			}
			objects, err := readObjects(filepath.Join(path, entry.Name()))
			if err != nil {
				return nil, err
			}
			all = append(all, objects...)
		}
		return all, nil
	}
	documents, err := readDocuments(path)
	if err != nil {
		return nil, err
	}
	var objects []object
	for i, o := range documents {
		switch fieldpath.String(o, "kind") {
		case "":
			return nil, fmt.Errorf("%s: document %d is not a Kubernetes object: it has no kind", path, i+1)
		case "List":
			for _, item := range fieldpath.List(o, "items") {
				objects = append(objects, fieldpath.Object(item))
			}
		default:
			objects = append(objects, o)
		}
	}
	return objects, nil
}

// readDocuments reads YAML 1.1 as kubectl does, so that render shows what a
// cluster would get.
func readDocuments(path string) ([]object, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	// For its errors, which quote no value, and catch a key that is set twice.
	if _, err := document.Values(data); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var documents []object
	for decoder := yaml11.NewDecoder(bytes.NewReader(data)); ; {
		var parsed any
		err := decoder.Decode(&parsed)
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		// Through JSON, which makes every key a string.
		var o object
		text, encodeErr := yaml11.Marshal(parsed)
		if errors.Join(err, encodeErr, yaml.Unmarshal(text, &o)) != nil {
			return nil, fmt.Errorf("%s: document %d is not an object", path, len(documents)+1)
		}
		if o != nil {
			documents = append(documents, o)
		}
	}
}

// readOne returns the only object in a file that passes the test.
func readOne(path, what string, test func(object) bool) (object, error) {
	objects, err := readObjects(path)
	if err != nil {
		return nil, err
	}
	if objects = slices.DeleteFunc(objects, func(o object) bool { return !test(o) }); len(objects) != 1 {
		return nil, fmt.Errorf("%s: want one %s, found %d", path, what, len(objects))
	}
	return objects[0], nil
}
