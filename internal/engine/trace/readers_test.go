package trace_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

// readers are the ways in which the engine gets at a value of a resource. A name and a namespace
// are not among them: each that a resource ever has is plain, and is compared with all other strings.
var readers = []string{
	"Value", "NodeText", "Node", "EachNode", "In", "String", "Get", "Object", "Objects", "List",
	"GetAnnotations", "GetLabels", "GetDataMap", "MatchesLabelSelector", "MatchesAnnotationSelector", "Hash",
}

// apart are the packages that record, that fill, or that no build with tokens runs.
var apart = []string{"trace", "shape", "worker", "remote", "charts", "message"}

// Code that looks at a value and does not tell the Recorder makes shared builds wrong. So each
// function that could is listed in readers.yaml, with the reason why its use is on record.
func TestEachReaderIsListed(t *testing.T) {
	text, err := os.ReadFile("readers.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var listed map[string][]string
	if err := yaml.UnmarshalStrict(text, &listed); err != nil {
		t.Fatal(err)
	}
	unmatched := map[string]bool{}
	for _, functions := range listed {
		for _, name := range functions {
			unmatched[name] = true
		}
	}
	for _, name := range functionsThatRead(t) {
		if _, isListed := unmatched[name]; !isListed {
			t.Errorf("%s looks at a value. Have it tell the Recorder what it does, and list it in readers.yaml.", name)
		}
		unmatched[name] = false
	}
	for name, isUnmatched := range unmatched {
		if isUnmatched {
			t.Errorf("%s is in readers.yaml, and looks at no value.", name)
		}
	}
}

func functionsThatRead(t *testing.T) (names []string) {
	t.Helper()
	top, _ := filepath.Glob("../*.go") // The patterns are valid.
	below, _ := filepath.Glob("../*/*.go")
	for _, path := range slices.Concat(top, below) {
		if strings.HasSuffix(path, "_test.go") || slices.Contains(apart, filepath.Base(filepath.Dir(path))) {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && function.Body != nil && reads(function.Body) {
				names = append(names, strings.TrimPrefix(filepath.ToSlash(path), "../")+" "+function.Name.Name)
			}
		}
	}
	return names
}

func reads(body *ast.BlockStmt) bool {
	for n := range ast.Preorder(body) {
		selector, ok := n.(*ast.SelectorExpr)
		if !ok || !slices.Contains(readers, selector.Sel.Name) {
			continue
		}
		// The short names are common, and count only as those of these packages.
		from, _ := selector.X.(*ast.Ident)
		isOurs := from != nil && (from.Name == "fieldpath" || from.Name == "document")
		if isOurs || !slices.Contains([]string{"Node", "String", "Get", "Object", "List"}, selector.Sel.Name) {
			return true
		}
	}
	return false
}
