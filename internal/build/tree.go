package build

import (
	"crypto/sha256"
	"fmt"
	"io"

	"github.com/functionkustomize/function-kustomize/internal/value"
)

// A Tree is the files that a build sees. Calls share it, so it must not be changed.
type Tree struct {
	// Files maps clean, relative paths to their text.
	Files map[string]string `json:"-"`
	// Digest stands for them in the cache's key, so that a call need not read them.
	Digest [sha256.Size]byte
}

// NewTree returns the Tree that has some files.
func NewTree(files map[string]string) Tree {
	h := sha256.New()
	for _, path := range value.Keys(files) {
		_, _ = fmt.Fprintf(h, "%q %d\n", path, len(files[path])) // Writing to a hash cannot fail.
		_, _ = io.WriteString(h, files[path])
	}
	return Tree{Files: files, Digest: [sha256.Size]byte(h.Sum(nil))}
}
