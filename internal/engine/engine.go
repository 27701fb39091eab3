// Package engine is the one door to the Kustomize library, which it uses
// unforked. It adds what docs/reference/differences.md lists, and returns plain data.
//
// Kustomize keeps state in process globals, so builds in one process take turns.
package engine

import (
	"regexp"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// Version is the release of Kustomize that the library in go.mod belongs to.
const Version = "v5.8.2"

var views = regexp.MustCompile(`(\.\.)?` + internals.Views + `\d+`)

// IsKustomization reports whether a file has one of the names of a kustomization.
func IsKustomization(file string) bool { return files.IsKustomization(file) }

// Build builds a tree in memory.
func Build(req build.Request) *build.Result {
	var clashes []string
	for {
		fs := internals.NewMemoryFS(req.Files)
		r := newRun(fs, internals.Mount, req)
		r.clashes, r.files.IsForStep = clashes, true
		resources, err := r.buildTree(fs)
		if err == nil {
			return r.finishTrace(&build.Result{
				Resources: resources, Warnings: r.warningsForUser(), Slips: r.slips(resources), Exposure: r.exposure,
				HasRoot: req.Root != nil || len(req.Roots()) > 0,
			})
		}
		r.trace.Fails()
		key := r.clash(err)
		if key == "" {
			return r.finishTrace(&build.Result{Failure: r.forUser(err, "the build fails")})
		}
		clashes = append(clashes, key)
	}
}

func (r *run) buildTree(fs *internals.MemoryFS) (resources []build.Resource, err error) {
	err = r.do(func() error {
		if err := r.writeRoot(fs); err != nil {
			return r.fail(err)
		}
		m, err := r.kustomize(internals.Mount)
		if err != nil {
			return err
		}
		resources, err = r.output(m)
		return r.fail(err)
	})
	return resources, err
}

func (r *run) warningsForUser() []build.Warning {
	var warnings []build.Warning
	for _, w := range r.warnings.All() {
		warnings = append(warnings, build.Warning{Text: r.forUser(w.Err, "check what it selects"), Kind: w.Kind, Name: r.unmarked(w.Name)})
	}
	slices.SortFunc(warnings, func(a, b build.Warning) int { return strings.Compare(a.Text, b.Text) })
	return slices.Compact(warnings)
}

// forUser returns an error's text, with paths that start at the top of the tree.
// If that text could show a secret, it returns the place and the summary instead.
func (r *run) forUser(err error, summary string) string {
	if r.exposure.Reach > build.InData {
		err = message.At(message.Where(err), message.Errorf("%s", r.exposure.Instead(summary)))
	}
	text := views.ReplaceAllString(err.Error(), internals.Mount)
	return r.unmarked(strings.NewReplacer(internals.Mount+"/", "", internals.Mount, ".").Replace(text))
}
