package fieldpath

import (
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// A Pointer leads to one place in an object. Each element is a field's name, or the
// position of an entry where there is a list.
type Pointer []string

var unescapePointer = strings.NewReplacer("~1", "/", "~0", "~")

// ParsePointer reads a JSON pointer.
func ParsePointer(text string) Pointer {
	p := strings.Split(strings.TrimPrefix(text, "/"), "/")
	for i := range p {
		p[i] = unescapePointer.Replace(p[i])
	}
	return p
}

// PointerTo returns the way from root down to a node, or nil if there is none.
func PointerTo(root, wanted *yaml.Node) Pointer {
	for i, child := range root.Content {
		rest := PointerTo(child, wanted)
		switch {
		case rest == nil && child != wanted:
		case root.Kind == yaml.MappingNode:
			return append(Pointer{root.Content[i-i%2].Value}, rest...)
		default:
			return append(Pointer{strconv.Itoa(i)}, rest...)
		}
	}
	return nil
}

// Replace changes the string that p leads to in a plain object. An empty string
// stands for an absent field. Nothing happens if the way is not there.
func (p Pointer) Replace(object map[string]any, with func(old string) string) {
	var v any = object
	for i, element := range p {
		list, index := List(v), -1
		if n, err := strconv.Atoi(element); err == nil && n < len(list) {
			index = n
		}
		switch holder := Object(v); {
		case i < len(p)-1 && index >= 0:
			v = list[index]
		case i < len(p)-1:
			v = holder[element]
		case index >= 0:
			list[index] = with(String(list[index]))
		case holder != nil:
			if holder[element] = with(String(holder, element)); holder[element] == "" {
				delete(holder, element)
			}
		}
	}
}
