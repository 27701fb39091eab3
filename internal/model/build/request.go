// Package build describes one Kustomize build: what is asked of the engine,
// and what comes back. Both travel between the server and its workers, and a
// request is also the cache's key, so they are plain data.
package build

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"strings"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
)

// A Builder runs builds. Owner identifies the Composition that asks, so that
// Compositions can take turns. The error for a tree that cannot be built is a *Failure.
type Builder interface {
	Build(ctx context.Context, req Request, owner string) (*Result, error)
}

// A Request asks for a build of a tree.
type Request struct {
	Tree

	// Root is the Input's kustomization, or nil if it has none.
	Root *Root
	// Includes is set if the Input has include, and Copies are what that gives for
	// this XR. They join the root's resources, and are numbered from 1.
	Includes bool
	Copies   []Copy
	// Templates take the place of the tree's files that have values in them.
	Templates []Template
	// Earlier resources join the root's own.
	Earlier []Earlier
	// Renames are applied last, and references follow them.
	Renames []Rename
	// Step and Position are for each resource's Origin.
	Step, Position int

	// Kinds and Stock are the Input's fields.
	Kinds []v1beta1.Kind
	Stock bool
	// MaxResources bounds the build. Zero is no limit.
	MaxResources int
	// Exposure is that of the secrets in the root, the copies and the earlier resources.
	Exposure Exposure
	// Marker is set if some values are tokens, and asks for a Trace. Tokens has their types, by number.
	Marker Marker
	Tokens []TokenType
}

// Key covers all that a build depends on. It takes the whole request, so a field that is added cannot be forgotten.
func (r *Request) Key() (key [sha256.Size]byte, err error) {
	if len(r.Files) > 0 && r.Digest == key {
		return key, errors.New("internal error: the tree has no digest")
	}
	h := sha256.New()
	err = json.NewEncoder(h).Encode(r)
	return [sha256.Size]byte(h.Sum(nil)), err
}

// Size returns the bytes that the request has beside its tree, which many share.
func (r *Request) Size() int {
	size := 0
	for _, root := range r.Overlays() {
		size += root.Size()
	}
	for _, earlier := range r.Earlier {
		size += len(earlier.JSON)
	}
	return size
}

// Overlays returns the Input's kustomization, if it has one, those of the copies, and the templates.
func (r *Request) Overlays() []*Root {
	var all []*Root
	if r.Root != nil {
		all = append(all, r.Root)
	}
	for i := range r.Copies {
		all = append(all, &r.Copies[i].Root)
	}
	for i := range r.Templates {
		all = append(all, &r.Templates[i].Root)
	}
	return all
}

// A Copy is one use of an entry of the Input's include.
type Copy struct {
	Root Root
	// Item is its key, which may be empty. Name says which entry and item it is, for a message.
	Item, Name string
	// Entry is for the Makers of its resources.
	Entry string
}

// A Template is a file of the tree, evaluated for one XR. Its Root has a kustomization, replacements or a
// generator's text as Fields, and anything else as one Document, which lists the outlines of its documents.
type Template struct {
	Name  string
	Holds Contents
	// Copy is the number of the copy that reads it, or 0.
	Copy int
	Root Root
}

// A Root is a kustomization, evaluated for one XR.
type Root struct {
	// Fields is the kustomization as JSON, with each field spelled as Kustomize
	// spells it, and null in the place of each of Documents.
	Fields []byte
	// Documents are the resources, patches and plugins that are given as
	// objects. Kustomize wants them as files or as text.
	Documents []Document
	// SourceValues are those of replacements that came from an expression.
	SourceValues []SourceValue
	// ItemPins are the pins that read a copy's item, and so get no brackets.
	ItemPins []string
	// Slots are those of Fields. No build reads them.
	Slots []Slot `json:"-"`
}

// Size returns the bytes of its JSON.
func (r *Root) Size() int {
	size := len(r.Fields)
	for _, d := range r.Documents {
		size += len(d.JSON)
	}
	return size
}

// An Entry is a place in one of a kustomization's lists, such as patches[2].
type Entry struct {
	Field string
	Index int
}

// A Document is an entry of the root that is given as an object or a list.
type Document struct {
	Entry

	JSON  []byte
	Slots []Slot `json:"-"`
	// Holes are the fields that were left out of JSON.
	Holes []PatchHole
}

// A PatchHole is a hole in a document. Target is the resource that its object
// names, which tells it from the other items of a List.
type PatchHole struct {
	Hole

	Target ID
}

// A SourceValue says more about a replacement's sourceValue than its text can.
type SourceValue struct {
	// Plugin names the inline ReplacementTransformer that has the replacement. It
	// is empty for the root's own replacements.
	Plugin string
	// Index is the replacement's position there.
	Index int
	// IsString keeps it a string where Kustomize would guess its type.
	IsString bool
	// WaitsFor is the expression that will give it, if it is not there yet.
	WaitsFor string
}

// An Earlier resource was desired by an earlier step of the pipeline.
type Earlier struct {
	Key   string
	JSON  []byte
	Slots []Slot `json:"-"`
	Holes []Hole
}

// An ID identifies a resource in a build.
type ID struct{ APIVersion, Kind, Namespace, Name string }

// IDOf returns the ID of a plain object.
func IDOf(object any) ID {
	return ID{
		APIVersion: fieldpath.String(object, "apiVersion"), Kind: fieldpath.String(object, "kind"),
		Namespace: fieldpath.String(object, "metadata", "namespace"), Name: fieldpath.String(object, "metadata", "name"),
	}
}

// WrittenID is IDOf for a resource that a build has yet to load. One with no name goes by its pin.
func WrittenID(object any) ID {
	id := IDOf(object)
	id.Name = cmp.Or(id.Name, fieldpath.String(object, "metadata", "annotations", v1beta1.AnnotationPin))
	return id
}

// A Rename gives a resource another name than the tree would.
type Rename struct {
	From ID // Its name has no generator's hash.
	To   string
	// Hash is the one that a generator would have given it.
	Hash string
}

// IsInline reports whether an entry that a kustomization's author wrote, in a
// list that takes both, is YAML and not a path.
func IsInline(entry string) bool {
	return strings.Contains(entry, "\n") || strings.HasPrefix(entry, "{")
}
