// Package charts lets a build use a Helm chart without Helm. When a tree is
// packed, Kustomize runs Helm, and the output goes into the tree. Later builds
// give Kustomize that output in Helm's place.
//
// The chart stays an entry of helmCharts, and does not become a file under
// resources, because each overlay may have it rendered for another namespace.
package charts

import (
	"net/url"
	"path/filepath"
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/kustomize/api/provider"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

const (
	// anyNamespace names the output that serves every namespace. It has a placeholder for it.
	anyNamespace = "_any"
	placeholder  = "__RELEASE_NAMESPACE__"
)

// Stripped returns a chart's entry as a packed tree has it, with only the fields that find its output.
func Stripped(c types.HelmChart) types.HelmChart {
	return types.HelmChart{Name: c.Name, ReleaseName: c.ReleaseName, Namespace: c.Namespace}
}

// outputPath returns where a chart's output for a namespace is, from its kustomization's directory.
func outputPath(c internals.Chart, namespace string) string {
	release := url.PathEscape(c.Name)
	if c.ReleaseName != "" {
		release += "_" + url.PathEscape(c.ReleaseName)
	}
	return filepath.Join(build.FetchedDir, "charts", release, url.PathEscape(namespace)+".yaml")
}

// IsPacked reports whether the tree has the output of a chart of the kustomization in
// dir. An entry with other fields than Stripped leaves has none, or they would be ignored.
func IsPacked(c internals.Chart, dir string, tree *files.Reader) bool {
	outputs, _ := tree.ReadDir(filepath.Dir(filepath.Join(dir, outputPath(c, "")))) // A missing directory has none.
	return len(outputs) > 0 && reflect.DeepEqual(c, internals.Chart{HelmChart: Stripped(c.HelmChart)})
}

// Packed returns the resources of a chart that IsPacked.
func Packed(c internals.Chart, dir string, tree *files.Reader) (resmap.ResMap, error) {
	namespace := c.ReleaseNamespace()
	if len(validation.IsDNS1123Label(namespace)) > 0 {
		return nil, errNamespace // It may be a claim's text, and goes into any field of the output.
	}
	for _, packedFor := range []string{namespace, anyNamespace} {
		file := filepath.Join(dir, outputPath(c, packedFor))
		if _, _, err := tree.CleanedAbs(file); err != nil {
			continue
		}
		data, err := tree.ReadResources(file)
		if err != nil {
			return nil, err
		}
		return parse(string(data), namespace)
	}
	return nil, message.Errorf("it was not packed for this namespace, and its output does more with a namespace than copy it; give the chart a namespace of its own, and pack it again")
}

var errNamespace = message.Errorf("its namespace is not a valid name for one")

// parse reads a chart's output, with a namespace for the placeholder.
func parse(text, namespace string) (resmap.ResMap, error) {
	m, err := resmap.NewFactory(provider.NewDefaultDepProvider().GetResourceFactory()).NewResMapFromBytes([]byte(text))
	if err != nil {
		return nil, err
	}
	for _, r := range m.Resources() {
		document.EachNode(r.YNode(), func(n *yaml.Node) {
			if strings.Contains(n.Value, placeholder) {
				n.Value = strings.ReplaceAll(n.Value, placeholder, namespace)
				if yaml.IsValueNonString(n.Value) {
					n.Style = yaml.DoubleQuotedStyle // A namespace such as 2024 is text.
				}
			}
		})
	}
	return m, nil
}

// format is the reverse of parse.
func format(m resmap.ResMap) (string, error) {
	documents := make([]string, m.Size())
	for i, r := range m.Resources() {
		copied := r.Copy()
		document.Tidy(copied.YNode())
		var err error
		if documents[i], err = copied.String(); err != nil {
			return "", err
		}
	}
	return strings.Join(documents, "---\n"), nil
}
