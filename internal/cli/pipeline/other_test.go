package pipeline

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/grpc"

	"github.com/functionkustomize/function-kustomize/internal/cli/crd"
	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

// A listener is another function. It asks for two schemas, and keeps its last request.
type listener struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	requests chan *fnv1.RunFunctionRequest
}

func (l listener) RunFunction(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	l.requests <- req
	return &fnv1.RunFunctionResponse{Requirements: &fnv1.Requirements{Schemas: map[string]*fnv1.SchemaSelector{
		"asked": {ApiVersion: "example.org/v1", Kind: "Database"}, "unknown": {ApiVersion: "example.org/v1", Kind: "Other"},
	}}}, nil
}

const cluster = `
kind: CustomResourceDefinition
spec: {group: example.org, names: {kind: Database}, versions: [{name: v1, schema: {openAPIV3Schema: {description: A database.}}}]}
---
{apiVersion: v1, kind: Secret, metadata: {name: xr, namespace: shop}, stringData: {url: a}}
---
{apiVersion: v1, kind: Secret, metadata: {name: db, namespace: shop}, stringData: {password: b}}
---
kind: Composition
spec:
  pipeline:
  - step: other
    functionRef: {name: other}
    requirements: {requiredSchemas: [{requirementName: own, apiVersion: example.org/v1, kind: Database}]}
`

func TestAnotherFunctionGetsWhatCrossplaneGives(t *testing.T) {
	other, server := listener{requests: make(chan *fnv1.RunFunctionRequest, 2)}, grpc.NewServer()
	fnv1.RegisterFunctionRunnerServiceServer(server, other)
	socket := fixture.Must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))
	go server.Serve(socket) //nolint:errcheck // The call would fail.
	defer server.Stop()

	path := filepath.Join(t.TempDir(), "cluster.yaml")
	if err := os.WriteFile(path, []byte(cluster), 0o600); err != nil {
		t.Fatal(err)
	}
	runner := fixture.Must(NewRunner(fixture.Must(ReadComposition(path)), Options{
		Cluster: fixture.Must(live.ReadDump(path)), CRDs: fixture.Must(crd.NewSet(path, nil)), Addresses: map[string]string{"other": socket.Addr().String()},
	}))
	defer runner.Close()
	writesTo := func(name string) object {
		return object{"spec": object{"writeConnectionSecretToRef": object{"name": name, "namespace": "shop"}}}
	}
	fixture.Must(runner.Run(t.Context(), writesTo("xr"), live.ByKey{"db": writesTo("db")}))

	<-other.requests
	req := <-other.requests
	got := object{
		"capabilities": len(req.GetMeta().GetCapabilities()),
		"of the XR":    string(req.GetObserved().GetComposite().GetConnectionDetails()["url"]),
		"of db":        string(req.GetObserved().GetResources()["db"].GetConnectionDetails()["password"]),
	}
	for name, schema := range req.GetRequiredSchemas() {
		got[name] = fieldpath.String(schema.GetOpenapiV3(), "description")
	}
	want := object{"capabilities": 5, "of the XR": "a", "of db": "b", "asked": "A database.", "own": "A database.", "unknown": ""}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}
