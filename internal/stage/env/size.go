package env

import "errors"

const (
	// maxBytes is all that a response can hold.
	maxBytes = 4 << 20
	// inMap and inList are the least that a variable adds to a response beyond its name and value.
	inMap  = 8
	inList = 29
)

var errTooLarge = errors.New("the step's variables are past 4 MiB, counting each once for every place that it goes to; Crossplane accepts no larger response")

// A meter adds up variables before they are copied, as a claim that fits
// in a request can be many times too large once each resource has it.
type meter struct{ bytes int }

func (m *meter) add(bytes int) error {
	if m.bytes += bytes; m.bytes > maxBytes {
		return errTooLarge
	}
	return nil
}

// size returns the bytes of the variables, with some more for each.
func (all variables) size(each int) int {
	bytes := 0
	for name, v := range all {
		if v.removed {
			continue
		}
		bytes += each + len(name)
		for _, part := range v.text {
			bytes += len(part.Text)
		}
	}
	return bytes
}
