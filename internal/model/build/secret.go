package build

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
)

// A Reach says which messages could show a secret, from where it stands.
type Reach int

// The reaches, in order. Zero is for no secret at all.
const (
	// InData is where no message looks.
	InData Reach = iota + 1
	// InField is a selector, a key, or a field such as a container's name. A build or a merge of variables may quote those.
	InField
	// InName is a resource's name, or one of the function's annotations. Any message may quote those.
	InName
)

// ReachAt returns the reach of a secret in a resource's field. If that is no scalar, it may hold any fields.
func ReachAt(path fieldpath.Fields, isScalar bool) Reach {
	isUnder := func(fields ...string) bool { return path.Overlaps(fields) }
	switch {
	case (isUnder("data") || isUnder("stringData")) && len(path) > 0 && len(path) <= 2:
		return InData
	case isUnder("apiVersion"), isUnder("kind"), isUnder("metadata", "name"), isUnder("metadata", "namespace"),
		isUnder("metadata", "annotations") && (len(path) < 3 || IsOwnAnnotation(path[2])):
		return InName
	case !isScalar || fieldpath.IsName(path[len(path)-1]):
		return InField
	}
	return InData
}

// An Exposure is the furthest reach of some secrets.
type Exposure struct {
	Reach Reach `json:",omitempty"`
	// Place is in the Input or the tree. It is empty for InData, which many XRs can then share.
	Place string `json:",omitempty"`
	// Delimiters are those at which a replacement may have cut one.
	Delimiters []string `json:",omitempty"`
}

// Add notes more secrets.
func (e *Exposure) Add(other Exposure) {
	if other.Reach > e.Reach && other.Reach > InData {
		e.Place = other.Place
	}
	e.Reach = max(e.Reach, other.Reach)
	if len(other.Delimiters) > 0 {
		e.Delimiters = slices.Compact(slices.Sorted(slices.Values(slices.Concat(e.Delimiters, other.Delimiters))))
	}
}

// WithPieces returns some secrets, and what the delimiters cut them into.
func (e *Exposure) WithPieces(secrets []string) []string {
	for _, delimiter := range e.Delimiters {
		for _, secret := range secrets {
			if pieces := strings.Split(secret, delimiter); len(pieces) > 1 {
				secrets = append(secrets, pieces...)
			}
		}
	}
	return secrets
}

// Instead returns what is said in the place of a message that could show the secret.
func (e *Exposure) Instead(summary string) string {
	return fmt.Sprintf("%s; the details are left out, as they could show the secret in %s", summary, e.Place)
}

// Withhold returns an error with a summary for its text, if the secret has a reach.
func (e *Exposure) Withhold(err error, reach Reach, summary string) error {
	if _, isWithheld := errors.AsType[withheldError](err); err == nil || isWithheld || e.Reach < reach {
		return err
	}
	if _, isBuilds := errors.AsType[*Failure](err); isBuilds {
		return err // The build knows of the secret itself.
	}
	return withheldError{e.Instead(summary), err}
}

type withheldError struct {
	text  string
	cause error
}

func (e withheldError) Error() string { return e.text }
func (e withheldError) Unwrap() error { return e.cause }
