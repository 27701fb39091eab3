package cli

import (
	"io"
	"os"

	"golang.org/x/term"
)

// ANSI colours.
const (
	bold   = "1"
	red    = "1;31"
	green  = "32"
	yellow = "33"
)

func isTerminal(out io.Writer) bool {
	file, isFile := out.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// A painter gives a text a colour, if that is wanted.
type painter func(colour, text string) string

func painterFor(out io.Writer) painter {
	if !isTerminal(out) || os.Getenv("NO_COLOR") != "" {
		return func(_, text string) string { return text }
	}
	return func(colour, text string) string { return "\x1b[" + colour + "m" + text + "\x1b[0m" }
}
