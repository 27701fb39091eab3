package message

import (
	"encoding/json"

	"sigs.k8s.io/kustomize/api/types"
)

// Warnings collects a build's warnings. A nil Warnings drops them.
type Warnings struct{ all []error }

// Add adds a warning about an entry of a kustomization.
func (w *Warnings) Add(where, format string, args ...any) {
	if w != nil {
		w.all = append(w.all, At(where, Errorf(format, args...)))
	}
}

// SelectsNothing warns of a selector that matches no resource.
func (w *Warnings) SelectsNothing(where string, selector *types.Selector) {
	fields, _ := json.Marshal(selector) //nolint:errchkjson // It holds only strings.
	w.Add(where, "%s selects nothing", fields)
}

// All returns the warnings, each as an error that knows its place.
func (w *Warnings) All() []error { return w.all }
