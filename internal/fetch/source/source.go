// Package source reads a step's Input, and assembles the tree that its builds see.
// Only the server reads directories and registries; a build never does.
package source

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/utils/lru"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/cache"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr/overlay"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

// perFile is what each file adds to a tree's size beside its text, so that the
// limit also bounds the number of empty files.
const perFile = 256

// kindsKept is the number of Steps whose kinds a Loader keeps.
const kindsKept = 256

// Options say where a Loader may read, and how much. Sizes are in bytes.
type Options struct {
	Root        string // The directory that all directory sources are under. Empty allows none.
	MaxSize     int
	CacheSize   int
	PullTimeout time.Duration
}

// A Loader assembles trees. It is safe for concurrent use.
type Loader struct {
	options Options
	inputs  *cache.Cache[*input]
	// parts holds what was pulled, and what was read from directories.
	parts *cache.Cache[*fileSet]
	// kinds spares each call the parsing of its CRDs. It is by a Step's ID.
	kinds *lru.Cache
}

// NewLoader returns a Loader.
func NewLoader(options Options) *Loader {
	return &Loader{options: options, inputs: cache.New[*input](inputsSize), parts: cache.New[*fileSet](options.CacheSize), kinds: lru.New(kindsKept)}
}

// A Step is all that is the same for each XR of a Composition. Calls share it, so it must not be changed.
type Step struct {
	Input    *v1beta1.Input
	Overlays overlay.Overlays
	// Tree has the Input's files and those of its sources, by clean path.
	Tree  build.Tree
	Kinds kinds.Set
	// InputSum is the value.Sum of the Input, as the request has it.
	InputSum [sha256.Size]byte
}

// ID differs if the Input or the tree does.
func (s Step) ID() string { return string(s.InputSum[:]) + string(s.Tree.Digest[:]) }

// Load returns the Step that a request is for.
func (l *Loader) Load(ctx context.Context, req *fnv1.RunFunctionRequest) (Step, error) {
	sum := value.Sum(req.GetInput())
	in, _, err := l.inputs.Get(ctx, sum, 0, func(context.Context) (*input, error) { return l.decode(req.GetInput()) })
	if err != nil {
		return Step{}, err
	}
	tree, err := l.assemble(ctx, in, req.GetCredentials())
	if err != nil {
		return Step{}, err
	}
	step := Step{Input: in.Input, Overlays: in.overlays, Tree: tree, InputSum: sum}
	if found, isKnown := l.kinds.Get(step.ID()); isKnown {
		step.Kinds, _ = found.(kinds.Set)
	} else if step.Kinds, err = tree.Kinds(in.Input); err == nil {
		l.kinds.Add(step.ID(), step.Kinds)
	}
	return step, err
}

// assemble adds an Input's sources to its files. It does so on each call, as a directory or a tag may have changed.
func (l *Loader) assemble(ctx context.Context, in *input, credentials map[string]*fnv1.Credentials) (build.Tree, error) {
	all := in.files
	if len(in.Sources) > 0 {
		all.Files = maps.Clone(all.Files)
	}
	for i, s := range in.Sources {
		part, err := l.read(ctx, s, credentials)
		if err == nil && len(part.Files) == 0 {
			err = errors.New("holds no files, and an empty tree would delete every live resource")
		}
		if err == nil {
			err = all.mount(s.At, part.Files)
		}
		if err != nil {
			return build.Tree{}, fmt.Errorf("sources[%d]: %w", i, err)
		}
		all.Digest = sha256.Sum256(fmt.Appendf(nil, "%x %q %x", all.Digest, s.At, part.Digest))
	}
	return all.Tree, nil
}

func (l *Loader) read(ctx context.Context, s v1beta1.Source, credentials map[string]*fnv1.Credentials) (*fileSet, error) {
	if s.OCI != nil {
		return l.pull(ctx, *s.OCI, credentials)
	}
	return l.readDirectory(ctx, s.Directory)
}

// A fileSet is a tree, or one source's part of it. It refuses a path that leads
// out of it, and a file that takes it past the size limit.
type fileSet struct {
	build.Tree

	size, limit int
}

func (l *Loader) newFileSet() *fileSet {
	return &fileSet{Tree: build.Tree{Files: map[string]string{}}, limit: l.options.MaxSize}
}

func (s *fileSet) Size() int { return s.size }

// seal gives s the digest of the files that it has now.
func (s *fileSet) seal() { s.Tree = build.NewTree(s.Files) }

func (s *fileSet) mount(at string, files map[string]string) error {
	if at != "" && !fs.ValidPath(path.Clean(at)) {
		return fmt.Errorf("at: %s leaves the tree", at)
	}
	for _, name := range value.Keys(files) {
		if err := errors.Join(checkPath(name), s.reserve(name, int64(len(files[name])))); err != nil {
			return err
		}
		if err := s.add(path.Join(at, name), files[name]); err != nil {
			return err
		}
	}
	return nil
}

func checkPath(name string) error {
	if clean := path.Clean(name); !fs.ValidPath(clean) || clean == "." {
		return fmt.Errorf("the path %s leaves the tree; it must be relative, with no .. in it", name)
	}
	return nil
}

// reserve counts a file before it is read.
func (s *fileSet) reserve(name string, size int64) error {
	if size > int64(s.limit-s.size-perFile-len(name)) {
		return fmt.Errorf("the tree is past the size limit of %d MiB; leave out files, or raise --max-tree-size", s.limit>>20)
	}
	s.size += perFile + len(name) + int(size)
	return nil
}

func (s *fileSet) add(name, text string) error {
	if _, twice := s.Files[name]; twice {
		return fmt.Errorf("%s is in the tree twice; remove one, or give a source another at", name)
	}
	s.Files[name] = text
	return nil
}
