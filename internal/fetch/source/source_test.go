package source

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
	"unsafe"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/static"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

type files = map[string]string

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// treeOf loads the tree of an Input that need not be valid.
func treeOf(t *testing.T, l *Loader, in *v1beta1.Input, credentials map[string]*fnv1.Credentials) (build.Tree, error) {
	t.Helper()
	return l.assemble(t.Context(), &input{Input: in, files: *l.newFileSet()}, credentials)
}

func expect(t *testing.T, got files, err error, want files, wantErr string) {
	t.Helper()
	if (err == nil) != (wantErr == "") || err != nil && !strings.Contains(err.Error(), wantErr) {
		t.Fatalf("got the error %v, want %q", err, wantErr)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}

func TestDirectory(t *testing.T) {
	top := t.TempDir()
	for path, content := range (files{
		"outside":                  "secret",
		"root/baked/base/a.yaml":   "a",
		"root/baked/.git/config":   "skipped",
		"root/baked/shared.yaml":   "-> ../shared.yaml",
		"root/shared.yaml":         "shared",
		"root/mount/..2026/a.yaml": "a",
		"root/mount/..2026/d/b":    "b",
		"root/mount/..data":        "-> ..2026",
		"root/mount/a.yaml":        "-> ..data/a.yaml",
		"root/mount/d":             "-> ..data/d",
		"root/escape/a":            "-> ../../outside",
		"root/absolute/a":          "-> " + filepath.Join(top, "outside"),
		"root/up":                  "-> ..",
		"root/dangling/a":          "-> nothing",
		"root/loop/again":          "-> .",
		"root/empty/.git/config":   "skipped",
		// The kubelet has swapped the link, and has yet to add one for new.yaml and to remove the one for old.yaml.
		"root/swapped/..2/new.yaml":   "new",
		"root/swapped/..2/d/new.yaml": "new",
		"root/swapped/..data":         "-> ..2",
		"root/swapped/old.yaml":       "-> ..data/old.yaml",
		"root/large/a":                strings.Repeat("x", 1<<20),
	}) {
		path = filepath.Join(top, path)
		must(0, os.MkdirAll(filepath.Dir(path), 0o755))
		if target, ok := strings.CutPrefix(content, "-> "); ok {
			must(0, os.Symlink(target, path))
		} else {
			must(0, os.WriteFile(path, []byte(content), 0o644))
		}
	}
	cases := map[string]struct {
		source v1beta1.Source
		want   files
		err    string
	}{
		"BakedIntoAnImage":     {source: v1beta1.Source{Directory: "baked"}, want: files{"base/a.yaml": "a", "shared.yaml": "shared"}},
		"AMountedConfigMap":    {source: v1beta1.Source{At: "x/", Directory: filepath.Join(top, "root/mount")}, want: files{"x/a.yaml": "a", "x/d/b": "b"}},
		"AMountThatIsChanging": {source: v1beta1.Source{Directory: "swapped"}, want: files{"new.yaml": "new", "d/new.yaml": "new"}},
		"ADirectoryInsideOne":  {source: v1beta1.Source{Directory: "swapped/d"}, want: files{"new.yaml": "new"}},
		"APathThatClimbs":      {source: v1beta1.Source{Directory: "baked/../.."}, err: "not under --source-root"},
		"AnAbsolutePath":       {source: v1beta1.Source{Directory: top}, err: "not under --source-root"},
		"ALinkThatClimbs":      {source: v1beta1.Source{Directory: "escape"}, err: "escapes"},
		"AnAbsoluteLink":       {source: v1beta1.Source{Directory: "absolute"}, err: "escapes"},
		"ALinkedDirectory":     {source: v1beta1.Source{Directory: "up"}, err: "escapes"},
		"ADanglingLink":        {source: v1beta1.Source{Directory: "dangling"}, err: "dangling/a"},
		"ALoop":                {source: v1beta1.Source{Directory: "loop"}, err: "too many levels"},
		"Missing":              {source: v1beta1.Source{Directory: "nothing"}, err: "cannot read the directory nothing"},
		"Empty":                {source: v1beta1.Source{Directory: "empty"}, err: "holds no files"},
		"TooLarge":             {source: v1beta1.Source{Directory: "large"}, err: "limit of 1 MiB; leave out files, or raise --max-tree-size"},
		"MountedOutOfTheTree":  {source: v1beta1.Source{At: "..", Directory: "baked"}, err: "leaves the tree"},
	}
	loader := NewLoader(Options{Root: filepath.Join(top, "root"), MaxSize: 1 << 20})
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got, err := treeOf(t, loader, &v1beta1.Input{Sources: []v1beta1.Source{tc.source}}, nil)
			expect(t, got.Files, err, tc.want, tc.err)
		})
	}
}

func TestAnInputIsKeptAndItsSourcesAreNot(t *testing.T) {
	root := t.TempDir()
	loader := NewLoader(Options{Root: root, MaxSize: 1 << 20, CacheSize: 1 << 20})
	load := func(own, inDirectory string) Step {
		must(0, os.RemoveAll(filepath.Join(root, "tree")))
		must(0, os.Mkdir(filepath.Join(root, "tree"), 0o755))
		must(0, os.WriteFile(filepath.Join(root, "tree", inDirectory), nil, 0o644))
		input := fixture.Struct(t, "{apiVersion: "+v1beta1.APIVersion+", kind: Input, files: {a: "+own+"}, sources: [{directory: tree}]}")
		return must(loader.Load(t.Context(), &fnv1.RunFunctionRequest{Input: input}))
	}
	first, moved, edited := load("x", "b"), load("x", "c"), load("z", "c")
	if first.Input != moved.Input {
		t.Error("an Input was decoded twice")
	}
	if first.ID() == moved.ID() || moved.ID() == edited.ID() || edited.ID() != load("z", "c").ID() {
		t.Error("an ID must change with the Input and the tree, and with nothing else")
	}
	expect(t, first.Tree.Files, nil, files{"a": "x", "b": ""}, "")
	expect(t, moved.Tree.Files, nil, files{"a": "x", "c": ""}, "")
	expect(t, edited.Tree.Files, nil, files{"a": "z", "c": ""}, "")
}

func TestAnEditShowsAtOnce(t *testing.T) {
	// The test's clock starts in the year 2000, before any file was written.
	for name, age := range map[string]time.Duration{"NewFiles": 0, "SettledFiles": 200 * 365 * 24 * time.Hour} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				time.Sleep(age)
				root := t.TempDir()
				loader, file := NewLoader(Options{Root: root, MaxSize: 1 << 20, CacheSize: 1 << 20}), filepath.Join(root, "a")
				load := func() files {
					return must(treeOf(t, loader, &v1beta1.Input{Sources: []v1beta1.Source{{Directory: "."}}}, nil)).Files
				}
				// Each version has the same size and the same time of modification, as a copy may leave them.
				write := func(text string) time.Time {
					must(0, os.WriteFile(file, []byte(text), 0o644))
					must(0, os.Chtimes(file, time.Unix(1, 0), time.Unix(1, 0)))
					changed, _ := lastChange(must(os.Stat(file)))
					return changed
				}
				before := write("old")
				if first := load(); unsafe.StringData(first["a"]) != unsafe.StringData(load()["a"]) {
					t.Error("two calls have a copy each")
				}
				for write("new").Equal(before) && age > 0 && runtime.GOOS == "linux" {
					continue // The kernel's clock has not ticked, as it would have for a settled file.
				}
				expect(t, load(), nil, files{"a": "new"}, "")
			})
		})
	}
}

// The test plays the kubelet, which writes a new version, swaps the link and removes the old version.
func TestAMountIsReadAsOneVersion(t *testing.T) {
	root := t.TempDir()
	version := func(n int) files {
		all := files{}
		for i := range 20 {
			all[fmt.Sprint(n, "-", i)] = "text"
		}
		return all
	}
	publish := func(n int) {
		dir := fmt.Sprint("..", n)
		must(0, os.Mkdir(filepath.Join(root, dir), 0o755))
		for name, text := range version(n) {
			must(0, os.WriteFile(filepath.Join(root, dir, name), []byte(text), 0o644))
		}
		must(0, os.Symlink(dir, filepath.Join(root, "..next")))
		must(0, os.Rename(filepath.Join(root, "..next"), filepath.Join(root, currentData)))
		must(0, os.RemoveAll(filepath.Join(root, fmt.Sprint("..", n-1))))
	}
	publish(0)
	var kubelet sync.WaitGroup
	var done atomic.Bool
	defer kubelet.Wait()
	kubelet.Go(func() {
		for n := range 100 {
			publish(n + 1)
		}
		done.Store(true)
	})

	loader := NewLoader(Options{Root: root, MaxSize: 1 << 20})
	for last := false; !last; {
		last = done.Load()
		got, err := treeOf(t, loader, &v1beta1.Input{Sources: []v1beta1.Source{{Directory: "."}}}, nil)
		if err != nil && !last && strings.Contains(err.Error(), "changed while it was read") {
			continue
		}
		var n int
		for name := range got.Files {
			must(fmt.Sscanf(name, "%d-", &n))
		}
		expect(t, got.Files, err, version(n), "")
	}
}

// testRegistry lets a test step in before each request.
type testRegistry struct {
	host     string
	requests atomic.Int64
	before   atomic.Pointer[func(http.ResponseWriter, *http.Request) bool]
}

func newRegistry(t *testing.T) *testRegistry {
	t.Helper()
	r, handler := &testRegistry{}, registry.New(registry.Logger(log.New(io.Discard, "", 0)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		r.requests.Add(1)
		if before := r.before.Load(); before == nil || (*before)(w, req) {
			handler.ServeHTTP(w, req)
		}
	}))
	t.Cleanup(server.Close)
	r.host = server.Listener.Addr().String()
	return r
}

func (r *testRegistry) intercept(f func(http.ResponseWriter, *http.Request) bool) { r.before.Store(&f) }

func archiveOf(headers ...tar.Header) []byte {
	var blob bytes.Buffer
	zipped := gzip.NewWriter(&blob)
	archive := tar.NewWriter(zipped)
	for _, header := range headers {
		must(0, archive.WriteHeader(&header))
		must(archive.Write(bytes.Repeat([]byte("x"), int(header.Size))))
	}
	must(0, archive.Close())
	must(0, zipped.Close())
	return blob.Bytes()
}

func (r *testRegistry) push(blob []byte) string {
	image := must(mutate.AppendLayers(mutate.ConfigMediaType(empty.Image, configType), static.NewLayer(blob, contentType)))
	ref := r.host + "/tree@" + must(image.Digest()).String()
	must(0, remote.Write(must(name.NewDigest(ref)), image))
	return ref
}

func newPuller(timeout time.Duration) *Loader {
	return NewLoader(Options{MaxSize: 1 << 20, CacheSize: 1 << 20, PullTimeout: timeout})
}

func fromOCI(ref, credentials string) *v1beta1.Input {
	return &v1beta1.Input{Sources: []v1beta1.Source{{OCI: &v1beta1.OCI{Ref: ref, Credentials: credentials}}}}
}

func TestPullUnpacks(t *testing.T) {
	r := newRegistry(t)
	cases := map[string]struct {
		blob []byte
		want files
		err  string
	}{
		"AsFluxWritesIt":  {blob: archiveOf(tar.Header{Name: ".", Typeflag: tar.TypeDir}, tar.Header{Name: "d", Typeflag: tar.TypeDir}, tar.Header{Name: "./d/a", Size: 2}), want: files{"d/a": "xx"}},
		"APathThatClimbs": {blob: archiveOf(tar.Header{Name: "d/../../a"}), err: "d/../../a leaves the tree"},
		"AnAbsolutePath":  {blob: archiveOf(tar.Header{Name: "/a"}), err: "/a leaves the tree"},
		"ALink":           {blob: archiveOf(tar.Header{Name: "a", Typeflag: tar.TypeSymlink, Linkname: "/etc"}), err: "a is a link"},
		"TooLarge":        {blob: archiveOf(tar.Header{Name: "a", Size: 2 << 20}), err: "--max-tree-size"},
		"Empty":           {blob: archiveOf(), err: "holds no files"},
		"NoArchive":       {blob: []byte("not an archive"), err: "not a .tar.gz"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got, err := treeOf(t, newPuller(time.Minute), fromOCI(r.push(tc.blob), ""), nil)
			expect(t, got.Files, err, tc.want, tc.err)
		})
	}
}

func TestWhatIsPushedIsPulledOnce(t *testing.T) {
	r, want := newRegistry(t), files{"a/b.yaml": "text", "binary": "\xff\x00"}
	artifact := must(NewArtifact(want, r.host+"/tree:v1"))
	must(0, artifact.Push(t.Context()))
	if again := must(NewArtifact(want, r.host+"/tree:v2")); again.Ref != artifact.Ref {
		t.Errorf("the same files gave %s and %s", artifact.Ref, again.Ref)
	}
	loader := newPuller(time.Minute)
	for _, wantRequests := range []bool{true, false} {
		r.requests.Store(0)
		got, err := treeOf(t, loader, fromOCI(artifact.Ref, ""), nil)
		expect(t, got.Files, err, want, "")
		if n := r.requests.Load(); (n > 0) != wantRequests {
			t.Errorf("%d requests, want some: %t", n, wantRequests)
		}
	}
}

func TestPullLogsIn(t *testing.T) {
	r := newRegistry(t)
	ref := r.push(archiveOf(tar.Header{Name: "a"}))
	r.intercept(func(w http.ResponseWriter, req *http.Request) bool {
		user, password, _ := req.BasicAuth()
		if user != "me" || password != "right" {
			w.Header().Set("WWW-Authenticate", `Basic realm="test"`)
			w.WriteHeader(http.StatusUnauthorized)
		}
		return user == "me" && password == "right"
	})
	credentials := map[string]*fnv1.Credentials{}
	for name, data := range map[string]map[string][]byte{
		"basic":  {"username": []byte("me"), "password": []byte("right")},
		"wrong":  {"username": []byte("me"), "password": []byte("wrong")},
		"docker": {".dockerconfigjson": []byte(`{"auths": {"http://` + r.host + `/v2/": {"auth": "bWU6cmlnaHQ="}}}`)},
		"scoped": {".dockerconfigjson": fmt.Appendf(nil, `{"auths": {"%[1]s": %[2]s, "%[1]s/a": %[2]s, "%[1]s/tre": %[2]s, "%[1]s/tree": %[3]s, "%[1]s/tree/other": %[2]s}}`,
			r.host, `{"username": "me", "password": "wrong"}`, `{"username": "me", "password": "right"}`)},
		"other": {".dockerconfigjson": []byte(`{"auths": {}}`)},
	} {
		credentials[name] = &fnv1.Credentials{Source: &fnv1.Credentials_CredentialData{CredentialData: &fnv1.CredentialData{Data: data}}}
	}

	// In this order: a tree that one step pulled must not be open to the next.
	loader := newPuller(time.Minute)
	for _, tc := range []struct{ use, err string }{
		{"basic", ""}, {"docker", ""}, {"scoped", ""}, {"", "status 401"}, {"wrong", "status 401"}, {"other", "has no login for"}, {"absent", "no credentials called absent"},
	} {
		got, err := treeOf(t, loader, fromOCI(ref, tc.use), credentials)
		if tc.err == "" {
			expect(t, got.Files, err, files{"a": ""}, "")
		} else {
			expect(t, got.Files, err, nil, tc.err)
		}
	}
}

func TestPullBlamesCredentialsOnlyWhereTheyMayBeWrong(t *testing.T) {
	r := newRegistry(t)
	ref := r.push(archiveOf(tar.Header{Name: "a"}))
	for status, want := range map[int]string{
		http.StatusForbidden:       "status 403; check the reference and the credentials",
		http.StatusTooManyRequests: "status 429; it limits requests",
		http.StatusNotImplemented:  "status 501; the fault is its own",
	} {
		r.intercept(func(w http.ResponseWriter, _ *http.Request) bool {
			w.WriteHeader(status)
			return false
		})
		got, err := treeOf(t, newPuller(time.Minute), fromOCI(ref, ""), nil)
		expect(t, got.Files, err, nil, want)
	}
}

func TestPullTrustsNoRegistry(t *testing.T) {
	r := newRegistry(t)
	ref := r.push(archiveOf(tar.Header{Name: "a"}))

	r.intercept(func(w http.ResponseWriter, req *http.Request) bool {
		swapped := strings.Contains(req.URL.Path, "/blobs/")
		if swapped {
			_, _ = w.Write(archiveOf(tar.Header{Name: "b"}))
		}
		return !swapped
	})
	got, err := treeOf(t, newPuller(time.Minute), fromOCI(ref, ""), nil)
	expect(t, got.Files, err, nil, "cannot pull")

	r.intercept(func(_ http.ResponseWriter, req *http.Request) bool {
		<-req.Context().Done()
		return false
	})
	got, err = treeOf(t, newPuller(50*time.Millisecond), fromOCI(ref, ""), nil)
	expect(t, got.Files, err, nil, "time limit of 50ms; raise --pull-timeout")
}
