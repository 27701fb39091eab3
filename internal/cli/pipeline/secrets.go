package pipeline

import (
	"encoding/base64"

	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// SecretsIn returns the values of each Secret in a plain value, also one inside another resource.
func SecretsIn(v any) []string {
	var secrets []string
	for _, entry := range fieldpath.List(v) {
		secrets = append(secrets, SecretsIn(entry)...)
	}
	for _, field := range fieldpath.Object(v) {
		secrets = append(secrets, SecretsIn(field)...)
	}
	if fieldpath.Get(v, "kind") != "Secret" {
		return secrets
	}
	for _, field := range []string{"data", "stringData"} {
		for _, written := range fieldpath.Object(v, field) {
			text, _ := value.Text(written) // Null is empty.
			secrets = append(secrets, text)
			if decoded, err := base64.StdEncoding.DecodeString(text); err == nil && field == "data" {
				secrets = append(secrets, string(decoded))
			}
		}
	}
	return secrets
}

// SecretsAtHand returns the values that an earlier Composition may have read for an XR,
// as far as the files have them: all credentials, and the Secrets of the XR's namespace.
func (r *Runner) SecretsAtHand(xr object) []string {
	found := r.credentials.Find(secretCalled("", ""))
	if home := resource.HomeOf(xr).Namespace(); home != "" {
		found = append(found, r.required.Find(secretCalled(home, ""))...)
		if dump, ok := r.options.Cluster.(*live.Dump); ok {
			found = append(found, dump.Find(secretCalled(home, ""))...)
		}
	}
	var secrets []string
	for _, secret := range found {
		secrets = append(secrets, SecretsIn(secret)...)
	}
	return secrets
}
