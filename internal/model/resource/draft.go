package resource

import (
	"slices"
)

// A Draft is what a stage is going to return. Most stages change nothing for most
// XRs, so it copies the resources that it was given only when one is edited.
type Draft struct {
	resources []Resource
	isCopy    bool
}

// DraftOf returns a Draft with no edits.
func DraftOf(resources []Resource) *Draft { return &Draft{resources: resources} }

// Edit returns a resource that may be changed.
func (d *Draft) Edit(i int) *Resource {
	if !d.isCopy {
		d.resources, d.isCopy = slices.Clone(d.resources), true
	}
	return &d.resources[i]
}

// All returns the resources, to which more may be appended.
func (d *Draft) All() []Resource { return slices.Clip(d.resources) }
