package convert

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
)

// longLine is how much of an expression still reads well in one piece.
const longLine = 100

// locals collects the Input's named values: maps, patch sets, and what is too long to stand inside an expression.
type locals struct {
	names  []string
	values map[string]*yaml.Node
	// topic is the field that is being written, after which a new one is called.
	topic string
	// isClosed is set while code is written that reads a variable of its own.
	isClosed bool
}

// add returns the read of a local, which is new unless one has that value.
func (l *locals) add(wanted string, written *yaml.Node) read {
	wanted = camelCase(wanted)
	plain := func(n *yaml.Node) any {
		v, _ := document.Value(n) // It was made of values.
		return v
	}
	name := wanted
	if i := slices.IndexFunc(l.names, func(known string) bool { return reflect.DeepEqual(plain(l.values[known]), plain(written)) }); i >= 0 {
		name = l.names[i]
	} else {
		for n := 2; l.values[name] != nil; n++ {
			name = fmt.Sprint(wanted, n)
		}
		l.names, l.values[name] = append(l.names, name), written
	}
	return read{variable: "locals", path: fieldpath.Segments{fieldpath.Field(name)}, certain: 1}
}

// hoist returns t as the read of a local.
func (l *locals) hoist(name string, t term) term {
	r := l.add(name, l.yamlOf(t))
	if !t.when.isAlways() {
		r.certain = 0
	}
	local := r.term(t.is)
	if local.isLive = t.isLive; len(t.when) == 1 {
		local.when = t.when // So another patch of the same field is known to apply just then.
	}
	return local
}

func isBulky(c code) bool { return len(c.text) > longLine || strings.Contains(c.text, `\n`) }

// operand returns c as it can stand inside another expression.
func (l *locals) operand(c code) code {
	if c.written == nil || !isBulky(c) || l.isClosed {
		return c
	}
	return l.add(l.topic, c.written).term(c.is).code
}

// yamlOf returns what stands in a field for t.
func (l *locals) yamlOf(t term) *yaml.Node {
	switch {
	case !t.when.isAlways():
		return expression(l.optional(t).text)
	case t.written != nil:
		return t.written
	}
	return expression(t.text)
}

var readOfLocal = regexp.MustCompile(`\blocals\.\??(\w+)`)

// usedBy returns the map of those that some nodes read, as a later patch may have replaced a reader.
func (l *locals) usedBy(nodes ...*yaml.Node) *yaml.Node {
	isUsed := map[string]bool{}
	for ; len(nodes) > 0; nodes = nodes[1:] {
		document.EachNode(nodes[0], func(n *yaml.Node) {
			for _, match := range readOfLocal.FindAllStringSubmatch(n.Value, -1) {
				if name := match[1]; !isUsed[name] && l.values[name] != nil {
					isUsed[name], nodes = true, append(nodes, l.values[name])
				}
			}
		})
	}
	used := mapping()
	for _, name := range l.names {
		if isUsed[name] {
			put(used, name, l.values[name])
		}
	}
	return used
}

var notInName = regexp.MustCompile(`[^A-Za-z0-9]+`)

// camelCase makes a local's name of a field's, such as externalName of crossplane.io/external-name.
func camelCase(field string) string {
	name := ""
	for _, word := range notInName.Split(field[strings.LastIndex(field, "/")+1:], -1) {
		if word == strings.ToUpper(word) {
			word = strings.ToLower(word)
		}
		if name != "" && word != "" {
			word = string(unicode.ToUpper(rune(word[0]))) + word[1:]
		}
		name += word
	}
	if !isIdentifier(name) {
		return "value" + name
	}
	return name
}

// topicOf returns the fields of a path that say most about its value.
func topicOf(path []string) string {
	fields := slices.DeleteFunc(slices.Clone(path), func(field string) bool { return strings.Trim(field, "0123456789*") == "" })
	switch n := len(fields); {
	case n == 0:
		return ""
	case n > 1 && slices.Contains([]string{"name", "namespace", "value"}, fields[n-1]) && fields[n-2] != "metadata":
		return strings.TrimSuffix(fields[n-2], "Ref") + "-" + fields[n-1]
	default:
		return fields[n-1]
	}
}
