package engine

import (
	"net/url"
	"strings"

	kjson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/kustomize/api/resmap"

	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
)

// addEarlier adds the resources of earlier steps to the root, each as a file.
func (r *run) addEarlier(fs *internals.MemoryFS, root map[string]any) error {
	for _, earlier := range r.req.Earlier {
		var object map[string]any
		if err := kjson.Unmarshal(earlier.JSON, &object); err != nil {
			return err
		}
		facts := build.Facts{EarlierKey: earlier.Key, Holes: earlier.Holes, Nameless: fieldpath.String(object, "metadata", "name") == ""}
		if facts.Nameless {
			// Kustomize panics on a comma in a name.
			fieldpath.Ensure(object, "metadata")["name"] = strings.ReplaceAll(earlier.Key, ",", "-")
		}
		file := "desired[" + url.PathEscape(earlier.Key) + "]"
		r.tracker.Expect(object, file, facts)
		if err := addFile(fs, file, object); err != nil {
			return err
		}
		appendTo(root, "resources", file)
	}
	return nil
}

// restoreBorrowedNames undoes a transformer's rename of each nameless resource.
// Its name will be dropped, so no reference may follow it.
func (r *run) restoreBorrowedNames(m resmap.ResMap) error {
	if len(r.req.Earlier) == 0 {
		return nil
	}
	for _, res := range m.Resources() {
		if facts := r.tracker.Facts(res); facts != nil && facts.Nameless && !res.IsNilOrEmpty() {
			if err := res.SetName(facts.WrittenName); err != nil {
				return err
			}
		}
	}
	return nil
}
