package expr

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
)

// A Frame holds the names that a part of the Input adds for its expressions:
// its locals, and in a copy also the item.
type Frame struct {
	parent *Frame
	locals map[string]*local
	// open lists the locals whose reads are being worked out, to find a circle.
	open []string
	// number is the copy's, from 1.
	number int

	itemName  string
	itemReads Variables
	item      ref.Val
}

// A Binding is what a new Frame holds.
type Binding struct {
	// Locals are as written, and stand at At.
	Locals map[string]any
	At     Path
	// Copy is the number of the copy that the Frame is for.
	Copy int
	// ItemName is empty if there is no item. Item is nil until the list is known,
	// and ItemReads is what that read.
	ItemName  string
	Item      *Value
	ItemReads Variables
}

var (
	identifier = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9_]*$`)
	// These are CEL's words, types and libraries, and our own variables that have no bit.
	reservedNames = strings.Fields(`as break const continue else false for function if import in let loop namespace null package return true
		var void while bool bytes double dyn int list map string type uint base64 cel json lists math optional regex sets strings yaml locals required`)
)

// CheckItemName refuses a name that an expression could not read.
func CheckItemName(name string) error {
	if !identifier.MatchString(name) || slices.Contains(reservedNames, name) || variablesByName[name] != 0 {
		return fmt.Errorf("%q means something else to CEL, or is no name; use letters, digits and _, such as item", name)
	}
	return nil
}

// Bind returns s with further names. It checks the locals, and evaluates each when it is first read.
func (s Scope) Bind(b Binding) (Scope, error) {
	s.frame = &Frame{parent: s.frame, locals: make(map[string]*local, len(b.Locals)), number: b.Copy, itemName: b.ItemName, itemReads: Item | b.ItemReads&^Loop}
	// An item that comes from live data is there by now, but may be a secret still.
	if s.frame.itemReads.Any(Connections) {
		s.frame.itemReads |= Credentials
	}
	if s.frame.itemReads.Any(Late) {
		s.frame.itemReads = s.frame.itemReads&^Late | Context
	}
	if b.Item != nil {
		s.frame.item = s.toCEL(*b.Item)
	}
	for name, written := range b.Locals {
		s.frame.locals[name] = &local{frame: s.frame, name: name, written: written, at: b.At.Field(name)}
	}
	_, err := s.readsOfLocals("")
	return s, err
}

// Frame returns the names that s has, for In.
func (s Scope) Frame() *Frame { return s.frame }

// In returns s with the names that another Scope of the same call had.
func (s Scope) In(frame *Frame) Scope {
	s.frame = frame
	return s
}

// toCEL returns a value for expressions to read. Its strings keep their provenance.
func (s Scope) toCEL(v Value) ref.Val {
	switch data := v.Data.(type) {
	case Text:
		return types.String(s.remember(data))
	case List:
		list := make([]ref.Val, 0, len(data))
		for _, entry := range data {
			if !entry.IsMissing() {
				list = append(list, s.toCEL(entry))
			}
		}
		if v.isAnswer {
			return answer{types.NewRefValList(adapter{}, list)}
		}
		return types.NewRefValList(adapter{}, list)
	case Object:
		object := make(map[ref.Val]ref.Val, len(data))
		for _, field := range data {
			if !field.IsMissing() {
				object[types.String(s.remember(field.Key))] = s.toCEL(field.Value)
			}
		}
		return types.NewRefValMap(adapter{}, object)
	}
	return types.DefaultTypeAdapter.NativeToValue(v.Data)
}

// remember returns a text as a string by which textOf finds it again. What stood
// outside an expression will now come out of one.
func (s Scope) remember(text Text) string {
	own := strings.Clone(text.String())
	if own != "" {
		text = slices.Clone(text)
		for i, part := range text {
			if part.Provenance == Outside {
				text[i].Provenance, text[i].IsAround = Literal, len(text) > 1
			}
		}
		s.known[idOf(own)] = text
	}
	return own
}
