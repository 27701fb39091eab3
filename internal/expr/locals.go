package expr

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// A local is a named value of the Input.
type local struct {
	frame   *Frame
	name    string
	written any
	at      Path

	// reads holds once isRead is set.
	reads  Variables
	isRead bool
	// value is kept once it is evaluated, unless it reads a Late variable.
	value ref.Val
}

// A localError names the local that is at fault, so the expressions on the way to it add nothing.
type localError struct{ error }

// find returns the local that a name means in f, or nil.
func (f *Frame) find(name string) *local {
	for ; f != nil; f = f.parent {
		if l := f.locals[name]; l != nil {
			return l
		}
	}
	return nil
}

// all returns the names of the locals that f can read, in order.
func (f *Frame) all() []string {
	var names []string
	for ; f != nil; f = f.parent {
		names = append(names, value.Keys(f.locals)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// readsOfLocals returns what a local reads, or with no name what all do.
func (s Scope) readsOfLocals(name string) (Variables, error) {
	names := []string{name}
	if name == "" {
		names = s.frame.all()
	}
	var all Variables
	for _, name := range names {
		l := s.frame.find(name)
		if l == nil {
			return 0, fmt.Errorf("there is no local called %s; the locals are: %s", name, value.Some(s.frame.all()))
		}
		if err := s.In(l.frame).learnReads(l); err != nil {
			return 0, err
		}
		all |= l.reads
	}
	return all, nil
}

func (s Scope) learnReads(l *local) error {
	if l.isRead {
		return nil
	}
	f := l.frame
	if i := slices.Index(f.open, l.name); i >= 0 {
		return localError{fmt.Errorf("%s: is part of a circle: %s", l.at, strings.Join(append(f.open[i:], l.name), " reads "))}
	}
	f.open = append(f.open, l.name)
	reads, err := s.Reads(l.written, l.at)
	f.open = f.open[:len(f.open)-1]
	if _, located := errors.AsType[localError](err); err != nil && !located {
		return localError{err}
	}
	l.reads, l.isRead = reads, err == nil
	return err
}

// valueOf returns a local's value, which may be an error or an empty optional.
func (s Scope) valueOf(l *local) ref.Val {
	if known := cmp.Or(l.value, s.late[l]); known != nil {
		return known
	}
	s.isDisguised = false // What reads the local is disguised, and may need it as it is.
	v, err := s.In(l.frame).Evaluate(l.written, l.at, Options{Binary: true})
	var wait waitError
	waits := false
	v.Walk(func(inner Value) {
		if pending, ok := inner.Data.(Pending); ok {
			wait.keys, waits = append(wait.keys, pending.On...), true
		}
	})
	var result ref.Val
	switch {
	case err != nil:
		result = types.WrapErr(finalError{ownError{err}})
	case waits:
		result = types.WrapErr(wait) // Without that part, it could be taken for complete.
	case v.IsAbsent():
		result = types.OptionalNone
	default:
		result = s.toCEL(v)
	}
	if l.reads.Any(Late) {
		s.late[l] = result
	} else {
		l.value = result
	}
	return result
}

// locals is the variable of that name. It is a map from a name to a *local, which
// CEL hands to NativeToValue only when it is read. So a local that no expression
// reaches need not be valid for this XR.
type locals struct {
	traits.Mapper

	scope Scope
}

func newLocals(s Scope) locals {
	all := map[string]any{}
	for _, name := range s.frame.all() {
		all[name] = s.frame.find(name)
	}
	m := locals{scope: s}
	m.Mapper = types.NewStringInterfaceMap(m, all)
	return m
}

func (m locals) NativeToValue(v any) ref.Val {
	if l, ok := v.(*local); ok {
		return m.scope.valueOf(l)
	}
	return adapter{}.NativeToValue(v)
}

// Find takes a local whose optional is empty for one that is not there.
func (m locals) Find(name ref.Val) (ref.Val, bool) {
	v, found := m.Mapper.Find(name)
	return v, found && v != types.OptionalNone
}
