package engine

import (
	"encoding/json"

	"github.com/functionkustomize/function-kustomize/internal/build"
	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
)

// PathsOf maps each path that a kustomization of the Input names to the use of a
// file there. It passes over inline YAML, and a URL has no login.
func PathsOf(kustomization map[string]any) map[string]Use {
	var k files.Kustomization
	text, _ := json.Marshal(kustomization) //nolint:errchkjson // It was read from YAML.
	// The Input has objects and expressions where Kustomize wants other types. This skips just those.
	_ = json.Unmarshal(text, &k.Kustomization)
	k.FixKustomization()
	paths := map[string]Use{}
	for _, l := range k.Links() {
		if files.IsRemote(l.Path) {
			l.Path = message.Address(l.Path)
		}
		if !build.IsInline(l.Path) {
			paths[l.Path] = max(paths[l.Path], useOf(l.Path, l.Role))
		}
	}
	return paths
}
