package settle

import (
	"maps"
	"path"
	"slices"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

func TestEachKnownKindTurnsReady(t *testing.T) {
	known := fixture.Kinds()
	all := slices.AppendSeq([]schema.GroupKind{{Group: "example.org", Kind: "Unknown"}}, maps.Keys(known))
	for _, gk := range all {
		o := object{
			"apiVersion": path.Join(gk.Group, "v1"), "kind": gk.Kind, "metadata": object{"generation": int64(1)},
			"spec": object{"replicas": int64(3), "type": "LoadBalancer", "parentRefs": []any{object{"name": "a"}}, "claimNames": object{}},
		}
		o["status"] = readyStatus(known.Of(gk).Ready, o)
		fixture.Same(t, gk.String()+" is ready.", fnv1.Ready_READY_TRUE, known.Ready(gk, false, fixture.Must(value.ToStruct(o)), nil))
	}
}
