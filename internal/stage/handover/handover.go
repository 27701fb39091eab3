// Package handover carries from one step of this function to the next what the
// desired state cannot show, such as a resource that is held back. It travels
// in the pipeline's context, which Crossplane discards after the last step.
package handover

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/request"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/resource"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// notes is what the context holds, as JSON. While the function is upgraded, two
// releases may serve one pipeline, so a field keeps its name.
type notes struct {
	Resources  map[string]note `json:"resources,omitempty"`
	Superseded []string        `json:"kept,omitempty"`
	Protected  []string        `json:"protected,omitempty"`
	Warnings   []string        `json:"warnings,omitempty"`
	Trees      int             `json:"trees,omitempty"`

	// Crossplane calls a step that requires resources again, with the context of its
	// own answer. Writer tells such a step its own notes, and Before has those that it got.
	Writer string `json:"writer,omitempty"`
	Before *notes `json:"before,omitempty"`
}

// A note is about one resource. It leaves out what the key and the content show.
type note struct {
	Pin         string          `json:"pin,omitempty"`
	WrittenName string          `json:"name,omitempty"`
	Item        string          `json:"item,omitempty"`
	BuiltName   string          `json:"built,omitempty"`
	Merged      bool            `json:"merged,omitempty"`
	Holes       []build.Hole    `json:"holes,omitempty"`
	Moves       []resource.Move `json:"moves,omitempty"`
	// Content is set for a resource that is held, and lacks its holes. A later step
	// selects and patches it as usual, so that holding it causes no error there.
	Content map[string]any `json:"draft,omitempty"`
}

// Earlier is what the steps before this one have made.
type Earlier struct {
	// Resources are in the order of their keys.
	Resources []resource.Resource
	// Warnings are those of this function's steps.
	Warnings []string
	// Trees counts those of this function's steps that have a tree.
	Trees int
}

// Then returns what has been made once one more step has left these resources.
func (e Earlier) Then(in *v1beta1.Input, resources []resource.Resource, warnings []string) Earlier {
	e.Resources, e.Warnings = resources, slices.Concat(e.Warnings, warnings)
	if in.HasTree() {
		e.Trees++
	}
	return e
}

// Read returns what earlier steps have made.
func Read(req *fnv1.RunFunctionRequest) (Earlier, error) {
	all, err := earlierNotes(req)
	if err != nil {
		return Earlier{}, err
	}
	desired, observed := req.GetDesired().GetResources(), resource.Observed(req.GetObserved().GetResources())
	keys := slices.Concat(value.Keys(desired), value.Keys(all.Resources))
	slices.Sort(keys)

	var resources []resource.Resource
	for _, key := range slices.Compact(keys) {
		n := all.Resources[key]
		r := resource.Resource{
			Source: resource.EarlierStep, Key: key, KeyReason: "an earlier step's", Pin: n.Pin, Item: n.Item, Merged: n.Merged, Moves: n.Moves,
			Content: resource.StructContent(desired[key].GetResource()), Observed: observed.Get(key), Ready: desired[key].GetReady(),
		}
		switch {
		case n.Content != nil:
			content, err := resource.NewContent(n.Content)
			if err != nil {
				return Earlier{}, fmt.Errorf("%s: %w", key, err)
			}
			r.Source, r.Content, r.Holes = resource.HeldBack, content, n.Holes
		case desired[key] == nil:
			continue // Another function's step has dropped it.
		case slices.Contains(all.Superseded, key):
			r.Source = resource.Superseded
		case slices.Contains(all.Protected, key):
			r.Source = resource.Protected
		}
		content := r.Content.Struct()
		r.GroupVersionKind, r.Namespace, r.Name = resource.KindOf(content), resource.NamespaceOf(content), resource.NameOf(content)
		r.BuiltName, r.WrittenName = cmp.Or(n.BuiltName, r.Name), cmp.Or(n.WrittenName, evidentName(r))
		resources = append(resources, r)
	}
	return Earlier{Resources: resources, Warnings: all.Warnings, Trees: all.Trees}, nil
}

func earlierNotes(req *fnv1.RunFunctionRequest) (notes, error) {
	var all notes
	text, _ := request.GetContextKey(req, expr.PrivateContextKey)
	if text.GetStringValue() != "" && json.Unmarshal([]byte(text.GetStringValue()), &all) != nil {
		return notes{}, fmt.Errorf("the context's %s was changed by another step; pass it on as it is", expr.PrivateContextKey)
	}
	if all.Before != nil && all.Writer == writerOf(req) {
		all = *all.Before
	}
	all.Writer, all.Before = "", nil
	return all, nil
}

// writerOf is the same in each call of one step. It could also be in the next step
// only if that has the same Input and the same resources before it, and so does the same.
func writerOf(req *fnv1.RunFunctionRequest) string {
	input, _ := proto.MarshalOptions{Deterministic: true}.Marshal(req.GetInput()) // It has just been unmarshalled.
	sum := sha256.Sum256(fmt.Appendf(input, "%q", value.Keys(req.GetDesired().GetResources())))
	return hex.EncodeToString(sum[:16])
}

// Write returns the context in which the next step finds what all steps so far
// have made. MayRepeat is set if the answer requires resources.
func Write(req *fnv1.RunFunctionRequest, made Earlier, mayRepeat bool) (*structpb.Struct, error) {
	all := notes{Resources: map[string]note{}, Warnings: made.Warnings, Trees: made.Trees}
	if mayRepeat {
		before, _ := earlierNotes(req) // Read has accepted them.
		all.Writer, all.Before = writerOf(req), &before
	}
	for _, r := range made.Resources {
		if r.Source == resource.Superseded {
			all.Superseded = append(all.Superseded, r.Key)
		}
		if r.Source == resource.Protected {
			all.Protected = append(all.Protected, r.Key)
		}
		if n := noteOf(r); n.Merged || n.Content != nil || n.Moves != nil || n.Pin+n.Item+n.WrittenName+n.BuiltName != "" {
			all.Resources[r.Key] = n
		}
	}
	text, err := json.Marshal(all)
	if _, hadNotes := request.GetContextKey(req, expr.PrivateContextKey); !hadNotes && string(text) == "{}" {
		return req.GetContext(), nil
	}
	fields := map[string]*structpb.Value{}
	maps.Copy(fields, req.GetContext().GetFields())
	fields[expr.PrivateContextKey] = structpb.NewStringValue(string(text))
	return &structpb.Struct{Fields: fields}, err
}

func noteOf(r resource.Resource) note {
	n := note{Item: r.Item, Merged: r.Merged, Holes: r.Holes, Moves: r.Moves}
	if r.Pin != r.Key {
		n.Pin = r.Pin
	}
	if r.WrittenName != evidentName(r) {
		n.WrittenName = r.WrittenName
	}
	if r.BuiltName != r.Name {
		n.BuiltName = r.BuiltName
	}
	if r.IsHeld() {
		n.Content = r.Content.Object()
	}
	return n
}

// evidentName is the written name as far as r's key and content show it.
func evidentName(r resource.Resource) string {
	if resource.IsDefaultKey(r.Key, r.GroupKind()) {
		key := strings.TrimSuffix(r.Key, "["+r.Item+"]")
		return key[strings.LastIndex(key, "/")+1:]
	}
	return r.Name
}
