package internals

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/filesys"
)

// Mount is where a MemoryFS has its files. It is not the top, or ../ would lead back in.
const Mount = string(filepath.Separator) + "function-kustomize-tree"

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

// ReadFile returns a file's text.
func (m *MemoryFS) ReadFile(path string) ([]byte, error) {
	text, ok := m.files[filepath.Clean(path)]
	if !ok {
		return nil, &fs.PathError{Op: "read", Path: path, Err: fs.ErrNotExist}
	}
	return []byte(text), nil
}

// CleanedAbs splits a path into its directory and, for a file, its name.
func (m *MemoryFS) CleanedAbs(path string) (filesys.ConfirmedDir, string, error) {
	path = filepath.Clean(path)
	if m.dirs[path] {
		return filesys.ConfirmedDir(path), "", nil
	}
	if _, ok := m.files[path]; !ok {
		return "", "", &fs.PathError{Op: "read", Path: path, Err: fs.ErrNotExist}
	}
	return filesys.ConfirmedDir(filepath.Dir(path)), filepath.Base(path), nil
}

// ReadDir lists a directory, in order.
func (m *MemoryFS) ReadDir(dir string) ([]string, error) {
	var names []string
	for path := range m.files {
		if rest, ok := strings.CutPrefix(path, dir+filesys.Separator); ok {
			name, _, _ := strings.Cut(rest, filesys.Separator)
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// RemoveAll does nothing. Kustomize calls it to clean up after a clone.
func (m *MemoryFS) RemoveAll(string) error { return nil }
