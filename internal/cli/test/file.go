// Package test runs the tests of Compositions. Each settles an XR, and then some edits of it, and checks what comes of that.
package test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

type object = map[string]any

// A Suite is one document of a test file. Its paths start at that file.
type Suite struct {
	Composition       string   `json:"composition"`
	XRD               string   `json:"xrd"`
	CRDs              string   `json:"crds"`
	Environment       string   `json:"environment"`
	Credentials       string   `json:"credentials"`
	RequiredResources string   `json:"requiredResources"`
	SkipSteps         []string `json:"skipSteps"`
	Tests             []Test   `json:"tests"`

	File string `json:"-"`
}

// A Test starts with a new XR, or with some live resources.
type Test struct {
	Edit `json:",inline"`

	Name     string `json:"name"`
	Observed string `json:"observed"`
	Then     []Edit `json:"then"`
}

// An Edit changes what the one before it has left. It may be empty.
type Edit struct {
	Composition string `json:"composition"`
	// XR is a path or an object.
	XR any `json:"xr"`
	// Set has values by their field paths, and Status what controllers report, by the resource's name.
	Set    object            `json:"set"`
	Status map[string]object `json:"status"`
	Expect Expectation       `json:"expect"`
}

// An Expectation is about a settled XR. What it does not mention may be anything, but for a failure, a wait or a deletion.
type Expectation struct {
	Resources         map[string]object `json:"resources"`
	Absent            []string          `json:"absent"`
	Deleted           []string          `json:"deleted"`
	Status            object            `json:"status"`
	ConnectionDetails object            `json:"connectionDetails"`
	Snapshot          string            `json:"snapshot"`
	// Fails is true, or words of the message. Waits is that too, or the names of all that wait.
	Fails any `json:"fails"`
	Waits any `json:"waits"`
}

// Path returns where a path of the suite leads. An empty one stays so.
func (s Suite) Path(written string) string {
	if written == "" || filepath.IsAbs(written) {
		return written
	}
	return filepath.Join(filepath.Dir(s.File), written)
}

var testFile = regexp.MustCompile(`\.test\.(ya?ml|json)$`)

// Find returns the suites in some files, and in the test files under some directories.
func Find(paths []string) ([]Suite, error) {
	var files []string
	for _, top := range paths {
		err := filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case path != top && entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
				return fs.SkipDir
			case !entry.IsDir() && (path == top || testFile.MatchString(path)):
				files = append(files, filepath.Clean(path))
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("there is no *.test.yaml in %s", value.Some(paths))
	}
	var suites []Suite
	for _, file := range slices.Compact(slices.Sorted(slices.Values(files))) {
		found, err := read(file)
		if err != nil {
			return nil, err
		}
		suites = append(suites, found...)
	}
	return suites, nil
}

func read(file string) ([]Suite, error) {
	documents, err := live.ReadDocuments(file)
	if err == nil && len(documents) == 0 {
		err = fmt.Errorf("%s: has no tests", file)
	}
	if err != nil {
		return nil, err
	}
	suites := make([]Suite, len(documents))
	for i, document := range documents {
		text, _ := json.Marshal(document) //nolint:errchkjson // It came from JSON.
		if err = v1beta1.UnmarshalStrict(text, &suites[i]); err == nil {
			err = suites[i].validate()
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		suites[i].File = file
	}
	return suites, nil
}

func (s Suite) validate() error {
	if len(s.Tests) == 0 {
		return errors.New("has no tests")
	}
	for i, t := range s.Tests {
		switch {
		case t.Name == "":
			return fmt.Errorf("tests[%d]: needs a name", i)
		case t.XR == nil:
			return fmt.Errorf("tests[%d]: needs an xr", i)
		case s.Composition+t.Composition == "":
			return errors.New("needs a composition")
		}
		if err := t.validate(); err != nil {
			return fmt.Errorf("tests[%d].%w", i, err)
		}
		for j, edit := range t.Then {
			if err := edit.validate(); err != nil {
				return fmt.Errorf("tests[%d].then[%d].%w", i, j, err)
			}
		}
	}
	return nil
}

func (e Edit) validate() error {
	for _, path := range value.Keys(e.Set) {
		if _, err := fieldpath.Parse(path); err != nil {
			return fmt.Errorf("set: %w", err)
		}
	}
	isWords := func(v any) bool { return v == nil || v == true || v == false || fieldpath.String(v) != "" }
	names, isList := e.Expect.Waits.([]any)
	switch {
	case e.XR != nil && fieldpath.String(e.XR) == "" && fieldpath.Object(e.XR) == nil:
		return errors.New("xr: must be a path or an object")
	case !isWords(e.Expect.Fails):
		return errors.New("expect.fails: must be true, or words of the message")
	case !isWords(e.Expect.Waits) && (!isList || slices.ContainsFunc(names, func(name any) bool { return fieldpath.String(name) == "" })):
		return errors.New("expect.waits: must be true, words of the message, or a list of names")
	case isSet(e.Expect.Fails) && !reflect.DeepEqual(e.Expect, Expectation{Fails: e.Expect.Fails, Deleted: e.Expect.Deleted[:0]}):
		return errors.New("expect.fails: stands alone, as a failure changes nothing")
	}
	return nil
}

func isSet(v any) bool { return v != nil && v != false }
