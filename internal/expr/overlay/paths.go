package overlay

import (
	"errors"
	"fmt"
	"path"

	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// pathInTree is for the path of a file or a directory. In some such places
// Kustomize first tries the string as YAML, or as a URL. It gets only a name
// that the tree has, so a claim chooses among those and can add nothing.
func pathInTree(r result) (expr.Text, error) {
	if r.String() == "" {
		return r.Text, nil
	}
	for _, segment := range r.Split("/") {
		if segment.String() == ".." && !segment.IsSpelledOut() {
			return nil, errors.New("adds .. to a path")
		}
	}
	clean := path.Clean(r.String())
	if _, isFile := r.tree.Files[clean]; isFile || len(r.tree.Names(clean)) > 0 {
		return written(clean), nil
	}
	if build.IsInline(r.String()) {
		return nil, errNotYAML
	}

	what := "a path that"
	if !r.inSecret && !r.IsSecret() && !r.hasComputed(isNotWord) {
		what = fmt.Sprintf("%.200s, which", clean)
	}
	return nil, fmt.Errorf("gives %s is not in the tree; %s", what, r.tree.Near(clean))
}

// fileSource is for a generator's PATH or KEY=PATH.
func fileSource(r result) (expr.Text, error) {
	key, file, hasKey, err := cutKey(r)
	if err != nil {
		return nil, err
	}
	if _, equals, _, _ := r.Cut("="); !r.isWhole && equals.Has(expr.Computed) {
		return nil, errors.New("adds = to a path") // What the Composition wrote before it would no longer be in the path.
	}
	r.Text = file
	clean, err := pathInTree(r)
	if hasKey {
		clean = written(key.String() + "=" + clean.String())
	}
	return clean, err
}
