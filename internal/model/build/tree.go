package build

import (
	"crypto/sha256"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

// FetchedDir is the directory, beside a kustomization, in which a packed tree has what was fetched for it.
const FetchedDir = "_fetched"

// A Tree is the files that a build sees. Calls share it, so it must not be changed.
type Tree struct {
	// Files maps clean, relative paths to their text.
	Files map[string]string `json:"-"`
	// Digest stands for them in the cache's key, so that a call need not read them.
	Digest [sha256.Size]byte
}

// NewTree returns the Tree that has some files.
func NewTree(files map[string]string) Tree {
	h := sha256.New()
	for _, path := range value.Keys(files) {
		_, _ = fmt.Fprintf(h, "%q %d\n", path, len(files[path])) // Writing to a hash cannot fail.
		_, _ = io.WriteString(h, files[path])
	}
	return Tree{Files: files, Digest: [sha256.Size]byte(h.Sum(nil))}
}

// Names lists a directory, in order.
func (t Tree) Names(dir string) []string {
	prefix := strings.TrimPrefix(dir+"/", RootDir+"/")
	var names []string
	for file := range t.Files {
		if rest, ok := strings.CutPrefix(file, prefix); ok {
			name, _, _ := strings.Cut(rest, "/")
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// ReadFile returns a file's text, and false if there is no such file.
func (t Tree) ReadFile(name string) ([]byte, bool) {
	text, exists := t.Files[name]
	return []byte(text), exists
}

// Roots lists the kustomizations at the top of the tree.
func (t Tree) Roots() []string {
	return slices.DeleteFunc(slices.Clone(KustomizationNames), func(name string) bool {
		_, ok := t.Files[name]
		return !ok
	})
}

// Manifests lists the files that a tree with no root composes.
func (t Tree) Manifests(described []v1beta1.Kind) []string {
	return slices.DeleteFunc(value.Keys(t.Files), func(name string) bool {
		return !document.IsManifest(name) || slices.ContainsFunc(described, func(k v1beta1.Kind) bool { return path.Clean(k.CRD) == name })
	})
}

// Near says what the tree has where it lacks a path, for a message.
func (t Tree) Near(missing string) string {
	for dir := path.Dir(missing); dir != RootDir && dir != "/"; dir = path.Dir(dir) {
		if names := t.Names(dir); len(names) > 0 {
			return dir + " holds " + value.Some(names)
		}
	}
	return "the tree holds " + value.Some(t.Names(RootDir))
}

// Kinds returns what a step with this tree knows about kinds.
func (t Tree) Kinds(in *v1beta1.Input) (kinds.Set, error) {
	return kinds.Load(in.Kinds, in.Stock, func(name string) ([]byte, error) {
		text, ok := t.Files[path.Clean(name)]
		if !ok {
			return nil, fmt.Errorf("%s does not exist; %s", path.Clean(name), t.Near(path.Clean(name)))
		}
		return []byte(text), nil
	})
}
