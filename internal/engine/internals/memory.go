package internals

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// Mount is where a MemoryFS has its files. It is not the top, or ../ would lead back in.
const Mount = string(filepath.Separator) + "function-kustomize-tree"

// Views starts the path of each view. A view is a directory beside Mount that shows
// the same tree, but for the kustomization on top and the files that are added to it.
const Views = Mount + "-view-"

// View returns the path of a view from Mount. They are numbered from 1.
func View(number int) string { return ".." + Views + strconv.Itoa(number) }

// InView returns the view that an absolute path is in, or 0, and that path under Mount.
func InView(path string) (number int, inTree string) {
	rest, ok := strings.CutPrefix(path, Views)
	digits, rest, _ := strings.Cut(rest, filesys.Separator)
	number, err := strconv.Atoi(digits)
	if !ok || err != nil {
		return 0, path
	}
	return number, filepath.Join(Mount, rest)
}

// A MemoryFS is a read-only file system. Kustomize's own one in memory refuses
// many file names, and is slow in large directories.
//
// It assumes that a build calls only the methods below.
type MemoryFS struct {
	filesys.FileSystem // Nil.

	files map[string]string
	dirs  map[string]bool
}

// NewMemoryFS returns a MemoryFS with files under Mount.
func NewMemoryFS(files map[string]string) *MemoryFS {
	m := &MemoryFS{files: make(map[string]string, len(files)), dirs: map[string]bool{Mount: true}}
	for name, text := range files {
		m.Add(name, text)
	}
	return m
}

// Add adds or replaces a file.
func (m *MemoryFS) Add(name, text string) {
	path := filepath.Join(Mount, name)
	m.files[path] = text
	for dir := filepath.Dir(path); !m.dirs[dir]; dir = filepath.Dir(dir) {
		m.dirs[dir] = true
	}
}

// stored returns the path under which a file or a directory is kept, if it exists.
func (m *MemoryFS) stored(path string) string {
	path = filepath.Clean(path)
	number, inTree := InView(path)
	if _, isAdded := m.files[path]; isAdded || number == 0 || !m.dirs[Views+strconv.Itoa(number)] {
		return path
	}
	if filepath.Dir(inTree) == Mount && slices.Contains(konfig.RecognizedKustomizationFileNames(), filepath.Base(inTree)) {
		return path
	}
	return inTree
}

// ReadFile returns a file's text.
func (m *MemoryFS) ReadFile(path string) ([]byte, error) {
	text, ok := m.files[m.stored(path)]
	if !ok {
		return nil, &fs.PathError{Op: "read", Path: path, Err: fs.ErrNotExist}
	}
	return []byte(text), nil
}

// CleanedAbs splits a path into its directory and, for a file, its name.
func (m *MemoryFS) CleanedAbs(path string) (filesys.ConfirmedDir, string, error) {
	path = filepath.Clean(path)
	stored := m.stored(path)
	if m.dirs[stored] {
		return filesys.ConfirmedDir(path), "", nil
	}
	if _, ok := m.files[stored]; !ok {
		return "", "", &fs.PathError{Op: "read", Path: path, Err: fs.ErrNotExist}
	}
	return filesys.ConfirmedDir(filepath.Dir(path)), filepath.Base(path), nil
}

// ReadDir lists a directory, in order.
func (m *MemoryFS) ReadDir(dir string) ([]string, error) {
	return build.Tree{Files: m.files}.Names(m.stored(dir)), nil
}

// RemoveAll does nothing. Kustomize calls it to clean up after a clone.
func (m *MemoryFS) RemoveAll(string) error { return nil }
