package pack

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/document"
	"github.com/functionkustomize/function-kustomize/internal/engine"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

var secretMaterial = regexp.MustCompile(`(?m)^[ {]*"?(kind"?: *["']?Secret(Generator)?["']?,? *\r?$|secretGenerator"?:)`)

// A Tree is the files that some directories' builds read.
type Tree struct {
	Files      map[string]string
	Roots      []string // The directories that can be built.
	Components []string
	Secrets    []string // The files that hold Secret material.
	// BuildMetadata is the roots', which Kustomize heeds only at the very top.
	BuildMetadata []string

	name string // Of the directory that holds them all.
}

// Collect builds each directory, and returns what the builds read.
func Collect(dirs []string) (*Tree, error) {
	read := map[string]engine.Use{}
	t := &Tree{Files: map[string]string{}}
	for _, dir := range dirs {
		absolute, err := filepath.Abs(dir)
		if err != nil {
			return nil, err
		}
		inputs, err := engine.InputsOf(absolute)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", dir, err)
		}
		for file, use := range inputs.Files {
			read[file] = max(read[file], use)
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

	top := commonDirectory(value.Keys(read))
	relative := func(file string) string {
		name, _ := filepath.Rel(top, file) // Both are absolute.
		return filepath.ToSlash(name)
	}
	for _, file := range value.Keys(read) {
		data, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		t.Files[relative(file)], err = clean(read[file], data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		if read[file] == engine.UseSecret || secretMaterial.Match(data) {
			t.Secrets = append(t.Secrets, relative(file))
		}
	}
	t.name = filepath.Base(top)
	t.move(relative)
	slices.Sort(t.BuildMetadata)
	t.BuildMetadata = slices.Compact(t.BuildMetadata)
	if len(t.Roots)+len(t.Components) > 1 {
		t.Nest()
	}
	return t, nil
}

// clean removes a manifest's byte order mark and CRs. They mean nothing to Kustomize,
// and YAML cannot write them in a block. A generator's data stays as it is.
func clean(use engine.Use, data []byte) (string, error) {
	if use != engine.UseManifest {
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
	if !slices.ContainsFunc(value.Keys(t.Files), func(name string) bool { return path.Dir(name) == "." && engine.IsKustomization(name) }) {
		return
	}
	nested := make(map[string]string, len(t.Files))
	for name, text := range t.Files {
		nested[path.Join(t.name, name)] = text
	}
	t.Files = nested
	t.move(func(dir string) string { return path.Join(t.name, dir) })
}
