package overlay

import (
	"path"

	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// Written is a resource as it is written. In is its file, or the directory whose kustomization generates it, or "" for the Input.
type Written struct{ In, Kind, Namespace, Name string }

// A Maker has the written text of the loop that made a resource, or else of its namespace and name.
type Maker struct{ Loop, NameFrom string }

// noteMaker notes the expression, if any, that a resource or its name comes from. Named has that name.
func (w *walker) noteMaker(kind expr.Text, whole, named expr.Value) {
	var texts, written [2]string
	isComputed := false
	for i, field := range []string{"namespace", "name"} {
		v, _ := named.Get(field)
		if v.Data == nil || v.IsMissing() {
			continue
		}
		text, _ := v.AsText() // The walk reports what is no text.
		texts[i], written[i] = text.String(), text.String()
		// Where an expression gives the whole resource, it may still spell out the name.
		if v.Site != nil && (v.Site != whole.Site || !text.IsSpelledOut()) {
			written[i], isComputed = v.Site.Written, true
		}
	}
	id := Written{Kind: kind.String(), Namespace: texts[0], Name: texts[1]}
	if w.file != nil {
		if id.In = w.file.Name; w.file.Holds == build.HoldsKustomization {
			id.In = path.Dir(id.In)
		}
	}
	switch {
	case whole.Site != nil && whole.Site.IsList && (whole.Site.Reads.Any(expr.Loop) || !kind.IsSpelledOut()):
		w.root.Made[id] = Maker{Loop: whole.Site.Written}
	case isComputed:
		w.root.Made[id] = Maker{NameFrom: written[0] + "/" + written[1]}
	}
}

// isListed reports whether a path is an entry of a list that comes from data. One of a written
// list is a choice instead, even if the XR gives a part of it, as in ['overlays/' + xr.spec.env].
func isListed(path expr.Text, site *expr.Site) bool {
	return site.IsList && (site.Reads.Any(expr.Loop) || !path.Has(expr.Literal))
}
