// Package files stands between Kustomize and the files of a build. It learns
// from each kustomization what its files are for and where each resource comes
// from, refuses the files that Kustomize would crash on or cut short, and finds
// the one at fault when a build fails.
package files

import (
	"cmp"
	"path/filepath"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// Options configure a Reader.
type Options struct {
	// Base is the directory from which messages give paths.
	Base string
	// InputRoot says that the kustomization in Base is the Input's, and no file of the user's.
	InputRoot bool
	// Copies are the request's. Each is built in the view that has its number.
	Copies []build.Copy
	// Tree holds the user's files, as opposed to those that the engine adds. It is
	// nil for a build on disk, which needs no places and no slips.
	Tree map[string]string
	// MaxResources bounds the resources in all files. Zero is no limit.
	MaxResources int
	// AddSchema gets each `openapi:` file, in Kustomize's place.
	AddSchema func(data []byte) error
	// Localize gets each file that may name others, and returns it with
	// a local path in the place of each remote one.
	Localize func(file string, data []byte) ([]byte, error)
}

// A Reader is the file system that Kustomize sees during one build.
type Reader struct {
	filesys.FileSystem

	// Read maps the absolute path of each file that was read to its role.
	Read map[string]build.Role
	// Kustomizations are in the order in which they were read: the root is first.
	Kustomizations []Kustomization
	// Configurations is the text of each file under `configurations`.
	Configurations [][]byte
	Places         Places

	// IsForStep lets a pinned resource leave its name to Crossplane.
	IsForStep bool
	// OnlyFollows gives Kustomize no resources, and of each kustomization only what leads to others or
	// has to be fetched. That works on a tree which cannot be built without values.
	OnlyFollows bool

	options Options
	roles   map[string]build.Role // Of the files that a kustomization names.
	tally   tally
	last    string // The file that was read last.

	refused   error // The first file that was refused.
	malformed error // A kustomization that cannot be read.
}

// NewReader returns a Reader of fs.
func NewReader(fs filesys.FileSystem, options Options) *Reader {
	return &Reader{
		FileSystem: fs, Read: map[string]build.Role{}, Places: Places{unseen: map[build.ID][]loaded{}},
		options: options, roles: map[string]build.Role{}, tally: tally{limit: options.MaxResources},
	}
}

// Refused returns the error for the first file that ReadFile refused.
// Kustomize ignores some of those errors, and buries the others.
func (r *Reader) Refused() error { return r.refused }

// ReadFile returns a file's text as Kustomize is to see it.
func (r *Reader) ReadFile(path string) ([]byte, error) {
	data, err := r.FileSystem.ReadFile(path)
	if err != nil {
		return nil, err
	}
	role := r.roles[path]
	if role == build.RoleOther && IsKustomization(path) {
		role = build.RoleKustomization
	}
	r.Read[path], r.last = max(r.Read[path], role), path
	data, err = r.inspect(path, role, data)
	if err != nil {
		err = message.At(r.Name(path), err)
		r.refused = cmp.Or(r.refused, err)
		return nil, err
	}
	if name := r.Name(path); r.options.Tree[name] != "" {
		r.Places.read(path, name, data)
	} else if r.copyAt(path) != nil {
		r.Places.read(path, "", data) // An inline resource has no file, but is the copy's.
	}
	return data, nil
}

func (r *Reader) inspect(path string, role build.Role, data []byte) ([]byte, error) {
	if role == build.RoleData || role == build.RoleSecretData {
		return data, nil
	}
	if err := document.CheckAliases(data); err != nil {
		return nil, message.Own(err)
	}
	if role <= build.RoleKustomization || role == build.RoleResource {
		var err error
		if data, err = r.options.Localize(path, data); err != nil {
			return nil, err
		}
	}
	if role == build.RoleOther {
		return data, nil // It may be the data of a generator that is configured as a plugin.
	}
	data, err := document.UTF8(data)
	if err != nil {
		return nil, message.Own(err)
	}
	if r.OnlyFollows && role == build.RoleResource {
		return nil, nil
	}
	if r.OnlyFollows && role == build.RoleKustomization {
		if data, err = skeleton(data); err != nil {
			return nil, err
		}
	}
	if role == build.RoleResource {
		if err := r.admitResources(data); err != nil {
			return nil, err
		}
		if r.IsForStep {
			if data, err = lendNames(data, cmp.Or(r.copyAt(path), &build.Copy{}).Item); err != nil {
				return nil, err
			}
		}
	}
	if role <= build.RoleResource {
		if data, err = joinLists(data); err != nil {
			return nil, err
		}
	}
	switch role {
	case build.RolePatch, build.RoleResource:
		return data, nil
	case build.RoleSchema:
		// Kustomize gets an empty schema, as it would let this one replace all others.
		return []byte("{}"), r.options.AddSchema(data)
	case build.RoleConfiguration:
		r.Configurations = append(r.Configurations, data)
		return data, nil
	default:
		return data, r.learnRoles(path, data)
	}
}

// admitResources refuses a file that Kustomize would read only the start of,
// or that takes the build past its limit. Kustomize's loading is quadratic, so
// the limit cannot wait until it has loaded them.
func (r *Reader) admitResources(data []byte) error {
	if err := checkWhole(data); err != nil {
		return err
	}
	return r.tally.addFile(data)
}

func (r *Reader) learnRoles(file string, data []byte) error {
	k, err := ParseKustomization(file, data)
	if err != nil {
		// This is no refusal yet: it may be a generator's file that has such a name.
		r.malformed = message.At(r.Name(file), err)
		return nil
	}
	r.Kustomizations = append(r.Kustomizations, k)
	if number, inTree := internals.InView(file); r.copyAt(file) != nil && filepath.Dir(inTree) == internals.Mount {
		r.Places.enterCopy(k, number, r.copyAt(file).Item)
	} else {
		r.Places.enter(k, r.Name(filepath.Dir(file)))
	}
	for _, l := range k.Paths {
		if build.IsInline(l.Text) {
			if err := document.CheckAliases([]byte(l.Text)); err != nil {
				return message.At(l.Field(), message.Own(err))
			}
			continue
		}
		path := k.Locate(l.Text)
		r.roles[path] = max(r.roles[path], l.Role)
		if dir, name, err := r.CleanedAbs(path); err == nil {
			r.roles[dir.Join(name)] = r.roles[path] // Kustomize reads it by its real path.
		}
	}
	return r.tally.add(k.generated())
}

// Root returns the kustomization that is built, or an empty one if it was not read.
func (r *Reader) Root() Kustomization {
	if len(r.Kustomizations) == 0 {
		return Kustomization{}
	}
	return r.Kustomizations[0]
}

// Vars returns those of all kustomizations, in the order in which they were read.
func (r *Reader) Vars() []types.Var {
	var all []types.Var
	for _, k := range r.Kustomizations {
		all = append(all, k.Vars...) //nolint:staticcheck // Deprecated, and still built.
	}
	return all
}

// ReadCRD returns the text of a file that the Input's kinds name.
func (r *Reader) ReadCRD(name string) ([]byte, error) {
	path := name
	if !filepath.IsAbs(name) {
		path = filepath.Join(r.options.Base, name)
	}
	data, err := r.FileSystem.ReadFile(path)
	if err != nil {
		return nil, r.missing(path)
	}
	return data, nil
}

// ReadResources reads a file of resources that no kustomization names.
func (r *Reader) ReadResources(path string) ([]byte, error) {
	r.roles[path] = build.RoleResource
	return r.ReadFile(path)
}

// Name returns a path as the user knows it.
func (r *Reader) Name(path string) string {
	if c := r.copyAt(path); c != nil {
		_, path = internals.InView(path)
		switch name := filepath.Base(path); {
		case filepath.Dir(path) != internals.Mount:
		case IsKustomization(name):
			return c.Name + ".kustomization"
		case r.options.Tree[name] == "" && r.isGenerated(name):
			return c.Name + "." + name
		}
	}
	relative, err := filepath.Rel(r.options.Base, path)
	if err != nil || r.options.Base != internals.Mount && !filepath.IsLocal(relative) {
		return path
	}
	if r.options.InputRoot && IsKustomization(relative) && filepath.Dir(relative) == "." {
		return "kustomization"
	}
	return filepath.ToSlash(relative)
}

// copyAt returns the copy in whose view a path is, or nil.
func (r *Reader) copyAt(path string) *build.Copy {
	if number, _ := internals.InView(path); 0 < number && number <= len(r.options.Copies) {
		return &r.options.Copies[number-1]
	}
	return nil
}

// Last returns the path of the file that was read last.
func (r *Reader) Last() string { return r.last }

// NameIn returns the name of the kustomization in a directory. If none was read
// there, it is the root's.
func (r *Reader) NameIn(dir string) string {
	for _, k := range r.Kustomizations {
		if filepath.Dir(k.File) != dir {
			continue
		}
		if _, inTree := internals.InView(dir); r.copyAt(dir) != nil && inTree != internals.Mount {
			return r.copyAt(dir).Name + ": " + r.Name(k.File)
		}
		return r.Name(k.File)
	}
	if len(r.Kustomizations) == 0 {
		return "the build"
	}
	return r.Name(r.Root().File)
}
