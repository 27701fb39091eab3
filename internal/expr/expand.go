package expr

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/value"
)

// A Path locates a value in the input. A list index is written "[3]".
type Path []string

// Field returns the path of a map's field.
func (p Path) Field(name string) Path { return append(slices.Clip(p), name) }

// Index returns the path of a list's entry.
func (p Path) Index(i int) Path { return p.Field("[" + strconv.Itoa(i) + "]") }

func (p Path) String() string { return strings.ReplaceAll(strings.Join(p, "."), ".[", "[") }

// A Site is a string with expressions, and where it stands.
type Site struct {
	At       Path
	Template Template
	Live     bool // It reads observed or connections.
}

// ErrSkipEntry is what a rule returns to leave out the list entry that holds the site.
var ErrSkipEntry = errors.New("has no value")

// Rules adapt Expand to one part of the input. Each is optional.
type Rules struct {
	// Hidden lists the variables that may not be read.
	Hidden []string
	// Binary lets bytes that are not UTF-8 pass.
	Binary bool
	// Prune leaves out a map whose fields were all left out.
	Prune bool

	// Admit sees each site before it is evaluated.
	Admit func(Site) error
	// Quote rewrites each result that becomes part of a longer string.
	Quote func(Site, string) string
	// Result checks and rewrites a site's value, or each entry of a spliced list.
	Result func(Site, any) (any, error)
	// Absent is told that an empty optional leaves a site out.
	Absent func(Site) error
	// Pending returns what stands in for a site whose data is not there yet.
	// Without it, or if it returns nil, the site is left out.
	Pending func(Site) any
}

// Expand returns a copy of v with its expressions evaluated, or nil if v is
// left out as a whole. A result is never evaluated again.
func (s Scope) Expand(v any, at Path, rules *Rules) (any, error) {
	values, err := s.expand(v, at, rules, false)
	if err != nil || len(values) == 0 {
		return nil, err
	}
	return values[0], nil
}

// expand returns no value for what is left out, and many for a spliced list.
func (s Scope) expand(v any, at Path, rules *Rules, inList bool) ([]any, error) {
	switch v := v.(type) {
	case map[string]any:
		out := make(map[string]any, len(v))
		for _, key := range value.Keys(v) {
			values, err := s.expand(v[key], at.Field(key), rules, false)
			if err != nil {
				return nil, err
			}
			if len(values) > 0 {
				out[key] = values[0]
			}
		}
		if rules.Prune && len(out) == 0 && len(v) > 0 {
			return nil, nil
		}
		return []any{out}, nil
	case []any:
		out := make([]any, 0, len(v))
		for i, entry := range v {
			values, err := s.expand(entry, at.Index(i), rules, true)
			if err != nil && !errors.Is(err, ErrSkipEntry) {
				return nil, err
			}
			out = append(out, values...)
		}
		return []any{out}, nil
	case string:
		if !Has(v) {
			break
		}
		values, err := s.expandString(v, at, rules, inList)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", at, err)
		}
		return values, nil
	}
	return []any{v}, nil
}

func (s Scope) expandString(text string, at Path, rules *Rules, inList bool) ([]any, error) {
	site, err := s.site(text, at)
	if err != nil {
		return nil, err
	}
	if site.Template.Sources() == "" {
		return []any{site.Template.Skeleton()}, nil
	}
	named := func(err error) error {
		if err == nil {
			return nil
		}
		return fmt.Errorf("%s %w", site.Template.Sources(), err)
	}
	if rules.Admit != nil {
		if err := rules.Admit(site); err != nil {
			return nil, named(err)
		}
	}

	result, err := s.evalSite(site, rules)
	switch {
	case errors.Is(err, errPending) && rules.Pending != nil:
		if standIn := rules.Pending(site); standIn != nil {
			return []any{standIn}, nil
		}
		return nil, nil
	case errors.Is(err, errAbsent) && rules.Absent != nil:
		return nil, named(rules.Absent(site))
	case errors.Is(err, errPending), errors.Is(err, errAbsent):
		return nil, nil
	case err != nil:
		return nil, err
	}

	values, spliced := result.([]any)
	if !spliced || !inList {
		values = []any{result}
	}
	for i := 0; i < len(values) && rules.Result != nil; i++ {
		if values[i], err = rules.Result(site, values[i]); err != nil {
			return nil, named(err)
		}
	}
	return values, nil
}

func (s Scope) site(text string, at Path) (Site, error) {
	t, err := Split(text)
	site := Site{At: at, Template: t}
	for _, part := range t {
		if !part.Expression {
			continue
		}
		p, err := s.compiler.compile(part.Text)
		if err != nil {
			return site, fmt.Errorf("%s: %w", part, err)
		}
		site.Live = site.Live || p.live()
	}
	return site, err
}

func (s Scope) evalSite(site Site, rules *Rules) (any, error) {
	var b strings.Builder
	var pending error // The other parts are still evaluated: an error beats a wait.
	for _, part := range site.Template {
		if !part.Expression {
			b.WriteString(part.Text)
			continue
		}
		v, err := s.eval(part.Text, rules)
		switch {
		case errors.Is(err, errPending):
			pending = err
			continue
		case errors.Is(err, errAbsent) && !site.Template.Whole():
			return nil, fmt.Errorf("%s has no value, and is part of a longer string; give it a default with .orValue()", part)
		case err != nil:
			return nil, fmt.Errorf("%s: %w", part, err)
		case site.Template.Whole():
			return v, nil
		}
		text, err := value.Text(v)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", part, err)
		}
		if rules.Quote != nil {
			text = rules.Quote(site, text)
		}
		b.WriteString(text)
	}
	return b.String(), pending
}
