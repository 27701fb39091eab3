package diff

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/functionkustomize/function-kustomize/internal/cli/crd"
	"github.com/functionkustomize/function-kustomize/internal/cli/crossplane"
	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/cli/review"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// This file finds the applies that a cluster would refuse because of what is live in it.

func (r *run) refuse(key, fault string) {
	if failure := key + ": " + fault; !slices.Contains(r.failures, failure) {
		r.failures = append(r.failures, failure)
	}
}

func (r *run) checkImmutable(key string, observed object, edits []edit) {
	if r.Server != nil && !resource.IsWrapper(observed) {
		return // It has had its say.
	}
	for _, e := range edits {
		if field := crd.Immutable(review.Itself(observed), e.path, e.before != nil); field != "" {
			r.refuse(key, field+": cannot be changed; put it back, or give the resource another name, which replaces it")
		}
	}
}

// checkFree looks for another owner of a new resource's name. Crossplane takes nothing from one.
func (r *run) checkFree(ctx context.Context, key string) error {
	desired := r.applied[key]
	id := live.IDOf(desired)
	if id.Name == "" {
		return nil
	}
	found, err := r.Cluster.Select(ctx, requirement.Selector{APIVersion: fieldpath.String(desired, "apiVersion"), Kind: id.Kind, Namespace: id.Namespace, Name: id.Name})
	if live.IsForbidden(err) || errors.Is(err, live.ErrNotServed) {
		return nil // The first is no fault, and the review has reported the second.
	}
	for _, o := range found {
		if owner := live.OwnerKind(o); !owner.Empty() && !live.Controls(r.xr, o) {
			r.refuse(key, fmt.Sprintf("a %s of that name is there already, and belongs to another %s", id.Kind, owner.Kind))
		}
	}
	return err
}

// dryRun has the API server judge the apply of one resource. It returns what that would store, or nil.
func (r *run) dryRun(ctx context.Context, key string, observed object) (object, error) {
	if r.Server == nil {
		return nil, nil //nolint:nilnil // Nobody is asked.
	}
	desired := runtime.DeepCopyJSON(r.applied[key])
	crossplane.Complete(r.xr, key, desired)
	stored, err := r.Server.DryRun(ctx, crossplane.ManagerOf(r.xr), desired)
	refusal, isRefused := errors.AsType[*kerrors.StatusError](err)
	switch {
	case errors.Is(err, live.ErrNotServed): // The review has reported that.
	case kerrors.IsNotFound(err) && observed == nil && r.composesNamespace(resource.NamespaceOf(desired)):
		r.notes = append(r.notes, key+" is not judged by the API server, as its namespace is new too")
	case !isRefused:
		return stored, err
	case r.above.isPlain && resource.OriginOf(desired).Plain && len(r.mask.secrets) == 0 && (observed == nil || resource.OriginOf(observed).Plain):
		// Its name would keep the failures of several XRs apart.
		r.refuse(key, "the API server refuses it: "+strings.ReplaceAll(refusal.Error(), fmt.Sprintf(" %q", resource.NameOf(desired)), ""))
	default:
		r.refuse(key, "the API server refuses it: "+withoutValues(refusal))
	}
	return nil, nil //nolint:nilnil // It would store nothing.
}

func (r *run) composesNamespace(name string) bool {
	for _, o := range r.applied {
		if live.IDOf(o) == (live.ID{GroupKind: kinds.Namespace, Name: name}) {
			return true
		}
	}
	return false
}

// withoutValues returns the fields that a refusal is about. Its message may quote a secret.
func withoutValues(refusal *kerrors.StatusError) string {
	var causes []string
	if details := refusal.Status().Details; details != nil {
		for _, cause := range details.Causes {
			causes = append(causes, strings.TrimPrefix(cause.Field+": "+string(cause.Type), ": "))
		}
	}
	if len(causes) == 0 {
		causes = []string{fmt.Sprintf("status %d %s", refusal.Status().Code, refusal.Status().Reason)}
	}
	return strings.Join(causes, "; ") + " (its words are left out, as they may quote a secret)"
}
