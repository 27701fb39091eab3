package keys

import (
	"cmp"
	"maps"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// A candidate is a built or an observed resource, as far as the rules read it.
type candidate struct {
	address

	// claimed is a built resource's address, with the claim's namespace if it has none.
	claimed address
	// key is an observed resource's key, or a built one's default key.
	key string
	// origin is empty for an observed resource that has no record.
	origin build.Origin
	// isLaterCopy is set for a later step's copy of a base that this step uses too.
	isLaterCopy bool
}

func (c *candidate) hasNameInKey() bool { return strings.HasSuffix(c.key, "/"+c.name) }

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
		case r.Class == resource.ThisStep:
			built[i] = &candidate{address: o.addressOf(r), claimed: o.claimedAddressOf(r), key: r.DefaultKey, origin: r.Facts.Origin()}
			built[i].origin.Step = o.Step
		case r.IsRerun && r.InBuild && r.Class == resource.EarlierStep:
			// This step's build may give it the name of the live Job after all. Then it is no new one.
			built[i] = &candidate{address: o.addressOf(r), claimed: o.claimedAddressOf(r)}
		}
	}
	for _, rule := range rules {
		if len(unclaimed) == 0 || len(matches) == len(built) {
			break
		}
		for i, key := range rule.pairs(built, unclaimed) {
			if _, done := matches[i]; !done {
				matches[i] = match{key, rule.reason}
				delete(unclaimed, key)
			}
		}
	}
	return matches
}

// candidates returns the observed resources that no earlier step composes, by key.
func (o Options) candidates(resources []resource.Resource) map[string]*candidate {
	observed := maps.Clone(o.Observed)
	for _, r := range resources {
		if !r.Class.IsLeftover() {
			delete(observed, r.Key)
		}
	}
	all, own := make(map[string]*candidate, len(observed)), make(map[build.Written]bool, len(observed))
	for key, live := range observed {
		c := o.candidate(live)
		all[key] = c
		if c.origin.Step == o.Step {
			own[c.origin.Written()] = true
		}
	}
	for _, c := range all {
		c.isLaterCopy = c.origin.Step > o.Step && own[c.origin.Written()]
	}
	return all
}

func (o Options) candidate(live *resource.Live) *candidate {
	return &candidate{address: address{live.GroupKind(), cmp.Or(o.Home.XR, live.Namespace), live.Name}, key: live.Key, origin: live.Origin}
}
