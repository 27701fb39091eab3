package files

import (
	"path"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"
)

// leastResource is fewer bytes than any resource takes, as each has a kind and a name.
const leastResource = len("kind: a\nmetadata: name: b")

// A tally holds a build to its limit on resources, which is none if it is zero.
// It parses files only once their bytes could be too many resources.
type tally struct {
	limit, count int
	unparsed     [][]byte
	bytes        int
}

func (t *tally) addFile(data []byte) error {
	t.unparsed, t.bytes = append(t.unparsed, data), t.bytes+len(data)
	return t.add(0)
}

func (t *tally) add(count int) error {
	if t.count += count; t.limit == 0 || t.count+t.bytes/leastResource <= t.limit {
		return nil
	}
	for _, data := range t.unparsed {
		count, _ := countResources(data) // Kustomize reports what cannot be parsed.
		t.count += count
	}
	if t.unparsed, t.bytes = nil, 0; t.count > t.limit {
		return TooMany(t.limit)
	}
	return nil
}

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
		count += k.generated()
		for _, entry := range k.Resources {
			count = min(count+c.of(path.Join(name, entry)), c.options.MaxResources+1)
		}
	}
	c.byPath[name] = count
	return count
}

// generated returns how many resources a kustomization's generators add.
func (k Kustomization) generated() int {
	count := 0
	add := func(generator types.GeneratorArgs) {
		if behavior := types.NewGenerationBehavior(generator.Behavior); behavior != types.BehaviorMerge && behavior != types.BehaviorReplace {
			count++
		}
	}
	for _, g := range k.ConfigMapGenerator {
		add(g.GeneratorArgs)
	}
	for _, g := range k.SecretGenerator {
		add(g.GeneratorArgs)
	}
	return count
}
