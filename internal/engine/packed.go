package engine

import (
	"path/filepath"

	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
)

// CheckPacked builds a directory of a packed tree as the function would, in memory
// and offline. It fails unless that gives what the directory gave on disk.
func (in Inputs) CheckPacked(tree map[string]string, dir string) error {
	req := in.req
	req.Files = tree
	r := newRun(internals.NewMemoryFS(tree), internals.Mount, req)
	r.readOnly = in.readOnly
	err := r.do(func() error {
		m, err := r.kustomize(filepath.Join(internals.Mount, dir))
		if err != nil {
			return err
		}
		// A component's resources are not complete, and a step may add to an empty tree.
		if !in.IsComponent && m.Size() > 0 {
			if _, err := r.output(m); err != nil {
				return r.fail(err)
			}
		}
		m.RemoveBuildAnnotations()
		if where := files.Difference(in.built, m); where != "" {
			return r.fail(message.Errorf("%s is not what it is on disk", where))
		}
		return nil
	})
	if err != nil {
		return message.Errorf("%s", r.forUser(err, ""))
	}
	return nil
}
