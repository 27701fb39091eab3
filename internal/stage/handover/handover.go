// Package handover carries from one step of this function to the next what the
// desired state cannot show, such as a resource that is held back. It travels
// in the pipeline's context, which Crossplane discards after the last step.
package handover

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/request"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// format starts the notes. Two releases may serve one pipeline while the function is
// upgraded, and the step must then fail rather than misread what the other has written.
const format = "4 "

// notes is what the context holds, as JSON.
type notes struct {
	Resources    map[string]note `json:",omitempty"`
	Warnings     []string        `json:",omitempty"`
	Waits        []build.Hole    `json:",omitempty"`
	Steps, Trees int             `json:",omitempty"`
	Exposure     build.Exposure  `json:",omitzero"`

	// Crossplane calls a step that requires resources again, with the context of its
	// own answer. Writer tells such a step its own notes, and Before has those that it got.
	Writer string `json:",omitempty"`
	Before *notes `json:",omitempty"`
}

// A note is about one resource. It leaves out what the key and the content show.
type note struct {
	Pin, WrittenName, Item, BuiltName string          `json:",omitempty"`
	Merged, IsRerun                   bool            `json:",omitempty"`
	Leftover                          resource.Class  `json:",omitempty"`
	Holes                             []build.Hole    `json:",omitempty"`
	Moves                             []resource.Move `json:",omitempty"`
	Uses                              []string        `json:",omitempty"`
	// Cluster is set for a resource that is held, whose Content is not wrapped.
	Cluster       string `json:",omitempty"`
	AllowsSecrets bool   `json:",omitempty"`
	// Ready is set for a resource that stands in for those that wait, and is its own readiness.
	Ready *fnv1.Ready `json:",omitempty"`
	// Content is set for a resource that is held, and lacks its holes. A later step
	// selects and patches it as usual, so that holding it causes no error there.
	Content map[string]any `json:",omitempty"`
}

// Earlier is what the steps before this one have made.
type Earlier struct {
	// Resources are in the order of their keys.
	Resources []resource.Resource
	// Warnings are those of this function's steps, and Waits say which of their entries of include wait.
	Warnings []string
	Waits    []build.Hole
	// Steps counts this function's steps, and Trees those that have a tree.
	Steps, Trees int
	// Exposure is that of the secrets which those have read.
	Exposure build.Exposure

	// received are the notes that the step got, and input is the sum of its Input.
	received notes
	input    [sha256.Size]byte
}

// Then returns what has been made once one more step has run. That one's resources and exposure include the earlier ones.
func (e Earlier) Then(in *v1beta1.Input, step Earlier) Earlier {
	step.Warnings, step.Waits, step.Steps, step.Trees = slices.Concat(e.Warnings, step.Warnings), slices.Concat(e.Waits, step.Waits), e.Steps+1, e.Trees
	step.received, step.input = e.received, e.input
	if in.HasTree() {
		step.Trees++
	}
	return step
}

// KeyOf finds an earlier step's resource by its name, for the expressions that decide what this step composes.
func (e Earlier) KeyOf(name string, _ int) (string, error) {
	key, err := resource.KeyOf(name, 0, slices.DeleteFunc(slices.Clone(e.Resources), func(r resource.Resource) bool { return r.Class.IsLeftover() }), nil)
	if errors.Is(err, resource.ErrUnknownName) {
		err = errors.New("names no resource of an earlier step, and only those can decide what exists; move that resource into a step before this one")
	}
	return key, err
}

// Read returns what earlier steps have made. Input is the value.Sum of the request's.
func Read(req *fnv1.RunFunctionRequest, input [sha256.Size]byte, observed resource.Observed, known kinds.Set) (Earlier, error) {
	all, err := earlierNotes(req, input)
	if err != nil {
		return Earlier{}, err
	}
	desired := req.GetDesired().GetResources()
	keys := slices.Concat(value.Keys(desired), value.Keys(all.Resources))
	slices.Sort(keys)

	var resources []resource.Resource
	for _, key := range slices.Compact(keys) {
		n := all.Resources[key]
		class, content := cmp.Or(n.Leftover, resource.EarlierStep), desired[key].GetResource()
		if resource.IsUsage(content) || resource.IsLeaving(content) {
			continue // Only the last step knows what leaves, so each decides that anew.
		}
		if n.Content != nil {
			class = resource.HeldBack
			if content, err = value.ToStruct(n.Content); err != nil {
				return Earlier{}, fmt.Errorf("%s: %w", key, err)
			}
		} else if desired[key] == nil {
			continue // Another function's step has dropped it.
		}
		r := resource.New(class, key, content, observed.Get(key), known)
		r.KeyReason, r.Ready, r.Pin, r.Item = "an earlier step's", desired[key].GetReady(), n.Pin, n.Item
		r.Merged, r.IsRerun, r.Holes, r.Moves = n.Merged, n.IsRerun, n.Holes, n.Moves
		r.Cluster, r.AllowsSecrets, r.Uses = cmp.Or(r.Cluster, n.Cluster), n.AllowsSecrets, n.Uses
		if n.Ready != nil && r.Ready == fnv1.Ready_READY_FALSE {
			r.Ready = *n.Ready
		}
		r.BuiltName, r.WrittenName = cmp.Or(n.BuiltName, r.Name), cmp.Or(n.WrittenName, evidentName(r))
		resources = append(resources, r)
	}
	return Earlier{
		Resources: resources, Warnings: all.Warnings, Waits: all.Waits, Steps: all.Steps, Trees: all.Trees, Exposure: all.Exposure, received: all, input: input,
	}, nil
}

// Warnings returns those of earlier steps, as far as they can be read.
func Warnings(req *fnv1.RunFunctionRequest) []string {
	all, _ := earlierNotes(req, value.Sum(req.GetInput())) // Read reports that.
	return all.Warnings
}

func earlierNotes(req *fnv1.RunFunctionRequest, input [sha256.Size]byte) (notes, error) {
	var all notes
	text, _ := request.GetContextKey(req, expr.PrivateContextKey)
	written, isOurs := strings.CutPrefix(text.GetStringValue(), format)
	if written != "" && (!isOurs || json.Unmarshal([]byte(written), &all) != nil) {
		return notes{}, fmt.Errorf("the context's %s is from another release of this function, or another step has changed it", expr.PrivateContextKey)
	}
	if all.Before != nil && all.Writer == writerOf(req, input) {
		all = *all.Before
	}
	all.Writer, all.Before = "", nil
	return all, nil
}

// writerOf identifies a step, as a request does not say which one it is for. It is a digest
// of the step's Input and of the keys that it was given. Two steps in a row can have the same
// only if they are alike and the first adds no resource, and then the second has nothing to learn.
func writerOf(req *fnv1.RunFunctionRequest, input [sha256.Size]byte) string {
	sum := sha256.Sum256(fmt.Appendf(input[:], "%q", value.Keys(req.GetDesired().GetResources())))
	return hex.EncodeToString(sum[:16])
}

// Write returns the context in which the next step finds what all steps so far
// have made, as Then gives it. MayRepeat is set if the answer requires resources.
func Write(req *fnv1.RunFunctionRequest, made Earlier, mayRepeat bool) (*structpb.Struct, error) {
	all := notes{Resources: map[string]note{}, Warnings: made.Warnings, Waits: made.Waits, Steps: made.Steps, Trees: made.Trees, Exposure: made.Exposure}
	if mayRepeat {
		all.Writer, all.Before = writerOf(req, made.input), &made.received
	}
	for _, r := range made.Resources {
		if n := noteOf(r); !reflect.ValueOf(n).IsZero() {
			all.Resources[r.Key] = n
		}
	}
	text, err := json.Marshal(all)
	fields := map[string]*structpb.Value{}
	maps.Copy(fields, req.GetContext().GetFields())
	fields[expr.PrivateContextKey] = structpb.NewStringValue(format + string(text))
	return &structpb.Struct{Fields: fields}, err
}

func noteOf(r resource.Resource) note {
	n := note{Item: r.Item, Merged: r.Merged, IsRerun: r.IsRerun, Moves: r.Moves, Uses: r.Uses, AllowsSecrets: r.AllowsSecrets}
	if r.Class.IsLeftover() {
		n.Leftover = r.Class
	}
	if r.StandsIn {
		n.Ready = new(r.Ready)
	}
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
		n.Content, n.Holes, n.Cluster = r.Content.Object(), r.Holes, r.Cluster
	}
	return n
}

// evidentName is the written name that needs no note, which keeps the notes of most steps empty.
func evidentName(r resource.Resource) string {
	if resource.IsDefaultKey(r.WithoutCluster(r.Key), r.GroupKind()) {
		key := strings.TrimSuffix(r.Key, "["+r.Item+"]")
		return key[strings.LastIndex(key, "/")+1:]
	}
	return r.Name
}
