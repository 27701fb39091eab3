package internals

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"sigs.k8s.io/kustomize/api/pkg/loader"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/filesys"
)

// ParseGit returns the repository and the ref that Kustomize reads in an entry.
// The repository is "" if the entry is no git URL.
//
// It assumes that an origin annotation is made by the parser that cloning uses, which is not public.
func ParseGit(entry string) (repository, ref string) {
	origin := new(resource.Origin).Append(entry)
	return origin.Repo, origin.Ref
}

// A Clone is a repository's files in a temporary directory.
type Clone struct {
	Dir string
	// Path leads from Dir to the directory that the entry names.
	Path   string
	Commit string
	// IsTag says that the entry's ref is a tag, and not a branch or a commit.
	IsTag bool
}

var fetchedTag = regexp.MustCompile(`^\w+\t\ttag '`)

// CloneGit has Kustomize clone what an entry names. The caller removes the directory.
//
// It assumes that Kustomize fetches one ref into a new repository, and checks that out.
func CloneGit(ctx context.Context, entry string) (Clone, error) {
	// A git hook has these set, and the clone would then go into the user's own repository.
	defer unsetEnv("GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY")()
	cloned, err := loader.NewFileLoaderAtRoot(filesys.MakeFsOnDisk()).New(entry)
	if err != nil {
		return Clone{}, err
	}
	path, pathErr := filepath.Rel(cloned.Repo(), cloned.Root())
	fetched, fetchedErr := os.ReadFile(filepath.Join(cloned.Repo(), ".git", "FETCH_HEAD"))
	head := exec.CommandContext(ctx, "git", "rev-parse", "HEAD")
	head.Dir = cloned.Repo()
	commit, commitErr := head.Output()
	// .git holds the URL with its login, which a kustomization could read as a file.
	if err := errors.Join(pathErr, fetchedErr, commitErr, os.RemoveAll(filepath.Join(cloned.Repo(), ".git"))); err != nil {
		return Clone{}, errors.Join(err, cloned.Cleanup())
	}
	return Clone{Dir: cloned.Repo(), Path: filepath.ToSlash(path), Commit: strings.TrimSpace(string(commit)), IsTag: fetchedTag.Match(fetched)}, nil
}

func unsetEnv(names ...string) (restore func()) {
	before := map[string]string{}
	for _, name := range names {
		if text, isSet := os.LookupEnv(name); isSet {
			before[name] = text
			_ = os.Unsetenv(name) // These fail only for a bad name.
		}
	}
	return func() {
		for name, text := range before {
			_ = os.Setenv(name, text)
		}
	}
}
