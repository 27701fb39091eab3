package build

import "path"

// A Slip is a sign that a file has lost resources by mistake. Kustomize builds
// such a file without a word, and so does the function, until that would delete something.
type Slip struct {
	File, Reason string
	// Field is set if the file is a kustomization, and is the one that is at fault.
	Field string
	// OnlyData is set for a slip that people often mean. It keeps only the resources that hold data.
	OnlyData bool
	// IsInComponent is set if the file is a component's, most of which have no resources.
	IsInComponent bool
}

// Affects reports whether the slip could have taken a place out of the build.
func (s Slip) Affects(p Place) bool {
	if s.Field == "" {
		return p.File == s.File
	}
	return p.FieldIn(path.Dir(s.File)) == s.Field
}

// LostField is the slip of a kustomization that lacks a field. If it still composes something,
// any field but resources may well have been taken out on purpose.
func LostField(file, field string, composes bool) Slip {
	return Slip{
		File: file, Field: field, OnlyData: composes && field != FieldResources,
		Reason: "has lost its " + field + "; if that is meant, write " + field + ": []",
	}
}

// IsInRoot reports whether the file is the tree's root kustomization, which is on every resource's way.
func (s Slip) IsInRoot() bool { return s.Field != "" && path.Dir(s.File) == RootDir }
