package pack

import (
	"regexp"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
)

var mentionsSecret = regexp.MustCompile(`(?m)^[ {]*"?(kind"?: *["']?Secret(Generator)?["']?,? *\r?$|secretGenerator"?:)`)

// hasSecretMaterial says whether a file makes a Secret, other than one whose values each XR fills in.
func hasSecretMaterial(data []byte) bool {
	mentions := len(mentionsSecret.FindAll(data, -1))
	if mentions == 0 {
		return false
	}
	documents, _ := document.Values(data) // In what cannot be parsed, every mention counts.
	for _, d := range documents {
		if fieldpath.String(d, "kind") == "Secret" && !isWritten(fieldpath.Object(d, "data")) && !isWritten(fieldpath.Object(d, "stringData")) {
			mentions--
		}
	}
	return mentions > 0
}

func isWritten(data map[string]any) bool {
	for _, v := range data {
		if !strings.Contains(fieldpath.String(v), "${") {
			return true
		}
	}
	return false
}
