package keys

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A rule says that a built and an observed resource are one if they give the
// same clue and fit, and neither has another such partner. An empty clue matches nothing.
type rule struct {
	reason          string
	built, observed func(*candidate) string
	// fit is nil if the clue is enough.
	fit func(built, observed *candidate) bool
}

// rules are tried in order. docs/reference/keys.md has them in words.
var rules = []rule{
	{"the live resource of its origin has it", byOrigin, byOrigin, nil},
	{"the live resource with its final name on record has it", byFinalName, byFinalName, nil},
	{"the live resource of its name has it", byAddress, byAddress, nil},
	// The build may have given a namespace to a kind that has none in the cluster.
	{"the live resource of its name has it", byNameAlone, byAddress, nil},
	{"the live resource with its pin on record has it", byRecordedPin, byRecordedPin, nil},
	{"its pin, which is live", byPin, byKey, nil},
	{"the live resource of its written name and overlays has it", byWrittenName, byWrittenName, haveSameOverlays},
	{"the live resource of its written name and overlays has it", byWrittenName, byWrittenName, haveNestedOverlays},
	// This comes late, as that key may be the first copy's when only the second is left.
	{"its default key, which is live", byKey, byKey, mayTakeOver},
	// A later step may yet give it another namespace, so the claim's decides only where nothing else does.
	{"the live resource of its name in the claim's namespace has it", byClaimedAddress, byAddress, nil},
}

// byOrigin follows a resource from step to step. But two steps can have the same
// overlay of a base, and then the later one's copy is its own.
func byOrigin(c *candidate) string {
	if c.isLaterCopy {
		return ""
	}
	o := &c.origin
	return c.recorded(o.Namespace, o.Name, o.Pin, o.File, o.Generator, o.Item, clue(o.Via...))
}

func byFinalName(c *candidate) string { return c.recorded(c.origin.Final) }

func byAddress(c *candidate) string { return clue(c.Group, c.Kind, c.namespace, c.name) }

func byClaimedAddress(c *candidate) string { return byAddress(&candidate{address: c.claimed}) }

func byNameAlone(c *candidate) string { return clue(c.Group, c.Kind, "", c.name) }

func byRecordedPin(c *candidate) string {
	if c.origin.Pin == "" {
		return ""
	}
	return c.recorded(c.origin.Pin)
}

func byPin(c *candidate) string { return c.origin.Pin }

func byKey(c *candidate) string { return c.key }

// byWrittenName is a weak clue, so it does not reach a resource of another step.
func byWrittenName(c *candidate) string {
	return c.recorded(c.origin.Namespace, c.origin.Name, c.origin.Item, strconv.Itoa(c.origin.Step))
}

// mayTakeOver keeps another overlay from a protected resource that has left the build, and an item from another's.
func mayTakeOver(built, observed *candidate) bool {
	return !observed.origin.Left && (!observed.origin.Exists() || built.origin.Item == observed.origin.Item)
}

// haveSameOverlays is for an edit that renames a resource, and also moves its file or adds a pin.
func haveSameOverlays(built, observed *candidate) bool {
	return len(built.origin.Overlays()) == len(observed.origin.Overlays()) && haveNestedOverlays(built, observed)
}

// haveNestedOverlays also lets that edit add or remove a layer of overlays. One
// that had a pin does not fit: a new pin with a new name is how to replace a resource.
func haveNestedOverlays(built, observed *candidate) bool {
	fewer, more := built.origin.Overlays(), observed.origin.Overlays()
	if len(fewer) > len(more) {
		fewer, more = more, fewer
	}
	return observed.origin.Pin == "" && !slices.ContainsFunc(fewer, func(dir string) bool { return !slices.Contains(more, dir) })
}

// recorded returns a clue from the origin. Each version of a generated resource is another resource.
func (c *candidate) recorded(parts ...string) string {
	if !c.origin.Exists() {
		return ""
	}
	return clue(c.Group, c.Kind, c.origin.Hash, clue(parts...))
}

func clue(parts ...string) string { return strings.Join(parts, "\x00") }

// pairs returns the key of each built resource's only partner, if it is that one's only partner too.
func (r rule) pairs(built map[int]*candidate, observed map[string]*candidate) map[int]string {
	byClue := make(map[string][]*candidate, len(observed))
	for _, c := range observed {
		if clue := r.observed(c); clue != "" {
			byClue[clue] = append(byClue[clue], c)
		}
	}
	pairs, partners := make(map[int]string, len(built)), make(map[string]int, len(observed))
	for i, b := range built {
		count := 0
		for _, c := range byClue[r.built(b)] {
			if r.fit == nil || r.fit(b, c) {
				pairs[i] = c.key
				partners[c.key]++
				count++
			}
		}
		if count > 1 {
			delete(pairs, i)
		}
	}
	maps.DeleteFunc(pairs, func(_ int, key string) bool { return partners[key] > 1 })
	return pairs
}
