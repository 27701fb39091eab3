// Package engine is the one door to the Kustomize library, which it uses
// unforked. It adds what docs/differences.md lists, and returns plain data.
//
// Kustomize keeps state in process globals, so builds in one process take turns.
package engine

import (
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
)

// Version is the release of Kustomize that the library in go.mod belongs to.
const Version = "v5.8.2"

// IsKustomization reports whether a file has one of the names of a kustomization.
func IsKustomization(file string) bool { return files.IsKustomization(file) }

// Build builds a tree in memory.
func Build(req build.Request) *build.Result {
	fs := internals.NewMemoryFS(req.Files)
	r := newRun(fs, internals.Mount, req)
	result := &build.Result{}
	err := r.do(func() error {
		if err := r.writeRoot(fs); err != nil {
			return r.fail(err)
		}
		m, err := r.kustomize(internals.Mount)
		if err != nil {
			return err
		}
		result.Resources, err = r.output(m)
		return r.fail(err)
	})
	if err != nil {
		return &build.Result{Failure: forUser(err)}
	}
	for _, warning := range r.warnings.All() {
		result.Warnings = append(result.Warnings, forUser(warning))
	}
	slices.Sort(result.Warnings)
	result.Warnings = slices.Compact(result.Warnings)
	return result
}

// forUser returns an error's text, with paths that start at the top of the tree.
func forUser(err error) string {
	return strings.NewReplacer(internals.Mount+"/", "", internals.Mount, ".").Replace(err.Error())
}
