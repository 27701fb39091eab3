//go:build pinned

// Package differential_test compares the built function with the pinned Kustomize CLI.
package differential_test

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/test/harness"
)

// A tree maps paths to text. Its root is overlay/ if it has one, or else its top.
type tree map[string]string

// A refusal is a tree that does not build, and what our message must say.
type refusal struct {
	Says  []string `json:"says"`
	Files tree     `json:"files"`
}

type object = map[string]any

// latin1 stands in a tree for a byte that is not UTF-8, which YAML cannot hold.
const latin1 = "<latin-1>"

var namesBase = regexp.MustCompile(`[\[/]base\b`)

// load merges the YAML maps in the files under testdata that match a pattern.
func load[T any](t *testing.T, pattern string) map[string]T {
	t.Helper()
	files, err := filepath.Glob(filepath.Join("testdata", pattern))
	if err != nil || len(files) == 0 {
		t.Fatalf("no file matches %s: %v", pattern, err)
	}
	all := map[string]T{}
	for _, file := range files {
		if err := yaml.UnmarshalStrict([]byte(harness.Read(t, file)), &all); err != nil {
			t.Fatalf("%s: %v", file, err)
		}
	}
	return all
}

// withBase returns the tree with the shared base, if it names that.
func (tr tree) withBase(t *testing.T) tree {
	t.Helper()
	files := maps.Clone(tr)
	if slices.ContainsFunc(slices.Collect(maps.Values(tr)), namesBase.MatchString) {
		maps.Copy(files, load[string](t, "base.yaml"))
	}
	return files
}

func (tr tree) root() string {
	if _, ok := tr["overlay/kustomization.yaml"]; ok {
		return "overlay"
	}
	return "."
}

// unpack writes the tree to disk, and returns its root.
func (tr tree) unpack(t *testing.T) string {
	t.Helper()
	top := t.TempDir()
	for name, text := range tr.withBase(t) {
		write(t, filepath.Join(top, name), strings.ReplaceAll(text, latin1, "\xe9"))
	}
	return filepath.Join(top, tr.root())
}

// String returns the tree in the form that testdata has, so that a failure can be kept.
func (tr tree) String() string { return encode(tr) }

func encode(v any) string {
	text, err := yaml.Marshal(v)
	if err != nil {
		panic(err) // The tests encode only plain values of their own.
	}
	return string(text)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}
