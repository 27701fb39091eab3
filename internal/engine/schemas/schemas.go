// Package schemas manages Kustomize's OpenAPI schema, which says how lists
// merge. The schema is global to the process, and no build may learn from the
// one before it.
package schemas

import (
	"bytes"
	"maps"
	"slices"

	"k8s.io/kube-openapi/pkg/validation/spec"
	"sigs.k8s.io/kustomize/kyaml/openapi"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

var (
	// kubernetes is parsed once, as that costs more than most builds.
	kubernetes spec.Definitions
	// holdsDefault is set while Kustomize has Kubernetes' schema and the built-in
	// kinds', and no more. Most builds want just that, and then load nothing.
	holdsDefault bool
)

// Loaded is the schema of the build that is running.
type Loaded struct {
	kinds kinds.Set
	added [][]byte // Its `openapi:` files, the latest first.
}

// Load gives Kustomize the schemas of Kubernetes and of set. IsDefault says
// that set is just the built-in kinds.
func Load(set kinds.Set, isDefault bool) *Loaded {
	if kubernetes == nil {
		openapi.ResetOpenAPI()
		kubernetes = maps.Clone(openapi.Schema().Definitions)
	}
	if !isDefault || !holdsDefault {
		openapi.ResetOpenAPI()
		openapi.SuppressBuiltInSchemaUse()
		openapi.AddDefinitions(kubernetes)
		openapi.AddDefinitions(set.Definitions())
	}
	holdsDefault = isDefault
	return &Loaded{kinds: set}
}

// Invalidate makes the next Load start afresh, after Kustomize itself may have
// changed the schema.
func Invalidate() { holdsDefault = false }

// Add loads an `openapi:` file on top of what is loaded.
func (l *Loaded) Add(data []byte) (err error) {
	if slices.ContainsFunc(l.added, func(text []byte) bool { return bytes.Equal(text, data) }) {
		return nil
	}
	Invalidate()
	defer func() {
		if recover() != nil {
			err = message.Errorf("not an OpenAPI schema: an x-kubernetes-group-version-kind lacks its version or kind")
		}
	}()
	// Kustomize heeds only the first file that it meets, so that one goes on top.
	l.added = slices.Insert(l.added, 0, data)
	for _, text := range l.added {
		if openapi.AddSchema(text) != nil {
			return message.Errorf("not an OpenAPI schema in JSON or YAML")
		}
	}

	// Several of Argo's own schemas do not merge a Rollout's containers or
	// their env. Adding one must not bring back the lost sidecar.
	for gk, kind := range l.kinds {
		for name, definition := range (kinds.Set{gk: kind}).Definitions() {
			if kind.PodTemplate != nil && !mergesPods(definition, kind.PodTemplate) {
				openapi.AddDefinitions(spec.Definitions{name: definition})
			}
		}
	}
	return nil
}

// mergesPods reports whether the loaded schema merges a container's env by
// key, in the kind that our own definition is for.
func mergesPods(ours spec.Schema, template fieldpath.Fields) bool {
	var gvks []struct{ Group, Version, Kind string }
	if ours.Extensions.GetObject("x-kubernetes-group-version-kind", &gvks) != nil {
		return false
	}
	at := openapi.SchemaForResourceType(yaml.TypeMeta{APIVersion: gvks[0].Group + "/" + gvks[0].Version, Kind: gvks[0].Kind})
	for _, name := range template.Child("spec", "containers", "env") {
		if at == nil {
			return false
		}
		at = at.Field(name)
		if at != nil && at.Schema.Type.Contains("array") {
			if strategy, _ := at.PatchStrategyAndKey(); strategy == "" {
				return false
			}
			at = at.Elements()
		}
	}
	return at != nil
}
