package guard

import (
	"fmt"
	"testing"

	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

func object(apiVersion, kind, name string, origin build.Origin) string {
	return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: %s, annotations: {kustomize.fn.crossplane.io/origin: '%s'}}}", apiVersion, kind, name, origin)
}

func TestCheck(t *testing.T) {
	const s3, refused = "s3.aws.upbound.io/v1beta1", "Bucket new would be created, and the live Bucket old deleted"
	inline := build.Origin{Kind: "Bucket.s3.aws.upbound.io", Name: "old"}
	later, ofItem, inOverlay, inLostOverlay := inline, inline, inline, inline
	later.Step, ofItem.Item = 1, "gone"
	inOverlay.Place = build.Place{File: "dev/bucket.yaml", Via: []string{"dev"}}
	inLostOverlay.Place = build.Place{File: "test/bucket.yaml", Via: []string{"test"}}
	tree := build.NewTree(map[string]string{"dev/kustomization.yaml": "", "dev/bucket.yaml": ""})

	for name, c := range map[string]struct{ reason, kind, live, want string }{
		"Rename":       {"One goes and one comes.", "Bucket", object(s3, "Bucket", "old", inline), refused},
		"NoOrigin":     {"Nothing is known of another function's.", "Bucket", object(s3, "Bucket", "old", build.Origin{}), refused},
		"OtherScope":   {"The namespaced twin of a kind is that kind.", "Bucket", object("s3.aws.m.upbound.io/v1beta1", "Bucket", "old", inline), refused},
		"OtherKind":    {"It is no rename across kinds.", "BucketPolicy", object(s3, "Bucket", "old", inline), ""},
		"LaterStep":    {"That step will desire it.", "Bucket", object(s3, "Bucket", "old", later), ""},
		"SwitchedOff":  {"Its item has left the list.", "Bucket", object(s3, "Bucket", "old", ofItem), ""},
		"NotChosen":    {"Its overlay is still in the tree.", "Bucket", object(s3, "Bucket", "old", inOverlay), ""},
		"OverlayMoved": {"Its overlay may have been renamed.", "Bucket", object(s3, "Bucket", "old", inLostOverlay), refused},
	} {
		t.Run(name, func(t *testing.T) {
			o := Options{
				Observed: fixture.Observed(t, map[string]string{"old": c.live}), Tree: tree,
				IsSwitchedOff: func(old build.Origin) bool { return old.Item == "gone" },
			}
			created := fixture.Resource(t, "new", object(s3, c.kind, "new", build.Origin{}))
			fixture.Fails(t, c.reason, c.want, o.Check([]resource.Resource{created}))
		})
	}
}
