package main

import (
	"maps"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/resource"
)

// A liveSet holds an XR's live resources, by key.
type liveSet map[string]object

// apply returns what is live once Crossplane has acted on a response. It
// deletes what is not desired, and never renames or moves a resource.
func (c liveSet) apply(rsp *fnv1.RunFunctionResponse) liveSet {
	after := liveSet{}
	for key, desired := range rsp.GetDesired().GetResources() {
		o := desired.GetResource().AsMap()
		for _, field := range []string{"name", "namespace"} {
			if old := fieldpath.String(c[key], "metadata", field); old != "" {
				fieldpath.Ensure(o, "metadata")[field] = old
			}
		}
		after[key] = o
	}
	return after
}

// with returns a copy of the set, with what others have written to it.
func (c liveSet) with(changes map[string]object) liveSet {
	after := liveSet{}
	maps.Copy(after, c)
	for key, change := range changes {
		after[key] = merged(c[key], change)
	}
	return after
}

func merged(base, top object) object {
	out := object{}
	maps.Copy(out, base)
	for name, v := range top {
		if child, ok := v.(object); ok {
			v = merged(fieldpath.Object(out, name), child)
		}
		out[name] = v
	}
	return out
}

// changes names the resources that are new in after, and those that are gone.
func (c liveSet) changes(after liveSet) (created, deleted []string) {
	only := func(in, notIn liveSet) []string {
		names := []string{}
		for key, o := range in {
			if notIn[key] == nil {
				names = append(names, resource.NameOf(o))
			}
		}
		slices.Sort(names)
		return names
	}
	return only(after, c), only(c, after)
}

// withoutOrigin returns a resource's content as it would be with no record.
func withoutOrigin(content *structpb.Struct) object {
	o := content.AsMap()
	annotations := fieldpath.Object(o, "metadata", "annotations")
	if annotations[v1beta1.AnnotationOrigin] == nil {
		return o
	}
	delete(annotations, v1beta1.AnnotationOrigin)
	if len(annotations) == 0 {
		delete(fieldpath.Object(o, "metadata"), "annotations")
	}
	return o
}
