package status

import (
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

func TestComposite(t *testing.T) {
	const earlier = "{status: {map: {theirs: 1}}}"
	for name, c := range map[string]struct {
		reason, input, want string
		details             map[string][]byte
	}{
		"Added":   {reason: "Fields are added to an earlier step's.", input: "{status: {map: {ours: '${xr.size}'}}}", want: "{status: {map: {theirs: 1, ours: 3}}}"},
		"Emptied": {reason: "A map goes with its last field.", input: "{status: {a: {b: '${observed.queue.url}', c: '${xr.?gone}'}}}", want: earlier},
		"Empty":   {reason: "One that is meant to be empty stays.", input: "{status: {a: {}, b: '${{}}'}}", want: "{status: {map: {theirs: 1}, a: {}, b: {}}}"},
		"Details": {
			reason: "Details are text or bytes, and may be secrets.", want: earlier,
			input:   `{connectionDetails: {size: '${xr.size}', secret: '${credentials.db.password}', bytes: '${b"\xff"}', later: '${connections.queue.a}'}}`,
			details: map[string][]byte{"size": []byte("3"), "secret": []byte("s3cret"), "bytes": {0xff}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			req := fixture.Request(t, "{size: 3}", nil)
			req.Desired = &fnv1.State{Composite: &fnv1.Resource{Resource: fixture.Struct(t, earlier), Ready: fnv1.Ready_READY_FALSE}}
			xr, warnings, err := Composite(fixture.Scope(t, req), fixture.Input(t, c.input), req)
			if err != nil || len(warnings) > 0 {
				t.Fatal(err, warnings)
			}
			fixture.Same(t, c.reason, fixture.Object(t, c.want), value.FromStruct(xr.GetResource()))
			fixture.Same(t, c.reason, c.details, xr.GetConnectionDetails())
			fixture.Same(t, "An earlier step's readiness stands.", fnv1.Ready_READY_FALSE, xr.GetReady())
		})
	}
}
