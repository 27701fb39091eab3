// Package include works out which copies the Input's include asks for. A copy is
// one use of an entry: its only one, or that for one item of its list.
package include

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

var plainKey = regexp.MustCompile(`^[\w.-]+$`)

// A Copy is one use of an entry.
type Copy struct {
	Entry *v1beta1.Include
	// Index is the entry's position in include.
	Index int
	// Key is empty if the entry has neither forEach nor key.
	Key string
	// At names the entry and the key for a message, as in include[0][mail].
	At expr.Path
	// Digest is that of its entry.
	Digest string
	// Frame has its item and its locals.
	Frame *expr.Frame
}

// Digest stands for what decides the copies of an entry. A list that is written out
// has no part in it, so that an item can leave one as it leaves an XR's.
func Digest(entry *v1beta1.Include) string {
	forEach, _ := entry.ForEach.(string)
	return value.Digest([]any{entry.When, forEach, entry.Key})
}

// Copies are numbered from 1, in their order.
type Copies []Copy

// Scope returns the scope of the copy that has a number, or for 0 the one that is given.
func (c Copies) Scope(scope expr.Scope, number int) expr.Scope {
	if number == 0 {
		return scope
	}
	return scope.In(c[number-1].Frame)
}

// Expand returns the copies for one XR. Scope must see only the observed resources of earlier steps.
// Limit bounds the items of all entries, unless it is 0. Waits says what each entry lacks that makes nothing for now.
func Expand(scope expr.Scope, entries []v1beta1.Include, limit int) (copies Copies, waits []build.Hole, err error) {
	x := &expansion{limit: limit}
	for i := range entries {
		at, before := expr.Path{"include"}.Index(i), len(x.copies)
		err := x.add(scope.Strict(), Copy{Entry: &entries[i], Index: i, At: at, Digest: Digest(&entries[i])})
		if wait, ok := errors.AsType[waitError](err); ok {
			x.copies, waits = x.copies[:before], append(waits, build.Hole{For: fmt.Sprintf("%s %s", at, wait), On: wait.On})
		} else if err != nil {
			return nil, nil, err
		}
	}
	return x.copies, waits, nil
}

type expansion struct {
	copies       Copies
	limit, items int
}

// add makes the copies of an entry. Blank has what they have in common.
func (x *expansion) add(outer expr.Scope, blank Copy) error {
	entry, at := blank.Entry, blank.At
	binding := expr.Binding{Locals: entry.Locals, At: at.Field("locals"), Copy: len(x.copies) + 1}
	if entry.ForEach != nil {
		binding.ItemName = entry.ItemName()
		if err := expr.CheckItemName(binding.ItemName); err != nil {
			return fmt.Errorf("%s: %w", at.Field("as"), err)
		}
	}
	scope, err := outer.Bind(binding)
	if err != nil {
		return err
	}
	// A condition that does not read the item comes first, so that it can guard the list.
	reads, err := scope.Reads(entry.When, at.Field("when"))
	if err != nil {
		return err
	}
	if !reads.Any(expr.Item) {
		if holds, err := holds(scope, entry.When, at); err != nil || !holds {
			return err
		}
	}
	if entry.ForEach == nil {
		key, err := keyOf(scope, entry, item{}, at)
		x.copies = append(x.copies, blank.with(key, scope))
		return err
	}
	items, listReads, err := x.itemsOf(scope, entry.ForEach, at.Field("forEach"))
	if err != nil {
		return err
	}
	binding.ItemReads = listReads
	return x.addItems(outer, blank, binding, items, reads.Any(expr.Item))
}

func (x *expansion) addItems(outer expr.Scope, blank Copy, binding expr.Binding, items []item, testEach bool) error {
	entry, at, seen := blank.Entry, blank.At, make(map[string]bool, len(items))
	for i, it := range items {
		binding.Item, binding.Copy = &it.value, len(x.copies)+1
		scope, err := outer.Bind(binding)
		if err != nil {
			return err
		}
		key, wanted := "", true
		if testEach {
			wanted, err = holds(scope, entry.When, at)
		}
		if err == nil && wanted {
			key, err = keyOf(scope, entry, it, at)
		}
		switch {
		case err != nil:
			return fmt.Errorf("%w (for item %d of %d)", err, i+1, len(items))
		case !wanted:
			continue
		case seen[key]:
			return fmt.Errorf("%s: two items have the key %q; each needs its own", at, key)
		}
		seen[key] = true
		x.copies = append(x.copies, blank.with(key, scope))
	}
	return nil
}

func (c Copy) with(key string, scope expr.Scope) Copy {
	c.Key, c.Frame = key, scope.Frame()
	switch {
	case plainKey.MatchString(key):
		c.At = c.At.Field("[" + key + "]")
	case key != "":
		c.At = c.At.Field("[" + strconv.Quote(key) + "]")
	}
	return c
}
