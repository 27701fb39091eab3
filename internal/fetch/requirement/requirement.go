// Package requirement reads other resources of the cluster, through Crossplane.
//
// A function cannot fetch anything. It answers with what it requires, and
// Crossplane calls it again with that, until two answers require the same. So a
// Reader gives what the request holds, and notes what the answer must ask for.
package requirement

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	apipath "k8s.io/apimachinery/pkg/api/validation/path"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// maxSelectors bounds what a claim can have Crossplane fetch and watch for one step.
const maxSelectors = 100

// ErrNotFetched says that the step needs something that Crossplane has yet to fetch.
var ErrNotFetched = errors.New("not fetched yet")

// ErrMissing says that the cluster lacks a resource that the step needs. The resource's name follows it.
var ErrMissing = errors.New("there is no")

// A Selector chooses resources by name or by labels. With no namespace, it finds only cluster-scoped ones.
type Selector struct {
	APIVersion, Kind, Namespace, Name string
	Labels                            map[string]string
	// IsLookup is set if the function asks for its own ends, and not for the Composition's.
	IsLookup bool `json:"-"`
}

func (s Selector) String() string {
	if s.Name != "" {
		return s.Kind + " " + path.Join(s.Namespace, s.Name)
	}
	if len(s.Labels) == 0 {
		return s.Kind + " " + path.Join(s.Namespace, "*")
	}
	return s.Kind + " " + path.Join(s.Namespace, "*") + " with " + labels.Set(s.Labels).String()
}

// requirementName differs for each selector. Crossplane sends what a name selected
// in the last reconcile, and failing on that would keep it from ever fetching again.
func (s Selector) requirementName() string {
	text, _ := json.Marshal(s) //nolint:errchkjson // It holds only strings.
	sum := sha256.Sum256(text)
	prefix := v1beta1.AnnotationPrefix
	if s.IsLookup {
		prefix = LookupPrefix
	}
	return fmt.Sprintf("%s%s-%x", prefix, strings.ToLower(s.Kind), sum[:12])
}

// A Reader reads the cluster for one call.
type Reader struct {
	req *fnv1.RunFunctionRequest
	// asked holds every selector that was read, by its requirement's name.
	asked map[string]Selector
	// lookups counts those of them that are the function's own.
	lookups int
}

// NewReader returns a Reader of what req holds.
func NewReader(req *fnv1.RunFunctionRequest) *Reader {
	return &Reader{req: req, asked: map[string]Selector{}}
}

// Read returns the selected resources in order, or ErrNotFetched.
func (r *Reader) Read(s Selector) ([]*structpb.Struct, error) {
	name := s.requirementName()
	switch _, again := r.asked[name]; {
	case again:
	case s.IsLookup:
		r.lookups++
	case len(r.asked)-r.lookups == maxSelectors:
		return nil, fmt.Errorf("the step would read more than %d resources of the cluster by name or label", maxSelectors)
	}
	r.asked[name] = s
	answer, fetched := r.answers()[name]
	if !fetched {
		return nil, ErrNotFetched
	}
	// Crossplane 1 knows no namespace in a selector, and matches labels in all of them.
	return slices.DeleteFunc(sorted(answer), func(found *structpb.Struct) bool {
		namespace := fieldpath.String(found, "metadata", "namespace")
		return namespace != "" && namespace != s.Namespace
	}), nil
}

// HasReadSecret reports whether any selector was for a Secret.
func (r *Reader) HasReadSecret() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(r.asked)), func(s Selector) bool { return s.Kind == "Secret" })
}

// StepsOwn returns what the pipeline's step itself requires, by name.
func (r *Reader) StepsOwn() map[string][]*structpb.Struct {
	own := map[string][]*structpb.Struct{}
	for name, answer := range r.req.GetRequiredResources() {
		if !strings.HasPrefix(name, v1beta1.AnnotationPrefix) {
			own[name] = sorted(answer)
		}
	}
	return own
}

// isRecent reports whether Crossplane says that it knows the newer field for
// requirements. One that does not would never answer there. All serve the older one.
func (r *Reader) isRecent() bool {
	return slices.Contains(r.req.GetMeta().GetCapabilities(), fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES)
}

func (r *Reader) answers() map[string]*fnv1.Resources {
	if r.isRecent() {
		return r.req.GetRequiredResources()
	}
	return r.req.GetExtraResources() //nolint:staticcheck // See isRecent.
}

// Requirements returns all that was read, which each answer must repeat. It is nil if nothing was.
func (r *Reader) Requirements() *fnv1.Requirements {
	if len(r.asked) == 0 {
		return nil
	}
	selectors := make(map[string]*fnv1.ResourceSelector, len(r.asked))
	for name, s := range r.asked {
		selector := &fnv1.ResourceSelector{ApiVersion: s.APIVersion, Kind: s.Kind, Match: &fnv1.ResourceSelector_MatchName{MatchName: s.Name}}
		if s.Name == "" {
			selector.Match = &fnv1.ResourceSelector_MatchLabels{MatchLabels: &fnv1.MatchLabels{Labels: s.Labels}}
		}
		if s.Namespace != "" {
			selector.Namespace = &s.Namespace
		}
		selectors[name] = selector
	}
	if r.isRecent() {
		return &fnv1.Requirements{Resources: selectors}
	}
	return &fnv1.Requirements{ExtraResources: selectors} //nolint:staticcheck // See isRecent.
}

// Selectors describes all that the Composition has read, in order.
func (r *Reader) Selectors() []string {
	var all []string
	for _, s := range r.asked {
		if !s.IsLookup {
			all = append(all, s.String())
		}
	}
	slices.Sort(all)
	return all
}

func sorted(answer *fnv1.Resources) []*structpb.Struct {
	var all []*structpb.Struct
	for _, item := range answer.GetItems() {
		all = append(all, item.GetResource())
	}
	by := func(field string, a, b *structpb.Struct) int {
		return strings.Compare(fieldpath.String(a, "metadata", field), fieldpath.String(b, "metadata", field))
	}
	slices.SortFunc(all, func(a, b *structpb.Struct) int { return cmp.Or(by("namespace", a, b), by("name", a, b)) })
	return all
}

// SecretData returns a Secret's data, decoded. One from a file may also have stringData.
func SecretData(secret any) (map[string][]byte, error) {
	data, encoded := map[string][]byte{}, fieldpath.Object(secret, "data")
	for _, key := range value.Keys(encoded) {
		var err error
		if data[key], err = base64.StdEncoding.DecodeString(fieldpath.String(encoded, key)); err != nil {
			return nil, fmt.Errorf("data.%s is not base64", key)
		}
	}
	for key, v := range fieldpath.Object(secret, "stringData") {
		text, _ := value.Text(v) // Null is empty.
		data[key] = []byte(text)
	}
	return data, nil
}

// IsName reports whether a text can be the name of some kind of resource.
func IsName(text string) bool {
	return text != "" && len(text) <= validation.DNS1123SubdomainMaxLength && len(apipath.IsValidPathSegmentName(text)) == 0 &&
		!strings.ContainsFunc(text, unicode.IsControl)
}
