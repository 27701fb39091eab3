package template

import (
	"path"
	"regexp"
	"slices"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// A Name is that of a resource as it is written, or its pin. Kind may be empty.
type Name struct{ Kind, Name string }

func namesInTree(tree build.Tree) []Name {
	var names []Name
	for name, text := range tree.Files {
		if document.IsManifest(name) || slices.Contains(build.KustomizationNames, path.Base(name)) {
			names = append(names, namesInText(text)...)
		}
	}
	return names
}

func namesInText(text string) []Name {
	data, _ := document.UTF8([]byte(text))
	documents, _ := document.Values(data) // What cannot be parsed has no resources.
	return NamesIn(documents)
}

// spelledName matches a name in a resource that an expression gives.
var spelledName = regexp.MustCompile(`['"](?:name|` + regexp.QuoteMeta(v1beta1.AnnotationPin) + `)['"]\s*:\s*['"]([^'"]+)['"]\s*[,}]`)

// NamesIn lists the names in some resources or kustomizations.
func NamesIn(v any) []Name {
	var names []Name
	for _, entry := range fieldpath.List(v) {
		names = append(names, NamesIn(entry)...)
	}
	switch v := v.(type) {
	case string:
		for _, match := range spelledName.FindAllStringSubmatch(v, -1) {
			names = append(names, Name{Name: match[1]})
		}
		if build.IsInline(v) {
			names = append(names, namesInText(v)...)
		}
	case map[string]any:
		kind := fieldpath.String(v, "kind")
		names = append(names, Name{kind, fieldpath.String(v, "metadata", "name")}, Name{kind, fieldpath.String(v, "metadata", "annotations", v1beta1.AnnotationPin)})
		for field, kind := range map[string]string{build.FieldConfigMapGenerator: "ConfigMap", build.FieldSecretGenerator: "Secret"} {
			for _, generator := range fieldpath.Objects(v, field) {
				names = append(names, Name{kind, fieldpath.String(generator, "name")})
			}
		}
		names = slices.Concat(names, NamesIn(v["items"]), NamesIn(v[build.FieldResources]))
	}
	return slices.DeleteFunc(names, func(n Name) bool { return n.Name == "" })
}
