package engine

import (
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/engine/charts"
	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// Inputs are what a directory's build reads.
type Inputs struct {
	// Files are listed by absolute path.
	Files map[string]build.Role
	// IsComponent and BuildMetadata are from the directory's own kustomization.
	IsComponent   bool
	BuildMetadata []string
	// Climbs are the directories that paths reach by their ../, before they go down again.
	Climbs []string

	// These are for CheckPacked.
	req                   build.Request
	readOnly, onlyFollows bool
	built                 resmap.ResMap
}

// InputsOptions are the fields of a step's Input that change how a directory builds.
type InputsOptions struct {
	Kinds      []v1beta1.Kind
	Stock      bool
	Namespaces charts.Namespaces
	// NeedsValues is set for a step with templates or substitute. Its tree is only followed, and not built.
	NeedsValues bool
}

// InputsOf builds a directory as it will be once packed, where a symbolic link
// has become a copy, and returns what that read.
func (d *Disk) InputsOf(dir string, options InputsOptions) (Inputs, error) {
	buildOn := func(fs filesys.FileSystem, readOnly bool) (Inputs, error) {
		r := d.newRun(fs, build.Request{Kinds: options.Kinds, Stock: options.Stock})
		r.packing, r.namespaces, r.readOnly = true, options.Namespaces, readOnly
		r.files.IsForStep, r.files.OnlyFollows = true, options.NeedsValues
		m, err := r.buildDir(dir)
		in := r.inputs(m)
		if err == nil && options.NeedsValues {
			err = d.addFollowed(in.Files, dir)
		}
		return in, err
	}
	copies := &linksAsCopies{FileSystem: d.remote}
	packed, err := buildOn(copies, false)
	if err != nil && packed.IsComponent {
		// A component's patches have nothing to apply to when it is built alone.
		return buildOn(copies, true)
	}
	if err != nil || !copies.sawLink {
		return packed, err
	}

	onDisk, err := buildOn(d.remote, false)
	if err != nil {
		return Inputs{}, err
	}
	if files.Difference(packed.built, onDisk.built) != "" {
		return Inputs{}, message.Errorf("a symbolic link makes ../ mean another directory than it would in a packed tree; name the real directory")
	}
	return packed, nil
}

// addFollowed adds the files that a directory's build would read, had it its values.
func (d *Disk) addFollowed(read map[string]build.Role, dir string) error {
	var missing []string
	walk := build.Walk{
		ReadFile: func(name string) ([]byte, bool) {
			data, err := d.remote.ReadPacked(name)
			return data, err == nil
		},
		OnMissing: func(name string) { missing = append(missing, name) },
	}
	walk.Follow(dir, *build.ResourcesPath, ".")
	for _, file := range walk.Reads {
		read[file.Name] = max(read[file.Name], file.Role)
	}
	if len(missing) == 0 {
		return nil
	}
	name, _ := filepath.Rel(workingDir(), missing[0]) // Both are absolute.
	if strings.Contains(name, "${") {
		return message.Errorf("%s is named, and a path in the tree takes no expression; choose among directories in the Input", name)
	}
	return message.Errorf("%s does not exist", name)
}

// ReadPacked returns one of the Files of Inputs, as a packed tree is to have it.
func (d *Disk) ReadPacked(file string) ([]byte, error) { return d.remote.ReadPacked(file) }

func (r *run) inputs(built resmap.ResMap) Inputs {
	root := r.files.Root()
	in := Inputs{
		Files: maps.Clone(r.files.Read), IsComponent: root.Kind == types.ComponentKind, BuildMetadata: root.BuildMetadata,
		req: r.req, readOnly: r.readOnly, onlyFollows: r.files.OnlyFollows, built: built,
	}
	for _, k := range r.files.Kustomizations {
		if record := r.disk.remote.RecordOf(k.File); record != "" {
			in.Files[record] = build.RoleData
		}
		for _, l := range k.Paths {
			if up := leadingUps.FindString(path.Clean(l.Text)); up != "" {
				in.Climbs = append(in.Climbs, k.Locate(up))
			}
		}
	}
	return in
}

var leadingUps = regexp.MustCompile(`^(\.\.(/|$))+`)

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
