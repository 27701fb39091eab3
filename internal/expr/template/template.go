// Package template finds the files of a tree that have values in them: those that the Input's templates
// lists, and with substitute any other. It parses each once, and not for each XR.
package template

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/cache"
	"github.com/functionkustomize/function-kustomize/internal/expr/overlay"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// recent holds the trees that were parsed last.
var recent = cache.New[*Index](32 << 20)

// An Index is what has been learnt of one tree. It is safe for concurrent use.
type Index struct {
	tree      build.Tree
	templates []string
	isForFlux bool
	// Names lists the resources that are written in the tree.
	Names func() []Name

	mu sync.Mutex
	// byPath has the templates that each path leads to, and byRead each of those.
	byPath map[overlay.Path]parsed[[]*overlay.File]
	byRead map[build.Read]parsed[*overlay.File]
}

type parsed[T any] struct {
	value T
	err   error
}

// IndexOf returns the Index of a step's tree.
func IndexOf(ctx context.Context, tree build.Tree, in *v1beta1.Input) (*Index, error) {
	key := sha256.Sum256(fmt.Appendf(nil, "%x %q %t", tree.Digest, in.Templates, in.Substitute != nil))
	x, _, err := recent.Get(ctx, key, 0, func(context.Context) (*Index, error) {
		x := &Index{
			tree: tree, isForFlux: in.Substitute != nil, Names: sync.OnceValue(func() []Name { return namesInTree(tree) }),
			byPath: map[overlay.Path]parsed[[]*overlay.File]{}, byRead: map[build.Read]parsed[*overlay.File]{},
		}
		for i, written := range in.Templates {
			name := path.Clean(written)
			if _, isFile := tree.Files[name]; !isFile && len(tree.Names(name)) == 0 {
				return nil, fmt.Errorf("templates[%d]: %s is not in the tree; %s", i, name, tree.Near(name))
			}
			x.templates = append(x.templates, name)
		}
		return x, nil
	})
	return x, err
}

// Size estimates the memory that x may come to hold.
func (x *Index) Size() int {
	const whenParsed = 6
	size := 0
	for name, text := range x.tree.Files {
		if size += len(name) + len(text); strings.Contains(text, "${") {
			size += whenParsed * len(text)
		}
	}
	return size
}

// IsListed reports whether the Input's templates cover a file. They cover nothing that pack has fetched.
func IsListed(templates []string, name string) bool {
	return !slices.Contains(strings.Split(name, "/"), build.FetchedDir) && slices.ContainsFunc(templates, func(listed string) bool {
		listed = path.Clean(listed)
		return listed == name || listed == build.RootDir || strings.HasPrefix(name, listed+"/")
	})
}

// Reached returns the templates that a build reads for some paths, each once.
func (x *Index) Reached(paths []overlay.Path) ([]*overlay.File, error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	var all []*overlay.File
	for _, p := range paths {
		found, isKnown := x.byPath[p]
		if !isKnown {
			found.value, found.err = x.follow(p)
			x.byPath[p] = found
		}
		if found.err != nil {
			return nil, found.err
		}
		all = append(all, found.value...)
	}
	// Of a file's several roles, the last counts.
	slices.SortStableFunc(all, func(a, b *overlay.File) int { return cmp.Or(strings.Compare(a.Name, b.Name), int(b.Role-a.Role)) })
	for i := len(all) - 2; i >= 0; i-- {
		if next := all[i+1]; next.Name == all[i].Name && (next.Holds != all[i].Holds || next.IsAmbiguous) {
			all[i] = new(*all[i]) // Other calls share it.
			all[i].IsAmbiguous = true
		}
	}
	return slices.CompactFunc(all, func(a, b *overlay.File) bool { return a.Name == b.Name }), nil
}

func (x *Index) follow(p overlay.Path) (files []*overlay.File, _ error) {
	walk := build.Walk{ReadFile: x.tree.ReadFile}
	walk.Follow(build.RootDir, *p.Field, p.Entry)
	for _, read := range walk.Reads {
		isListed := IsListed(x.templates, read.Name)
		if !isListed && (!x.isForFlux || read.IsSpared) {
			continue
		}
		file, isKnown := x.byRead[read]
		if !isKnown {
			file.value, file.err = overlay.ParseFile(read, x.tree.Files[read.Name], !isListed)
			x.byRead[read] = file
		}
		if file.err != nil {
			return nil, file.err
		}
		if file.value != nil {
			files = append(files, file.value)
		}
	}
	return files, nil
}
