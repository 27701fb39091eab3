package document

import (
	"regexp"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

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
