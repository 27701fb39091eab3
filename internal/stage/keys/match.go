package keys

import (
	"cmp"
	"maps"
	"strconv"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/resource"
)

// A candidate is a built or an observed resource, as far as the rules read it.
type candidate struct {
	address

	// key is an observed resource's key, or a built one's default key.
	key string
	// origin is empty for an observed resource that has no record.
	origin build.Origin
}

// A rule says that a built and an observed resource are one if they give the
// same clue, and no other gives it. An empty clue matches nothing.
type rule struct {
	reason          string
	built, observed func(*candidate) string
}

// rules are tried in order. docs/deletion.md has them in words.
var rules = []rule{
	{"the live resource of its origin has it", byOrigin, byOrigin},
	{"the live resource with its final name on record has it", byFinalName, byFinalName},
	{"the live resource of its name has it", byAddress, byAddress},
	// The build may have given a namespace to a kind that has none in the cluster.
	{"the live resource of its name has it", byNameAlone, byAddress},
	{"the live resource with its pin on record has it", byRecordedPin, byRecordedPin},
	{"its pin, which is live", byPin, byKey},
	{"its default key, which is live", byKey, byKey},
	{"the live resource of its written name and overlays has it", byOverlays, byOverlaysUnlessPinned},
}

func byOrigin(c *candidate) string {
	o := &c.origin
	return c.recorded(o.Namespace, o.Name, o.Pin, o.File, o.Generator, clue(o.Via...))
}

func byFinalName(c *candidate) string { return c.recorded(c.origin.Final) }

func byAddress(c *candidate) string { return clue(c.Group, c.Kind, c.namespace, c.name) }

func byNameAlone(c *candidate) string { return clue(c.Group, c.Kind, "", c.name) }

func byRecordedPin(c *candidate) string {
	if c.origin.Pin == "" {
		return ""
	}
	return c.recorded(c.origin.Pin)
}

func byPin(c *candidate) string { return c.origin.Pin }

func byKey(c *candidate) string { return c.key }

// byOverlays is for an edit that both moves a resource's file and renames it. It
// is a weak clue, so it does not reach a resource of another step.
func byOverlays(c *candidate) string {
	o := &c.origin
	return c.recorded(o.Namespace, o.Name, strconv.Itoa(o.Step), clue(o.Overlays()...))
}

// byOverlaysUnlessPinned lets a new pin and a new name together replace a resource.
func byOverlaysUnlessPinned(c *candidate) string {
	if c.origin.Pin != "" {
		return ""
	}
	return byOverlays(c)
}

// recorded returns a clue from the origin. Each version of a generated resource is another resource.
func (c *candidate) recorded(parts ...string) string {
	if c.origin.Name == "" {
		return ""
	}
	return clue(c.Group, c.Kind, c.origin.Hash, clue(parts...))
}

func clue(parts ...string) string { return strings.Join(parts, "\x00") }

// A match is the key of the observed resource that a built one is, and the rule that says so.
type match struct{ key, reason string }

// match returns the matches by the resource's index. No observed resource has two.
func (o Options) match(resources []resource.Resource) map[int]match {
	matches, unclaimed := map[int]match{}, o.candidates(resources)
	if len(unclaimed) == 0 {
		return matches
	}
	built := map[int]*candidate{}
	for i, r := range resources {
		switch {
		case r.Source == resource.ThisStep:
			built[i] = &candidate{address: o.addressOf(r), key: r.DefaultKey, origin: r.Built.Origin()}
			built[i].origin.Step = o.Step
		case isRerunByEarlierStep(r):
			built[i] = &candidate{address: o.addressOf(r)}
		}
	}
	for _, rule := range rules {
		if len(unclaimed) == 0 || len(matches) == len(built) {
			break
		}
		keys := unique(unclaimed, rule.observed)
		for clue, i := range unique(built, rule.built) {
			if _, done := matches[i]; !done && keys[clue] != "" {
				matches[i] = match{keys[clue], rule.reason}
				delete(unclaimed, keys[clue])
			}
		}
	}
	return matches
}

// candidates returns the observed resources that no earlier step composes, by key.
func (o Options) candidates(resources []resource.Resource) map[string]*candidate {
	observed := maps.Clone(o.Observed)
	for _, r := range resources {
		if !r.Source.IsLeftover() {
			delete(observed, r.Key)
		}
	}
	all := make(map[string]*candidate, len(observed))
	for key := range observed {
		object := observed.Get(key)
		origin, _ := resource.OriginOf(object)
		where := address{resource.KindOf(object).GroupKind(), cmp.Or(o.XRNamespace, resource.NamespaceOf(object)), resource.NameOf(object)}
		all[key] = &candidate{address: where, key: key, origin: origin}
	}
	return all
}

// unique lists the candidates that are the only ones to give their clue.
func unique[K comparable](candidates map[K]*candidate, clueOf func(*candidate) string) map[string]K {
	found, repeated := make(map[string]K, len(candidates)), []string{""}
	for k, c := range candidates {
		clue := clueOf(c)
		if _, twice := found[clue]; twice && clue != "" {
			repeated = append(repeated, clue)
		}
		found[clue] = k
	}
	for _, clue := range repeated {
		delete(found, clue)
	}
	return found
}
