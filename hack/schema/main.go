// Command schema writes JSON Schemas for editors, from the input's generated CRD.
//
//	schema CRD DIRECTORY
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"

	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
)

type object = map[string]any

func main() {
	err := errors.New("usage: schema CRD DIRECTORY")
	if len(os.Args) == 3 {
		err = generate(os.Args[1], os.Args[2])
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func generate(crdFile, dir string) error {
	data, err := os.ReadFile(crdFile)
	if err != nil {
		return err
	}
	var crd object
	if err := yaml.Unmarshal(data, &crd); err != nil {
		return err
	}
	input := fieldpath.Object(fieldpath.List(crd, "spec", "versions")[0], "schema", "openAPIV3Schema")
	tighten(input)
	input["required"] = []string{"apiVersion", "kind"}
	fieldpath.Object(input, "properties")["apiVersion"] = object{"const": v1beta1.APIVersion}
	fieldpath.Object(input, "properties")["kind"] = object{"const": v1beta1.InputKind}

	// In a Composition, it applies to the steps whose input is ours.
	step := at("input", object{
		"if":   object{"required": []string{"apiVersion"}, "properties": object{"apiVersion": object{"const": v1beta1.APIVersion}}},
		"then": input,
	})
	composition := at("spec", at("pipeline", object{"items": step}))
	return errors.Join(write(dir, "input.json", input), write(dir, "composition.json", composition))
}

func at(field string, schema object) object { return object{"properties": object{field: schema}} }

// tighten refuses unknown fields as the function does, and drops Kubernetes' own keywords.
func tighten(schema object) {
	delete(schema, "x-kubernetes-preserve-unknown-fields")
	for _, field := range fieldpath.Object(schema, "properties") {
		schema["additionalProperties"] = false
		tighten(fieldpath.Object(field))
	}
	for _, keyword := range []string{"items", "additionalProperties"} {
		if entries := fieldpath.Object(schema, keyword); entries != nil {
			tighten(entries)
		}
	}
}

func write(dir, name string, schema object) error {
	schema = maps.Clone(schema)
	schema["$schema"] = "http://json-schema.org/draft-07/schema#"
	data, err := json.MarshalIndent(schema, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, name), append(data, '\n'), 0o644) //nolint:gosec // A source file.
}
