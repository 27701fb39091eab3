package files

import (
	"path"

	"sigs.k8s.io/kustomize/api/konfig"
)

// A Count holds the copies to the limit on resources before any is built. The
// Reader would notice too, but only after seconds of building.
type Count struct {
	options Options
	total   int
	byPath  map[string]int
}

// NewCount returns a Count of nothing.
func (r *Reader) NewCount() *Count { return &Count{options: r.options, byPath: map[string]int{}} }

// Add counts the resources that a file or a directory of the tree lists. It
// leaves all that is amiss with them for the build to report.
func (c *Count) Add(name string) error {
	if limit := c.options.MaxResources; limit > 0 {
		if c.total += c.of(path.Clean(name)); c.total > limit {
			return TooMany(limit)
		}
	}
	return nil
}

func (c *Count) of(name string) int {
	if count, known := c.byPath[name]; known {
		return count
	}
	c.byPath[name] = 0 // This also ends a cycle.
	count, _ := countResources([]byte(c.options.Tree[name]))
	for _, file := range konfig.RecognizedKustomizationFileNames() {
		var k Kustomization
		if text := c.options.Tree[path.Join(name, file)]; text == "" || k.Unmarshal([]byte(text)) != nil {
			continue
		}
		for _, entry := range k.Resources {
			count = min(count+c.of(path.Join(name, entry)), c.options.MaxResources+1)
		}
	}
	c.byPath[name] = count
	return count
}
