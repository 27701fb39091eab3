package test

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/cli/pipeline"
	"github.com/functionkustomize/function-kustomize/internal/cli/review"
	"github.com/functionkustomize/function-kustomize/internal/cli/settle"
	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

func (e Expectation) checkFailure(failure error) []string {
	words := fieldpath.String(e.Fails)
	switch {
	case failure == nil:
		return []string{"want a failure, and there is none"}
	case !isSet(e.Fails):
		return []string{"fails: " + failure.Error()}
	case !strings.Contains(failure.Error(), words):
		return []string{fmt.Sprintf("want a failure that says %q, got: %v", words, failure)}
	}
	return nil
}

// settled is what has come of one edit.
type settled struct {
	settle.State

	result pipeline.Result
	// before and earlier are from the edit before it.
	before  settle.State
	earlier pipeline.Result
}

func (s settled) check(e Expectation) []string {
	c := comparison{secrets: s.result.Secrets, isSubset: true}
	for _, name := range value.Keys(e.Resources) {
		switch key, err := keyOf(name, s.result, s.Live); {
		case err != nil:
			c.faults = append(c.faults, "resources: "+err.Error())
		case s.Live[key] == nil:
			c.faults = append(c.faults, "resources: "+name+" is held back")
		default:
			c.resource(name, e.Resources[name], readable(review.Itself(s.Live[key])))
		}
	}
	for _, name := range e.Absent {
		if key, err := keyOf(name, s.result, s.Live); s.Live[key] != nil || err != nil && !errors.Is(err, errNoResource) {
			c.faults = append(c.faults, "absent: "+name+" is composed")
		}
	}
	if e.Status != nil {
		c.resource("the XR", object{"status": e.Status}, object{"status": fieldpath.Ensure(s.result.Desired.GetComposite().GetResource().AsMap(), "status")})
	}
	details := object{}
	for name, data := range s.result.Desired.GetComposite().GetConnectionDetails() {
		details[name] = string(data)
	}
	c.isSecret = true
	c.compare("the XR", fieldpath.Fields{"connectionDetails"}.Path(), e.ConnectionDetails, details)
	return slices.Concat(c.faults, s.checkWaits(e.Waits), s.checkDeleted(e.Deleted))
}

// readable gives a Secret its stringData back.
func readable(o object) object {
	if o["kind"] != "Secret" || o["apiVersion"] != "v1" {
		return o
	}
	data, _ := requirement.SecretData(o) // What is no base64 has no text.
	texts := object{}
	for key, decoded := range data {
		texts[key] = string(decoded)
	}
	o = maps.Clone(o)
	o["stringData"] = texts
	return o
}

func (s settled) checkWaits(want any) []string {
	waiting := s.result.Last().Waiting()
	names, isList := want.([]any)
	switch {
	case waiting == "" && (len(names) > 0 || isSet(want) && !isList):
		return []string{"want a wait, and there is none"}
	case waiting == "":
		return nil
	case !isSet(want) || isList && len(names) == 0:
		return []string{"waits: " + waiting}
	case !isList && !strings.Contains(waiting, fieldpath.String(want)):
		return []string{fmt.Sprintf("want a wait that says %q, got: %s", want, waiting)}
	case !isList:
		return nil
	}
	var wanted, got []string
	for _, name := range names {
		key, err := keyOf(fieldpath.String(name), s.result, s.Live)
		if err != nil {
			return []string{"waits: " + err.Error()}
		}
		wanted = append(wanted, key)
	}
	for _, r := range s.result.Resources() {
		if r.Waits() {
			got = append(got, r.Key)
		}
	}
	if !slices.Equal(slices.Sorted(slices.Values(wanted)), slices.Sorted(slices.Values(got))) {
		return []string{fmt.Sprintf("want just %s to wait, got: %s", value.Some(wanted), waiting)}
	}
	return nil
}

func (s settled) checkDeleted(names []string) (faults []string) {
	isWanted := map[string]bool{}
	for _, name := range names {
		key, err := keyOf(name, s.earlier, s.before.Live)
		if isWanted[key] = true; err != nil {
			faults = append(faults, "deleted: "+err.Error())
		} else if s.Live[key] != nil {
			faults = append(faults, "deleted: "+name+" is still there")
		}
	}
	for _, key := range value.Keys(s.before.Live) {
		if old := s.before.Live[key]; s.Live[key] == nil && !isWanted[key] && !resource.IsUsage(old) && !s.hasNewVersion(resource.OriginOf(old)) {
			faults = append(faults, key+" is deleted; if that is meant, list it under deleted")
		}
	}
	return faults
}

// hasNewVersion reports whether a generated resource has only been replaced.
func (s settled) hasNewVersion(old build.Origin) bool {
	return old.Hash != "" && slices.ContainsFunc(slices.Collect(maps.Values(s.Live)), func(o object) bool {
		return resource.OriginOf(o).Written() == old.Written() && resource.OriginOf(o).Cluster == old.Cluster
	})
}

// checkSnapshot compares with a file that has what render prints.
func (s settled) checkSnapshot(file string, update bool) ([]string, error) {
	if file == "" {
		return nil, nil
	}
	objects, err := s.result.Objects()
	if err != nil {
		return nil, err
	}
	if update {
		text, err := pipeline.Print(objects)
		if err == nil {
			err = document.WriteFile(file, text)
		}
		return nil, err
	}
	stored, err := live.ReadObjects(file)
	if errors.Is(err, fs.ErrNotExist) {
		return []string{"there is no snapshot " + file + "; --update writes it"}, nil
	}
	byKey := func(objects []object) map[string]object {
		all := map[string]object{}
		for _, o := range objects {
			all[cmp.Or(live.KeyOf(o), "the XR")] = o
		}
		return all
	}
	want, got, c := byKey(stored), byKey(objects), comparison{secrets: s.result.Secrets}
	for _, key := range slices.Compact(slices.Sorted(slices.Values(append(value.Keys(want), value.Keys(got)...)))) {
		switch {
		case want[key] == nil:
			c.faults = append(c.faults, key+" is not in the snapshot")
		case got[key] == nil:
			c.faults = append(c.faults, key+" is only in the snapshot")
		default:
			c.resource(key, want[key], got[key])
		}
	}
	if len(c.faults) > 0 {
		c.faults = append(c.faults, "if that is meant, --update rewrites "+file)
	}
	return c.faults, err
}
