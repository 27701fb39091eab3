package ready

import (
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionkustomize/function-kustomize/internal/model/resource"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

func TestDecide(t *testing.T) {
	const (
		yes, no, open = fnv1.Ready_READY_TRUE, fnv1.Ready_READY_FALSE, fnv1.Ready_READY_UNSPECIFIED
		withCondition = "{status: {phase: Bound, conditions: [{type: Ready, status: 'True'}]}}"
	)
	for name, c := range map[string]struct {
		reason               string
		class                resource.Class
		annotation, observed string
		want                 fnv1.Ready
	}{
		"NotYet":          {"This step's resources go by their kind.", resource.ThisStep, "", "{status: {conditions: [{type: Ready, status: 'False'}]}}", no},
		"ByKind":          {"For most kinds, that is the Ready condition.", resource.ThisStep, "", withCondition, yes},
		"UnknownKind":     {"With nothing to go by, a later step may decide.", resource.ThisStep, "", "{status: {}}", open},
		"Earlier":         {"Another step's are left as they were.", resource.EarlierStep, "", withCondition, open},
		"Annotation":      {"The annotation beats the kind, and can read the XR.", resource.ThisStep, "self.status.phase != xr.phase", withCondition, no},
		"AnnotatedLater":  {"It decides for another step's too.", resource.EarlierStep, "self.status.phase == xr.phase", withCondition, yes},
		"MissingField":    {"A field that is not there yet is no error.", resource.ThisStep, "self.status.other", withCondition, no},
		"AnnotatedButNew": {"It cannot make a new resource ready.", resource.ThisStep, "true", "", no},
	} {
		t.Run(name, func(t *testing.T) {
			r := fixture.Resource(t, "key", "{apiVersion: example.org/v1, kind: Thing}")
			r.Class, r.Facts.Ready, r.Live = c.class, c.annotation, fixture.Live(t, c.observed)
			decided := fixture.Must(Decide(fixture.Scope(t, fixture.Request(t, "{phase: Bound}", nil)), nil, []resource.Resource{r}, nil, fixture.Kinds()))
			fixture.Same(t, c.reason, c.want, decided[0].Ready)
		})
	}
}
