//go:build pinned

package differential_test

import (
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/functionkustomize/function-kustomize/internal/engine"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

const (
	cli    = "kustomize"
	secret = "hunter2"
)

func TestWrittenTrees(t *testing.T) {
	t.Parallel()
	for name, tr := range load[tree](t, "same/*.yaml") {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := tr.unpack(t)
			want := run(t, cli, "build", dir)
			checkBuild(t, want, dir)
			checkBuild(t, want, "--stock", dir)
			if name != "CommaInAName" { // Crossplane takes no such name.
				checkRender(t, want, dir)
			}
		})
	}
}

func TestRefusedTrees(t *testing.T) {
	t.Parallel()
	for name, r := range load[refusal](t, "refused/*.yaml") {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := r.Files.unpack(t)
			if _, err := harness.Run(t.Context(), cli, "build", dir); !exited(err) {
				t.Fatalf("kustomize build: want a refusal, got %v", err)
			}
			// The directory has the test's name in it.
			message := strings.ReplaceAll(checkRefused(t, dir), filepath.Base(filepath.Dir(dir)), "")
			for _, want := range r.Says {
				if !strings.Contains(message, want) {
					t.Errorf("the message does not say %q: %s", want, message)
				}
			}
		})
	}
}

// A new release of Kustomize may add a field, which then needs a tree.
func TestTreesUseEveryField(t *testing.T) {
	t.Parallel()
	trees := load[tree](t, "same/*.yaml")
	for name, r := range load[refusal](t, "refused/*.yaml") {
		if strings.HasPrefix(name, "Helm") {
			trees[name] = r.Files
		}
	}
	used := map[string]bool{}
	for _, tr := range trees {
		for path, text := range tr {
			var k types.Kustomization
			if !engine.IsKustomization(path) || k.Unmarshal([]byte(text)) != nil {
				continue
			}
			for field, value := range reflect.ValueOf(k).Fields() {
				used[field.Name] = used[field.Name] || !value.IsZero()
			}
		}
	}
	for field := range reflect.TypeFor[types.Kustomization]().Fields() {
		if !used[field.Name] {
			t.Errorf("no tree uses %s", field.Name)
		}
	}
}

func TestOutputFlag(t *testing.T) {
	t.Parallel()
	trees := load[tree](t, "same/*.yaml")
	for name, tc := range map[string]struct{ tree, file string }{
		"File":              {tree: "Transformers", file: "all.yaml"},
		"OneNamespace":      {tree: "Transformers"},
		"SeveralNamespaces": {tree: "BaseTwiceByNamespace"},
		"SomeWithNone":      {tree: "Generators"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := trees[tc.tree].unpack(t)
			written := func(tool string) tree {
				out := t.TempDir()
				files := tree{"standard output": run(t, tool, "build", dir, "-o", filepath.Join(out, tc.file))}
				entries, err := os.ReadDir(out)
				if err != nil || len(entries) == 0 {
					t.Fatalf("%s wrote no file: %v", tool, err)
				}
				for _, entry := range entries {
					files[entry.Name()] = harness.Read(t, filepath.Join(out, entry.Name()))
				}
				return files
			}
			if diff := cmp.Diff(written(cli), written(harness.Function)); diff != "" {
				t.Errorf("-kustomize, +ours:\n%s", diff)
			}
		})
	}
}

func TestLoadRestrictor(t *testing.T) {
	t.Parallel()
	dir := load[refusal](t, "refused/*.yaml")["FileOutsideTheRoot"].Files.unpack(t)
	checkRefused(t, "--load-restrictor", "LoadRestrictionsRootOnly", dir)
	want := run(t, cli, "build", "--load-restrictor", "LoadRestrictionsNone", dir)
	checkBuild(t, want, "--load-restrictor", "LoadRestrictionsNone", dir)
}

func run(t *testing.T, tool string, args ...string) string {
	t.Helper()
	out, err := harness.Run(t.Context(), tool, args...)
	if err != nil {
		t.Fatalf("%v: %v", args, err)
	}
	return out
}

// exited tells a tool's refusal from a failure to start it.
func exited(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && exit.Exited()
}

func checkBuild(t *testing.T, want string, args ...string) {
	t.Helper()
	if diff := cmp.Diff(want, run(t, harness.Function, append([]string{"build"}, args...)...)); diff != "" {
		t.Fatalf("build %v: -kustomize, +ours:\n%s", args, diff)
	}
}

// checkRefused wants our build to fail cleanly, and returns its standard error.
func checkRefused(t *testing.T, args ...string) string {
	t.Helper()
	out, err := harness.Run(t.Context(), harness.Function, append([]string{"build"}, args...)...)
	if !exited(err) || out != "" {
		t.Fatalf("want a refusal and no output, got %v and:\n%s", err, out)
	}
	_, message, ok := strings.Cut(err.Error(), "exit status 1: ")
	if !ok || !strings.Contains(message, harness.Function+": ") {
		t.Errorf("want exit status 1 and a message of ours, got %v", err)
	}
	for _, form := range []string{secret, base64.RawStdEncoding.EncodeToString([]byte(secret)), strings.Trim(fmt.Sprintf("%d", []byte(secret)), "[]")} {
		if strings.Contains(message, form) {
			t.Errorf("the message holds a secret: %s", message)
		}
	}
	return message
}
