package diff

import (
	"context"
	"errors"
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
	name string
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
	// isPossible is set for a nested XR that changes, and may delete what it composes.
	isPossible bool
}

// A run is the comparison of one XR.
type run struct {
	*differ
	outcome

	xr    object
	above ancestry
	mask  mask
	// applied has what Crossplane would apply, by key.
	applied map[string]object
	// inner has the outcomes of nested XRs, which have masked their own secrets.
	inner []outcome
}

// statusKey stands for the XR itself, which has no key.
const statusKey = "the XR"

// compareXR never fails: an error is that XR's outcome, and hides no other's.
func (d *differ) compareXR(ctx context.Context, xr object, above ancestry) outcome {
	r := &run{differ: d, xr: xr, above: above, outcome: outcome{name: live.IDOf(xr).Path(), names: map[review.Name]string{}}, mask: newMask(above.secrets)}
	if err := r.compare(ctx); err != nil {
		r.failures = append(r.failures, err.Error())
	}
	o, m := r.outcome, r.mask
	for _, inner := range r.inner {
		o.changes, o.failures, o.notes = append(o.changes, inner.changes...), append(o.failures, inner.failures...), append(o.notes, inner.notes...)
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

func (r *run) compare(ctx context.Context) error {
	composed, err := r.Cluster.Composed(ctx, r.xr)
	if err != nil {
		return err
	}
	observed, err := live.Keyed(composed.Resources)
	if err != nil {
		return err
	}
	result, err := r.reconcile(ctx, observed)
	if err != nil {
		return err
	}
	r.checkWaits(result)
	r.checkUnknown(composed.Unknown, r.applied)
	for _, res := range result.Resources() {
		if res.Class == resource.Leaving {
			delete(r.applied, res.Key) // It only waits for its turn.
		}
	}
	for _, key := range value.Keys(observed) {
		if r.applied[key] == nil && r.drop(observed[key], result.Skipped()) {
			err = errors.Join(err, r.dropComposed(ctx, key, observed[key], r.above.depth))
		}
	}
	for _, key := range value.Keys(r.applied) {
		if err := r.compareResource(ctx, key, inVersionApplied(observed[key], r.xr)); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
	}
	status := fieldpath.Object(result.Desired.GetComposite().GetResource(), "status")
	r.add(change{action: Changed, key: statusKey, live: live.IDOf(r.xr), isPlain: true}, compareStatus(r.xr, status))
	return err
}

// reconcile runs the pipeline, and reviews its result.
func (r *run) reconcile(ctx context.Context, observed live.ByKey) (pipeline.Result, error) {
	r.xr["apiVersion"] = r.Runner.Composes.GroupVersion().String()
	if r.above.depth == 0 {
		r.notes = notesOn(r.xr, r.Runner.Labels)
	}
	if r.Admit != nil {
		dropped, err := pipeline.Admit(ctx, r.Admit, r.xr)
		if r.findings = review.Dropped(dropped); err != nil {
			return pipeline.Result{}, err
		}
	}
	result, err := r.Runner.Run(ctx, r.xr, observed)
	r.applied = result.Applied()
	r.mask = r.maskFor(ctx, r.xr, observed, result, r.applied, r.above)
	if r.findings = append(r.findings, result.Warnings()...); err != nil {
		return result, err
	}
	r.once.Do(func() { r.common = review.Unevaluated(result.Steps) })
	found, err := r.Reviewer.Of(ctx, result, r.applied)
	r.failures, r.findings = slices.Concat(found.Invalid, found.Refused, found.Stuck), append(r.findings, found.Findings...)
	return result, err
}

func (r *run) compareResource(ctx context.Context, key string, observed object) error {
	desired := r.applied[key]
	stored, err := r.dryRun(ctx, key, observed)
	if err != nil {
		return err
	}
	itself, crds := review.Itself(desired), r.Reviewer.CRDs
	if resource.IsWrapper(desired) {
		crds = crds.Elsewhere()
	}
	schema, _ := crds.Of(ctx, resource.KindOf(itself)) // The review has reported that error.
	var edits []edit
	var doubt string
	switch {
	case resource.IsWrapper(desired):
		edits, err = compareWrapped(observed, desired, schema)
	case stored != nil && resource.RecordsApplied(observed):
		edits, err = compareStored(observed, stored)
	default:
		edits, doubt, err = compare(observed, desired, schema, false)
	}
	if err != nil {
		return err
	}
	if doubt != "" {
		r.notes = append(r.notes, doubt)
	}
	c := change{action: Changed, key: key, live: live.IDOf(itself), isPlain: r.above.isPlain && resource.OriginOf(observed).Plain}
	for _, name := range review.NamesOf(desired, observed) {
		r.names[name] = key
	}
	if observed == nil {
		c.action = Created
		r.add(c, edits)
		return r.checkFree(ctx, key)
	}
	r.add(c, edits)
	r.checkImmutable(key, observed, edits)
	if len(edits) > 0 {
		r.follow(ctx, c, observed, schema)
	}
	return nil
}

func (r *run) add(c change, edits []edit) {
	for _, e := range edits {
		f := r.mask.field(e, c.isPlain)
		if c.fields = append(c.fields, f); f.Masked && f.Before == Hidden {
			r.notes = append(r.notes, hiddenNote)
		}
	}
	if len(edits) > 0 || c.action == Created {
		r.changes = append(r.changes, c)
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

// drop notes a live resource that no step desires, and reports whether it is deleted.
func (o *outcome) drop(r object, skipped []string) bool {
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
		return true
	}
	return false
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
