package compose

import (
	"fmt"
	"strings"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
)

// argoSelector is how Argo Rollouts points a Service at one version's pods. A
// Service's selector is atomic, so applying ours would remove it.
const argoSelector = "rollouts-pod-template-hash"

// keepNamespace says aloud what Crossplane would do silently.
func (s *Step) keepNamespace(r *Resource) {
	if live, wanted := textAt(r.Live, "metadata", "namespace"), r.namespace(); live != "" && wanted != "" && live != wanted {
		s.Warn("%s stays in namespace %s: a live resource cannot move to %s", r.Key, live, wanted)
		fieldpath.Object(r.Object(), "metadata")["namespace"] = live
	}
}

// keepObserved gives back to other controllers the fields that they move.
func (r *Resource) keepObserved() error {
	if r.Group == "" && r.Kind == "Service" {
		if hash := textAt(r.Live, "spec", "selector", argoSelector); hash != "" && fieldpath.Object(r.Object(), "spec", "selector") != nil {
			fieldpath.Object(r.Object(), "spec", "selector")[argoSelector] = hash
		}
	}
	for text := range strings.SplitSeq(r.built.KeepObserved, ",") {
		if text = strings.TrimSpace(text); text == "" {
			continue
		}
		path, err := fieldpath.Parse(text)
		if err != nil {
			return fmt.Errorf("%s: %s: %w", r.Key, v1beta1.AnnotationKeepObserved, err)
		}
		if r.Live != nil {
			fieldpath.Copy(r.Object(), r.Live.AsMap(), path)
		}
	}
	return nil
}
