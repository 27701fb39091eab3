package files

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

var (
	// remote matches what Kustomize would fetch or clone.
	remote      = regexp.MustCompile(`(?i)^(git::|[a-z][a-z0-9+.-]*://|github\.com[/:]|[a-z][a-z0-9-]*@[^/]*[:/])`)
	argoProject = regexp.MustCompile(`(?i)argo.*(rollout|schema)`)
)

// CheckKustomizations looks for the cause of a failed build in the
// kustomizations that it read. A build that succeeds is spared these checks.
func (r *Reader) CheckKustomizations() error {
	for _, k := range r.Kustomizations {
		if err := r.checkKustomization(k); err != nil {
			return message.At(r.Name(k.File), err)
		}
	}
	return nil
}

// Locate returns an error of Kustomize's with the file at fault, and in better
// words if that file shows the fault.
func (r *Reader) Locate(err error) error {
	if r.malformed != nil {
		return r.malformed
	}
	switch r.Read[r.last] {
	case build.RoleResource:
		data, _ := r.FileSystem.ReadFile(r.last) // It has been read once.
		if fault := CheckResources(data); fault != nil {
			return message.At(r.Name(r.last), fault)
		}
	case build.RoleConfiguration:
		if strings.Contains(err.Error(), "JSON") {
			return message.At(r.Name(r.last), err)
		}
	default:
	}
	file := r.NameIn(message.Directory(err))
	// Of several such vars Kustomize names any one, and a message must be the same on each call.
	if name := r.repeatedVar(); name != "" && strings.Contains(err.Error(), "already encountered") {
		err = fmt.Errorf("var '%s' already encountered", name)
	}
	return message.At(file, err)
}

// repeatedVar returns the first var that the build has read twice, or "".
func (r *Reader) repeatedVar() string {
	seen := map[string]bool{}
	for _, v := range r.Vars() {
		if seen[v.Name] {
			return v.Name
		}
		seen[v.Name] = true
	}
	return ""
}

// FileReadBy calls load, and returns the last file that it read, if any.
func (r *Reader) FileReadBy(load func()) (name string, data []byte) {
	r.last = ""
	load()
	if r.last == "" {
		return "", nil
	}
	data, _ = r.FileSystem.ReadFile(r.last) // It has just been read.
	return r.Name(r.last), data
}

// CheckDirectory says why a directory on the command line cannot be built, if that shows.
func (r *Reader) CheckDirectory(dir string) error {
	inBase := Kustomization{File: filepath.Join(r.options.Base, "kustomization.yaml")}
	return r.checkPath(inBase, Path{PathField: build.PathField{Fields: fieldpath.Fields{build.FieldResources}}, Text: dir})
}

func (r *Reader) checkKustomization(k Kustomization) error {
	for _, l := range k.Paths {
		if err := r.checkPath(k, l); err != nil {
			return message.At(l.Field(), err)
		}
	}
	for _, g := range k.ConfigMapGenerator {
		if err := checkLiterals(g.GeneratorArgs); err != nil {
			return message.Errorf("configMapGenerator %s: %v", g.Name, err)
		}
	}
	for _, g := range k.SecretGenerator {
		if err := checkLiterals(g.GeneratorArgs); err != nil {
			return message.Errorf("secretGenerator %s: %v", g.Name, err)
		}
	}
	return nil
}

func (r *Reader) checkPath(k Kustomization, l Path) error {
	if build.IsInline(l.Text) {
		return CheckResources([]byte(l.Text))
	}
	if IsRemote(l.Text) {
		return NotFetched(l.Field(), l.Text)
	}
	dir, file, err := r.CleanedAbs(k.Locate(l.Text))
	if err != nil && strings.Contains(l.Text, ": ") {
		return CheckResources([]byte(l.Text)) // It is one line of YAML, which may hold a secret.
	}
	if err != nil {
		return r.missing(k.Locate(l.Text))
	}
	if names, _ := r.ReadDir(dir.String()); file == "" && !slices.ContainsFunc(names, IsKustomization) {
		return message.Errorf("the directory %s has no kustomization.yaml; it holds %s", r.Name(dir.String()), value.Some(names))
	}
	return nil
}

// IsRemote reports whether an entry looks like a URL or a git base.
func IsRemote(entry string) bool { return remote.MatchString(entry) }

// NotFetched is the error for a URL or a git base in a kustomization's field.
func NotFetched(field, address string) error {
	address = message.Address(address)
	if field != "resources" && field != "components" && argoProject.MatchString(address) {
		return message.Errorf("%s is not fetched, and is not needed: Argo's kinds are built in, so you can drop those lines", address)
	}
	return message.Errorf("%s is not fetched, because a build has no network; pack or build the tree with --fetch, and with --enable-helm if it has charts", address)
}

// missing says that path does not exist, and what does.
func (r *Reader) missing(path string) error {
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		names, err := r.ReadDir(dir)
		if err != nil || len(names) == 0 {
			continue
		}
		where := r.Name(dir)
		if _, inTree := internals.InView(dir); inTree == internals.Mount {
			where, names = "the tree", slices.DeleteFunc(names, r.isGenerated)
		}
		slices.Sort(names)
		return message.Errorf("%s does not exist; %s holds %s", r.Name(path), where, value.Some(names))
	}
	return message.Errorf("%s is outside the tree", r.Name(path))
}

// isGenerated reports whether the engine added a file to the top of the tree:
// the Input's kustomization, or a resource such as "desired[bucket]".
func (r *Reader) isGenerated(name string) bool {
	return strings.HasSuffix(name, "]") || IsKustomization(name) && r.options.Tree[name] == ""
}

func checkLiterals(g types.GeneratorArgs) error {
	seen := map[string]bool{}
	for i, literal := range g.LiteralSources {
		key, _, found := strings.Cut(literal, "=")
		if !found || key == "" {
			return message.Errorf("literals[%d] is not KEY=value", i)
		}
		if seen[key] {
			return message.Errorf("literals[%d] repeats the key %s", i, key)
		}
		seen[key] = true
	}
	return nil
}
