package remote

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"sigs.k8s.io/kustomize/api/ifc"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/engine/charts"
	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// Inflate runs Helm on a chart, and adds the files that hold its output.
// The loader is that of the chart's kustomization, which name names.
func (d *Disk) Inflate(c internals.Chart, loader ifc.Loader, name string, namespaces charts.Namespaces) (charts.Output, error) {
	in := referrer{loader.Root(), name}
	key, err := json.Marshal([]any{in.dir, c, namespaces})
	if err != nil {
		return charts.Output{}, err
	}
	if out, ok := d.outputs[string(key)]; ok {
		return out, nil
	}
	values := valuesLoader{Loader: loader, disk: d, in: in, downloaded: map[string]string{}}
	if _, err := os.Stat(c.Dir(values.Root())); err != nil && c.Repo != "" {
		// Kustomize would pull it into the user's directory.
		if c.ChartHome, err = d.homeFor(c); err != nil {
			return charts.Output{}, message.Own(err)
		}
		values.pulled = c.ChartHome
	} else if err := d.checkContained(in.dir, c.Dir(".")); err != nil {
		return charts.Output{}, err
	}
	out, err := charts.Inflate(c, values, namespaces)
	if err != nil {
		return out, err
	}
	for file, text := range out.Files {
		if !d.add(filepath.Join(in.dir, file), text) {
			return out, message.Errorf("it is listed twice with other values; give each a releaseName of its own")
		}
	}
	d.outputs[string(key)] = out
	d.warnOfHooks(in.name+": the chart "+c.Name, out)
	return out, d.recordChart(c, values, filepath.ToSlash(filepath.Dir(value.Keys(out.Files)[0])))
}

// warnOfHooks names the resources that Helm would run at an install or an upgrade. A step creates them like any other.
func (d *Disk) warnOfHooks(chart string, out charts.Output) {
	var hooks []string
	for _, r := range out.Resources.Resources() {
		if event := r.GetAnnotations()[build.AnnotationHook]; event != "" && build.IsForInstall(event) {
			hooks = append(hooks, fmt.Sprintf("%s %s (%s)", r.GetKind(), r.GetName(), event))
		}
	}
	if len(hooks) > 0 {
		d.warn(fmt.Sprintf("%s has hooks, which would be created at once, and not before or after the rest: %s; order them with depends-on, or leave them out with skipHooks: true", chart, value.Some(hooks)))
	}
}

// homeFor returns a temporary chartHome. Entries that ask for one chart share it, so it is pulled once.
func (d *Disk) homeFor(c internals.Chart) (string, error) {
	key := fmt.Sprintf("%q %q %q %t", c.Repo, c.Name, c.Version, c.Devel)
	if d.homes[key] != "" {
		return d.homes[key], nil
	}
	home, err := os.MkdirTemp("", "function-kustomize-chart-")
	if err == nil {
		d.homes[key] = home
	}
	return home, err
}

func (d *Disk) recordChart(c internals.Chart, values valuesLoader, at string) error {
	chart := os.DirFS(c.Dir(values.Root()))
	var metadata struct {
		Version string `json:"version"`
	}
	data, err := fs.ReadFile(chart, "Chart.yaml")
	if err == nil {
		err = yaml.Unmarshal(data, &metadata)
	}
	if err != nil {
		return err
	}
	s := source{Path: at, Chart: c.Name, Version: metadata.Version}
	if s.Digest, err = digestOfFiles(chart); err != nil {
		return err
	}
	if values.pulled != "" {
		s.Repo = message.Address(c.Repo)
		if strings.TrimPrefix(c.Version, "v") != strings.TrimPrefix(s.Version, "v") {
			d.warn(fmt.Sprintf("%s: the chart %s has no exact version, so it may move; it is now at version: %s", values.in.name, c.Name, s.Version))
		}
	}
	d.record(values.in.dir, s)
	for _, address := range value.Keys(values.downloaded) {
		d.recordURL(values.in, at, address, values.downloaded[address])
	}
	return nil
}

// digestOfFiles is the digest of a list of each file's digest and name. Helm keeps no archive to take one of.
func digestOfFiles(dir fs.FS) (string, error) {
	var list strings.Builder
	err := fs.WalkDir(dir, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := fs.ReadFile(dir, name)
		fmt.Fprintf(&list, "%s %s\n", digest(string(data)), name)
		return err
	})
	return digest(list.String()), err
}

// A valuesLoader is a kustomization's loader as Helm's plugin needs it: with paths on the disk itself.
type valuesLoader struct {
	ifc.Loader

	disk *Disk
	in   referrer
	// pulled is the temporary chartHome, if there is one.
	pulled     string
	downloaded map[string]string
}

func (l valuesLoader) Root() string { return l.disk.realPath(l.in.dir) }

func (l valuesLoader) Load(file string) (data []byte, err error) {
	if isURL(file) {
		if !l.disk.options.Fetch {
			return nil, files.NotFetched("", file)
		}
		if l.downloaded[file], err = l.disk.download(file); err != nil {
			return nil, cannotFetch(file, err)
		}
		return []byte(l.downloaded[file]), nil
	}
	if below, err := filepath.Rel(l.pulled, file); l.pulled != "" && err == nil && filepath.IsLocal(below) {
		return os.ReadFile(file)
	}
	if below, err := filepath.Rel(l.Root(), file); err == nil {
		file = below // The plugin has made it absolute.
	}
	if err := l.disk.checkContained(l.in.dir, file); err != nil {
		return nil, err
	}
	if data, err = l.Loader.Load(file); err != nil {
		return nil, message.Reworded(err)
	}
	return data, nil
}
