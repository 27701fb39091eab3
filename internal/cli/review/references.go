package review

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// The build has followed each reference that it knows. What is left can only be
// guessed at, so this warns and changes nothing.

// host finds the first label of a URL's host, or of a name with a port or in the cluster's DNS.
var host = regexp.MustCompile(`(?://|@)([a-z0-9-]+)(?:[:/]|$)|(?:^|[/@=\s])([a-z0-9-]+)(?::\d+(?:/|$)|\.[a-z0-9-]+\.svc\b)`)

// staleReferences finds the fields that seem to name a resource by the name that it was written with.
func staleReferences(subjects []subject) []string {
	renamed := map[string][]subject{}
	for _, s := range subjects {
		isStillUsed := func(other subject) bool {
			return resource.NameOf(other.content) == s.made.WrittenName && other.content["kind"] == s.content["kind"]
		}
		if s.made.InBuild && !s.made.Facts.Nameless && !slices.ContainsFunc(subjects, isStillUsed) {
			renamed[s.made.WrittenName] = append(renamed[s.made.WrittenName], s)
		}
	}
	if len(renamed) == 0 {
		return nil
	}
	var findings []string
	for _, from := range subjects {
		eachText(from.content, nil, nil, func(f textField) {
			if to, found := f.names(from, renamed); found {
				findings = append(findings, fmt.Sprintf("%s: %s still holds the old name of %s; if it is a reference, describe it under kinds, or set it with a replacement",
					from.key, f.path, to.key))
			}
		})
	}
	return slices.Compact(findings)
}

// A textField is a string in a resource, and the map that it stands in.
type textField struct {
	path   fieldpath.Fields
	holder object
	text   string
}

func eachText(v any, at fieldpath.Fields, holder object, f func(textField)) {
	switch v := v.(type) {
	case string:
		f(textField{at, holder, v})
	case []any:
		for _, entry := range v {
			eachText(entry, at, holder, f)
		}
	case object:
		for _, name := range value.Keys(v) {
			if name != "metadata" {
				eachText(v[name], at.Child(name), v, f)
			}
		}
	}
}

// names returns the renamed resource that f seems to name.
func (f textField) names(from subject, renamed map[string][]subject) (subject, bool) {
	for _, to := range renamed[f.text] {
		if to.key != from.key && f.mayName(from, to.made.Kind) {
			return to, true
		}
	}
	if !strings.ContainsAny(f.text, ":.") || f.path[len(f.path)-1] == "image" {
		return subject{}, false
	}
	for _, match := range host.FindAllStringSubmatch(f.text, -1) {
		for _, to := range renamed[match[1]+match[2]] {
			if to.made.Kind == "Service" && to.made.Group == "" {
				return to, true
			}
		}
	}
	return subject{}, false
}

// holdsPairs matches the maps whose keys are their author's words, and so say nothing of what a value is.
var holdsPairs = regexp.MustCompile(`(?i)(labels|annotations|tags|^data|^stringData|^variables)$|^(selector|nodeSelector)$`)

// mayName reports whether f's own name, or a kind beside it, makes it a reference to a kind.
func (f textField) mayName(from subject, kind string) bool {
	field := f.path[len(f.path)-1]
	if len(f.path) > 1 && holdsPairs.MatchString(f.path[len(f.path)-2]) {
		return false
	}
	if field == "name" && len(f.path) > 1 {
		if stated := fieldpath.String(f.holder, "kind"); stated != "" {
			return stated == kind
		}
		field = f.path[len(f.path)-2]
		isRef := strings.HasSuffix(field, "Ref") || strings.HasSuffix(field, "Refs")
		// All references of Kubernetes' own kinds and of managed resources are known, or say their kind.
		isOpen := !kinds.Kubernetes(resource.KindOf(from.content).Group) && !from.made.Facts.Managed
		if isRef && isOpen && !mentions(field, "Secret") && !mentions(field, "ConfigMap") {
			return true
		}
	}
	return mentions(field, kind)
}

func mentions(field, kind string) bool {
	return strings.Contains(strings.ToLower(field), strings.ToLower(kind))
}
