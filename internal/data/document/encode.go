package document

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// The encoder may write these plain, as a person would: Kustomize's
// selectors match a value together with its quotes.
var simple = regexp.MustCompile(`^[[:alnum:]/][[:print:]]*$`)

// Encode writes v as block YAML in which every string reads back as itself.
func Encode(v any) (string, error) {
	text, err := yaml.Marshal(Node(v))
	return string(text), err
}

// Node returns what Encode writes.
func Node(v any) *yaml.Node { return node(v, nil) }

// node returns v as YAML. Statics are the nodes that a Static may stand for.
func node(v any, statics []*yaml.Node) *yaml.Node {
	switch v := v.(type) {
	case map[string]any:
		if number, isStatic := v["<<"].(int64); isStatic && 0 <= number && number < int64(len(statics)) {
			return statics[number]
		}
		n := &yaml.Node{Kind: yaml.MappingNode}
		for _, key := range value.Keys(v) {
			if field, _ := v[key].(map[string]any); field["<<"] != LeftOut.Node {
				n.Content = append(n.Content, node(key, nil), node(v[key], statics))
			}
		}
		return n
	case []any:
		n := &yaml.Node{Kind: yaml.SequenceNode}
		for _, entry := range v {
			n.Content = append(n.Content, node(entry, statics))
		}
		return n
	case string:
		n := &yaml.Node{Kind: yaml.ScalarNode, Tag: yaml.NodeTagString, Value: v}
		if !simple.MatchString(v) || oldBoolean.MatchString(v) {
			n.Style = yaml.DoubleQuotedStyle
		}
		return n
	case nil:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: "null"}
	default:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: fmt.Sprint(v)}
	}
}

var (
	// Kustomize reads some files as YAML 1.1, where these are booleans.
	oldBoolean = regexp.MustCompile(`^(?i:y|n|yes|no|on|off)$`)
	// sexagesimal is YAML 1.1's number in base 60, such as 12:30.
	sexagesimal = regexp.MustCompile(`^[-+]?[0-9][0-9_]*(:[0-5]?[0-9])+(\.[0-9_]*)?$`)
)

// IsString reports whether a text without quotes is no number, boolean, date or null, in either version of YAML.
func IsString(text string) bool {
	if len(text) > len("false") && !strings.ContainsAny(text[:1], "0123456789+-.") {
		return true // Most are spared the rest.
	}
	plain := &yaml.Node{Kind: yaml.ScalarNode, Value: text}
	return plain.ShortTag() == yaml.NodeTagString && !oldBoolean.MatchString(text) && !sexagesimal.MatchString(text)
}

// WriteFile writes a file of the user's project, and the directories on the way. The umask says who may read them.
func WriteFile(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), os.ModePerm); err != nil { //nolint:gosec // See above.
		return err
	}
	return os.WriteFile(path, []byte(text), 0o666) //nolint:gosec // See above.
}
