package engine

import (
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
)

// A Use is what a build does with a file. Of several, the greatest counts.
type Use int

// The uses.
const (
	UseOther    Use = iota
	UseManifest     // It is parsed, so its line ends and byte order mark mean nothing.
	UseBytes        // It must stay byte for byte.
	UseSecret       // Its bytes go into a Secret.
)

// Inputs are what a directory's build reads.
type Inputs struct {
	// Files are listed by absolute path.
	Files map[string]Use
	// IsComponent and BuildMetadata are from the directory's own kustomization.
	IsComponent   bool
	BuildMetadata []string
}

// InputsOptions are the fields of a step's Input that change how a directory builds.
type InputsOptions struct {
	Kinds []v1beta1.Kind
	Stock bool
}

// InputsOf builds a directory as it will be once packed, where a symbolic link
// has become a copy, and returns what that read.
func InputsOf(dir string, options InputsOptions) (Inputs, error) {
	req := build.Request{Kinds: options.Kinds, Stock: options.Stock}
	disk := &linksAsCopies{FileSystem: filesys.MakeFsOnDisk()}
	r := newDiskRun(disk, req)
	packed, err := r.buildDir(dir)
	if err != nil && r.files.Root().Kind == types.ComponentKind {
		// A component's patches have nothing to apply to when it is built alone.
		r = newDiskRun(disk, req)
		r.readOnly = true
		_, err = r.buildDir(dir)
		return r.inputs(), err
	}
	if err != nil || !disk.sawLink {
		return r.inputs(), err
	}

	onDisk, err := newDiskRun(disk.FileSystem, req).buildDir(dir)
	if err != nil {
		return Inputs{}, err
	}
	if !slices.EqualFunc(packed.Resources(), onDisk.Resources(), func(a, b *resource.Resource) bool { return a.String() == b.String() }) {
		return Inputs{}, message.Errorf("a symbolic link makes ../ mean another directory than it would in a packed tree; name the real directory")
	}
	return r.inputs(), nil
}

func (r *run) inputs() Inputs {
	root := r.files.Root()
	in := Inputs{Files: map[string]Use{}, IsComponent: root.Kind == types.ComponentKind, BuildMetadata: root.BuildMetadata}
	for file, role := range r.files.Read {
		switch {
		case role == files.RoleSecretData:
			in.Files[file] = UseSecret
		case role == files.RoleResource || role == files.RolePatch || role == files.RoleOther && files.IsKustomization(file):
			in.Files[file] = UseManifest
		case role == files.RoleOther:
			in.Files[file] = UseOther
		default:
			in.Files[file] = UseBytes
		}
	}
	return in
}

// linksAsCopies is the disk, with each file under the path by which it was asked for.
type linksAsCopies struct {
	filesys.FileSystem

	sawLink bool
}

func (l *linksAsCopies) CleanedAbs(name string) (filesys.ConfirmedDir, string, error) {
	dir, file, err := l.FileSystem.CleanedAbs(name)
	if err != nil {
		return dir, file, err
	}
	name = filepath.Clean(name)
	l.sawLink = l.sawLink || dir.Join(file) != name
	if file == "" {
		return filesys.ConfirmedDir(name), "", nil
	}
	return filesys.ConfirmedDir(filepath.Dir(name)), filepath.Base(name), nil
}
