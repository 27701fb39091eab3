package diff

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"

	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/cli/pipeline"
	"github.com/functionkustomize/function-kustomize/internal/cli/review"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// An outcome is what the Composition would do to one XR.
type outcome struct {
	xr string
	// failures keep it from being applied, in whole or in part.
	failures []string
	changes  []change
	// notes say what the changes leave out, and findings what a control plane would trip over.
	notes, findings []string
	names           map[review.Name]string
}

// A change is what happens to one resource.
type change struct {
	action Action
	key    string
	live   live.ID
	fields []Field
	// isPlain is set if the live resource is known to hold no secret.
	isPlain bool
}

// statusKey stands for the XR itself, which has no key.
const statusKey = "the XR"

// compareXR never fails: an error is that XR's outcome, and hides no other's.
func (d *differ) compareXR(ctx context.Context, xr object) outcome {
	o := outcome{xr: live.IDOf(xr).Path(), names: map[review.Name]string{}}
	var m mask
	if err := d.fill(ctx, xr, &o, &m); err != nil {
		o.failures = append(o.failures, err.Error())
	}
	for i, c := range o.changes {
		o.changes[i].key, o.changes[i].live.Name, o.changes[i].live.Namespace = m.inName(c.key), m.inName(c.live.Name), m.inName(c.live.Namespace)
	}
	if m.inNames {
		o.names = nil
		for i, note := range o.notes {
			o.notes[i] = m.inText(note)
		}
	}
	for _, messages := range [][]string{o.failures, o.findings} {
		for i := range messages {
			messages[i] = m.inText(messages[i])
		}
	}
	return o
}

func (d *differ) fill(ctx context.Context, xr object, o *outcome, m *mask) error {
	composed, err := d.Cluster.Composed(ctx, xr)
	if err != nil {
		return err
	}
	observed, err := live.Keyed(composed.Resources)
	if err != nil {
		return err
	}
	xr["apiVersion"] = d.Runner.Composes.GroupVersion().String()
	o.notes = notesOn(xr, d.Runner.Labels)
	if d.Admit != nil {
		dropped, err := pipeline.Admit(ctx, d.Admit, xr)
		o.findings = review.Dropped(dropped)
		if err != nil {
			return err
		}
	}
	result, err := d.Runner.Run(ctx, xr, observed)
	applied := result.Applied()
	*m = d.maskFor(ctx, xr, observed, result, applied)
	o.findings = append(o.findings, result.Warnings()...)
	if err != nil {
		return err
	}
	d.once.Do(func() { d.common = review.Unevaluated(result.Steps) })
	found, err := d.Reviewer.Of(ctx, result, applied)
	if err != nil {
		return err
	}
	o.failures, o.findings = slices.Concat(found.Invalid, found.Stuck), append(o.findings, found.Findings...)
	o.noteHeld(result.Resources())
	for _, wait := range result.Last().Waits {
		o.notes = append(o.notes, wait+", so what it would make or delete does not show")
	}
	o.checkUnknown(composed.Unknown, applied)
	for _, r := range result.Resources() {
		if r.Class == resource.Leaving {
			delete(applied, r.Key) // It only waits for its turn.
		}
	}

	for _, key := range value.Keys(observed) {
		if applied[key] == nil {
			o.drop(observed[key], result.Skipped())
		}
	}
	for _, key := range value.Keys(applied) {
		if err := d.compareResource(ctx, o, *m, key, inVersionApplied(observed[key], xr), applied[key]); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
	}
	o.add(*m, change{action: Changed, key: statusKey, live: live.IDOf(xr), isPlain: true}, compareStatus(xr, fieldpath.Object(result.Desired.GetComposite().GetResource(), "status")))
	return nil
}

func (d *differ) compareResource(ctx context.Context, o *outcome, m mask, key string, observed, desired object) error {
	itself := review.Itself(desired)
	schema, _ := d.Reviewer.CRDs.Of(ctx, resource.KindOf(itself)) // The review has reported that error.
	var edits []edit
	var doubt string
	var err error
	if resource.IsWrapper(desired) {
		edits, err = compareWrapped(observed, desired, schema)
	} else {
		edits, doubt, err = compare(observed, desired, schema, false)
	}
	if doubt != "" {
		o.notes = append(o.notes, doubt)
	}
	c := change{action: Changed, key: key, live: live.IDOf(itself), isPlain: resource.OriginOf(observed).Plain}
	if observed == nil {
		c.action = Created
	}
	o.add(m, c, edits)
	for _, name := range review.NamesOf(desired, observed) {
		o.names[name] = key
	}
	return err
}

func (o *outcome) add(m mask, c change, edits []edit) {
	for _, e := range edits {
		f := m.field(e, c.isPlain)
		if c.fields = append(c.fields, f); f.Masked && f.Before == Hidden {
			o.notes = append(o.notes, hiddenNote)
		}
	}
	if len(edits) > 0 || c.action == Created {
		o.changes = append(o.changes, c)
	}
}

// inVersionApplied corrects the apiVersion of a resource that kubectl has printed in
// another one than Crossplane uses, which would look like a change.
func inVersionApplied(observed, xr object) object {
	if observed == nil || resource.RecordsApplied(observed) {
		return observed
	}
	for _, ref := range live.References(xr) {
		if ref.ID == live.IDOf(observed) && ref.APIVersion != observed["apiVersion"] {
			observed["apiVersion"] = ref.APIVersion
			delete(fieldpath.Object(observed, "metadata"), "managedFields") // They describe that version's fields.
		}
	}
	return observed
}

// drop notes a live resource that no step desires.
func (o *outcome) drop(r object, skipped []string) {
	key := live.KeyOf(r)
	isOurs := resource.OriginOf(r).Exists()
	switch {
	case fieldpath.Get(r, "metadata", "deletionTimestamp") != nil:
	case len(skipped) > 0 && !isOurs && !resource.IsDefaultKey(key, resource.KindOf(r).GroupKind()):
		o.notes = append(o.notes, fmt.Sprintf("%s is not compared: it is deleted unless the skipped step %s desires it", key, strings.Join(skipped, " or ")))
	case resource.IsOrphaned(resource.OriginOf(r).Cluster, resource.KindOf(review.Itself(r)).GroupKind()):
		o.notes = append(o.notes, key+" has left the build; its Object goes, and it stays in its cluster")
	default:
		o.changes = append(o.changes, change{action: Deleted, key: key, live: live.IDOf(review.Itself(r))})
	}
}

// checkUnknown fails an XR for a resource that the dump lacks and the pipeline does not name. Its deletion would not show.
func (o *outcome) checkUnknown(unknown []live.Reference, applied map[string]object) {
	desired := map[live.ID]bool{}
	for _, r := range applied {
		desired[live.IDOf(r)] = true
	}
	for _, ref := range unknown {
		lack := fmt.Sprintf("the XR lists a %s that the dump lacks", ref.GroupKind)
		if desired[ref.ID] {
			o.notes = append(o.notes, lack+", so it shows as created")
		} else {
			o.failures = append(o.failures, lack+", and that may be deleted; dump that kind too")
		}
	}
}

func (o *outcome) noteHeld(resources []resource.Resource) {
	for _, r := range resources {
		switch {
		case r.Waits():
			o.notes = append(o.notes, fmt.Sprintf("%s waits for %s, so what becomes of it does not show", r.Key, strings.Join(r.WaitsFor(), ", ")))
		case r.Class == resource.Protected:
			o.notes = append(o.notes, r.Key+" has left the build, and stays only because it is protected")
		}
	}
}

// notesOn says why an XR would not get a Composition with these labels at once.
func notesOn(xr, labels object) []string {
	var notes []string
	wanted := fieldpath.Object(live.Machinery(xr, "compositionRevisionSelector", "matchLabels"))
	if slices.ContainsFunc(value.Keys(wanted), func(key string) bool { return labels[key] != wanted[key] }) {
		notes = append(notes, "compositionRevisionSelector wants other labels, so nothing happens until the Composition has those")
	}
	if live.Machinery(xr, "compositionUpdatePolicy") == "Manual" {
		notes = append(notes, "the update policy is Manual, so nothing happens until compositionRevisionRef is moved")
	}
	if fieldpath.String(xr, "metadata", "annotations", meta.AnnotationKeyReconciliationPaused) == "true" {
		notes = append(notes, "the XR is paused, so nothing happens until that ends")
	}
	return notes
}
