package pack

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/engine"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// A Tree is the files that some directories' builds read.
type Tree struct {
	Files      map[string]string
	Roots      []string // The directories that can be built.
	Components []string
	Secrets    []string // The files that hold Secret material.
	// BuildMetadata is the roots', which Kustomize heeds only at the very top.
	BuildMetadata []string

	// Named are the single files that a step's root names, and that no build reads.
	Named map[string]string

	disk *engine.Disk
	top  string // The directory on disk at which the paths start.
	// builds are by the absolute path of their directory.
	builds map[string]engine.Inputs
}

// Collect builds each directory, and returns what the builds read.
func Collect(disk *engine.Disk, dirs []string, options engine.InputsOptions) (*Tree, error) {
	read := map[string]build.Role{}
	t := &Tree{Files: map[string]string{}, disk: disk, builds: map[string]engine.Inputs{}}
	for _, dir := range dirs {
		if strings.Contains(dir, "://") {
			return nil, errors.New("pack takes directories; list a git base under a kustomization's resources, and add --fetch")
		}
		absolute, err := filepath.Abs(dir)
		if err != nil {
			return nil, err
		}
		inputs, err := disk.InputsOf(absolute, options)
		if err != nil {
			return nil, fmt.Errorf("%s: %w%s", dir, err, hintAtValues(disk, absolute, options))
		}
		t.builds[absolute] = inputs
		for file, role := range inputs.Files {
			read[file] = max(read[file], role)
		}
		if inputs.IsComponent {
			t.Components = append(t.Components, absolute)
			continue
		}
		t.Roots, t.BuildMetadata = append(t.Roots, absolute), append(t.BuildMetadata, inputs.BuildMetadata...)
	}
	if len(t.Roots) == 0 {
		return nil, errors.New("a component cannot be packed alone; name an overlay or a base with it")
	}

	t.top = commonDirectory(value.Keys(read))
	if err := t.add(read); err != nil {
		return nil, err
	}
	t.move(t.nameOf)
	slices.Sort(t.BuildMetadata)
	t.BuildMetadata = slices.Compact(t.BuildMetadata)
	if len(t.Roots)+len(t.Components) > 1 {
		t.Nest()
	}
	return t, nil
}

// hintAtValues returns advice for a directory that failed to build, if it has a ${ that a step might fill.
func hintAtValues(disk *engine.Disk, dir string, options engine.InputsOptions) string {
	if options.NeedsValues {
		return ""
	}
	options.NeedsValues = true
	inputs, err := disk.InputsOf(dir, options)
	if err != nil {
		return "" // It fails whatever the values.
	}
	for file := range inputs.Files {
		if data, _ := disk.ReadPacked(file); bytes.Contains(data, []byte("${")) {
			return "; if the tree needs values, give --template, or pack it --into a step that has substitute"
		}
	}
	return ""
}

// nameOf returns the name in the tree of an absolute path.
func (t *Tree) nameOf(file string) string {
	name, _ := filepath.Rel(t.top, file) // Both are absolute.
	return filepath.ToSlash(name)
}

// namesOf returns the names in the tree of some files or directories on disk, which must be packed.
func (t *Tree) namesOf(paths []string) ([]string, error) {
	var names []string
	for _, given := range paths {
		absolute, err := filepath.Abs(given)
		if err != nil {
			return nil, err
		}
		name := t.nameOf(absolute)
		if below, _ := filepath.Rel(absolute, t.top); filepath.IsLocal(below) {
			name = build.RootDir // It holds all of the tree.
		}
		if t.Files[name]+t.Named[name] == "" && len(build.Tree{Files: t.Files}.Names(name)) == 0 {
			return nil, fmt.Errorf("--template %s: no build reads that; the packed tree holds %s", given, value.Some(value.Keys(t.Files)))
		}
		names = append(names, name)
	}
	return names, nil
}

// add reads files into the tree. One that it has stays, unless its bytes now matter.
func (t *Tree) add(read map[string]build.Role) error {
	for _, file := range value.Keys(read) {
		name := t.nameOf(file)
		if !filepath.IsLocal(name) {
			return fmt.Errorf("%s is outside %s, where the step's paths start", file, t.top)
		}
		if _, has := t.Files[name]; has && read[file] < build.RoleSchema {
			continue
		}
		text, err := t.read(file, read[file])
		if err != nil {
			return err
		}
		t.Files[name] = text
	}
	return nil
}

// read returns a file's text for the tree, and notes Secret material in it.
func (t *Tree) read(file string, role build.Role) (string, error) {
	data, err := t.disk.ReadPacked(file)
	if err != nil {
		return "", err
	}
	if name := t.nameOf(file); (role == build.RoleSecretData || hasSecretMaterial(data)) && !slices.Contains(t.Secrets, name) {
		t.Secrets = append(t.Secrets, name)
	}
	text, err := clean(role, data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", file, err)
	}
	return text, nil
}

// clean removes a manifest's byte order mark and CRs. They mean nothing to Kustomize,
// and YAML cannot write them in a block. A generator's data stays as it is.
func clean(role build.Role, data []byte) (string, error) {
	if role == build.RoleOther || role >= build.RoleSchema {
		return string(data), nil
	}
	data, err := document.UTF8(data)
	return strings.ReplaceAll(string(data), "\r\n", "\n"), err
}

func commonDirectory(files []string) string {
	top := filepath.Dir(files[0])
	for _, file := range files {
		for !strings.HasPrefix(file, top+string(filepath.Separator)) && top != filepath.Dir(top) {
			top = filepath.Dir(top)
		}
	}
	return top
}

func (t *Tree) move(to func(string) string) {
	for _, dirs := range []*[]string{&t.Roots, &t.Components} {
		for i, dir := range *dirs {
			(*dirs)[i] = to(dir)
		}
		slices.Sort(*dirs)
		*dirs = slices.Compact(*dirs)
	}
}

// Nest moves a tree that has a kustomization at its top into a directory, to
// make room for an inline one.
func (t *Tree) Nest() {
	if hasRoot(t.Files) {
		t.rebase(filepath.Dir(t.top))
	}
}

func hasRoot[V any](files map[string]V) bool {
	return slices.ContainsFunc(value.Keys(files), func(name string) bool { return path.Dir(name) == "." && engine.IsKustomization(name) })
}

// rebase makes the paths start at a directory above the present one. It ignores any other.
func (t *Tree) rebase(top string) {
	down, err := filepath.Rel(top, t.top)
	if err != nil || !filepath.IsLocal(down) {
		return
	}
	below := func(name string) string { return path.Join(filepath.ToSlash(down), name) }
	files := make(map[string]string, len(t.Files))
	for name, text := range t.Files {
		files[below(name)] = text
	}
	t.Files, t.top = files, top
	t.move(below)
}
