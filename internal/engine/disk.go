package engine

import (
	"context"
	"os"
	"strings"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/engine/remote"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// FetchOptions say what the builds on a Disk may fetch.
type FetchOptions = remote.Options

// A Disk builds directories on disk. Its builds share what they fetch.
type Disk struct {
	remote     *remote.Disk
	allowsHelm bool
}

// NewDisk returns a Disk. The caller closes it.
func NewDisk(ctx context.Context, options FetchOptions) *Disk {
	return &Disk{remote: remote.NewDisk(ctx, options), allowsHelm: options.Helm}
}

// Close removes what was fetched.
func (d *Disk) Close() error { return d.remote.Close() }

// DirOptions are the other flags of `kustomize build` that Build has.
type DirOptions struct {
	// Stock turns off the built-in kinds and bracket paths.
	Stock bool
	// Unrestricted lets a kustomization load files from outside its directory.
	Unrestricted bool
}

// A Manifest is one resource as `kustomize build` prints it.
type Manifest struct {
	build.ID

	YAML []byte
	// FileName is the name under which `kustomize build -o DIR` would write it.
	FileName string
}

// Build builds a directory, in the order that `kustomize build` prints.
func (d *Disk) Build(dir string, options DirOptions) ([]Manifest, error) {
	dir, err := d.remote.LocalizeRoot(workingDir(), dir)
	if err != nil {
		return nil, err
	}
	r := d.newRun(d.remote, build.Request{Stock: options.Stock})
	r.options.Reorder = krusty.ReorderOptionUnspecified
	if options.Unrestricted {
		r.options.LoadRestrictions = types.LoadRestrictionsNone
	}
	m, err := r.buildDir(dir)
	if err != nil {
		return nil, err
	}

	severalNamespaces := len(m.GroupedByCurrentNamespace()) > 1
	manifests := make([]Manifest, m.Size())
	for i, res := range m.Resources() {
		text, err := res.AsYAML()
		if err != nil {
			return nil, unprintable(res)
		}
		name := res.GetGvk().StringWoEmptyField() + "_" + res.GetName() + ".yaml"
		if id := res.CurId(); severalNamespaces && !id.IsClusterScoped() {
			name = id.EffectiveNamespace() + "_" + name
		}
		manifests[i] = Manifest{ID: files.IDOf(res), YAML: text, FileName: strings.ToLower(name)}
	}
	return manifests, nil
}

// newRun returns a run on fs, which shows d's files.
func (d *Disk) newRun(fs filesys.FileSystem, req build.Request) *run {
	r := newRun(fs, workingDir(), req)
	r.disk = d
	return r
}

func workingDir() string {
	dir, _ := os.Getwd() // Without it, messages have absolute paths.
	return dir
}

func (r *run) buildDir(dir string) (resmap.ResMap, error) {
	var m resmap.ResMap
	err := r.do(func() (err error) {
		m, err = r.kustomize(dir)
		if err == nil {
			m.RemoveBuildAnnotations()
		} else if len(r.files.Kustomizations) == 0 {
			_ = r.fail(r.files.CheckDirectory(dir)) // If it finds a cause, that is shown in the place of err.
		}
		return err
	})
	return m, err
}

// unprintable says why a resource cannot be printed. Kustomize's error would quote it whole.
func unprintable(r *resource.Resource) error {
	if _, err := document.Value(r.YNode()); err != nil {
		return message.Errorf("%s %s: %v", r.GetKind(), r.GetName(), message.Own(err))
	}
	return message.Errorf("%s %s: a field's name is not a string; quote it", r.GetKind(), r.GetName())
}
