package env

import (
	"strconv"
	"strings"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

const (
	defaultFrom     = "${xr.?spec.?parameters.?envVariables}"
	defaultFromPath = "spec.parameters.envVariables"
)

// A reading is what the entries of a merge's `from` give.
type reading struct {
	variables variables
	// holes are the expressions among the entries that wait.
	holes    []build.Hole
	problems problems
}

// readFrom evaluates a merge's `from`, which stands at a path of the Input.
func readFrom(scope expr.Scope, m v1beta1.Merge, at expr.Path) (reading, error) {
	from := m.From
	if from == nil {
		from, at = defaultFrom, expr.Path{defaultFromPath}
	}
	entries, isList := from.([]any)
	if !isList {
		entries = []any{from}
	}
	r := &reader{variables: variables{}, allowed: m.AllowValueFrom}
	var holes []build.Hole
	for i, entry := range entries {
		entryAt := at
		if isList {
			entryAt = at.Index(i)
		}
		isNeeded := func(path expr.Path) bool { return isValueOfPair(entry, path[len(entryAt):]) }
		evaluated, err := scope.Evaluate(entry, entryAt, expr.Options{IsNeeded: isNeeded})
		if err != nil {
			return reading{}, err
		}
		// An entry that lacks a part could be taken for another form, so it is not read.
		if missing := holesIn(evaluated); len(missing) > 0 {
			holes = append(holes, missing...)
			continue
		}
		r.entry(evaluated, entryAt.String())
	}
	return reading{variables: r.variables, holes: holes, problems: r.problems}, nil
}

func holesIn(v expr.Value) []build.Hole {
	var holes []build.Hole
	v.Walk(func(inner expr.Value) {
		if pending, ok := inner.Data.(expr.Pending); ok {
			holes = append(holes, build.Hole{For: pending.For, On: pending.On})
		}
	})
	return holes
}

// isValueOfPair reports whether a path in an entry leads to the value of a pair.
func isValueOfPair(entry any, path expr.Path) bool {
	if len(path) == 1 {
		nameField, valueField := pairFields(fieldpath.Object(entry))
		return nameField != "" && valueField == path[0]
	}
	if len(path) == 0 || path[0] == "variables" && fieldpath.List(entry, path[0]) == nil {
		return false
	}
	if i, err := strconv.Atoi(strings.Trim(path[0], "[]")); err == nil && i < len(fieldpath.List(entry)) {
		return isValueOfPair(fieldpath.List(entry)[i], path[1:])
	}
	return isValueOfPair(fieldpath.Get(entry, path[0]), path[1:])
}
