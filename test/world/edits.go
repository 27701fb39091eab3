package world

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
	"github.com/functionkustomize/function-kustomize/test/harness"
	"github.com/functionkustomize/function-kustomize/test/scenario"
)

const editsPerSequence = 30

// An edit is a row of the table in docs/reference/deletion.md.
type edit struct {
	name string
	// isRisky is set if the guard may refuse it, in company with others.
	isRisky bool
	make    func(w *world, c chance)
}

var edits = []edit{
	{"a new prefix", false, func(w *world, c chance) { w.Prefix = c.maybe(c.word() + "-") }},
	{"a new suffix", false, func(w *world, c chance) { w.Suffix = c.maybe("-" + c.word()) }},
	{"a new prefix in a later step", false, func(w *world, c chance) { w.LaterPrefix = c.maybe(c.word() + "-") }},
	{"a new namespace", false, func(w *world, c chance) { w.Namespace = c.word() }},
	{"a tenant's new prefix", false, func(w *world, c chance) { pick(c, w.Tenants).Prefix = c.word() + "-" }},
	{"a name by a tenant's patch", false, func(w *world, c chance) { pick(c, w.Tenants).PatchedName = c.maybe(c.word()) }},
	{"a name by the root's patch", false, func(w *world, c chance) { pick(c, w.Buckets).PatchedName = c.maybe(c.word()) }},
	{"a file moves", false, func(w *world, c chance) { w.Files[*pick(c, value.Keys(baseThings))] = c.word() + ".yaml" }},
	{"the base moves", false, func(w *world, c chance) { w.BaseDir = c.word() }},
	{"an overlay moves", true, func(w *world, c chance) { pick(c, w.Tenants).Dir = c.word() + "/" + c.word() }},
	{"a layer comes or goes, with its prefix", true, func(w *world, c chance) {
		if w.Layer == "" {
			w.Layer = c.word()
		} else {
			w.Layer = ""
		}
	}},
	{"a resource moves to the other step", true, func(w *world, c chance) {
		b := pick(c, w.Buckets)
		b.InSecondStep = !b.InSecondStep
	}},
	{"a pin is added", false, func(w *world, c chance) {
		t, b := pick(c, w.Tenants), pick(c, w.Buckets)
		t.Pin, b.Pin = cmp.Or(t.Pin, c.word()), cmp.Or(b.Pin, c.word())
	}},
	{"a pin is changed or removed", true, func(w *world, c chance) {
		pick(c, w.Tenants).Pin, pick(c, w.Buckets).Pin = c.maybe(c.word()), c.maybe(c.word())
	}},
	{"a written name changes under its pin", true, func(w *world, c chance) {
		if b := pick(c, w.Buckets); b.Pin != "" {
			b.Name = c.word()
		}
	}},
	{"a written name changes, and the final name stays", true, func(w *world, c chance) {
		b := pick(c, w.Buckets)
		b.Name, b.PatchedName = c.word(), cmp.Or(b.PatchedName, b.Name)
	}},
	{"a tenant comes", false, func(w *world, c chance) {
		id := c.word()
		w.Tenants = atMostThree(w.Tenants, tenant{ID: id, Dir: id, Prefix: id + "-"})
	}},
	{"a tenant goes", false, func(w *world, c chance) { w.Tenants = dropOne(c, w.Tenants) }},
	{"a resource comes", false, func(w *world, c chance) {
		id := c.word()
		w.Buckets = atMostThree(w.Buckets, bucket{ID: id, Name: id, InSecondStep: c.IntN(2) == 0})
	}},
	{"a resource goes", false, func(w *world, c chance) { w.Buckets = dropOne(c, w.Buckets) }},
	{"protect comes or goes", false, func(w *world, c chance) { pick(c, w.Buckets).Protected = c.IntN(2) == 0 }},
	{"a generator's content changes", false, func(w *world, c chance) { w.Setting = c.word() }},
	{"data goes missing or comes back", false, func(w *world, _ chance) { w.Waits = !w.Waits }},
	{"another overlay is chosen", false, func(w *world, c chance) { w.Env = *pick(c, envs) }},
	{"the XR gives another name", false, func(w *world, c chance) { w.ChosenName = c.word() }},
	{"an item comes, maybe in the place of another", false, func(w *world, c chance) { w.Items = append(w.Items[:min(len(w.Items), 2)], c.word()) }},
	{"an item goes", false, func(w *world, c chance) { w.Items = dropOne(c, w.Items) }},
	{"the items are reordered", false, func(w *world, _ chance) { slices.Reverse(w.Items) }},
	{"the entry is switched on or off", false, func(w *world, _ chance) { w.IsOff = !w.IsOff }},
}

// mishaps must not delete anything, and the step may refuse each.
var mishaps = []edit{
	{"a slip", true, func(w *world, c chance) { w.Slip = *pick(c, value.Keys(slips)) }},
	{"a written name changes", true, func(w *world, c chance) { pick(c, w.Buckets).Name = c.word() }},
	{"the items' written name changes", true, func(w *world, c chance) { w.ItemName = c.word() }},
}

// Edit makes up to three random edits at once, and feeds each result back as the live state. A resource that
// holds data is deleted only if the world no longer has it. The step may refuse an edit, but not one of the plain ones alone.
func Edit(t *testing.T, fn scenario.Function, seed uint64, sequences int) {
	t.Helper()
	applied, refused := 0, 0
	for sequence := range sequences {
		c := chance{rand.New(rand.NewPCG(seed, uint64(sequence)))}
		h := &history{T: t, fn: fn, world: world{
			BaseDir: "base", Files: map[string]string{"store": "store.yaml", "data": "data.yaml", "web": "web.yaml"}, Namespace: "shop", Setting: "first",
			Tenants: []tenant{{ID: "a", Dir: "a", Prefix: "a-"}}, Buckets: []bucket{{ID: "logs", Name: "logs"}},
			Env: "dev", Items: []any{"mail"}, ItemName: "store", ChosenName: "chosen",
		}}
		h.try(h.world, nil)
		for range editsPerSequence {
			next, together := h.world.clone(), []edit{*pick(c, edits), *pick(c, edits), *pick(c, edits)}[:1+c.IntN(3)]
			if c.IntN(4) == 0 {
				together[0] = *pick(c, mishaps)
			}
			h.log += "\nthen "
			for _, e := range together {
				e.make(&next, c)
				h.log += e.name + ". "
			}
			if h.try(next, together) {
				applied++
			} else {
				refused++
			}
		}
	}
	if t.Logf("%d edits were applied, and %d were refused", applied, refused); refused > applied/2 {
		t.Error("so many edits are refused that the test shows little")
	}
}

// A history is one XR's life.
type history struct {
	*testing.T

	fn    scenario.Function
	world world
	live  scenario.Live
	log   string
}

// try reconciles an edited world, and reports whether the step took it. If not, the edit is undone.
func (h *history) try(next world, together []edit) bool {
	isMishap := len(together) > 0 && slices.ContainsFunc(mishaps, func(e edit) bool { return e.name == together[0].name })
	isRisky := isMishap || len(together) > 1 && slices.ContainsFunc(together, func(e edit) bool { return e.isRisky })
	// The second reconcile sees what the first has made, and the third must change nothing.
	for reconcile := range 3 {
		s := next.scenario()
		s.Observed = h.live.With(h.statuses(next))
		rsp := s.Run(h.T, h.fn)
		if message := harness.Fatal(rsp); message != "" {
			// A tenant that goes while another is new, or still waits, can look like one that moved.
			isGuard := strings.Contains(message, "allowReplace") && (len(together) > 1 || next.Waits)
			h.require(reconcile == 0 && (isGuard || isRisky), next, "the step's failure is %q", message)
			h.log += "(refused)"
			return false
		}
		after := s.Apply(rsp)
		h.checkKept(next, after, isRisky)
		if next.Slip != "" {
			h.log += "(" + next.Slip + ", and is undone)"
			return false
		}
		h.checkReferences(next, after)
		if reconcile == 2 {
			h.checkSettled(next, after)
		}
		h.live = after
	}
	h.world = next
	return true
}

// statuses plays the provider, and Kubernetes, whose Deployments roll at once.
func (h *history) statuses(w world) map[string]object {
	statuses := map[string]object{}
	for key, o := range h.live {
		if o["kind"] == "Queue" && !w.Waits {
			statuses[key] = object{"status": object{"url": "u"}}
		}
		if o["kind"] == "Deployment" {
			statuses[key] = object{"status": object{"conditions": []any{object{"type": "Available", "status": "True"}}}}
		}
	}
	return statuses
}

// checkKept holds each thing that is still there, or protected, to its key. After a risky edit, that goes only for those that hold data.
func (h *history) checkKept(w world, after scenario.Live, onlyData bool) {
	things := w.things()
	for key, o := range h.live {
		isData := slices.Contains([]any{"Bucket", "Queue", "PersistentVolumeClaim"}, o["kind"])
		if things[thingOf(o)] && (isData || !onlyData) || resource.IsProtected(o) {
			h.require(thingOf(after[key]) == thingOf(o), w, "%s was under the key %s, which now has %s", thingOf(o), key, thingOf(after[key]))
			h.require(resource.IsProtected(after[key]) || !resource.IsProtected(o), w, "%s has lost %s", key, v1beta1.AnnotationProtect)
		}
	}
}

// checkReferences holds each Deployment to its own tenant's live claim and ConfigMap.
func (h *history) checkReferences(w world, after scenario.Live) {
	byName := map[string]string{}
	for _, o := range after {
		byName[resource.NamespaceOf(o)+"/"+resource.NameOf(o)] = thingOf(o)
	}
	for key, o := range after {
		if volumes := fieldpath.List(o, "spec", "template", "spec", "volumes"); volumes != nil {
			namespace, tenant := resource.NamespaceOf(o)+"/", fieldpath.String(o, "metadata", "labels", "tenant")
			claim, settings := fieldpath.String(volumes[0], "persistentVolumeClaim", "claimName"), fieldpath.String(volumes[1], "configMap", "name")
			h.require(byName[namespace+claim] == tenant+"/data", w, "%s uses the claim %s, among %v", key, namespace+claim, byName)
			h.require(byName[namespace+settings] == tenant+"/settings-"+w.Setting, w, "%s uses the ConfigMap %s, among %v", key, namespace+settings, byName)
		}
	}
}

// checkSettled checks that each thing is live once, and that all else is gone or protected.
func (h *history) checkSettled(w world, after scenario.Live) {
	missing := w.things()
	for key, o := range after {
		if resource.OriginOf(o).Left {
			continue
		}
		// The only copy of a base takes over the one before it, whose label stays while it waits.
		isTakenOver := w.Waits && strings.HasSuffix(thingOf(o), "/store") && resource.OriginOf(o).Item == ""
		h.require(missing[thingOf(o)] || resource.IsProtected(o) || isTakenOver, w, "%s is still there", key)
		delete(missing, thingOf(o))
	}
	for thing := range missing {
		isBucket := strings.HasSuffix(thing, "/store") || strings.HasPrefix(thing, "/")
		h.require(w.Waits && isBucket, w, "%s is not there", thing)
	}
}

func (h *history) require(ok bool, w world, format string, args ...any) {
	h.Helper()
	if !ok {
		h.Fatalf("%s\n%s\nThe Composition was:%v\nand became:%v", fmt.Sprintf(format, args...), h.log, h.world, w)
	}
}

type chance struct{ *rand.Rand }

// word returns a name that has not been used before.
func (c chance) word() string { return fmt.Sprintf("w%06x", c.IntN(1<<24)) }

// maybe returns text, or sometimes nothing.
func (c chance) maybe(text string) string { return *pick(c, []string{text, text, ""}) }

func pick[T any](c chance, from []T) *T { return &from[c.IntN(len(from))] }

func atMostThree[T any](to []T, one T) []T { return append(to, one)[:min(len(to)+1, 3)] }

// dropOne leaves at least one.
func dropOne[T any](c chance, from []T) []T {
	i := c.IntN(len(from))
	if len(from) == 1 {
		return from
	}
	return slices.Delete(from, i, i+1)
}
