package remote

import (
	"errors"
	"maps"
	"path/filepath"

	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/engine/charts"
	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// A referrer is a kustomization or a plugin that names something remote.
type referrer struct {
	// dir is where its paths start, and name is its file's, for a message.
	dir, name string
}

// Localize fetches what a kustomization or a file of plugins names, and returns
// its text with local paths for those. Any other file is returned as it is.
// Name is the file's name in messages.
func (d *Disk) Localize(file, name string, data []byte) ([]byte, error) {
	if !d.options.Fetch && !d.options.Helm {
		return data, nil
	}
	text, err := document.UTF8(data)
	if err != nil {
		return nil, message.Own(err)
	}
	r := unchanged(string(text))
	if files.IsKustomization(file) {
		r, err = d.localizeKustomization(referrer{filepath.Dir(file), name}, string(text))
	}
	for _, dir := range d.users[file] {
		if err == nil {
			r, err = d.localizePlugins(referrer{dir, name}, string(text))
		}
	}
	if err != nil || r.packed == string(text) {
		return data, err
	}
	d.packed[file] = r.packed
	return []byte(r.built), nil
}

// LocalizeRoot returns the directory to build for one that is named on the command line.
func (d *Disk) LocalizeRoot(workingDir, dir string) (string, error) {
	if repository, _ := internals.ParseGit(dir); repository == "" || !d.options.Fetch {
		return dir, nil
	}
	local, err := d.mountGit(referrer{workingDir, "the command line"}, dir)
	return filepath.Join(workingDir, local), cannotFetch(dir, err)
}

func cannotFetch(address string, err error) error {
	return message.At("cannot fetch "+message.Address(address), err)
}

// A rewritten text has local paths. In the packed one, each chart is also stripped.
type rewritten struct{ built, packed string }

func unchanged(text string) rewritten { return rewritten{text, text} }

// localizeKustomization prints a kustomization anew if it changes, so that no
// login is left in a comment or an anchor.
func (d *Disk) localizeKustomization(in referrer, text string) (rewritten, error) {
	plain, withValues := files.SplitOffValues(text)
	built, err := files.ParseKustomization("", plain)
	if err != nil {
		return unchanged(text), nil //nolint:nilerr // The build reports it.
	}
	packed, _ := files.ParseKustomization("", plain)
	changed := d.options.Helm && len(packed.HelmCharts) > 0
	if changed {
		packed.HelmGlobals = nil
		for i, chart := range packed.HelmCharts {
			packed.HelmCharts[i] = charts.Stripped(chart)
		}
		packed = files.NewKustomization("", packed.Kustomization)
	}
	for i, entry := range built.Paths {
		r, err := d.localizePath(in, entry)
		if err != nil {
			return rewritten{}, message.At(entry.Field(), err)
		}
		d.notePlugins(in.dir, entry, r.built)
		if r.packed != entry.Text {
			changed = true
			entry.Set(r.built)
			packed.Paths[i].Set(r.packed)
		}
	}
	if !changed {
		return unchanged(text), nil
	}
	// Printing loses the repeat, by which the function would know to delete nothing.
	if err := files.CheckRepeats([]byte(text)); err != nil {
		return rewritten{}, err
	}
	maps.Copy(packed.Fields, withValues)
	maps.Copy(built.Fields, withValues)
	builtText, builtErr := yaml.Marshal(built.Fields)
	packedText, packedErr := yaml.Marshal(packed.Fields)
	return rewritten{string(builtText), string(packedText)}, errors.Join(builtErr, packedErr)
}

func (d *Disk) localizePath(in referrer, entry files.Path) (rewritten, error) {
	if build.IsInline(entry.Text) {
		return d.localizePlugins(in, entry.Text)
	}
	local, err := d.fetch(in, entry)
	if err != nil {
		return rewritten{}, cannotFetch(entry.Text, err)
	}
	return unchanged(local), d.checkContained(in.dir, local)
}

// fetch returns a local path for an entry. Like Kustomize, it takes one for a file
// if it can, and only then for a repository.
func (d *Disk) fetch(in referrer, entry files.Path) (string, error) {
	if !d.options.Fetch {
		return entry.Text, nil
	}
	repository, _ := internals.ParseGit(entry.Text)
	mayBeGit := repository != "" && entry.MayBeDirectory
	_, file, _ := d.CleanedAbs(filepath.Join(in.dir, entry.Text))
	switch {
	case mayBeGit && (entry.Field() == build.FieldComponents || !isURL(entry.Text) && file == ""):
		return d.mountGit(in, entry.Text)
	case !isURL(entry.Text):
		return entry.Text, nil
	}

	text, fileErr := d.download(entry.Text)
	if fileErr == nil && mayBeGit {
		fileErr = files.CheckLoads([]byte(text)) // A repository's URL may give a web page.
	}
	if fileErr == nil {
		return d.addURL(in, entry.Text, text)
	}
	if !mayBeGit {
		return "", fileErr
	}
	local, gitErr := d.mountGit(in, entry.Text)
	if gitErr != nil {
		return "", message.Errorf("as a file, %v; as a git base, %v", fileErr, gitErr)
	}
	return local, nil
}
