package diff

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/functionkustomize/function-kustomize/internal/cli/review"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// An Action is what happens to a resource.
type Action string

// The actions.
const (
	Deleted Action = "deleted"
	Created Action = "created"
	Changed Action = "changed"
)

// A Report is what a Composition would do to all of its XRs. Programs read it as
// JSON, so a field keeps its name. Each list has the commonest first.
type Report struct {
	Summary  Summary    `json:"summary"`
	Deleted  []Deletion `json:"deleted"`
	Failures []Message  `json:"failures"`
	Created  []Group    `json:"created"`
	Changed  []Group    `json:"changed"`
	// Notes say what the above leaves out, and Findings what a control plane would trip over.
	Notes    []Message `json:"notes"`
	Findings []Message `json:"findings"`
}

// A Summary counts XRs, and their resources. An XR that fails counts as nothing else.
type Summary struct {
	Kind         string `json:"kind"`
	XRs          int    `json:"xrs"`
	ChangedXRs   int    `json:"changedXRs"`
	FailedXRs    int    `json:"failedXRs"`
	UnchangedXRs int    `json:"unchangedXRs"`

	Deleted int `json:"deleted"`
	// Possibly counts those of Deleted that are only possible.
	Possibly int `json:"possibly,omitempty"`
	Created  int `json:"created"`
	Changed  int `json:"changed"`
}

// A Deletion is that of the resource with one key, in some XRs. Names are the live resources', in the order of XRs.
type Deletion struct {
	Key   string   `json:"key"`
	Kind  string   `json:"kind"`
	XRs   []string `json:"xrs"`
	Names []string `json:"names"`
	// Possible is set for a nested XR that changes, and could not be followed. It may delete what it composes.
	Possible bool `json:"possible,omitempty"`
}

// A Group holds the changes of fields that happen to just the same resources.
type Group struct {
	Keys   []string `json:"keys"`
	Fields []Field  `json:"fields"`
	XRs    []string `json:"xrs"`
}

// A Field is the change of one value. Before is nil if it is added, and After if it is removed.
type Field struct {
	Path   string `json:"path"`
	Before any    `json:"before,omitempty"`
	After  any    `json:"after,omitempty"`
	Masked bool   `json:"masked,omitempty"`
}

// A Message is about some XRs, or with none about all.
type Message struct {
	Text string   `json:"message"`
	XRs  []string `json:"xrs"`
}

func newReport(kind string, outcomes []outcome, notes, findings []string) *Report {
	addSharedNames(outcomes)
	return &Report{
		Summary:  summarize(kind, outcomes),
		Deleted:  deletions(outcomes),
		Created:  groups(outcomes, Created),
		Changed:  groups(outcomes, Changed),
		Failures: messages(nil, outcomes, func(o outcome) []string { return o.failures }),
		Notes:    messages(notes, outcomes, func(o outcome) []string { return o.notes }),
		Findings: messages(findings, outcomes, func(o outcome) []string { return o.findings }),
	}
}

func summarize(kind string, outcomes []outcome) Summary {
	s := Summary{Kind: kind, XRs: len(outcomes)}
	counts := map[Action]*int{Deleted: &s.Deleted, Created: &s.Created, Changed: &s.Changed}
	for _, o := range outcomes {
		switch {
		case len(o.failures) > 0:
			s.FailedXRs++
		case len(o.changes) > 0:
			s.ChangedXRs++
		default:
			s.UnchangedXRs++
		}
		for _, c := range o.changes {
			if *counts[c.action]++; c.isPossible {
				s.Possibly++
			}
		}
	}
	return s
}

// addSharedNames tells each XR that has a name which another has too.
func addSharedNames(outcomes []outcome) {
	users := map[review.Name]int{}
	for _, o := range outcomes {
		for name := range o.names {
			users[name]++
		}
	}
	for i, o := range outcomes {
		shared := map[string]review.Name{}
		for name, key := range o.names {
			// Of one object, the name in the cluster is the first thing to mend.
			if _, has := shared[key]; users[name] > 1 && (!has || !name.InCloud) {
				shared[key] = name
			}
		}
		for _, key := range value.Keys(shared) {
			if name := shared[key]; !name.IsRefused() {
				outcomes[i].findings = append(outcomes[i].findings, name.Shared(key))
			} else {
				outcomes[i].failures = append(outcomes[i].failures, name.Shared(key))
			}
		}
	}
}

// An index holds one value for each key, in the order in which they were first asked for.
type index[K comparable, V any] struct {
	places map[K]int
	values []V
}

// at returns the value for a key, which is first if it is new. The pointer holds until the next call.
func (x *index[K, V]) at(key K, first V) *V {
	if _, has := x.places[key]; !has {
		if x.places == nil {
			x.places = map[K]int{}
		}
		x.places[key], x.values = len(x.values), append(x.values, first)
	}
	return &x.values[x.places[key]]
}

// commonestFirst returns the values, never nil.
func (x *index[K, V]) commonestFirst(xrs func(V) []string) []V {
	sorted := append([]V{}, x.values...)
	slices.SortStableFunc(sorted, func(a, b V) int { return cmp.Compare(len(xrs(b)), len(xrs(a))) })
	return sorted
}

// withLast appends a name unless it is the last one. Outcomes are in order, so that lists each XR once.
func withLast(names []string, name string) []string {
	if len(names) > 0 && names[len(names)-1] == name {
		return names
	}
	return append(names, name)
}

func messages(common []string, outcomes []outcome, of func(outcome) []string) []Message {
	all := []Message{}
	for _, text := range common {
		all = append(all, Message{Text: text, XRs: []string{}})
	}
	var byText index[string, Message]
	for _, o := range outcomes {
		for _, text := range of(o) {
			m := byText.at(text, Message{Text: text})
			m.XRs = withLast(m.XRs, o.name)
		}
	}
	return append(all, byText.commonestFirst(func(m Message) []string { return m.XRs })...)
}

func deletions(outcomes []outcome) []Deletion {
	var byKey index[string, Deletion]
	for _, o := range outcomes {
		for _, c := range o.changes {
			if c.action == Deleted {
				d := byKey.at(fmt.Sprintln(c.key, c.live.Kind, c.isPossible), Deletion{Key: c.key, Kind: c.live.Kind, Possible: c.isPossible})
				d.XRs, d.Names = append(d.XRs, o.name), append(d.Names, c.live.Path())
			}
		}
	}
	return byKey.commonestFirst(func(d Deletion) []string { return d.XRs })
}

// groups lists each distinct change of a field once, and joins those that happen to the same resources.
func groups(outcomes []outcome, action Action) []Group {
	type use struct {
		field Field
		// where holds the place in outcomes of each XR and its change.
		where [][2]int
	}
	var byField index[string, use]
	for i, o := range outcomes {
		for j, c := range o.changes {
			for _, f := range c.fields {
				if c.action == action {
					u := byField.at(fmt.Sprintf("%#v", f), use{field: f})
					u.where = append(u.where, [2]int{i, j})
				}
			}
		}
	}
	var byUse index[string, Group]
	for _, u := range byField.values {
		g := byUse.at(fmt.Sprint(u.where), Group{})
		if g.Fields = append(g.Fields, u.field); len(g.Fields) > 1 {
			continue
		}
		for _, place := range u.where {
			o := outcomes[place[0]]
			g.Keys, g.XRs = append(g.Keys, o.changes[place[1]].key), withLast(g.XRs, o.name)
		}
		slices.Sort(g.Keys)
		g.Keys = slices.Clone(slices.Compact(g.Keys))
	}
	return byUse.commonestFirst(func(g Group) []string { return g.XRs })
}
