package env

import (
	"slices"

	"github.com/functionkustomize/function-kustomize/internal/data/dollar"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
)

// inReadingOrder returns a list of pairs in which each appended variable comes
// after the appended ones that it reads. Kubernetes leaves $(NAME) as it is if
// NAME comes later. Variables that read each other keep their order.
func inReadingOrder(pairs []any, appended map[string]bool) []any {
	o := ordering{pairs: pairs, movable: map[string]int{}, depth: make([]int, len(pairs))}
	for i, pair := range pairs {
		if name := fieldpath.String(pair, "name"); appended[name] {
			o.movable[name] = i
		}
	}
	for i := range pairs {
		o.visit(i)
	}
	return o.ordered
}

// An ordering is Tarjan's search for cycles, which ends each after all that it reads.
type ordering struct {
	pairs, ordered []any
	movable        map[string]int
	// open lists the pairs that are visited, and not yet in ordered.
	open []int
	// depth is each pair's position in open, from 1. It is past the end once the pair is in ordered.
	depth []int
}

// visit returns the least depth that a pair leads to.
func (o *ordering) visit(i int) int {
	if o.depth[i] > 0 {
		return o.depth[i]
	}
	o.open = append(o.open, i)
	o.depth[i] = len(o.open)
	least := o.depth[i]
	if _, movable := o.movable[fieldpath.String(o.pairs[i], "name")]; movable {
		for _, name := range dollar.References(fieldpath.String(o.pairs[i], "value")) {
			if read, ok := o.movable[name]; ok {
				least = min(least, o.visit(read))
			}
		}
	}
	if least == o.depth[i] {
		cycle := o.open[least-1:]
		o.open = o.open[:least-1]
		slices.Sort(cycle)
		for _, member := range cycle {
			o.ordered, o.depth[member] = append(o.ordered, o.pairs[member]), len(o.pairs)+1
		}
	}
	return least
}
