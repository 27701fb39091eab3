package internals

import (
	"bytes"
	"maps"
	"reflect"
	"strings"
	"sync"
	_ "unsafe" // For go:linkname.

	_ "sigs.k8s.io/kustomize/api/krusty" // It links in the table below.
	"sigs.k8s.io/kustomize/api/resmap"
)

//go:linkname transformerFactories sigs.k8s.io/kustomize/api/internal/plugins/builtinhelpers.TransformerFactories
var transformerFactories map[int]func() resmap.TransformerPlugin

// kindsByKey names each entry of the table, as a plugin's configuration would.
var kindsByKey = sync.OnceValue(func() map[int]string {
	kinds := map[int]string{}
	for key, factory := range transformerFactories {
		kinds[key] = strings.TrimSuffix(reflect.TypeOf(factory()).Elem().Name(), "Plugin")
	}
	return kinds
})

// WrapTransformers puts what wrap returns in the place of each built-in
// transformer. Kustomize has no public hook inside a build.
//
// It assumes that Kustomize makes every transformer of a kustomization from
// one table, whose entries have a public type.
func WrapTransformers(wrap func(kind string, stock resmap.TransformerPlugin) resmap.TransformerPlugin) (restore func()) {
	stock := maps.Clone(transformerFactories)
	for key, kind := range kindsByKey() {
		transformerFactories[key] = func() resmap.TransformerPlugin { return wrap(kind, stock[key]()) }
	}
	return func() { maps.Copy(transformerFactories, stock) }
}

// NewTransformer returns a transformer from that table, wrapped if the table is.
func NewTransformer(kind string) resmap.TransformerPlugin {
	for key, name := range kindsByKey() {
		if name == kind {
			return transformerFactories[key]()
		}
	}
	return nil
}

// IsPlugin reports whether a transformer's configuration is a plugin's, listed
// under transformers or validators, and not made from a field such as patches.
//
// It assumes that Kustomize prints either as block YAML, and that only a
// plugin's has an apiVersion.
func IsPlugin(config []byte) bool {
	const line = "apiVersion: builtin\n"
	return bytes.HasPrefix(config, []byte(line)) || bytes.Contains(config, []byte("\n"+line))
}
