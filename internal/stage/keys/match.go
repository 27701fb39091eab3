package keys

import (
	"cmp"
	"maps"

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
	// isListed is set for a built resource that the root reaches through a list which comes from data.
	isListed bool
	// hasStayer is set once another copy of its base is known to have stayed where it was.
	hasStayer bool
}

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
			built[i] = &candidate{address: o.addressOf(r), claimed: o.claimedAddressOf(r), key: r.DefaultKey, origin: r.Facts.Origin(), isListed: r.Facts.IsListed}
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
		if len(unclaimed) > 0 && len(matches) < len(built) {
			o.noteStayers(built, matches)
		}
	}
	return matches
}

func (o Options) noteStayers(built map[int]*candidate, matches map[int]match) {
	stayed := map[string]bool{}
	for i, m := range matches {
		if built[i].origin.IsWrittenLike(o.Observed.Get(m.key).Origin) {
			stayed[byBase(built[i])] = true
		}
	}
	for _, c := range built {
		c.hasStayer = stayed[byBase(c)]
	}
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
	kind := resource.ClusterKind{GroupKind: live.GroupKind(), Cluster: live.Cluster}
	return &candidate{address: address{kind, cmp.Or(o.Home.In(live.Cluster).XR, live.Namespace), live.Name}, key: live.Key, origin: live.Origin}
}
