package internals

import (
	"bytes"
	"maps"
	"reflect"
	"strings"
	"sync"
	_ "unsafe" // For go:linkname.

	_ "sigs.k8s.io/kustomize/api/krusty" // It links in the tables below.
	"sigs.k8s.io/kustomize/api/resmap"
)

//go:linkname transformerFactories sigs.k8s.io/kustomize/api/internal/plugins/builtinhelpers.TransformerFactories
var transformerFactories map[int]func() resmap.TransformerPlugin

//go:linkname generatorFactories sigs.k8s.io/kustomize/api/internal/plugins/builtinhelpers.GeneratorFactories
var generatorFactories map[int]func() resmap.GeneratorPlugin

// kindsByKey names each entry of both tables, as a plugin's configuration would.
var kindsByKey = sync.OnceValue(func() map[int]string {
	kinds := map[int]string{}
	for key, factory := range transformerFactories {
		kinds[key] = kindOf(factory())
	}
	for key, factory := range generatorFactories {
		kinds[key] = kindOf(factory())
	}
	return kinds
})

func kindOf(plugin resmap.Configurable) string {
	return strings.TrimSuffix(reflect.TypeOf(plugin).Elem().Name(), "Plugin")
}

// WrapTransformers puts what wrap returns in the place of each built-in
// transformer. Kustomize has no public hook inside a build.
//
// It assumes that Kustomize makes every transformer of a kustomization from
// one table, whose entries have a public type.
func WrapTransformers(wrap func(kind string, stock resmap.TransformerPlugin) resmap.TransformerPlugin) (restore func()) {
	return wrapTable(transformerFactories, wrap)
}

// WrapGenerators is WrapTransformers for generators, and assumes the same of them.
func WrapGenerators(wrap func(kind string, stock resmap.GeneratorPlugin) resmap.GeneratorPlugin) (restore func()) {
	return wrapTable(generatorFactories, wrap)
}

func wrapTable[P any](table map[int]func() P, wrap func(kind string, stock P) P) (restore func()) {
	kinds, stock := kindsByKey(), maps.Clone(table)
	for key := range stock {
		table[key] = func() P { return wrap(kinds[key], stock[key]()) }
	}
	return func() { maps.Copy(table, stock) }
}

// NewTransformer returns a transformer from its table, wrapped if the table is.
func NewTransformer(kind string) resmap.TransformerPlugin {
	for key, factory := range transformerFactories {
		if kindsByKey()[key] == kind {
			return factory()
		}
	}
	return nil
}

// NewStockTransformer returns another of a transformer's type, which has not been configured.
//
// It assumes that the zero value of each is ready for that.
func NewStockTransformer(like resmap.TransformerPlugin) resmap.TransformerPlugin {
	fresh, _ := reflect.TypeAssert[resmap.TransformerPlugin](reflect.New(reflect.TypeOf(like).Elem()))
	return fresh
}

// IsPlugin reports whether a configuration is a plugin's, listed under generators,
// transformers or validators, and not made from a field such as patches.
//
// It assumes that Kustomize prints either as block YAML, and that only a
// plugin's has an apiVersion.
func IsPlugin(config []byte) bool {
	const line = "apiVersion: builtin\n"
	return bytes.HasPrefix(config, []byte(line)) || bytes.Contains(config, []byte("\n"+line))
}
