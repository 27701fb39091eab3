// Package guard has one rule: a call must not create a resource that holds data
// while it deletes a live one of that kind, as that may be a rename.
package guard

import (
	"fmt"
	"slices"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// Options say what is known of the step.
type Options struct {
	Observed resource.Observed
	Tree     build.Tree
	// Step is that of each resource's origin.
	Step int
	// IsSwitchedOff reports whether a resource's item has left its list or loop, or its when is false.
	IsSwitchedOff func(build.Origin) bool
}

// Check returns an error if the rule is broken. Resources are all that the step would desire or hold back.
func (o Options) Check(resources []resource.Resource) error {
	unclaimed := o.Observed.Unclaimed(resources)
	if len(unclaimed) == 0 {
		return nil
	}
	created := slices.DeleteFunc(slices.Clone(resources), func(r resource.Resource) bool { return !r.IsNew() || !r.HoldsData() })
	for _, old := range unclaimed {
		// An earlier step's new resource may be one that has moved there from this step.
		i := slices.IndexFunc(created, func(r resource.Resource) bool {
			return isOfKind(r, old) && (r.Class == resource.ThisStep || old.Origin.Exists() && old.Origin.Step == o.Step)
		})
		if i < 0 || !old.HoldsData() || old.IsLeaving() {
			continue
		}
		if moved := slices.IndexFunc(created, func(r resource.Resource) bool { return o.isMove(r, old) }); moved >= 0 {
			return fmt.Errorf("the live %s %s would be deleted in %s, and created without its data in %s; if that is meant, set allowReplace",
				old.Kind, old.Name, resource.ClusterName(old.Cluster), resource.ClusterName(created[moved].Cluster))
		}
		if !o.isMeant(old.Origin, resources) {
			return refusal(created[i], old)
		}
	}
	return nil
}

func isOfKind(r resource.Resource, old *resource.Live) bool {
	return r.Kind == old.Kind && kinds.Unscoped(r.Group) == kinds.Unscoped(old.Group) ||
		r.Cluster != old.Cluster && resource.TargetKind(r.Content.Struct()) == resource.TargetKind(old.Object)
}

// isMove reports whether a new resource is a live one in another cluster.
func (o Options) isMove(r resource.Resource, old *resource.Live) bool {
	return r.Class == resource.ThisStep && r.Cluster != old.Cluster && r.GroupKind() == old.GroupKind() && old.Origin.Step <= o.Step &&
		(r.Name == old.Name || r.Facts.Origin().Written() == old.Origin.Written())
}

// isMeant lists the deletions that are known to be no rename.
func (o Options) isMeant(old build.Origin, resources []resource.Resource) bool {
	return old.Exists() && (old.Step > o.Step || o.IsSwitchedOff(old) || o.isNotChosen(old, resources))
}

// isNotChosen reports whether a resource's file and overlays are still in the tree,
// and the root merely takes another way.
func (o Options) isNotChosen(old build.Origin, resources []resource.Resource) bool {
	isGone := func(dir string) bool { return len(o.Tree.Names(dir)) == 0 }
	if _, hasFile := o.Tree.Files[old.File]; old.IsInline() || old.File != "" && !hasFile || slices.ContainsFunc(old.Via, isGone) {
		return false
	}
	var inFile, alikeInFile, alike copies
	for _, r := range resources {
		// Another item's resources have nothing to do with it. But a base may move into the copies, or out of them.
		if r.Class != resource.ThisStep || r.Item != old.Item && r.Item != "" && old.Item != "" {
			continue
		}
		now := r.Facts.Origin()
		if slices.Equal(now.Via, old.Via) && (len(old.Via) > 0 || now.File == old.File) {
			return false // Its way is still taken.
		}
		isAlike, isInFile := now.Kind == old.Kind && now.Namespace == old.Namespace && now.Name == old.Name, old.File != "" && now.File == old.File
		inFile.add(r, isInFile)
		alike.add(r, isAlike)
		alikeInFile.add(r, isAlike && isInFile)
	}
	// If the build still reads its file, that must still have it. And a new one like it may take its
	// place only in a swap, which is when another copy stays.
	return inFile.exist == alikeInFile.exist && alike.isSwap() && alikeInFile.isSwap()
}

// copies sums up some resources of the build.
type copies struct{ exist, oneIsNew, oneStays bool }

func (c *copies) add(r resource.Resource, isOne bool) {
	if isOne {
		*c = copies{true, c.oneIsNew || r.IsNew(), c.oneStays || r.Facts.Origin().IsWrittenLike(r.Live.Origin)}
	}
}

func (c copies) isSwap() bool { return !c.oneIsNew || c.oneStays }

func refusal(r resource.Resource, old *resource.Live) error {
	keep := fmt.Sprintf("if they are one, annotate it with %s: %s", v1beta1.AnnotationPin, old.Key)
	switch {
	case r.Group != old.Group && r.Kind == old.Kind:
		keep = "a resource cannot change scope, so to keep that one, go back to " + old.Group
	case r.Facts.IsListed:
		keep = "with include, each entry of a list has a key, and can be swapped at once"
	case r.Item != "":
		keep += ", by an expression that reads the item"
	}
	advice := "to replace it, remove the one and add the other in two edits, or set allowReplace"
	if !old.Origin.Exists() {
		advice += "; if a later step composes it, move that step first"
	}
	return fmt.Errorf("%s would be created, and the live %s %s deleted, which may be a rename; %s; %s", r.InCopy(r.Kind+" "+r.Name), old.Kind, old.Name, keep, advice)
}
