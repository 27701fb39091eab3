package trace

import (
	"encoding/base64"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/hasher"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/dollar"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/engine/track"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// This file has the work on a value that is put off until a shape is filled.

// Defer reports whether a scalar has a token, and then says there what is to become of it.
func (t *Recorder) Defer(work build.TokenType, n *yaml.Node) bool {
	if t == nil || !t.marker.In(n.Value) {
		return false
	}
	n.Value = t.marker.Text(build.Token{Type: work}) + n.Value
	return true
}

// IsDeferred reports whether some work on a scalar has been put off.
func (t *Recorder) IsDeferred(work build.TokenType, n *yaml.Node) bool {
	return t != nil && strings.HasPrefix(n.Value, t.marker.Text(build.Token{Type: work}))
}

// TypeOf returns the type of the token that a node is, or 0.
func (t *Recorder) TypeOf(n *yaml.Node) build.TokenType {
	if t == nil {
		return 0
	}
	return t.marker.Whole(n.Value).Type
}

// Generated is for a resource that a generator has just made. Merges is set if it takes over another's data, as text.
func (t *Recorder) Generated(r *resource.Resource, merges bool) {
	if t == nil {
		return
	}
	t.mergesData = t.mergesData || merges
	if data := fieldpath.Node(r.YNode(), "data"); data != nil && r.GetKind() == "Secret" {
		for field := range slices.Chunk(data.Content, 2) {
			text, _ := base64.StdEncoding.DecodeString(field[1].Value) // The generator has encoded it.
			if decoded := fieldpath.StringNode(string(text)); t.Defer(build.AsSecret, decoded) {
				*field[1] = *decoded
			}
		}
	}
	t.Resource(r)
	t.snapshots[r].isGenerated = true
}

// MergesData reports whether a generator has taken over another resource's data.
func (t *Recorder) MergesData() bool { return t.mergesData }

// EncodeSecret returns a text as a generator of Secrets writes it, in lines.
func EncodeSecret(text string) string {
	secret := yaml.NewMapRNode(nil)
	_ = secret.LoadMapIntoSecretData(map[string]string{"key": text}) // It is a map.
	return fieldpath.NodeText(secret.YNode(), "data", "key")
}

// hashedFields are those of a ConfigMap or a Secret that decide its hash.
var hashedFields = []string{"kind", "type", "data", "binaryData", "stringData"}

// Hash returns the hash of an entry of Trace.Hashed, or "" if it has none.
func Hash(body []byte) string {
	content, err := value.Decode(body)
	if err != nil {
		return ""
	}
	hash, _ := new(hasher.Hasher).Hash(yaml.NewRNode(document.Node(value.FromStruct(content))))
	return hash
}

// Built is for the resources that Kustomize returns, having given names their hash. A resource
// that it has left out has one too, and others may refer to it.
func (t *Recorder) Built(m resmap.ResMap) {
	if t == nil {
		return
	}
	t.Resources(m)
	for r := range t.snapshots {
		if !r.IsNilOrEmpty() {
			t.deferHash(r)
			t.managed(r)
		}
	}
}

// deferHash puts off a hash of tokens if it is still that of the content, which shows that it can be worked out again.
func (t *Recorder) deferHash(r *resource.Resource) {
	hash := track.HashLike(r)
	if hash == "" {
		return
	}
	content, err := document.Value(r.YNode())
	hashed := map[string]any{}
	for _, field := range hashedFields {
		if v := fieldpath.Get(content, field); v != nil {
			hashed[field] = v
		}
	}
	body, encodeErr := value.Encode(hashed)
	body = value.AppendMapped(nil, body, []byte(dollar.Mark), func(text string) any { return dollar.Restore(text) })
	switch {
	case err != nil || encodeErr != nil || !track.IsGeneratorKind(r) || len(t.hashed) == build.MaxTokens || Hash(body) != hash:
		for field := range slices.Chunk(r.YNode().Content, 2) {
			if field[0].Value != "metadata" || !track.IsGeneratorKind(r) {
				t.ReadNode(field[1])
			}
		}
	case t.marker.In(string(body)):
		t.hashes = append(t.hashes, hash, t.marker.Text(build.Token{Number: len(t.hashed), Type: build.HashToken}))
		t.hashed = append(t.hashed, body)
	}
}

// takeOutHashes puts a token in the place of each hash that is put off, and returns what does so for a text.
// The marker is random, so no other text has such a hash.
func (t *Recorder) takeOutHashes(result *build.Result) func(string) string {
	if len(t.hashes) == 0 {
		return func(text string) string { return text }
	}
	replacer := strings.NewReplacer(t.hashes...)
	for i := range result.Resources {
		result.Resources[i].MapTexts("", func(text string) any { return replacer.Replace(text) })
	}
	return replacer.Replace
}
