package compose

import (
	"encoding/json"
	"fmt"
	"maps"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/expr"
)

// ledgerKey is where steps of this function leave word for later ones.
// Crossplane discards the context after the last step, so it is never stored.
const ledgerKey = expr.PrivateContextKey

type ledger struct {
	Resources map[string]note `json:"resources,omitempty"`
	Kept      []string        `json:"kept,omitempty"`
}

// A note says what the desired state does not show about a resource.
type note struct {
	Pin         string       `json:"pin,omitempty"`
	WrittenName string       `json:"name,omitempty"`
	BuiltName   string       `json:"built,omitempty"`
	Merged      bool         `json:"merged,omitempty"`
	Holes       []build.Hole `json:"holes,omitempty"`
	// Draft is a waiting resource without its missing values. A later step
	// selects and patches it as usual, so that waiting causes no error there.
	Draft map[string]any `json:"draft,omitempty"`
}

func readLedger(context *structpb.Struct) (ledger, error) {
	var l ledger
	if text := textAt(context, ledgerKey); text != "" && json.Unmarshal([]byte(text), &l) != nil {
		return l, fmt.Errorf("the context's %s was changed by another step; pass it on as it is", ledgerKey)
	}
	return l, nil
}

// context returns the request's context, with the ledger brought up to date.
func (s *Step) context() (*structpb.Struct, error) {
	l := ledger{Resources: map[string]note{}, Kept: s.kept}
	for _, r := range s.Resources {
		n := note{Merged: r.Merged, Holes: r.holes}
		if r.Pin != r.Key {
			n.Pin = r.Pin
		}
		if r.WrittenName != r.evidentName() {
			n.WrittenName = r.WrittenName
		}
		if r.BuiltName != r.Name {
			n.BuiltName = r.BuiltName
		}
		if r.Waits() {
			n.Draft = r.Object()
		}
		if n.Merged || n.Draft != nil || n.Pin+n.WrittenName+n.BuiltName != "" {
			l.Resources[r.Key] = n
		}
	}
	if len(l.Resources)+len(l.Kept) == 0 && at(s.req.GetContext(), ledgerKey) == nil {
		return s.req.GetContext(), nil
	}
	text, err := json.Marshal(l)
	fields := map[string]*structpb.Value{}
	maps.Copy(fields, s.req.GetContext().GetFields())
	fields[ledgerKey] = structpb.NewStringValue(string(text))
	return &structpb.Struct{Fields: fields}, err
}
