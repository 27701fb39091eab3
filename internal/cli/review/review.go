// Package review looks at a pipeline's result as a control plane would. It finds
// what the API server would refuse, and what would go wrong without a word.
package review

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/cli/crd"
	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/cli/pipeline"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

type object = map[string]any

// A Reviewer holds what is known of a control plane's kinds.
type Reviewer struct {
	// CRDs and XRD may be nil. Nothing is then validated against them.
	CRDs *crd.Set
	XRD  *crd.XRD
	// IsAsked is set if an API server is asked about each resource, so that no rule needs to stand in for that.
	IsAsked bool
}

// A Review is about one XR. No line of it has a field's value, or the name of the XR.
type Review struct {
	// Invalid says what the API server would refuse, Stuck what would wait for ever, and Findings what else would go wrong.
	Invalid, Stuck, Findings []string
	// Refused says what Crossplane or the API server would refuse, going by rules that need no CRD.
	Refused []string
}

// Err returns what is worse than a finding, or nil.
func (r Review) Err() error {
	list := func(heading string, lines []string) error {
		if len(lines) == 0 {
			return nil
		}
		return errors.New(heading + ":\n  " + strings.Join(lines, "\n  "))
	}
	return errors.Join(list("the API server would refuse the result", r.Invalid), list("the XR would be stuck", r.Stuck))
}

// A subject is one desired resource.
type subject struct {
	key     string
	content object
	// observed is nil if it is new, and schema if no CRD is at hand.
	observed object
	schema   *crd.Schema
	ready    fnv1.Ready
	// made is what this function knows of it.
	made resource.Resource
	// isRemote is set if it goes to another cluster. Content and observed are then the manifests.
	isRemote bool
	// holes are set if content is what it will be once it has its data, but for those.
	holes []build.Hole
}

// Itself returns a composed resource without any wrapper.
func Itself(o live.Object) live.Object {
	if resource.IsWrapper(o) {
		o, _ = live.Unwrap(o)
	}
	return o
}

// Of reviews a result, whose resources are those of its Applied.
func (r Reviewer) Of(ctx context.Context, result pipeline.Result, applied map[string]object) (Review, error) {
	made := map[string]resource.Resource{}
	for key, desired := range result.Desired.GetResources() {
		made[key] = resource.New(resource.EarlierStep, key, desired.GetResource(), resource.NotLive, result.Kinds())
	}
	maps.Copy(made, result.Built())
	var review Review
	var subjects []subject
	for _, key := range value.Keys(applied) {
		s := subject{key: key, content: applied[key], ready: result.Desired.GetResources()[key].GetReady(), made: made[key]}
		if observed := result.Observed.GetResources()[key].GetResource(); observed != nil {
			s.observed = value.FromStruct(observed)
		}
		if s.isRemote = resource.IsWrapper(s.content); s.isRemote {
			s.content = Itself(s.content)
			s.observed, _ = live.Unwrap(s.observed)
		}
		if err := r.validate(ctx, &s, &review); err != nil {
			return Review{}, fmt.Errorf("%s: %w", key, err)
		}
		subjects = append(subjects, s)
	}
	if err := r.validateWaiting(ctx, result, &review); err != nil {
		return Review{}, err
	}
	review.Stuck = r.misreadings(ctx, result, made)
	if status := fieldpath.Object(result.Desired.GetComposite().GetResource(), "status"); r.XRD != nil && status != nil {
		for _, fault := range r.XRD.CheckStatus(ctx, status) {
			review.Invalid = append(review.Invalid, "the XR: "+fault)
		}
	}
	isNamespaced := resource.NamespaceOf(result.Observed.GetComposite().GetResource()) != ""
	for _, s := range subjects {
		refused, err := r.checkNew(s)
		if err != nil {
			return Review{}, fmt.Errorf("%s: %w", s.key, err)
		}
		review.Refused = slices.Concat(review.Refused, s.checkScope(isNamespaced), refused)
		review.Findings = append(review.Findings, s.checkReady(result.Steps)...)
	}
	review.Findings = slices.Concat(review.Findings, staleReferences(subjects), inDefault(subjects, resource.HomeOf(result.Observed.GetComposite().GetResource())))
	return review, nil
}

func (r Reviewer) validate(ctx context.Context, s *subject, review *Review) error {
	if r.CRDs == nil || resource.IsUsage(s.content) {
		return nil
	}
	var lastApplied object
	if s.isRemote {
		lastApplied = s.observed
	} else if s.observed != nil && resource.RecordsApplied(s.observed) {
		var err error
		if lastApplied, err = resource.AppliedTo(s.observed); err != nil {
			return err
		}
	}
	kind, crds := resource.KindOf(s.content), r.crdsFor(*s)
	faults, known, err := crds.Check(ctx, s.content, s.observed, lastApplied, s.holes...)
	if err != nil {
		return err
	}
	for _, fault := range faults {
		review.Invalid = append(review.Invalid, s.key+": "+fault)
	}
	if finding := fmt.Sprintf("no CRD of %s is at hand, so that kind is not validated", kind.GroupKind()); !known && !slices.Contains(review.Findings, finding) {
		review.Findings = append(review.Findings, finding)
	}
	s.schema, _ = crds.Of(ctx, kind) // Check has reported that error.
	return nil
}

func (r Reviewer) crdsFor(s subject) *crd.Set {
	if s.isRemote {
		return r.CRDs.Elsewhere()
	}
	return r.CRDs
}

// checkNew holds a resource to the rules that one which is live has passed: for its version, and for its name.
func (r Reviewer) checkNew(s subject) (faults []string, err error) {
	var unserved, name string
	if kind := resource.KindOf(s.content); kind != resource.KindOf(s.observed) {
		unserved, err = r.crdsFor(s).Unserved(kind)
	}
	if s.observed == nil && (!r.IsAsked || s.isRemote) {
		name = crd.RefusedName(s.content)
	}
	for _, fault := range []string{unserved, name} {
		if fault != "" {
			faults = append(faults, s.key+": "+fault)
		}
	}
	return faults, err
}

func (s subject) scope() kinds.Scope {
	if s.schema != nil {
		return s.schema.Scope
	}
	return s.made.Facts.Scope
}

func (s subject) checkScope(xrIsNamespaced bool) []string {
	switch scope := s.scope(); {
	case s.observed != nil, s.isRemote: // It has got there, or the control plane has no say.
	case scope == kinds.Namespaced && resource.NamespaceOf(s.content) == "":
		return []string{s.key + " is of a namespaced kind and has no namespace, so the XR would be stuck; set kustomization.namespace"}
	case scope == kinds.Cluster && xrIsNamespaced:
		return []string{s.key + " is of a cluster-scoped kind, which Crossplane refuses under a namespaced XR; use a namespaced kind, or a cluster-scoped XR"}
	}
	return nil
}

// inDefault names the new resources that nothing gives a namespace.
func inDefault(subjects []subject, home resource.Home) []string {
	var keys []string
	for _, s := range subjects {
		if s.observed == nil && s.made.GivenNamespace() == resource.DefaultNamespace && home.Namespace() == "" {
			keys = append(keys, s.key)
		}
	}
	if len(keys) == 0 {
		return nil
	}
	return []string{"the XR has no claim and no namespace, so these go to default: " + value.Some(keys) + "; set kustomization.namespace for another"}
}

// checkReady looks for a resource that no step calls ready or not. Crossplane does not look at it itself.
func (s subject) checkReady(steps []pipeline.StepResult) []string {
	const advice = "so the XR would never be ready"
	if s.ready != fnv1.Ready_READY_UNSPECIFIED || slices.ContainsFunc(steps, func(step pipeline.StepResult) bool { return step.IsSkipped }) {
		return nil
	}
	conditions := fieldpath.Objects(s.observed, "status", "conditions")
	if i := slices.IndexFunc(conditions, func(c object) bool { return c["type"] == "Ready" }); i >= 0 {
		if conditions[i]["status"] != "True" {
			return nil
		}
		return []string{s.key + " is Ready, but no step says so, " + advice + "; add function-auto-ready"}
	}
	// Another function may have rules of its own. Only its schema or its live self shows that a kind has no such condition.
	isSilent := s.schema != nil && !s.schema.HasConditions()
	isOfCrossplane := s.made.Facts.Managed || resource.IsUsage(s.content) || live.IsXR(s.observed)
	if !s.made.InBuild || !isSilent && (s.observed == nil || isOfCrossplane) {
		return nil
	}
	return []string{fmt.Sprintf("nothing will call %s ready unless it gets a condition Ready, %s; annotate it with %s", s.key, advice, v1beta1.AnnotationReady)}
}

// Dropped is the finding for each field of an XR that its XRD lacks.
func Dropped(paths []string) []string {
	findings := make([]string, len(paths))
	for i, path := range paths {
		findings[i] = "the XRD has no field " + path + ", so the API server drops it"
	}
	return findings
}
