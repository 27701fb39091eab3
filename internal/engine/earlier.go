package engine

import (
	"net/url"
	"slices"
	"strings"

	kjson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/kustomize/api/resmap"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// addEarlier adds the resources of earlier steps to the root, each as a file.
func (r *run) addEarlier(fs *internals.MemoryFS, root map[string]any) error {
	for _, earlier := range r.req.Earlier {
		var object map[string]any
		if err := kjson.Unmarshal(earlier.JSON, &object); err != nil {
			return err
		}
		facts := build.Facts{EarlierKey: earlier.Key, Holes: earlier.Holes, Nameless: fieldpath.String(object, "metadata", "name") == ""}
		r.trace.Plain(fieldpath.String(object, "metadata", "name"))
		if facts.Nameless {
			fieldpath.Ensure(object, "metadata")["name"] = r.borrowedName(earlier.Key)
		}
		annotations := fieldpath.Object(object, "metadata", "annotations")
		r.earlierOrigins[earlier.Key] = fieldpath.String(annotations, v1beta1.AnnotationOrigin)
		r.trace.Match("^$", r.earlierOrigins[earlier.Key])
		delete(annotations, v1beta1.AnnotationOrigin)

		file := "desired[" + url.PathEscape(earlier.Key) + "]"
		r.tracker.Expect(object, file, facts)
		if err := addFile(fs, file, object); err != nil {
			return err
		}
		appendTo(root, "resources", file)
	}
	return nil
}

// borrowedName returns what a nameless resource is called in the build. That is
// its key, so that a patch can select it, unless another resource has that name.
func (r *run) borrowedName(key string) string {
	name := strings.ReplaceAll(key, ",", "-") // Kustomize panics on a comma.
	if slices.Contains(r.clashes, key) {
		return name + "[nameless]"
	}
	return name
}

// clash returns the key of the nameless resource whose borrowed name made the
// build fail, or "". Only a build can tell what the tree calls its resources.
func (r *run) clash(failure error) string {
	kind, name := message.DuplicateID(failure)
	for _, earlier := range r.req.Earlier {
		var object map[string]any
		if r.borrowedName(earlier.Key) != name || slices.Contains(r.clashes, earlier.Key) || kjson.Unmarshal(earlier.JSON, &object) != nil {
			continue
		}
		if id := build.IDOf(object); id.Kind == kind && id.Name == "" {
			return earlier.Key
		}
	}
	return ""
}

// restoreBorrowedNames undoes a transformer's rename of each nameless resource.
// Its name will be dropped, so no reference may follow it.
func (r *run) restoreBorrowedNames(m resmap.ResMap) error {
	for _, res := range m.Resources() {
		if facts := r.tracker.Facts(res); facts != nil && facts.Nameless && !res.IsNilOrEmpty() {
			if err := res.SetName(facts.WrittenName); err != nil {
				return err
			}
		}
	}
	return nil
}
