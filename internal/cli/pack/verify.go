package pack

import (
	"fmt"
	"path/filepath"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// highest returns the top, or the highest directory above it that a path passes through.
func (t *Tree) highest() string {
	inEach := []string{filepath.Join(t.top, "_")}
	for _, inputs := range t.builds {
		for _, dir := range inputs.Climbs {
			inEach = append(inEach, filepath.Join(dir, "_"))
		}
	}
	return commonDirectory(inEach)
}

// makeRoom moves the tree down for a path that climbs above it and comes back, such
// as ../../manifests/base. It comes after the other moves, which may have made that room.
func (t *Tree) makeRoom() { t.rebase(t.highest()) }

// verify builds each directory from the packed files alone.
func (t *Tree) verify() error {
	if highest := t.highest(); highest != t.top {
		down, _ := filepath.Rel(highest, t.top) // Both are absolute.
		return fmt.Errorf("a path in the tree climbs above where the step's paths start; put %s/ before those", filepath.ToSlash(down))
	}
	for _, dir := range value.Keys(t.builds) {
		if err := t.builds[dir].CheckPacked(t.Files, t.nameOf(dir)); err != nil {
			return fmt.Errorf("the function could not build the packed tree: %w", err)
		}
	}
	return nil
}
