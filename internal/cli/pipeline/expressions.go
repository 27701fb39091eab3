package pipeline

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"sync"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/expr/overlay"
	"github.com/functionkustomize/function-kustomize/internal/expr/template"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// checkExpressions returns the variables that this function's steps read. It
// refuses a field that the XR's type lacks.
func (c Composition) checkExpressions(xr *expr.Type) (expr.Variables, error) {
	var names expr.Variables
	var errs []error
	for _, s := range c.steps {
		if !s.isOurs {
			continue
		}
		files := map[string]string{}
		for name, text := range fieldpath.Object(s.input, "files") {
			files[path.Clean(name)] = fieldpath.String(text)
		}
		checker := s.checkExpressions(xr, files)
		reads, faults := checker.Names, checker.Faults
		if s.hasTemplatesInSources() {
			reads |= expr.Secret // Those are not read yet.
		}
		names |= reads
		for _, fault := range faults {
			errs = append(errs, fmt.Errorf("step %s: %s", s.name, fault))
		}
	}
	return names, errors.Join(errs...)
}

func (s step) hasTemplatesInSources() bool {
	return fieldpath.Get(s.written, "input", "templates") != nil && fieldpath.Get(s.written, "input", "sources") != nil
}

// checked returns the checker of a step with its whole tree, which only a run reads.
func (r *Runner) checked(s step, files map[string]string) *expr.Checker {
	once, _ := r.checkers.LoadOrStore(s.name, sync.OnceValue(func() *expr.Checker { return s.checkExpressions(r.xrType(), files) }))
	check, _ := once.(func() *expr.Checker)
	return check()
}

func (r *Runner) xrType() *expr.Type {
	if r.options.XRD == nil {
		return nil
	}
	return r.options.XRD.Type()
}

// Parser is for expressions that are only looked at.
var Parser = sync.OnceValue(func() *expr.Compiler {
	compiler, _ := expr.NewCompiler(1) // It fails only on a wrong declaration, which every test would show.
	return compiler
})

// checkExpressions checks one step's Input, and the templates among some files.
func (s step) checkExpressions(xr *expr.Type, files map[string]string) *expr.Checker {
	checker, scope := Parser().NewChecker(xr)
	input := fieldpath.Object(s.written, "input")
	c := inputChecker{files: files}
	for _, name := range fieldpath.List(input, "templates") {
		c.templates = append(c.templates, fieldpath.String(name))
	}
	scope = c.check(scope, input, v1beta1.ExpressionFields, nil)
	// Any XR may lead to any template, so all are checked, as what their names suggest.
	for _, name := range value.Keys(files) {
		read := build.Read{Name: name, Holds: build.HoldsText}
		if document.IsManifest(name) {
			read.Holds = build.HoldsResources
		}
		c.checkFile(scope, read)
	}
	return checker
}

type inputChecker struct {
	files     map[string]string
	templates []string
}

// check checks an Input, or an entry of its include, and returns its scope.
func (c inputChecker) check(scope expr.TypeScope, input object, fields []string, at expr.Path) expr.TypeScope {
	scope = scope.WithLocals(fieldpath.Object(input, "locals"), at.Field("locals"))
	for _, field := range fields {
		if field != "locals" && field != "include" {
			scope.Check(input[field], at.Field(field))
		}
	}
	for i, entry := range fieldpath.Objects(input, "include") {
		at, item := at.Field("include").Index(i), v1beta1.Include{As: fieldpath.String(entry, "as")}.ItemName()
		inCopy := c.check(scope.WithItem(item, scope.Check(entry["forEach"], at.Field("forEach"))), entry, value.Keys(entry), at)
		// The templates that it names can read its item too.
		walk := build.Walk{ReadFile: build.Tree{Files: c.files}.ReadFile}
		for _, field := range build.KustomizationPaths {
			fieldpath.EachText(entry["kustomization"], field.Fields, func(text string, _ func(string)) { walk.Follow(build.RootDir, field, text) })
		}
		for _, read := range walk.Reads {
			c.checkFile(inCopy, read)
		}
	}
	return scope
}

func (c inputChecker) checkFile(scope expr.TypeScope, read build.Read) {
	if !template.IsListed(c.templates, read.Name) {
		return
	}
	if file, _ := overlay.ParseFile(read, c.files[read.Name], false); file != nil { // The function reports what cannot be parsed.
		scope.InFile(file.Locate).Check(file.Written, nil)
	}
}

// mayFetchSecrets reports whether a step has credentials, or can have Crossplane fetch a Secret.
func (s step) mayFetchSecrets() bool {
	merges := slices.Concat(fieldpath.Objects(s.written, "input", "env"), fieldpath.Objects(s.written, "input", "include", "env"))
	return s.written["credentials"] != nil || s.written["requirements"] != nil || fieldpath.Get(s.written, "input", "required") != nil ||
		slices.ContainsFunc(merges, func(m object) bool { return m["allowValueFrom"] != nil })
}
