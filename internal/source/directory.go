package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// currentData is the link that the kubelet swaps when a mounted ConfigMap changes.
const currentData = "..data"

// readDirectory reads anew on each call, so a changed mount shows at once.
func (l *Loader) readDirectory(dir string) (*fileSet, error) {
	if l.options.Root == "" {
		return nil, errors.New("a directory needs the function to be started with --source-root")
	}
	name := dir
	if filepath.IsAbs(dir) {
		root, err := filepath.Abs(l.options.Root)
		if err != nil {
			return nil, err
		}
		name, _ = filepath.Rel(root, dir) // Empty, and so refused below, if there is no way.
	}
	if !filepath.IsLocal(name) {
		return nil, fmt.Errorf("the directory %s is not under --source-root", dir)
	}
	// os.Root refuses every path and symbolic link that leads out of it.
	root, err := os.OpenRoot(l.options.Root)
	if err != nil {
		return nil, fmt.Errorf("cannot open --source-root: %w", err)
	}
	defer root.Close()

	w := &directoryWalk{fileSet: l.newFileSet(), root: root.FS(), versions: map[string]string{}}
	name = filepath.ToSlash(filepath.Clean(name))
	for parent := name; parent != "."; {
		parent = path.Dir(parent)
		w.noteVersion(parent)
	}
	if err := w.read(name, "."); err != nil {
		return nil, fmt.Errorf("cannot read the directory %s: %w", dir, err)
	}
	for link, version := range w.versions {
		if now, _ := fs.ReadLink(w.root, link); now != version {
			return nil, fmt.Errorf("the directory %s changed while it was read; the next call reads it again", dir)
		}
	}
	return w.fileSet, nil
}

type directoryWalk struct {
	*fileSet

	root fs.FS
	// versions holds where each mount's link pointed when the walk passed it. If
	// one has moved by the end, the files are a mix of two versions, and are refused.
	versions map[string]string
}

func (w *directoryWalk) noteVersion(dir string) {
	link := path.Join(dir, currentData)
	if version, err := fs.ReadLink(w.root, link); err == nil {
		w.versions[link] = version
	}
}

// read follows links, which is how a ConfigMap's files appear. A loop of them
// ends at the system's limit on links in one path.
func (w *directoryWalk) read(dir, as string) error {
	w.noteVersion(dir)
	entries, err := fs.ReadDir(w.root, dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "..") || entry.Name() == ".git" {
			continue
		}
		if err := w.readEntry(path.Join(dir, entry.Name()), path.Join(as, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

func (w *directoryWalk) readEntry(name, as string) error {
	info, err := fs.Stat(w.root, name)
	if err != nil {
		return err
	}
	if info.IsDir() {
		if err := w.reserve(as, 0); err != nil {
			return err
		}
		return w.read(name, as)
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is neither a file nor a directory", name)
	}
	if err := w.reserve(as, info.Size()); err != nil {
		return err
	}
	data, err := fs.ReadFile(w.root, name)
	if err != nil {
		return err
	}
	return w.add(as, string(data))
}
