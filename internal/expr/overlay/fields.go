package overlay

import (
	"cmp"
	"maps"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// A field says what Kustomize does with one place in a kustomization.
type field struct {
	// text is the rule for a string here. It is nil if Kustomize wants no string.
	text textRule
	// names is set if that string is a path.
	names *build.PathField
	// fields are those of an object, as Kustomize spells them.
	fields fields
	// entry describes the entries of a list, or the values of a map with free keys.
	entry *field
	// document is what an object is here, in a place where Kustomize wants YAML text or a file.
	document documentKind

	// isOpen is set for an object that may have other fields than those listed.
	isOpen bool
	// needed makes an empty optional leave out the whole object that has this
	// field, as Kustomize would give the field a harmful default.
	needed bool
	// selects is set where a missing or empty value, here or below, would
	// select something else. mayBeEmpty exempts one string from that.
	selects, mayBeEmpty bool
	// slot is set if Kustomize may only carry the value, so that a shared build can have a token here.
	slot slotKind
	// isData is set for a string that no message of a build shows.
	isData bool
	// isSecret makes each result below this field a secret, whatever it read.
	isSecret bool
	// generates is the kind that a generator makes.
	generates string
	// isReplacement is set for a replacement, whose value must suit the fields that it goes to.
	isReplacement bool
}

type fields map[string]*field

type documentKind int

const (
	notDocument documentKind = iota
	resourceDocument
	mergePatchDocument
	// anyPatchDocument is a merge patch or a JSON patch.
	anyPatchDocument
	pluginDocument
)

func object(all ...fields) *field {
	f := &field{fields: fields{}}
	for _, some := range all {
		maps.Copy(f.fields, some)
	}
	return f
}

func each(entry *field) *field { return &field{entry: entry} }

func needed(f *field) *field {
	changed := *f
	changed.needed = true
	return &changed
}

func selects(f *field) *field {
	changed := *f
	changed.selects = true
	return &changed
}

// The kinds of scalar.
var (
	scalar    = &field{}
	dataField = &field{text: copied, isData: true, slot: dataSlot}
	// A Secret's data is encoded, so it cannot be read as a reference.
	secretDataField = &field{text: func(r result) (expr.Text, error) { return r.Text, nil }, isData: true, slot: dataSlot}
	// optionField is data whose being empty changes what Kustomize does.
	optionField = &field{text: copied, isData: true}
	nameField   = &field{text: copied}
	// newName is a name that Kustomize gives to resources, where nameField is one that it looks for.
	newName    = &field{text: copied, slot: nameSlot}
	textField  = &field{text: yamlText}
	regexField = &field{text: pattern}
	// unlisted is a field that the table lacks and Kustomize allows, and all below it.
	unlisted = &field{text: word, isOpen: true}
)

// The objects that stand in several places.
var (
	kind = fields{"group": {text: copied, mayBeEmpty: true}, "version": nameField, "kind": nameField}
	id   = fields{"name": nameField, "namespace": nameField}

	selector = selects(object(fields{
		"group": {text: pattern, mayBeEmpty: true}, "version": regexField, "kind": regexField, "name": regexField, "namespace": regexField,
		"labelSelector": {text: labelSelector}, "annotationSelector": {text: labelSelector},
	}))
	fieldSpecs = each(object(kind, fields{"path": {text: fieldSpecPath}, "create": scalar}))
	metadata   = fields{"labels": each(dataField), "annotations": each(dataField)}

	image = object(fields{
		"name": {text: imagePattern}, "newName": dataField, "newTag": dataField, "tagSuffix": optionField,
		"digest": {text: digest, isData: true, slot: dataSlot},
	})
	replica = object(fields{"name": nameField, "count": {needed: true, slot: countSlot}})

	operation = &field{isOpen: true, fields: fields{
		"op": nameField, "path": {text: pointer}, "from": {text: pointer}, "value": needed(scalar),
	}}
	patch = object(fields{
		"patch":   {text: notText, document: anyPatchDocument, entry: operation, needed: true},
		"path":    needed(scalar),
		"target":  selector,
		"options": object(fields{"allowNameChange": scalar, "allowKindChange": scalar}),
	})

	fieldPath    = &field{text: replacementPath}
	fieldOptions = object(fields{"delimiter": {text: copied, mayBeEmpty: true}, "index": scalar, "encoding": nameField, "create": scalar})
	sourceValue  = needed(dataField)
	replacement  = &field{isReplacement: true, fields: fields{
		"path":        needed(scalar),
		"source":      selects(object(kind, id, fields{"fieldPath": fieldPath, "options": fieldOptions})),
		"sourceValue": sourceValue,
		"targets":     each(object(fields{"select": selector, "reject": selects(each(selector)), "fieldPaths": fieldPaths, "options": fieldOptions})),
	}}
	fieldPaths = selects(each(fieldPath))

	literals         = each(&field{text: literal, isData: true, slot: dataSlot})
	generatorOptions = object(metadata, fields{"disableNameSuffixHash": scalar, "immutable": scalar})
	generator        = fields{
		"name": newName, "namespace": newName, "behavior": nameField, "options": generatorOptions,
		"literals": literals, "files": each(scalar), "envs": each(scalar),
	}
	sortOptions = object(fields{"order": nameField, "legacySortOptions": object(fields{"orderFirst": each(nameField), "orderLast": each(nameField)})})
)

// plugin has the fields of all of Kustomize's built-in plugins. No two of those
// mean different things by one name.
var plugin = withPaths(build.PluginPaths, &field{document: pluginDocument, fields: object(generator, metadata, fields{
	"apiVersion": nameField, "kind": nameField, "metadata": object(id, metadata),
	"type": optionField, "prefix": nameField, "suffix": nameField, "value": nameField,
	"fieldSpecs": fieldSpecs, "imageTag": image, "replica": needed(replica), "replacements": each(replacement), "sortOptions": sortOptions,
	"target": selector, "paths": each(scalar), "patch": textField, "patches": textField, "jsonOp": textField,
	"targets": each(object(fields{"selector": selector, "fieldPath": {text: fieldSpecPath}, "filePathPosition": scalar})),
}).fields})

// kustomization is the table. A test holds it against Kustomize's own types.
var kustomization = withPaths(build.KustomizationPaths, object(fields{
	"apiVersion": nameField, "kind": nameField, "metadata": object(id, metadata),

	"resources":  each(&field{document: resourceDocument}),
	"bases":      each(scalar),
	"components": each(scalar),

	"configMapGenerator": each(&field{fields: generator, generates: "ConfigMap"}),
	"secretGenerator":    {entry: &field{fields: object(generator, fields{"type": optionField}).fields, generates: "Secret"}, isSecret: true},
	"generatorOptions":   generatorOptions,

	"namePrefix": newName, "nameSuffix": newName, "namespace": newName,
	"commonLabels": each(dataField), "commonAnnotations": each(dataField),
	"labels": each(object(fields{
		"pairs": each(dataField), "fields": fieldSpecs, "includeSelectors": scalar, "includeTemplates": scalar, "includeVolumeClaimTemplates": scalar,
	})),
	"images": each(image), "imageTags": each(image), "replicas": each(replica),

	"patches": each(patch), "patchesJson6902": each(patch),
	"patchesStrategicMerge": each(&field{document: mergePatchDocument}),
	"replacements":          each(replacement),
	"vars": each(object(fields{
		"name": nameField, "objref": object(kind, id, fields{"apiVersion": nameField}), "fieldref": object(fields{"fieldPath": fieldPath}),
	})),

	"generators": each(plugin), "transformers": each(plugin), "validators": each(plugin),

	"configurations": each(scalar), "crds": each(scalar),
	"openapi":     {isOpen: true, fields: fields{"version": nameField}},
	"sortOptions": sortOptions, "buildMetadata": each(nameField),

	// The build refuses a chart, and says why.
	"helmGlobals": helm, "helmCharts": helm, "helmChartInflationGenerator": helm,
}))

// withPaths gives the fields that hold paths their rule. The table above says only which of them are lists.
func withPaths(paths []build.PathField, table *field) *field {
	for i := range paths {
		table = table.withPath(paths[i].Fields, &paths[i])
	}
	return table
}

func (f *field) withPath(path []string, names *build.PathField) *field {
	changed := *cmp.Or(f, scalar)
	switch {
	case changed.entry != nil:
		changed.entry = changed.entry.withPath(path, names)
	case len(path) > 0:
		changed.fields = maps.Clone(f.fields)
		changed.fields[path[0]] = f.fields[path[0]].withPath(path[1:], names)
	case names.MayHaveKey:
		changed.text, changed.names = fileSource, names
	default:
		changed.text, changed.names = pathInTree, names
	}
	return &changed
}

var helm = &field{}

// child returns the field that a name means in f, and Kustomize's spelling of
// it: Kustomize ignores letter case. It returns nil if f has no such field.
func (f *field) child(name string) (spelling string, child *field) {
	switch {
	case f.fields[name] != nil:
		return name, f.fields[name]
	case f.entry != nil:
		return name, f.entry
	}
	for spelling, child := range f.fields {
		if strings.EqualFold(spelling, name) {
			return spelling, child
		}
	}
	if f.isOpen {
		return name, unlisted
	}
	return name, nil
}

// at returns the field at a path below f, or a scalar if the table has none.
func (f *field) at(path []string) *field {
	for _, name := range path {
		isIndex := strings.HasPrefix(name, "[")
		if f.document == anyPatchDocument && !isIndex {
			return scalar // Only a JSON patch has the fields of its entries.
		}
		_, f = f.child(name)
		if f == nil {
			return scalar
		}
	}
	return f
}
