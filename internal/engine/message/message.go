// Package message words a build's errors. Kustomize's own errors quote
// literals, patches and whole resources, any of which may hold a secret. So
// every error counts as Kustomize's, and is reworded, unless it was made here.
package message

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"sigs.k8s.io/kustomize/api/types"
)

// A safeError holds only text that may be shown.
type safeError struct {
	where string // A file or an entry of a kustomization. It may be empty.
	text  string
}

func (e safeError) Error() string {
	if e.where == "" {
		return e.text
	}
	return e.where + ": " + e.text
}

// Errorf returns an error that may be shown. Its arguments must be names, keys
// and paths, or errors, which it rewords.
func Errorf(format string, args ...any) error {
	args = slices.Clone(args)
	for i, arg := range args {
		if err, ok := arg.(error); ok {
			args[i] = Reworded(err)
		}
	}
	return safeError{text: fmt.Sprintf(format, args...)}
}

// Own vouches for an error of one of this program's packages that quote no
// value, such as document and fieldpath. It returns nil for nil.
func Own(err error) error {
	if err == nil {
		return nil
	}
	return safeError{text: err.Error()}
}

// At returns err with the file or entry where it happened, or nil for nil.
func At(where string, err error) error {
	if err == nil {
		return nil
	}
	return safeError{where: where, text: Reworded(err).Error()}
}

// Where returns the place that At gave to err, or "".
func Where(err error) string {
	safe, _ := errors.AsType[safeError](err)
	return safe.where
}

// Reworded returns err as an error that may be shown.
func Reworded(err error) error {
	if safe, ok := errors.AsType[safeError](err); ok {
		return safe
	}
	_, text := innermost(err.Error())
	return safeError{text: reword(text)}
}

// Directory returns the directory in which Kustomize says that err happened,
// or "" if that is the root's.
func Directory(err error) string {
	dir, _ := innermost(err.Error())
	return dir
}

// Warnings collects a build's warnings. A nil Warnings drops them.
type Warnings struct{ all []Warning }

// A Warning is an error that knows its place. Kind and Name are those of build.Warning.
type Warning struct {
	Err        error
	Kind, Name string
}

// Add adds a warning about an entry of a kustomization.
func (w *Warnings) Add(where, format string, args ...any) {
	if w != nil {
		w.all = append(w.all, Warning{Err: At(where, Errorf(format, args...))})
	}
}

// SelectsNothing warns of a selector that matches no resource.
func (w *Warnings) SelectsNothing(where string, selector *types.Selector) {
	fields, _ := json.Marshal(selector) //nolint:errchkjson // It holds only strings.
	w.Add(where, "%s selects nothing", fields)
	if w != nil && (selector.Name != "" || selector.LabelSelector+selector.AnnotationSelector == "") {
		last := &w.all[len(w.all)-1]
		last.Kind, last.Name = selector.Kind, selector.Name
	}
}

// All returns the warnings.
func (w *Warnings) All() []Warning { return w.all }
