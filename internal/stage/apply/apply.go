// Package apply changes what server-side apply would make something else of than the author means.
package apply

import (
	"encoding/base64"
	"fmt"
	"regexp"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// Prepare returns the resources, with this step's as they are to be sent.
func Prepare(resources []resource.Resource) ([]resource.Resource, error) {
	draft := resource.DraftOf(resources)
	for i, r := range resources {
		isSecret, mayEmpty := r.Group == "" && r.Kind == "Secret", r.Facts.HasEmptyMap && r.Live.Exists()
		if !isOwn(r) || !isSecret && !r.IsJob() && !mayEmpty {
			continue
		}
		object := r.Content.Object()
		var err error
		switch {
		case isSecret:
			err = encodeStringData(object)
		case r.IsJob():
			kinds.DropNulls(object, kinds.Job, false)
			// Crossplane would create the Job again each time that it is cleaned up.
			delete(fieldpath.Object(object, "spec"), "ttlSecondsAfterFinished")
		}
		if err == nil && mayEmpty {
			var applied resource.Content
			applied, _, err = r.Live.LastApplied()
			dropEmptied(object, applied.Object())
		}
		if err == nil {
			draft.Edit(i).Content, err = resource.NewContent(object)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", r.Key, err)
		}
	}
	return draft.All(), nil
}

// isOwn reports whether this step has built r, or has changed what an earlier step of this function has.
func isOwn(r resource.Resource) bool {
	return r.Class == resource.ThisStep || (r.InBuild || len(r.Variables) > 0) && resource.OriginOf(r.Content.Struct()).Exists()
}

// encodeStringData moves a Secret's stringData into its data. The API server does
// not record who has written a key of that, so one that is taken out would stay.
func encodeStringData(secret map[string]any) error {
	fields := fieldpath.Object(secret, "stringData")
	for _, key := range value.Keys(fields) {
		text, isText := fields[key].(string)
		if !isText {
			return fmt.Errorf("a value of stringData is %s, want a string", value.Describe(fields[key]))
		}
		fieldpath.Ensure(secret, "data")[key] = base64.StdEncoding.EncodeToString([]byte(text))
	}
	if fields != nil {
		delete(secret, "stringData")
	}
	return nil
}

// dropEmptied removes each empty map that was last applied with strings in it, and reports whether there was
// any. The API server would take out those entries, be left with a null, and refuse that.
func dropEmptied(object, applied map[string]any) (dropped bool) {
	for name := range object {
		inner, before := fieldpath.Object(object, name), fieldpath.Object(applied, name)
		if inner == nil || len(before) == 0 {
			continue
		}
		// A map that has held only such a map is then in the same state.
		isEmptied := (len(inner) == 0 && hasOnlyStrings(before) || dropEmptied(inner, before)) && len(inner) == 0
		if isEmptied && !meansSomethingEmpty.MatchString(name) {
			delete(object, name)
			dropped = true
		}
	}
	return dropped
}

// An empty selector selects all, and the other two are required.
var meansSomethingEmpty = regexp.MustCompile(`[sS]elector$|^spec$|^forProvider$`)

func hasOnlyStrings(object map[string]any) bool {
	for _, v := range object {
		if _, isText := v.(string); !isText {
			return false
		}
	}
	return true
}
