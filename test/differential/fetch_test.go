//go:build pinned && fetch

package differential_test

import (
	"encoding/pem"
	"io"
	"io/fs"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-containerregistry/pkg/registry"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/test/harness"
	"github.com/functionkustomize/function-kustomize/test/remotes"
)

var fetching = []string{"--fetch", "--enable-helm"}

// startWorld serves world.yaml, and a repository that has org/app as a submodule.
func startWorld(t *testing.T) *remotes.Server {
	t.Helper()
	var world struct {
		Repositories map[string]tree `json:"repositories"`
		Files        tree            `json:"files"`
		Charts       []tree          `json:"charts"`
	}
	if err := yaml.Unmarshal([]byte(harness.Read(t, "testdata/fetch/world.yaml")), &world); err != nil {
		t.Fatal(err)
	}
	s := remotes.Start(t)
	s.Publish(world.Files)
	for name, files := range world.Repositories {
		s.Commit(name, "v1", files)
	}
	for _, chart := range world.Charts {
		s.Release(chart)
	}
	s.Commit("org/super", "", tree{"README": ""})
	s.Git("org/super", "submodule", "add", s.URL+"/org/app", "app")
	s.Commit("org/super", "v1", nil)
	return s
}

// unpackFor is unpack for a tree that names a server.
func (tr tree) unpackFor(t *testing.T, s *remotes.Server) string {
	t.Helper()
	top := t.TempDir()
	s.Write(top, tr)
	if _, ok := tr["overlay/kustomization.yaml"]; ok {
		return filepath.Join(top, "overlay")
	}
	return top
}

// readTree returns the files under a directory, and "" for each directory.
func readTree(t *testing.T, dir string) tree {
	t.Helper()
	files := tree{}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		files[path] = ""
		if err == nil && !entry.IsDir() {
			files[path] = harness.Read(t, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestFetchedTrees(t *testing.T) {
	t.Parallel()
	s := startWorld(t)
	for name, tr := range load[tree](t, "fetch/same.yaml") {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			want := run(t, cli, "build", "--enable-helm", tr.unpackFor(t, s)) // It pulls charts into its copy.
			dir := tr.unpackFor(t, s)
			before := readTree(t, dir)
			checkBuild(t, want, append(fetching, dir)...)
			packed := checkRender(t, want, dir, fetching...)
			if strings.Contains(packed, remotes.Password) {
				t.Errorf("the packed tree has a login:\n%s", packed)
			}
			if diff := cmp.Diff(before, readTree(t, dir)); diff != "" {
				t.Errorf("the user's files: -before, +after:\n%s", diff)
			}
		})
	}
}

func TestFetchRefusals(t *testing.T) {
	t.Parallel()
	s := startWorld(t)
	s.Commit("org/app", "", nil) // Now main is not v1.
	type refused struct {
		Text string `json:"text"`
		Says string `json:"says"`
	}
	for name, r := range load[refused](t, "fetch/refused.yaml") {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, s, tree{"kustomization.yaml": r.Text, "mine/kustomization.yaml": "configMapGenerator: [{name: mine}]"})
			p.refuses(s.Fill(r.Says), fetching...)
		})
	}
}

func TestFetchOfTheRootItself(t *testing.T) {
	t.Parallel()
	root := startWorld(t).URL + "/org/app//base?ref=v1"
	checkBuild(t, run(t, cli, "build", root), "--fetch", root)
}

func TestFetchFromARegistry(t *testing.T) {
	server := httptest.NewTLSServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	defer server.Close()
	authority := filepath.Join(t.TempDir(), "ca.pem")
	write(t, authority, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
	t.Setenv("SSL_CERT_FILE", authority)
	s, repo := startWorld(t), "oci://"+server.Listener.Addr().String()+"/charts"
	s.Run("helm", "push", "charts/web-1.0.0.tgz", repo)

	tr := tree{"kustomization.yaml": "helmCharts: [{name: web, repo: '" + repo + "', version: 1.0.0}]"}
	checkRender(t, run(t, cli, "build", "--enable-helm", tr.unpackFor(t, s)), tr.unpackFor(t, s), "--enable-helm")
	newProject(t, s, tree{"kustomization.yaml": strings.Replace(tr["kustomization.yaml"], "1.0.0", "9.0.0", 1)}).refuses("no such chart or version", "--enable-helm")
}

// A hook runs with variables that point git at the user's own repository.
func TestFetchInAGitHook(t *testing.T) {
	s := startWorld(t)
	dir := tree{"kustomization.yaml": "resources: ['$SERVER/org/app//base?ref=v1']"}.unpackFor(t, s)
	want, users, temporary := run(t, cli, "build", dir), t.TempDir(), t.TempDir()
	t.Setenv("GIT_DIR", filepath.Join(users, ".git"))
	t.Setenv("GIT_INDEX_FILE", filepath.Join(users, "index"))
	t.Setenv("TMPDIR", temporary)
	checkBuild(t, want, "--fetch", dir)
	for _, dir := range []string{users, temporary} {
		if left, _ := os.ReadDir(dir); len(left) > 0 {
			t.Errorf("the build has left %v", left)
		}
	}
}
