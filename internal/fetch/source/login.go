package source

import (
	"encoding/json"
	"fmt"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

func loginFor(repository name.Repository, credential string, all map[string]*fnv1.Credentials) (authn.AuthConfig, error) {
	if credential == "" {
		return authn.AuthConfig{}, nil
	}
	if all[credential] == nil {
		return authn.AuthConfig{}, fmt.Errorf("the step has no credentials called %s; it has %s", credential, value.Some(value.Keys(all)))
	}
	data := all[credential].GetCredentialData().GetData()
	if len(data["username"]) > 0 {
		return authn.AuthConfig{Username: string(data["username"]), Password: string(data["password"])}, nil
	}
	var config struct {
		Auths map[string]authn.AuthConfig `json:"auths"`
	}
	if json.Unmarshal(data[".dockerconfigjson"], &config) != nil {
		return authn.AuthConfig{}, fmt.Errorf("%s has neither a valid .dockerconfigjson nor a username and password", credential)
	}
	best, bestRank := "", -1
	for _, server := range value.Keys(config.Auths) {
		if rank := rankOf(server, repository); rank > bestRank {
			best, bestRank = server, rank
		}
	}
	if bestRank < 0 {
		return authn.AuthConfig{}, fmt.Errorf("%s has no login for %s", credential, repository.Registry)
	}
	return config.Auths[best], nil
}

// rankOf says how well a login's server fits a repository. The longest path that
// leads to the repository is best. Any other path on its host ranks 0, as it may
// be an API's, such as Docker Hub's /v1/. Another host ranks -1.
func rankOf(server string, repository name.Repository) int {
	host, scope, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(server, "https://"), "http://"), "/")
	if r, err := name.NewRegistry(host); err != nil || r.RegistryStr() != repository.RegistryStr() {
		return -1
	}
	scope = strings.Trim(scope, "/")
	if scope == "" || strings.HasPrefix(repository.RepositoryStr()+"/", scope+"/") {
		return 1 + len(scope)
	}
	return 0
}
