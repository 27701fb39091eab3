package live

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

func TestAnAPISendsOnlyReadsAndDryRuns(t *testing.T) {
	var got []string
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, req *http.Request) { got = append(got, req.Method+" "+req.URL.RawQuery) }))
	defer server.Close()
	for _, method := range []string{http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodGet} {
		for _, query := range []string{"", "dryRun=All"} {
			req, _ := http.NewRequestWithContext(t.Context(), method, server.URL+"?"+query, nil)
			if rsp, err := (readOnly{server.Client().Transport}).RoundTrip(req); err == nil {
				rsp.Body.Close()
			}
		}
	}
	if diff := cmp.Diff([]string{"PATCH dryRun=All", "GET ", "GET dryRun=All"}, got); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}

func TestAnOIDCLoginIsUsed(t *testing.T) {
	var got string
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		got = req.Header.Get("Authorization")
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"kind": "APIResourceList", "resources": [{"name": "secrets", "kind": "Secret"}]}`)
	}))
	defer server.Close()
	token := "e30." + base64.RawURLEncoding.EncodeToString([]byte(`{"exp": 99999999999}`)) + ".e30"
	path := filepath.Join(t.TempDir(), "kubeconfig")
	err := os.WriteFile(path, fmt.Appendf(nil, `
clusters: [{name: a, cluster: {server: %q, insecure-skip-tls-verify: true}}]
contexts: [{name: prod, context: {cluster: a, user: a}}]
users: [{name: a, user: {auth-provider: {name: oidc, config: {idp-issuer-url: %[1]q, client-id: a, id-token: %q}}}}]
`, server.URL, token), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("KUBECONFIG", path)
	api, err := Connect("prod")
	if err == nil {
		err = api.Serves(schema.GroupVersionKind{Version: "v1", Kind: "Secret"})
	}
	if err != nil || got != "Bearer "+token {
		t.Errorf("got %q and %v, want the token", got, err)
	}
}
