package remote

import (
	"crypto/sha256"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// mountGit clones what an entry of a file names, and returns the path for that entry.
func (d *Disk) mountGit(in referrer, entry string) (string, error) {
	repository, ref := internals.ParseGit(entry)
	repository = message.Address(repository)
	clone, err := d.clone(entry, ref)
	if err != nil {
		return "", err
	}
	m := mount{Clone: clone, repository: repository}
	for at := d.mountOf(in.dir); at != ""; at = d.mountOf(filepath.Dir(at)) {
		if d.mounts[at].Commit == m.Commit && d.mounts[at].Path == m.Path {
			return "", message.Errorf("it includes itself")
		}
	}

	// The path goes into each resource's origin, so it has no ref. Each directory of
	// a repository has a mount of its own, so that one's ref can change without the others'.
	sum := sha256.Sum256([]byte(repository + "//" + clone.Path))
	name := path.Join(build.FetchedDir, "git", fmt.Sprintf("%s-%x", plainName(strings.TrimSuffix(path.Base(repository), ".git")), sum[:4]))
	at := filepath.Join(in.dir, name)
	if old, taken := d.mounts[at]; taken && old.Commit != m.Commit {
		return "", message.Errorf("it is listed twice, with two refs; move one into a kustomization of its own")
	}
	d.mounts[at] = m
	d.record(in.dir, source{Path: name, Git: repository, Ref: ref, Commit: clone.Commit})

	switch {
	case ref == "":
		d.warn(fmt.Sprintf("%s: %s has no ref, so it may move; it is now at ?ref=%s", in.name, repository, clone.Commit))
	case !clone.IsTag && ref != clone.Commit:
		d.warn(fmt.Sprintf("%s: the ref %s of %s is no tag or commit, so it may move; it is now at ?ref=%s", in.name, ref, repository, clone.Commit))
	}
	return path.Join(name, clone.Path), nil
}

func (d *Disk) clone(entry, ref string) (internals.Clone, error) {
	if clone, ok := d.clones[entry]; ok {
		return clone, nil
	}
	if strings.HasPrefix(ref, "-") {
		return internals.Clone{}, message.Errorf("git would take its ref for an option")
	}
	defer internals.GoOnline()()
	clone, err := internals.CloneGit(d.ctx, entry)
	if err != nil {
		return clone, message.OfFetch(err)
	}
	d.clones[entry] = clone
	return clone, nil
}

// checkContained keeps a clone's kustomization from the user's own files, as Kustomize does.
func (d *Disk) checkContained(dir, entry string) error {
	at := d.mountOf(dir)
	if at == "" {
		return nil
	}
	if below, _ := filepath.Rel(at, filepath.Join(dir, entry)); filepath.IsAbs(entry) || !filepath.IsLocal(below) {
		return message.Errorf("%s is outside the repository %s", entry, d.mounts[at].repository)
	}
	return nil
}
