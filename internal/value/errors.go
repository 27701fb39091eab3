package value

import (
	"errors"
	"fmt"
	"strings"
)

// A pathError says where in an object a value is wrong.
type pathError struct {
	path string
	err  error
}

func (e pathError) Error() string { return strings.TrimPrefix(e.path, ".") + ": " + e.err.Error() }

// InField returns err with a field's name at the start of its path.
func InField(name string, err error) error { return under("."+name, err) }

// InEntry returns err with a list's index at the start of its path.
func InEntry(index int, err error) error { return under(fmt.Sprintf("[%d]", index), err) }

func under(step string, err error) error {
	if inner, ok := errors.AsType[pathError](err); ok {
		return pathError{path: step + inner.path, err: inner.err}
	}
	return pathError{path: step, err: err}
}
