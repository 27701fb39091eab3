package expr

import (
	"errors"
	"fmt"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
)

// composedResources is observed or connections: a map by key that also answers
// to a resource's other names.
type composedResources struct {
	traits.Mapper

	evaluation *evaluation
	variable   Variables
}

func (m composedResources) Find(name ref.Val) (ref.Val, bool) {
	e := m.evaluation
	key, err := e.scope.keyOf(fmt.Sprint(name.Value()), e.scope.frame.number)
	e.lastName, e.lastKey, e.isSwitchedOff = stringOf(name), key, errors.Is(err, ErrSwitchedOff)
	switch {
	case e.isSwitchedOff:
		return nil, false
	case err != nil:
		return types.WrapErr(finalError{ownError{fmt.Errorf("%s %w", e.show(name), err)}}), true
	}
	e.scope.lookups[Lookup{m.variable, e.program.source, e.lastName, key}] = true
	if m.variable == Observed && e.scope.observed.Get(key).IsStale {
		// An optional read would take a field for gone, and blank it in its reader on each edit.
		return types.WrapErr(waitError{keys: []string{key}}), true
	}
	if e.scope.isStrict {
		return watched{m.Mapper, e}.Find(types.String(key))
	}
	return m.Mapper.Find(types.String(key))
}

func (m composedResources) Contains(name ref.Val) ref.Val {
	v, found := m.Find(name)
	if types.IsError(v) {
		return v
	}
	return types.Bool(found)
}

func (m composedResources) Get(name ref.Val) ref.Val {
	if v, found := m.Find(name); found {
		return v
	}
	return types.NewErr("%s%v", noSuchKey, name.Value())
}

func (m composedResources) IsZeroValue() bool { return m.Size() == types.IntZero }

// watched is live data in a strict Scope. It notes each field that is looked for in vain, but for those of a list's entries.
type watched struct {
	traits.Mapper
	evaluation *evaluation
}

func (m watched) Find(name ref.Val) (ref.Val, bool) {
	v, found := m.Mapper.Find(name)
	m.evaluation.hasMissed = m.evaluation.hasMissed || !found || v == types.NullValue
	if inner, isMap := v.(traits.Mapper); isMap {
		return watched{inner, m.evaluation}, true
	}
	return v, found
}

func (m watched) Contains(name ref.Val) ref.Val {
	_, found := m.Find(name)
	return types.Bool(found)
}

func (m watched) Get(name ref.Val) ref.Val {
	if v, found := m.Find(name); found {
		return v
	}
	return m.Mapper.Get(name)
}
