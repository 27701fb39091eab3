package keys

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A rule says that a built and an observed resource are one if they are in one cluster, give the same
// clue, and each fits the other better than any third does. An empty clue matches nothing.
type rule struct {
	reason          string
	built, observed func(*candidate) string
	// fit is 0 for none, and more for a better one. It is nil if the clue is enough.
	fit func(built, observed *candidate) int
}

// rules are tried in order. docs/reference/keys.md has them in words.
var rules = []rule{
	{"the live resource that the same expression named has it", byNameFrom, byNameFrom, nearest},
	{"the live resource of its origin has it", byOrigin, byOrigin, nil},
	{"the live resource with its final name on record has it", byFinalName, byFinalName, nil},
	{"the live resource of its name has it", byAddress, byAddress, nil},
	// The build may have given a namespace to a kind that has none in the cluster.
	{"the live resource of its name has it", byNameAlone, byAddress, nil},
	{"the live resource with its pin on record has it", byRecordedPin, byRecordedPin, nil},
	{"its pin, which is live", byPin, byKey, nil},
	{"the live resource of its written name and overlays has it", byWrittenName, byWrittenName, nestedOverlays},
	{"the live resource of its file and written name has it, under another overlay", byBase, byBase, otherOverlay},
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

func byNameFrom(c *candidate) string {
	if c.origin.NameFrom == "" {
		return ""
	}
	return c.recorded(c.origin.NameFrom, c.origin.Entry, c.origin.Item, strconv.Itoa(c.origin.Step))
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

// byBase is what the copies of one base have in common, within one step and one item.
func byBase(c *candidate) string {
	if c.origin.IsInline() {
		return ""
	}
	// A generated resource has no file, so its directory stands in.
	return clue(byWrittenName(c), c.origin.Generator, cmp.Or(c.origin.File, clue(c.origin.Via[len(c.origin.Overlays()):]...)))
}

// isOtherEntry reports whether a list's entry would take over what another entry has made.
func isOtherEntry(built, observed *candidate) bool {
	return built.isListed && observed.origin.Exists() && built.origin.First() != observed.origin.First()
}

// mayTakeOver keeps another overlay from a protected resource that has left the build, and an item from another's.
func mayTakeOver(built, observed *candidate) int {
	if observed.origin.Left || isOtherEntry(built, observed) || observed.origin.Exists() && built.origin.Item != observed.origin.Item {
		return 0
	}
	return 1
}

// nestedOverlays is for an edit that renames a resource, and also moves its file, adds a pin, or adds or
// removes a layer of overlays. One that had a pin does not fit: a new pin with a new name is how to replace a resource.
func nestedOverlays(built, observed *candidate) int {
	one, other := built.origin.Overlays(), observed.origin.Overlays()
	switch {
	case observed.origin.Pin != "" || isOtherEntry(built, observed) || shared(one, other) < min(len(one), len(other)):
		return 0
	case len(one) == len(other):
		return 2
	}
	return 1
}

// otherOverlay is for a choice, such as prod for dev. Where a base is used several times, each copy goes
// with the one whose way is most like its own. While some copy stays, the edit is a swap instead.
func otherOverlay(built, observed *candidate) int {
	if built.hasStayer || observed.origin.Pin != "" || mayTakeOver(built, observed) == 0 {
		return 0
	}
	return 1 + shared(built.origin.Via, observed.origin.Via)
}

// nearest is for a template that is used twice, or two with the same expression for a name. The way may have changed too.
func nearest(built, observed *candidate) int {
	if isOtherEntry(built, observed) || built.origin.File != observed.origin.File && built.origin.Name != observed.origin.Name {
		return 0
	}
	return 1 + shared(built.origin.Via, observed.origin.Via)
}

// shared counts the directories that two ways have in common.
func shared(one, other []string) int {
	return len(slices.DeleteFunc(slices.Clone(one), func(dir string) bool { return !slices.Contains(other, dir) }))
}

// recorded returns a clue from the origin. Each version of a generated resource is another resource.
func (c *candidate) recorded(parts ...string) string {
	if !c.origin.Exists() {
		return ""
	}
	return clue(c.Group, c.Kind, c.origin.Hash, clue(parts...))
}

func clue(parts ...string) string { return strings.Join(parts, "\x00") }

// pairs returns the key of each built resource's best partner, if it is that one's best partner too.
func (r rule) pairs(built map[int]*candidate, observed map[string]*candidate) map[int]string {
	byClue := make(map[string][]*candidate, len(observed))
	for _, c := range observed {
		if clue := r.observed(c); clue != "" {
			byClue[clue] = append(byClue[clue], c)
		}
	}
	ofBuilt, ofObserved := make(map[int]best[string], len(built)), make(map[string]best[int], len(observed))
	for i, b := range built {
		for _, c := range byClue[r.built(b)] {
			fit := 1
			if b.Cluster != c.Cluster {
				continue
			} else if r.fit != nil {
				fit = r.fit(b, c)
			}
			ofBuilt[i], ofObserved[c.key] = ofBuilt[i].or(c.key, fit), ofObserved[c.key].or(i, fit)
		}
	}
	pairs := make(map[int]string, len(ofBuilt))
	for i, one := range ofBuilt {
		if other := ofObserved[one.partner]; one.isAlone && other.isAlone && other.partner == i {
			pairs[i] = one.partner
		}
	}
	return pairs
}

// best is the partner that fits best so far. IsAlone is set if it fits at all, and no other as well.
type best[P any] struct {
	partner P
	fit     int
	isAlone bool
}

func (b best[P]) or(partner P, fit int) best[P] {
	if fit > b.fit {
		return best[P]{partner, fit, true}
	}
	b.isAlone = b.isAlone && fit < b.fit
	return b
}
