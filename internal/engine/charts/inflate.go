package charts

import (
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/kustomize/api/ifc"
	"sigs.k8s.io/kustomize/api/resmap"

	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
)

// probe is a namespace of the greatest length, so that a chart which shortens it shows that.
var probe = "probe" + strings.Repeat("x", validation.DNS1123LabelMaxLength-len("probe"))

// An Output is what Helm makes of a chart.
type Output struct {
	Resources resmap.ResMap
	// Files are for the packed tree, by their path from the kustomization's directory.
	Files map[string]string
	// BoundBy is set for a chart without a namespace whose output serves only some.
	// It names a field that does more with the namespace than copy it.
	BoundBy string
}

// Namespaces are those that a step may give to a chart that has none.
type Namespaces struct {
	Written []string
	// Computed is set if an expression gives one to the whole tree.
	Computed bool
}

// Inflate has Kustomize run Helm.
func Inflate(c internals.Chart, loader ifc.Loader, namespaces Namespaces) (Output, error) {
	defer internals.GoOnline()()
	h := helm{chart: c, loader: loader}
	own := c.ReleaseNamespace()
	if len(validation.IsDNS1123Label(own)) > 0 {
		return Output{}, errNamespace
	}
	resources, err := h.repeatable(own)
	if err != nil {
		return Output{}, err
	}
	out := Output{Files: map[string]string{}, Resources: resources}
	if c.Namespace == "" {
		var text string
		if text, out.BoundBy = h.forAnyNamespace(resources); out.BoundBy == "" {
			out.Files[outputPath(c, anyNamespace)] = text
			return out, nil
		}
		for _, namespace := range namespaces.Written {
			other, err := h.repeatable(namespace)
			if err != nil {
				return Output{}, err
			}
			if out.Files[outputPath(c, namespace)], err = format(other); err != nil {
				return Output{}, err
			}
		}
	}
	out.Files[outputPath(c, own)], err = format(resources)
	return out, err
}

type helm struct {
	chart  internals.Chart
	loader ifc.Loader
}

func (h helm) run(namespace string) (resmap.ResMap, error) {
	h.chart.Namespace = namespace
	m, err := h.chart.Inflate(h.loader)
	if err != nil {
		return nil, message.OfFetch(err)
	}
	return m, nil
}

// repeatable runs Helm twice, and refuses output that differs: each pack would
// change it, and so replace a live password or restart a pod.
func (h helm) repeatable(namespace string) (resmap.ResMap, error) {
	first, err := h.run(namespace)
	if err != nil {
		return nil, err
	}
	// A timestamp differs only once the clock shows another second.
	time.Sleep(time.Until(time.Now().Truncate(time.Second).Add(time.Second)))
	second, err := h.run(namespace)
	if err != nil {
		return nil, err
	}
	if where := files.Difference(first, second); where != "" {
		return nil, message.Errorf("%s differs from run to run; give it a fixed value in the chart's values, or turn that resource off", where)
	}
	return first, nil
}

// forAnyNamespace returns the output with a placeholder for the namespace, if
// filling that in gives the output for the default one. Otherwise it says where that fails.
func (h helm) forAnyNamespace(inDefault resmap.ResMap) (text, boundBy string) {
	const refusal = "one of its templates"
	probed, err := h.run(probe)
	if err != nil {
		return "", refusal
	}
	if text, err = format(probed); err != nil {
		return "", refusal
	}
	text = strings.ReplaceAll(text, probe, placeholder)
	filled, err := parse(text, internals.DefaultNamespace)
	if err != nil {
		return "", refusal
	}
	return text, files.Difference(inDefault, filled)
}
