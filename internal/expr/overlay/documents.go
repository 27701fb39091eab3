package overlay

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// inDocument is a string of a resource or of a patch's body.
var (
	inDocument     = &field{text: copied, isData: true, slot: dataSlot}
	nameInDocument = &field{text: copied, isData: true, slot: nameSlot}
)

// document takes a resource, a patch or a plugin out of the kustomization, and
// leaves null in its place.
func (w *walker) document(v expr.Value, p place) (any, error) {
	d := &documentWalker{walker: w, place: p}
	var content any
	var err error
	if p.document == anyPatchDocument {
		content, err = d.patch(v)
	} else {
		content, err = d.objects(v)
	}
	if err != nil {
		return nil, err
	}
	data, slots, err := toJSON(content)
	w.out.Documents = append(w.out.Documents, build.Document{
		Entry: build.Entry{Field: p.list, Index: p.index}, JSON: data, Slots: slots, Holes: d.holes,
	})
	return nil, err
}

// A documentWalker makes plain values of one document, and notes its holes.
type documentWalker struct {
	*walker

	place place
	holes []build.PatchHole
}

func (d *documentWalker) patch(v expr.Value) (any, error) {
	if pending, ok := v.Data.(expr.Pending); ok {
		d.addHole(pending, nil)
		return []any{}, nil
	}
	operations, isJSONPatch := v.Data.(expr.List)
	if !isJSONPatch {
		return d.objects(v)
	}
	return convertEach(operations, d.operation)
}

// objects converts one object, or each of several that a List holds.
func (d *documentWalker) objects(v expr.Value) (any, error) {
	switch data := v.Data.(type) {
	case expr.Absent:
		return nil, errLeftOut
	case expr.Pending:
		return nil, v.Site.Errorf("%w", errLate)
	case expr.List:
		return convertEach(data, d.objects)
	case expr.Object:
	default:
		return d.content(v, nil)
	}

	kind, _ := v.Get("kind")
	kindName, _ := kind.Plain().(string)
	if items, ok := v.Get("items"); ok && strings.HasSuffix(kindName, "List") {
		converted, err := d.objects(items)
		if errors.Is(err, errLeftOut) {
			converted, err = []any{}, nil
		}
		return map[string]any{"apiVersion": "v1", "kind": "List", "items": converted}, err
	}
	if d.place.document == pluginDocument {
		return d.plugin(v, kindName)
	}

	if d.place.document == resourceDocument {
		metadata, _ := v.Get("metadata")
		kindText, _ := kind.Data.(expr.Text)
		d.noteMaker(kindText, v, metadata)
	}
	first := len(d.holes)
	object, err := d.content(v, nil)
	for i := first; i < len(d.holes); i++ {
		d.holes[i].Target = writtenID(object)
	}
	return object, err
}

func (d *documentWalker) plugin(v expr.Value, kind string) (any, error) {
	p, first := d.place, len(d.out.SourceValues)
	p.inPlugin, p.inSecret = true, kind == "SecretGenerator"
	fields, _ := v.Data.(expr.Object)
	object, err := d.object(v, fields, p)
	if err != nil {
		d.out.SourceValues = d.out.SourceValues[:first]
		return nil, err
	}
	for i := first; i < len(d.out.SourceValues); i++ {
		d.out.SourceValues[i].Plugin = build.IDOf(object).Name
	}
	return object, nil
}

// operation converts one operation of a JSON patch. If any of its value is not
// there yet, all of it waits.
func (d *documentWalker) operation(v expr.Value) (any, error) {
	if pending, ok := v.Data.(expr.Pending); ok {
		d.addHole(pending, nil)
		return nil, errLeftOut
	}
	fields, isObject := v.Data.(expr.Object)
	if _, isOperation := v.Get("op"); !isObject || !isOperation {
		return d.objects(v) // Kustomize also takes a list of merge patches.
	}
	if lacksNeededField(fields, operation) {
		return nil, errLeftOut
	}
	others := slices.DeleteFunc(slices.Clone(fields), func(f expr.Field) bool { return f.Key.String() == "value" })
	for _, f := range others {
		if f.IsPending() {
			return nil, f.Site.Errorf("%w", errIdentity)
		}
	}
	converted, err := d.object(v, others, d.place.below(operation, d.place.at))
	operand, hasOperand := v.Get("value")
	if err != nil || !hasOperand {
		return converted, err
	}

	// The rules about a key hold for the one that the pointer ends in.
	at := fieldpath.ParsePointer(fieldpath.String(converted, "path"))
	for i := range at {
		if isListPosition(at[i]) {
			at[i] = inList
		}
	}
	if err := d.checkValueOf(last(at), operand); err != nil {
		return nil, err
	}
	first := len(d.holes)
	converted["value"], err = d.content(operand, slices.Clip(at))
	if len(d.holes) == first || err != nil && !errors.Is(err, errLeftOut) {
		return converted, err
	}
	for i := first; i < len(d.holes); i++ {
		d.holes[i].Fields = withoutLists(at)
	}
	return nil, errLeftOut
}

func isListPosition(segment string) bool {
	_, err := strconv.Atoi(segment)
	return err == nil || segment == "-" || segment == ""
}

// inList stands for a list's entry in the path that content gets.
const inList = "[]"

func withoutLists(at []string) fieldpath.Fields {
	return slices.DeleteFunc(slices.Clone(at), func(name string) bool { return name == inList })
}

// content converts the part of an object that is at a path.
func (d *documentWalker) content(v expr.Value, at []string) (any, error) {
	if v.Site != nil && len(at) > 0 && !v.IsMissing() && (!v.HasParts() || isMetadataText(at)) {
		d.noteSecret(v, build.ReachAt(withoutLists(at), true))
	}
	_, isText := v.Data.(expr.Text)
	if isText || v.Site != nil && v.Data != nil && !v.IsMissing() && (isMetadataText(at) || v.Site.IsGuessed && wantsText(withoutLists(at))) {
		if fieldpath.IsName(last(at)) {
			return d.text(v, d.place.below(nameInDocument, d.place.at))
		}
		return d.text(v, d.place.below(inDocument, d.place.at))
	}
	plain, err := v.Data, error(nil)
	switch data := v.Data.(type) {
	case expr.Absent:
		return nil, errLeftOut
	case expr.Pending:
		if build.Identifies(at) || decidesIdentity(last(at)) {
			return nil, v.Site.Errorf("%w", errIdentity)
		}
		d.addHole(data, withoutLists(at))
		return nil, errLeftOut
	case expr.List:
		plain, err = convertEach(data, func(entry expr.Value) (any, error) { return d.listEntry(entry, append(at, inList)) })
	case expr.Object:
		plain, err = d.fields(v, data, at)
	}
	if tokenType := typeInDocument(v, at); err == nil && tokenType != 0 && d.hasSlots(v, d.place) {
		return slotOf(v, plain, tokenType), nil
	}
	return plain, err
}

// fields is content for a map.
func (d *documentWalker) fields(v expr.Value, all expr.Object, at []string) (any, error) {
	object, reachOfKeys, holes, leftOut := make(map[string]any, len(all)), build.ReachAt(withoutLists(at), false), len(d.holes), 0
	for _, f := range all {
		if err := d.checkField(f, reachOfKeys); err != nil {
			return nil, err
		}
		key := f.Key.String()
		plain, err := d.content(f.Value, append(at, key))
		isOptional := isOptionalField(f.Value, append(at, key)) && d.hasSlots(f.Value, d.place)
		switch {
		case err == nil && isOptional && !f.HasParts():
			object[key] = slotOf(f.Value, plain, build.OpaqueToken)
		case err == nil:
			object[key] = plain
		case !errors.Is(err, errLeftOut):
			return nil, err
		case isOptional && !f.IsPending():
			object[key] = slotOf(f.Value, document.LeftOut, build.OpaqueToken)
			leftOut++
		}
	}
	// A reference to nothing would take the place of the field's default.
	if isLost := len(object) == leftOut && (len(all) > 0 || v.Site != nil); isLost && len(d.holes) == holes && isReference(withoutLists(at)) {
		return nil, errLeftOut
	}
	return object, nil
}

// listEntry is content for an entry. A patch's entry goes with any field of it
// that waits, as that may be the key by which it is merged.
func (d *documentWalker) listEntry(entry expr.Value, at []string) (any, error) {
	plain, err := d.content(entry, at)
	fields, _ := entry.Data.(expr.Object)
	waits := slices.ContainsFunc(fields, expr.Field.IsPending)
	if err == nil && waits && d.place.document != resourceDocument {
		return nil, errLeftOut
	}
	return plain, err
}

func (d *documentWalker) addHole(pending expr.Pending, fields fieldpath.Fields) {
	hole := build.Hole{For: d.waitFor(pending), Fields: fields, Removed: d.place.document == resourceDocument}
	d.holes = append(d.holes, build.PatchHole{Hole: hole})
}

// isMetadataText reports whether a path is that of a name, a label or an annotation.
func isMetadataText(at []string) bool {
	n := len(at)
	return n == 2 && at[0] == "metadata" && (at[1] == "name" || at[1] == "namespace") ||
		n >= 3 && at[n-3] == "metadata" && (at[n-2] == "labels" || at[n-2] == "annotations") && at[n-1] != inList
}

// wantsText reports whether a field is known to take only text, where the value of one of Flux's variables could pass for a number.
func wantsText(at []string) bool {
	n := len(at)
	return n > 0 && slices.Contains([]string{"image", "args", "command", "name"}, at[n-1]) || n > 1 && at[n-2] == "env" && at[n-1] == "value" ||
		n > 1 && slices.Contains([]string{"matchLabels", "nodeSelector", "selector", "tags", "variables"}, at[n-2]) ||
		n == 2 && (at[0] == "data" || at[0] == "stringData" || at[0] == "binaryData")
}

func isReference(at []string) bool {
	return strings.HasSuffix(last(at), "Ref") || strings.HasSuffix(last(at), "Refs")
}

func last(at []string) string {
	if len(at) == 0 {
		return ""
	}
	return at[len(at)-1]
}

// convertEach returns what convert makes of each entry that it does not leave out.
func convertEach(entries expr.List, convert func(expr.Value) (any, error)) (any, error) {
	list := make([]any, 0, len(entries))
	for _, entry := range entries {
		plain, err := convert(entry)
		if err == nil {
			list = append(list, plain)
		} else if !errors.Is(err, errLeftOut) {
			return nil, err
		}
	}
	return list, nil
}
