package trace

import (
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/kyaml/openapi"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// A Patch is what one transformer applies.
type Patch struct {
	// merges are the documents of its merge patches, and operations those of its JSON patch.
	merges, operations []*yaml.Node
}

// ReadPatch returns the Patch that has some texts.
func (t *Recorder) ReadPatch(texts ...[]byte) (p Patch) {
	for i := 0; t != nil && i < len(texts); i++ {
		documents, _ := document.Resolved(texts[i]) // Kustomize has accepted it.
		for _, n := range documents {
			entries := []*yaml.Node{n}
			if n.Kind == yaml.SequenceNode {
				entries = n.Content
			}
			for _, entry := range entries {
				if entry != n && fieldpath.Node(entry, "op") != nil {
					p.operations = append(p.operations, entry)
				} else {
					p.merges = append(p.merges, entry)
				}
			}
		}
	}
	return p
}

// Patch is for the resources before a patch is applied, and after.
func (t *Recorder) Patch(p Patch, m resmap.ResMap, isDone bool) {
	if !isDone {
		t.operations(p.operations, m)
		t.overlaps(p.merges)
	}
	hasOpaque := !isDone && slices.Contains(t.types, build.OpaqueToken)
	for i := 0; len(p.merges) > 0 && i < m.Size(); i++ {
		r := m.GetByIndex(i)
		if s := t.snapshots[r]; s != nil && len(s.tokens) > 0 && !s.isMerged {
			s.isMerged = true
			t.merged(r.YNode(), nil)
		}
		if hasOpaque && len(p.merges) == 1 && r.YNode() != nil {
			t.suspectWhereBothAre(p.merges[0], r.YNode())
		}
	}
}

// operations is for those of a JSON patch. One compares a value, and all but add need a field to be there.
func (t *Recorder) operations(all []*yaml.Node, m resmap.ResMap) {
	targets := make([]fieldpath.Pointer, len(all))
	for i, operation := range all {
		targets[i] = fieldpath.ParsePointer(fieldpath.NodeText(operation, "path"))
		read, field := t.ReadNode, "path"
		switch op := fieldpath.NodeText(operation, "op"); op {
		case "add":
			continue
		case "test":
			t.ReadNode(operation)
		default:
			read = func(n *yaml.Node) { t.Descend(n, nil) }
			if op == "copy" || op == "move" {
				field = "from"
			}
		}
		pointer := fieldpath.ParsePointer(fieldpath.NodeText(operation, field))
		for j := range m.Size() {
			eachAt(m.GetByIndex(j).YNode(), pointer, read)
		}
		// It may find what an earlier operation has brought.
		for j, earlier := range all[:i] {
			switch {
			case !mayMeet(targets[j], pointer):
			case fieldpath.Node(earlier, "from") == nil:
				document.EachNode(earlier, read)
			default:
				t.ReadAll()
			}
		}
	}
}

// mayMeet reports whether one pointer could lead to or into what another does. The entries of a list may have moved.
func mayMeet(a, b fieldpath.Pointer) bool {
	isPosition := func(segment string) bool { return strings.Trim(segment, "-0123456789") == "" }
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] && (!isPosition(a[i]) || !isPosition(b[i])) && a[i] != "" && b[i] != "" {
			return false
		}
	}
	return true
}

// overlaps is for the documents that one transformer merges.
func (t *Recorder) overlaps(merges []*yaml.Node) {
	// What stands between two documents for one resource is seen nowhere.
	first := map[[2]string]*yaml.Node{}
	for _, n := range merges {
		id := [2]string{fieldpath.NodeText(n, "kind"), fieldpath.NodeText(n, "metadata", "name")}
		if first[id] == nil {
			first[id] = n
			continue
		}
		for _, overlapping := range []*yaml.Node{first[id], n} {
			document.EachNode(overlapping, func(n *yaml.Node) { t.Plain(n.Value) })
		}
	}
}

// eachAt calls f with each node that a JSON pointer may lead to, or stop at. An earlier operation may have moved the entries of a list.
func eachAt(n *yaml.Node, pointer fieldpath.Pointer, f func(*yaml.Node)) {
	switch {
	case n == nil:
	case len(pointer) == 0 || pointer[0] == "" || n.Kind == yaml.ScalarNode:
		f(n)
	case n.Kind == yaml.SequenceNode:
		for _, entry := range n.Content {
			eachAt(entry, pointer[1:], f)
		}
	default:
		eachAt(fieldpath.Node(n, pointer[0]), pointer[1:], f)
	}
}

// merged goes the way that a merge takes through all of a resource, whatever the patch has. It compares
// the keys of each list that the schema says to merge. The schema may be nil.
func (t *Recorder) merged(n *yaml.Node, schema *openapi.ResourceSchema) {
	switch n.Kind {
	case yaml.MappingNode:
		if schema == nil {
			schema = openapi.SchemaForResourceType(yaml.TypeMeta{APIVersion: fieldpath.NodeText(n, "apiVersion"), Kind: fieldpath.NodeText(n, "kind")})
		}
		for field := range slices.Chunk(n.Content, 2) {
			key, child := field[0], field[1]
			// JSON in a comment can be a schema too.
			if len(child.Content) > 0 && strings.Contains(key.HeadComment+key.LineComment+child.HeadComment+child.LineComment, "{") {
				t.ReadNode(child)
			}
			t.merged(child, fieldOf(schema, key.Value))
		}
	case yaml.SequenceNode:
		strategy, keys := strategyOf(schema)
		for i := 0; strategy != "" && i < len(n.Content); i++ {
			entry := n.Content[i]
			t.Compare(entry.Value)
			t.Count(entry)
			for _, key := range keys {
				t.Compare(fieldpath.NodeText(entry, key))
			}
			t.merged(entry, schema.Elements())
		}
	default:
		if t.isOpaque(n.Value) && mergesLists(schema, maxDepth) {
			t.Read(n.Value)
		}
		t.Search(n, "apiVersion") // It would have a schema of its own.
	}
}

// maxDepth ends the search of a schema that holds itself.
const maxDepth = 8

func mergesLists(schema *openapi.ResourceSchema, depth int) bool {
	if schema == nil {
		return false
	}
	if strategy, _ := strategyOf(schema); strategy != "" || depth == 0 {
		return true
	}
	// A map with free keys has its values' schema under any.
	return slices.ContainsFunc(append(value.Keys(schema.Schema.Properties), ""), func(name string) bool { return mergesLists(schema.Field(name), depth-1) })
}

func fieldOf(schema *openapi.ResourceSchema, name string) *openapi.ResourceSchema {
	if schema == nil {
		return nil
	}
	return schema.Field(name)
}

func strategyOf(schema *openapi.ResourceSchema) (strategy string, keys []string) {
	if schema == nil {
		return "", nil
	}
	return schema.PatchStrategyAndKeyList()
}
