package engine

import (
	"encoding/json"
	"path/filepath"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// CheckPacked builds a directory of a packed tree as the function would, in memory
// and offline. It fails unless that gives what the directory gave on disk.
func (in Inputs) CheckPacked(tree map[string]string, dir string) error {
	req := in.req
	req.Files = tree
	r := newRun(internals.NewMemoryFS(tree), internals.Mount, req)
	r.readOnly, r.files.IsForStep, r.files.OnlyFollows = in.readOnly, true, in.onlyFollows
	err := r.do(func() error {
		m, err := r.kustomize(filepath.Join(internals.Mount, dir))
		if err != nil {
			return err
		}
		built := m.DeepCopy() // The output is prepared in place.
		// A component's resources are not complete, and a step may add to an empty tree.
		if !in.IsComponent && m.Size() > 0 {
			if _, err := r.output(m); err != nil {
				return r.fail(err)
			}
		}
		built.RemoveBuildAnnotations()
		if where := files.Difference(in.built, built); where != "" {
			return r.fail(message.Errorf("%s is not what it is on disk", where))
		}
		return nil
	})
	if err != nil {
		return message.Errorf("%s", r.forUser(err, ""))
	}
	return nil
}

// PathsOf maps each path that a kustomization of the Input names to the role of a
// file there. It passes over inline YAML, and a URL has no login.
func PathsOf(kustomization map[string]any) map[string]build.Role {
	var k types.Kustomization
	text, _ := json.Marshal(kustomization) //nolint:errchkjson // It was read from YAML.
	// The Input has objects and expressions where Kustomize wants other types. This skips just those.
	_ = json.Unmarshal(text, &k)
	paths := map[string]build.Role{}
	for _, l := range files.NewKustomization("", k).Paths {
		if files.IsRemote(l.Text) {
			l.Text = message.Address(l.Text)
		}
		if !build.IsInline(l.Text) {
			paths[l.Text] = max(paths[l.Text], l.Role)
		}
	}
	return paths
}
