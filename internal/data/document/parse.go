// Package document moves between YAML text, YAML nodes and plain values,
// without changing any value's type and without quoting one in an error.
package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// maxAliased bounds the nodes that aliases may add to one file.
const maxAliased = 100_000

// A secret that starts with * is read as an alias, and the parser quotes it.
var unknownAnchor = regexp.MustCompile(`unknown anchor '.*' referenced`)

// UTF8 returns data without its byte order mark, as UTF-8.
func UTF8(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text, err
}

// AsUTF8 is UTF8 for a stream.
func AsUTF8(text io.Reader) io.Reader {
	return transform.NewReader(text, unicode.BOMOverride(transform.Nop))
}

// IsManifest reports whether a file's name says that it holds YAML or JSON.
func IsManifest(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name)))
}

// Documents yields the documents in data that are not empty, and then the error
// if data stops being YAML. Line numbers count from the top of data, where
// Kustomize's count from the top of each document.
func Documents(data []byte) iter.Seq2[*yaml.Node, error] {
	return func(yield func(*yaml.Node, error) bool) {
		for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
			var n yaml.Node
			err := decoder.Decode(&n)
			if errors.Is(err, io.EOF) {
				return
			}
			if err != nil {
				yield(nil, notYAML(err))
				return
			}
			if len(n.Content) > 0 && n.Content[0].ShortTag() != yaml.NodeTagNull && !yield(n.Content[0], nil) {
				return
			}
		}
	}
}

// notYAML rewords the parser's error. Only the one about an anchor quotes the text.
func notYAML(err error) error {
	message := strings.Replace(strings.TrimPrefix(err.Error(), "yaml: "), "character that cannot start any token",
		"a tab in the indentation, or an unquoted `, @ or %", 1)
	return errors.New("not valid YAML: " + unknownAnchor.ReplaceAllString(message, "an alias has no anchor; quote a value that starts with *"))
}

// Parse returns all that Documents yields.
func Parse(data []byte) ([]*yaml.Node, error) {
	var documents []*yaml.Node
	for n, err := range Documents(data) {
		if err != nil {
			return nil, err
		}
		documents = append(documents, n)
	}
	return documents, nil
}

// Values returns the documents in data as plain values.
func Values(data []byte) ([]any, error) {
	documents, err := Resolved(data)
	if err != nil {
		return nil, err
	}
	values := make([]any, len(documents))
	for i, n := range documents {
		keepDates(n)
		if values[i], err = Value(n); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// keepDates makes text of what looks like a date, such as an IAM policy's Version.
func keepDates(n *yaml.Node) {
	if n.Tag == "!!timestamp" {
		n.Tag = yaml.NodeTagString
	}
	for _, child := range n.Content {
		keepDates(child)
	}
}

// CheckAliases refuses the aliases that Kustomize would expand until it ran
// out of stack or memory. Other faults are left for Kustomize to find.
func CheckAliases(data []byte) error {
	if !bytes.ContainsRune(data, '&') || !bytes.ContainsRune(data, '*') {
		return nil
	}
	count := aliasCount{sizes: map[*yaml.Node]int{}}
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var n yaml.Node
		if decoder.Decode(&n) != nil {
			return nil //nolint:nilerr // The end, or not this check's fault to report.
		}
		if _, err := count.size(&n); err != nil {
			return err
		}
	}
}

type aliasCount struct {
	sizes map[*yaml.Node]int // Of the anchored nodes that are complete.
	added int
}

func (c *aliasCount) size(n *yaml.Node) (int, error) {
	if n.Kind == yaml.AliasNode {
		size, complete := c.sizes[n.Alias]
		if !complete {
			return 0, fmt.Errorf("line %d: the anchor &%s contains itself", n.Line, n.Value)
		}
		c.added += size
		if c.added > maxAliased {
			return 0, fmt.Errorf("line %d: aliases expand to more than %d values; nest fewer of them", n.Line, maxAliased)
		}
		return size, nil
	}
	total := 1
	for _, child := range n.Content {
		size, err := c.size(child)
		if err != nil {
			return 0, err
		}
		total += size
	}
	if n.Anchor != "" {
		c.sizes[n] = total
	}
	return total, nil
}
