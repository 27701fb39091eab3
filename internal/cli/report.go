package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/functionkustomize/function-kustomize/internal/cli/diff"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// A reviewer reads only so much. The JSON has all.
const (
	namesShown = 5
	// alikeShown bounds the groups that change the same fields to other values, as when each XR gets its own name.
	alikeShown = 3
	inJSON     = "-o json has them all"
)

// A page is the text of a diff's report.
type page struct {
	strings.Builder

	paint painter
	xrs   int
}

func reportText(r *diff.Report, paint painter) string {
	s := r.Summary
	p := &page{paint: paint, xrs: s.XRs}
	p.line(0, "%s: %d changed, %d failed, %d unchanged", paint(bold, counted(s.XRs, "XR")+" of "+s.Kind), s.ChangedXRs, s.FailedXRs, s.UnchangedXRs)
	deleted := fmt.Sprint(s.Deleted, " deleted")
	if s.Possibly > 0 {
		deleted += fmt.Sprintf(" (%d possibly)", s.Possibly)
	}
	p.line(0, "Resources: %s, %d created, %d changed", deleted, s.Created, s.Changed)

	p.heading(red, "Deleted", len(r.Deleted))
	for _, d := range r.Deleted {
		if d.Possible {
			p.line(1, "%s", paint(red, "? "+printable(d.Key)+" changes, and may delete what it composes; to see, give its Composition and its resources too"))
		} else {
			p.line(1, "%s", paint(red, "- "+printable(d.Key)))
		}
		p.line(2, "%s %s", d.Kind, some(d.Names))
		p.line(2, "%s", p.in(d.XRs))
	}
	p.heading(red, "Failed", len(r.Failures))
	for _, failure := range r.Failures {
		p.line(1, "%s", printable(failure.Text))
		p.line(2, "%s", p.in(failure.XRs))
	}
	p.groups("Created", r.Created)
	p.groups("Changed", r.Changed)
	p.heading(bold, "Notes", len(r.Notes))
	for _, note := range r.Notes {
		p.line(1, "%s", withXRs(note, s.XRs))
	}
	return p.String()
}

func (p *page) line(depth int, format string, args ...any) {
	fmt.Fprintf(&p.Builder, strings.Repeat("  ", depth)+format+"\n", args...)
}

func (p *page) heading(colour, title string, entries int) {
	if entries > 0 {
		p.line(0, "\n%s", p.paint(colour, title))
	}
}

func (p *page) groups(title string, groups []diff.Group) {
	p.heading(bold, title, len(groups))
	likenessOf := func(g diff.Group) string {
		var paths []string
		for _, f := range g.Fields {
			paths = append(paths, f.Path)
		}
		return strings.Join(paths, "\n")
	}
	alike := map[string][]diff.Group{}
	for _, g := range groups {
		alike[likenessOf(g)] = append(alike[likenessOf(g)], g)
	}
	for _, g := range groups {
		all := alike[likenessOf(g)]
		delete(alike, likenessOf(g))
		// What is left out is always more than the line that says so.
		shown := len(all)
		if shown > 2*alikeShown {
			shown = alikeShown
		}
		for _, g := range all[:shown] {
			p.group(g)
		}
		if shown < len(all) {
			p.line(1, "and %d more like these, with other values; %s", len(all)-shown, inJSON)
		}
	}
}

func (p *page) group(g diff.Group) {
	p.line(1, "%s", some(g.Keys))
	for _, f := range g.Fields {
		before, _ := f.Before.(string)
		after, _ := f.After.(string)
		switch path := printable(f.Path); {
		case strings.Contains(before+after, "\n"):
			p.line(2, "%s", path+":")
			p.changedLines(before, after)
		case f.Before == nil:
			p.line(2, "%s", p.paint(green, "+ "+path+": "+shown(f.After, f.Masked)))
		case f.After == nil:
			p.line(2, "%s", p.paint(red, "- "+path+": "+shown(f.Before, f.Masked)))
		default:
			p.line(2, "%s", p.paint(yellow, "~ "+path+": "+shown(f.Before, f.Masked)+" -> "+shown(f.After, f.Masked)))
		}
	}
	p.line(2, "%s", p.in(g.XRs))
}

// changedLines prints two texts from the first line in which they differ to the last.
func (p *page) changedLines(before, after string) {
	was, is := slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after))
	for len(was) > 0 && len(is) > 0 && was[0] == is[0] {
		was, is = was[1:], is[1:]
	}
	for len(was) > 0 && len(is) > 0 && was[len(was)-1] == is[len(is)-1] {
		was, is = was[:len(was)-1], is[:len(is)-1]
	}
	for _, line := range was {
		p.line(3, "%s", p.paint(red, "- "+printable(strings.TrimSuffix(line, "\n"))))
	}
	for _, line := range is {
		p.line(3, "%s", p.paint(green, "+ "+printable(strings.TrimSuffix(line, "\n"))))
	}
}

// shown quotes a string, so that "15" differs from 15.
func shown(v any, isMasked bool) string {
	text, _ := value.Text(v) // It came from a resource.
	if _, isString := v.(string); isString && (!isMasked || text != diff.Masked && text != diff.Hidden) {
		return strconv.Quote(text)
	}
	return text
}

// printable keeps a claim's text from starting a line of its own, or commanding the terminal.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r != '\t' && !unicode.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}

func (p *page) in(xrs []string) string { return inXRs(xrs, p.xrs) }

func inXRs(xrs []string, all int) string {
	if len(xrs) == all && all > 2 {
		return fmt.Sprintf("in all %d XRs: %s", all, some(xrs))
	}
	return "in " + counted(len(xrs), "XR") + ": " + some(xrs)
}

func withXRs(m diff.Message, all int) string {
	if len(m.XRs) == 0 {
		return printable(m.Text)
	}
	return printable(m.Text) + " (" + inXRs(m.XRs, all) + ")"
}

func some(names []string) string {
	if len(names) <= namesShown+1 {
		return printable(strings.Join(names, ", "))
	}
	return printable(fmt.Sprintf("%s and %d more", strings.Join(names[:namesShown], ", "), len(names)-namesShown))
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
