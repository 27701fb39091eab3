package files

import (
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/resource"

	"github.com/functionkustomize/function-kustomize/internal/data/cache"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// Places works out where each resource is written, and through which overlays
// it came. Kustomize's own record has only the file, which all copies of a base share.
//
// Kustomize reads a tree depth first. So a file that it reads is for the latest
// kustomization that lists it and has not had it yet. And a resource that is seen
// for the first time is the latest one with its ID that was read and not yet
// seen: any other with that ID is outside the overlay, or Kustomize would refuse it.
type Places struct {
	visits []*visit
	unseen map[build.ID][]loaded
	count  int // Of the resources that were read or generated.
	// parsing are the files that were read last, and are not in unseen yet.
	parsing []parsingFile
}

type parsingFile struct {
	place build.Place
	ids   <-chan []build.ID
}

// loaded is a resource that was read or generated, and when.
type loaded struct {
	place build.Place
	order int
}

// A visit is one use of a kustomization. A base that is used twice has two.
type visit struct {
	dir string
	// way has the Via, the Components and the copy of all that the kustomization itself brings in.
	way build.Place
	// unread maps the absolute path of each entry that is still to be read to its fields.
	unread map[string][]string
}

// enter notes that Kustomize has read a kustomization. Name is its directory in the tree.
func (p *Places) enter(k Kustomization, name string) {
	var way build.Place
	if parent, field := p.take(filepath.Dir(k.File)); parent != nil {
		way = parent.way
		way.Via = append(slices.Clip(way.Via), name)
		if field == build.FieldComponents {
			way.Components = append(slices.Clip(way.Components), name)
		}
	}
	p.visit(k, way)
}

// enterCopy is enter for a copy's own kustomization. That is no directory on the
// way, so a base keeps its origin when it moves from the root into an entry.
func (p *Places) enterCopy(k Kustomization, number int, item string) {
	p.visit(k, build.Place{Copy: number, Item: item})
}

func (p *Places) visit(k Kustomization, way build.Place) {
	v := &visit{dir: filepath.Dir(k.File), way: way, unread: map[string][]string{}}
	for _, l := range k.Paths {
		if l.MayBeDirectory {
			path := k.Locate(l.Text)
			v.unread[path] = append(v.unread[path], l.Field())
		}
	}
	p.visits = append(p.visits, v)
}

// take returns the visit for which a path is being read, and the field that lists it.
func (p *Places) take(path string) (*visit, string) {
	for _, v := range slices.Backward(p.visits) {
		if fields := v.unread[path]; len(fields) > 0 {
			v.unread[path] = fields[1:]
			return v, fields[0]
		}
	}
	return nil, ""
}

// read notes that Kustomize has read a file. Name is its path in the tree.
func (p *Places) read(path, name string, data []byte) {
	v, field := p.take(path)
	if field != build.FieldResources {
		return
	}
	place := v.way
	place.File = name
	// Kustomize is about to parse the same text, which takes a tenth of a build. This parse runs beside that one.
	found := make(chan []build.ID, 1)
	p.parsing = append(p.parsing, parsingFile{place, found})
	go func() {
		// Whatever fails here fails in Kustomize too, and is reported there.
		defer close(found)
		defer func() { _ = recover() }()
		ids, _ := loadedIDs(data)
		found <- ids
		_, _ = countResources(data) // Slips will find that remembered.
	}()
}

func (p *Places) finishParsing() {
	for _, file := range p.parsing {
		for _, id := range <-file.ids {
			p.add(id, file.place)
		}
	}
	p.parsing = nil
}

// Generated notes that a field of the kustomization in a directory has made a resource.
func (p *Places) Generated(dir, field string, r *resource.Resource) {
	p.finishParsing()
	for _, v := range slices.Backward(p.visits) {
		if v.dir == dir {
			place := v.way
			place.Generator = field
			p.add(IDOf(r), place)
			return
		}
	}
}

func (p *Places) add(id build.ID, place build.Place) {
	p.count++
	p.unseen[id] = append(p.unseen[id], loaded{place, p.count})
}

// Of returns the place of a resource that is seen for the first time, by the ID
// that it was written with. Order counts from 1 as resources are loaded, and is
// 0 if none with that ID was loaded after the given one.
func (p *Places) Of(id build.ID, after int) (place build.Place, order int) {
	p.finishParsing()
	last := len(p.unseen[id]) - 1
	if last < 0 || p.unseen[id][last].order <= after {
		return build.Place{}, 0
	}
	found := p.unseen[id][last]
	p.unseen[id] = p.unseen[id][:last]
	return found.place, found.order
}

// IDOf returns the ID that r has now.
func IDOf(r *resource.Resource) build.ID {
	return build.ID{APIVersion: r.GetApiVersion(), Kind: r.GetKind(), Namespace: r.GetNamespace(), Name: r.GetName()}
}

// loadedIDs lists the resources that Kustomize loads from a file.
var loadedIDs = cache.Memo(filesRemembered, func(data []byte) ([]build.ID, error) {
	resources, err := resource.NewFactory(nil).SliceFromBytes(data)
	ids := make([]build.ID, len(resources))
	for i, r := range resources {
		ids[i] = IDOf(r)
	}
	return ids, err
})
