package convert

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/cli/crd"
	ourpath "github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
)

// A step converts one list of resources. It plays their patches in order, on expressions in the place of values.
type step struct {
	*locals
	report *report
	// place is where its input is written.
	place string
	// xrd may be nil.
	xrd *crd.XRD
	// isLegacy is set for spec.resources.
	isLegacy bool
	// hasLaterInput is set if a later step could be told to read the environment.
	hasLaterInput bool

	resources                []*resource
	xr, environment, details *draft
	validations              []*yaml.Node
}

// play converts an input, which is written as n.
func (s *step) play(in input, n *yaml.Node) {
	s.locals = &locals{values: map[string]*yaml.Node{}}
	s.xr, s.details = &draft{}, &draft{}
	s.environment = &draft{whole: new(read{variable: "environment"}.term(mapType))}
	if in.TTL != "" {
		s.report.note(s.place+".ttl", "is left out; it only says for how long Crossplane may keep an answer")
	}
	s.patchAll(nil, s.placed(in.Environment.Patches, nil, "environment"), ofEnvironment)

	sets, readers := map[string][]patch{}, map[string]int{}
	for i, set := range in.PatchSets {
		sets[set.Name] = s.placed(set.Patches, nil, fmt.Sprintf("patchSets[%d]", i))
	}
	for _, t := range in.Resources {
		for _, p := range t.Patches {
			readers[p.PatchSetName]++
		}
	}
	for i, t := range in.Resources {
		place, written := fmt.Sprintf("resources[%d]", i), ourpath.Node(n, "resources").Content[i]
		var patches []patch
		for _, p := range s.placed(t.Patches, ourpath.Node(written, "patches"), place) {
			set, isDefined := sets[p.PatchSetName]
			switch {
			case p.Type != "PatchSet":
				patches = append(patches, p)
			case !isDefined:
				s.report.lacks(p.place, fmt.Errorf("there is no patch set %q", p.PatchSetName))
			default:
				for _, inner := range set {
					inner.readers = readers[p.PatchSetName]
					patches = append(patches, inner)
				}
			}
		}
		if t.Name == "" {
			t.Name = fmt.Sprint("resource-", i)
			s.report.note(s.place+"."+place, "has no name, so its key cannot be known. It is pinned to %s: before you apply, give each live one that %s annotation", t.Name, v1beta1.AnnotationPin)
		}
		t.Patches = patches
		if err := s.compose(t, written, s.place+"."+place); err != nil {
			s.report.lacks(s.place+"."+place, err)
		}
	}
	if len(s.details.parts) > 0 && !s.isLegacy && (s.xrd == nil || !s.xrd.IsLegacy) {
		in.Secret.Patches = s.placed(in.Secret.Patches, nil, "writeConnectionSecretToRef")
		s.resources = append(s.resources, s.secret(in.Secret))
	}
}

// placed returns patches that know their place, and their comments if they are written as n.
func (s *step) placed(patches []patch, n *yaml.Node, owner string) []patch {
	for i := range patches {
		if patches[i].place = fmt.Sprintf("%s.%s.patches[%d]", s.place, owner, i); n != nil {
			patches[i].comment = commentsIn(n.Content[i])
		}
	}
	return patches
}

// obeyed lists the starts of the annotations that a build acts on, and that patch-and-transform only passed on.
var obeyed = []string{"config.kubernetes.io/", "internal.config.kubernetes.io/", "kustomize.config.k8s.io/", "helm.sh/hook", v1beta1.AnnotationPrefix}

func (s *step) compose(t template, written *yaml.Node, place string) error {
	switch {
	case t.Base == nil:
		return errors.New("has no base, and so patches an earlier step's resource; write that as a patch, with includeDesired")
	case slices.ContainsFunc(s.resources, func(other *resource) bool { return other.name == t.Name }):
		return errors.New("has the name of an earlier one, which it replaces; remove one of them")
	}
	for name := range ourpath.Object(t.Base, "metadata", "annotations") {
		if slices.ContainsFunc(obeyed, func(start string) bool { return strings.HasPrefix(name, start) }) {
			return fmt.Errorf("has the annotation %s, which a build would act on", name)
		}
	}
	r := &resource{name: t.Name, draft: draftOf(ourpath.Node(written, "base"), false)}
	r.draft.comment = joinLines(written.HeadComment, written.Content[0].HeadComment, r.draft.comment)
	s.resources = append(s.resources, r)
	s.patchAll(r, t.Patches, ofResource)
	for i, c := range t.ConnectionDetails {
		if err := s.connect(r, c); err != nil {
			s.report.lacks(fmt.Sprintf("%s.connectionDetails[%d]", place, i), err)
		}
	}
	ready, err := readiness(t.ReadinessChecks)
	err = errors.Join(err, s.annotate(r, v1beta1.AnnotationPin, constant(t.Name)))
	if err == nil && ready != "" {
		err = s.annotate(r, v1beta1.AnnotationReady, constant(ready))
	}
	r.draft.startWith("apiVersion", "kind", "metadata")
	r.draft.find(fieldpath.Field("metadata")).startWith("name", "namespace")
	return err
}

func (s *step) annotate(r *resource, name string, v term) error {
	d, err := s.reach(r.draft, fieldpath.Segments{fieldpath.Field("metadata"), fieldpath.Field("annotations"), fieldpath.Field(name)}, true)
	if err == nil {
		s.replace(d, v)
	}
	return err
}
