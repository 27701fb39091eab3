package engine

import (
	"bytes"
	"cmp"
	"slices"

	"sigs.k8s.io/kustomize/api/ifc"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"

	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// Kustomize runs only the kinds of plugin that it has built in, so the finisher
// is listed as one of those, under a name of its own.
const (
	finisherName   = "function-kustomize-renames"
	finisherConfig = "{apiVersion: builtin, kind: HashTransformer, metadata: {name: " + finisherName + "}}"
)

// The finisher is the root's last transformer, and gives resources their final
// names. Kustomize resolves references after it, so they follow.
type finisher struct {
	*hook

	// isOurs is false for a HashTransformer that the user lists.
	isOurs bool
	hasher ifc.KustHasher
}

func (f *finisher) Config(helpers *resmap.PluginHelpers, config []byte) error {
	f.isOurs = bytes.Contains(config, []byte(finisherName))
	f.hasher = helpers.ResmapFactory().RF().Hasher()
	return f.stock.Config(helpers, config)
}

func (f *finisher) Transform(m resmap.ResMap) error {
	if !f.isOurs {
		return f.stock.Transform(m)
	}
	for _, r := range m.Resources() {
		rename := f.run.renameOf(r)
		var err error
		switch {
		case rename.To != "":
			facts := f.run.tracker.Facts(r)
			facts.RenamedFrom, facts.Hash = rename.From.Name, rename.Hash
			err = internals.SetFinalName(r, rename.To)
		case f.run.hasMarks && r.NeedHashSuffix():
			err = f.addHash(r)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// forgetFinisher takes it out of the list that buildMetadata's transformerAnnotations asks for.
// Only some XRs have it, and it is none of the tree's.
func forgetFinisher(r *resource.Resource) error {
	all, err := r.GetTransformations()
	isOurs := func(o *resource.Origin) bool { return o != nil && o.ConfiguredBy.Name == finisherName }
	if err != nil || !slices.ContainsFunc(all, isOurs) {
		return nil //nolint:nilerr // Kustomize has added nothing to a list that it cannot read.
	}
	err = r.ClearTransformations()
	for _, origin := range slices.DeleteFunc(all, isOurs) {
		err = cmp.Or(err, r.AddTransformation(origin))
	}
	return err
}

// addHash gives a generated resource the hash of what it will hold once its
// marks are gone. The hash is part of its key.
func (f *finisher) addHash(r *resource.Resource) error {
	unmarked := r.DeepCopy()
	unmarkAll(unmarked.YNode())
	hash, err := unmarked.Hash(f.hasher)
	if err != nil {
		return err
	}
	return internals.SetFinalName(r, r.GetName()+"-"+hash)
}

// renameOf returns the one of the request's Renames that applies to res, or an empty one.
func (r *run) renameOf(res *resource.Resource) build.Rename {
	id := files.IDOf(res)
	id.Name, id.Namespace = r.unmarked(id.Name), r.unmarked(id.Namespace)
	r.trace.Compare(id.Name, id.Namespace)
	for _, rename := range r.req.Renames {
		if rename.From == id {
			return rename
		}
	}
	return build.Rename{}
}
