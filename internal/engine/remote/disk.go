// Package remote fetches git bases, URLs and charts for a build on disk.
//
// It shows Kustomize the disk with each of those in a directory beside the
// kustomization that names it, and shows it that kustomization with local paths.
// So what a build reads is a tree that needs no network, and nothing is written
// among the user's files.
package remote

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/functionkustomize/function-kustomize/internal/engine/charts"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
)

// Options say what may be fetched. The zero value allows nothing.
type Options struct {
	// Fetch allows git bases and URLs, and Helm allows charts.
	Fetch, Helm bool
	// Warn is told of each reference that may move, and of a chart's hooks.
	Warn func(warning string)
}

// A Disk is the disk, with what has been fetched. Several builds may share
// one, and then see one version of each thing.
type Disk struct {
	filesys.FileSystem

	ctx     context.Context // Kustomize passes none to a file system.
	options Options

	// These are by the absolute path at which a build sees them.
	mounts    map[string]mount
	added     map[string]string
	packed    map[string]string // The files that a packed tree has in another form.
	records   map[string]*record
	addresses map[string]string   // Of the added files that are downloads.
	users     map[string][]string // The directories that use the plugins in a file or a directory.

	// These are by what was asked for.
	clones    map[string]internals.Clone
	downloads map[string]string
	homes     map[string]string // The directories that charts are pulled into.
	outputs   map[string]charts.Output
	warned    map[string]bool
}

// A mount is a clone, as one entry of a kustomization sees it.
type mount struct {
	internals.Clone

	repository string
}

// NewDisk returns a Disk. The caller closes it.
func NewDisk(ctx context.Context, options Options) *Disk {
	return &Disk{
		FileSystem: filesys.MakeFsOnDisk(), ctx: ctx, options: options,
		mounts: map[string]mount{}, added: map[string]string{}, packed: map[string]string{}, records: map[string]*record{},
		addresses: map[string]string{}, users: map[string][]string{},
		clones: map[string]internals.Clone{}, downloads: map[string]string{}, homes: map[string]string{},
		outputs: map[string]charts.Output{}, warned: map[string]bool{},
	}
}

// Close removes the temporary directories.
func (d *Disk) Close() error {
	var errs []error
	for _, clone := range d.clones {
		errs = append(errs, os.RemoveAll(clone.Dir))
	}
	for _, home := range d.homes {
		errs = append(errs, os.RemoveAll(home))
	}
	return errors.Join(errs...)
}

// mountOf returns the path of the innermost mount that holds a path, or "".
func (d *Disk) mountOf(path string) string {
	for dir := filepath.Clean(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, ok := d.mounts[dir]; ok {
			return dir
		}
	}
	return ""
}

// realPath returns where a path of a build is on the disk itself.
func (d *Disk) realPath(path string) string {
	at := d.mountOf(path)
	if at == "" {
		return path
	}
	below, _ := filepath.Rel(at, path) // Both are absolute.
	return filepath.Join(d.mounts[at].Dir, below)
}

// CleanedAbs splits a path into its directory and, for a file, its name. A
// symbolic link in a clone cannot lead out of it.
func (d *Disk) CleanedAbs(path string) (filesys.ConfirmedDir, string, error) {
	if _, ok := d.added[filepath.Clean(path)]; ok {
		return filesys.ConfirmedDir(filepath.Dir(path)), filepath.Base(path), nil
	}
	dir, file, err := d.FileSystem.CleanedAbs(d.realPath(path))
	at := d.mountOf(path)
	if err != nil || at == "" {
		return dir, file, err
	}
	below, err := filepath.Rel(d.mounts[at].Dir, dir.String())
	if err != nil || !filepath.IsLocal(below) {
		return "", "", message.Errorf("a symbolic link leads out of the repository %s", d.mounts[at].repository)
	}
	return filesys.ConfirmedDir(filepath.Join(at, below)), file, nil
}

// ReadFile returns a file's bytes.
func (d *Disk) ReadFile(path string) ([]byte, error) {
	if text, ok := d.added[filepath.Clean(path)]; ok {
		return []byte(text), nil
	}
	if d.mountOf(path) != "" {
		if _, _, err := d.CleanedAbs(path); err != nil {
			return nil, err
		}
	}
	return d.FileSystem.ReadFile(d.realPath(path))
}

// ReadDir lists a directory, without what was fetched into it.
func (d *Disk) ReadDir(dir string) ([]string, error) { return d.FileSystem.ReadDir(d.realPath(dir)) }

// ReadPacked returns a file as a packed tree is to have it.
func (d *Disk) ReadPacked(path string) ([]byte, error) {
	if r, ok := d.records[path]; ok {
		return r.text()
	}
	if text, ok := d.packed[path]; ok {
		return []byte(text), nil
	}
	return d.ReadFile(path)
}

// add puts a file at a path, and reports whether that was free for it.
func (d *Disk) add(path, text string) bool {
	if old, err := d.ReadFile(path); err == nil && string(old) != text {
		return false
	}
	d.added[path] = text
	return true
}

func (d *Disk) warn(warning string) {
	if !d.warned[warning] {
		d.warned[warning] = true
		d.options.Warn(warning)
	}
}
