package internals

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	_ "unsafe" // For go:linkname.
)

//go:linkname defaultFieldSpecs sigs.k8s.io/kustomize/api/internal/konfig/builtinpluginconsts.GetDefaultFieldSpecsAsMap
func defaultFieldSpecs() map[string]string

// These are from Kustomize's own configuration. They assume that it keeps that as texts, in the form that a user's has.
var (
	// StockPaths lead to all fields in which its transformers work.
	StockPaths = sync.OnceValue(func() Paths {
		return PathsIn([]byte(strings.Join(slices.Collect(maps.Values(defaultFieldSpecs())), "\n")))
	})
	// ReferencePaths lead to the fields that name another resource.
	ReferencePaths = sync.OnceValue(func() Paths { return PathsIn([]byte(defaultFieldSpecs()["namereference"])) })
	// VarPaths lead to the fields in which vars are expanded.
	VarPaths = sync.OnceValue(func() Paths { return PathsIn([]byte(defaultFieldSpecs()["varreference"])) })
)

// Paths has the fields on the paths of a configuration, and the last of each. Both have its other words too.
type Paths struct{ Fields, Ends map[string]bool }

// EndIn reports whether a path may end in a key. A path has the slashes of a key escaped.
func (p Paths) EndIn(key string) bool { return p.Ends[key[strings.LastIndex(key, "/")+1:]] }

var word = regexp.MustCompile(`([^\s/"',{}\[\]]+)(?:\[\])?(/?)`)

// PathsIn reads a configuration, or a plugin's.
func PathsIn(configuration []byte) Paths {
	p := Paths{map[string]bool{}, map[string]bool{}}
	for _, match := range word.FindAllStringSubmatch(string(configuration), -1) {
		p.Fields[match[1]] = true
		p.Ends[match[1]] = p.Ends[match[1]] || match[2] == ""
	}
	return p
}
