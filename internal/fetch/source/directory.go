package source

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/functionkustomize/function-kustomize/internal/data/cache"
)

// currentData is the link that the kubelet swaps when a mounted ConfigMap changes.
const currentData = "..data"

// readAttempts bounds how often a directory is read if a mount in it keeps changing.
const readAttempts = 3

// settleTime is longer than the tick of any file system's clock. A file that changed
// less long ago could change again, and keep its time.
const settleTime = 2 * time.Second

// readDirectory lists the directory on each call, so a change shows at once. It reads the files only then.
func (l *Loader) readDirectory(ctx context.Context, dir string) (*fileSet, error) {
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

	for range readAttempts {
		w := &directoryWalk{fileSet: l.newFileSet(), root: root.FS(), versions: map[string]string{}, state: sha256.New()}
		var part *fileSet
		err := w.list(w.locate(filepath.ToSlash(filepath.Clean(name))), ".")
		if err == nil {
			part, _, err = l.parts.Get(ctx, cache.Key(w.state.Sum(nil)), 0, func(context.Context) (*fileSet, error) { return w.read(l.options.Root) })
		}
		if w.hasChanged() {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read the directory %s: %w", dir, err)
		}
		return part, nil
	}
	return nil, fmt.Errorf("the directory %s changed while it was read; the next call reads it again", dir)
}

type directoryWalk struct {
	*fileSet

	root fs.FS
	// versions holds where each mount's link pointed when the walk passed it.
	versions map[string]string
	listed   []listedFile
	// state covers all that the walk has seen. It is another after any change.
	state hash.Hash
}

// A listedFile has a name under the root, and goes into the tree as another.
type listedFile struct{ name, as string }

// current returns where a directory's files are. For a mounted ConfigMap that is
// the version that its link points to. The links beside that one are added and
// removed after the swap, so for a moment they show neither version whole.
func (w *directoryWalk) current(dir string) string {
	link := path.Join(dir, currentData)
	version, err := fs.ReadLink(w.root, link)
	if err != nil {
		return dir
	}
	w.versions[link] = version
	return path.Join(dir, version)
}

// locate returns the path of a directory, through the current version of each mount above it.
func (w *directoryWalk) locate(dir string) string {
	if dir == "." {
		return dir
	}
	return path.Join(w.current(w.locate(path.Dir(dir))), path.Base(dir))
}

// hasChanged reports whether a link has moved. The kubelet then empties the
// version that was being read, so some of its files may have been missed.
func (w *directoryWalk) hasChanged() bool {
	for link, version := range w.versions {
		if now, _ := fs.ReadLink(w.root, link); now != version {
			return true
		}
	}
	return false
}

// list follows links. A loop of them ends at the system's limit on links in one path.
func (w *directoryWalk) list(dir, as string) error {
	dir = w.current(dir)
	entries, err := fs.ReadDir(w.root, dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "..") || entry.Name() == ".git" {
			continue
		}
		if err := w.listEntry(path.Join(dir, entry.Name()), path.Join(as, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

func (w *directoryWalk) listEntry(name, as string) error {
	info, err := fs.Stat(w.root, name)
	if err != nil {
		return err
	}
	if info.IsDir() {
		if err := w.reserve(as, 0); err != nil {
			return err
		}
		return w.list(name, as)
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is neither a file nor a directory", name)
	}
	if err := w.reserve(as, info.Size()); err != nil {
		return err
	}
	w.listed = append(w.listed, listedFile{name, as})
	changed, identity := lastChange(info)
	_, _ = fmt.Fprintf(w.state, "%q %q %d %d %v\n", name, as, info.Size(), changed.UnixNano(), identity) // Writing to a hash cannot fail.
	if time.Since(changed) > settleTime {
		return nil
	}
	data, err := fs.ReadFile(w.root, name)
	_, _ = fmt.Fprintf(w.state, "%x\n", sha256.Sum256(data))
	return err
}

// read returns the listed files. It opens the root again, as other calls may wait for it when the walk's own has ended.
func (w *directoryWalk) read(sourceRoot string) (*fileSet, error) {
	root, err := os.OpenRoot(sourceRoot)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	for _, file := range w.listed {
		data, err := root.ReadFile(file.name)
		if err != nil {
			return nil, err
		}
		w.Files[file.as] = string(data)
	}
	w.seal()
	return w.fileSet, nil
}
