package message

import (
	"errors"
	"net/url"
	"regexp"
	"slices"
)

var (
	// loginAndQuery are the parts of a URL that may hold a token.
	loginAndQuery = regexp.MustCompile(`(//)[^/]*@|[?#].*`)
	// anyLogin is for a URL that cannot be parsed, whose password may hold any character.
	anyLogin = regexp.MustCompile(`(//).*@`)
	forced   = regexp.MustCompile(`(?i)^git::`)
)

// Address returns a URL as it may be shown or stored: without its login and query.
func Address(address string) string {
	if _, err := url.Parse(forced.ReplaceAllString(address, "")); err != nil {
		address = anyLogin.ReplaceAllString(address, "$1")
	}
	return loginAndQuery.ReplaceAllString(address, "$1")
}

// The errors of git, Helm and Go's HTTP client quote URLs with their logins, and a
// chart's quote its values. So they too pass only in a listed form.
var fetchForms = []form{
	reworded(`no 'git' program on path`, "git is not on the PATH"),
	reworded(`is 'helm' installed\?\): exec: .*not found`, "helm is not on the PATH"),
	reworded(`requires helm V3 or V4`, "Kustomize needs Helm 3 or 4"),

	// Charts.
	reworded(`execution error at \((\S+:\d+)`, "the chart refuses its values at $1"),
	reworded(`values don't meet the specifications of the schema`, "the values do not fit the chart's schema"),
	reworded(`Error: (?:template: |parse error at \(|YAML parse error on )?(\S+/templates/[\w./-]+(:\d+)?)`, "the template $1 fails"),
	reworded(`Error: failed to parse \S+: |could not parse values file`, "a values file is not valid YAML"),
	reworded(`missing in charts/ directory`, "it lacks a dependency; run `helm dependency build`"),
	reworded(`chart requires kubeVersion`, "it needs another version of Kubernetes; set kubeVersion"),
	reworded(`no repo specified for pull`, "it is not in chartHome, and has no repo"),
	reworded(`Error: chart "[^"]*".* not found in |Error: .*: not found\n`, "the repository has no such chart or version"),
	reworded(`invalid release name|release name "`, "its releaseName is not valid"),
	verbatim(`chart name cannot be empty|(releaseName|chart name) must not start with '-'|valuesMerge must be one of \[[a-z ]+\]`),

	// Repositories.
	reworded(`couldn't find remote ref|not our ref|unadvertised object`, "the repository has no such ref"),
	reworded(`git submodule update`, "a submodule cannot be fetched; ?submodules=false leaves them out"),
	reworded(`refers to file .*expecting directory`, "that path is a file, want a directory"),
	reworded(`refers to directory outside of repo`, "that path leads out of the repository"),
	reworded(`^evalsymlink failure`, "the repository has no such directory"),
	reworded(`does not appear to be a git repository|[Rr]epository ('[^']*' )?not found|is this a git repository`, "there is no such repository"),

	// The network.
	reworded(`hit (\S+) timeout`, "git took more than $1; ?timeout= allows more"),
	reworded(`Authentication failed|could not read (Username|Password)|Permission denied \(|401 Unauthorized|403 Forbidden|returned error: 40[13]`,
		"the server refuses the login, or wants one"),
	reworded(`Could not resolve host|no such host`, "the host is not known"),
	reworded(`[Cc]onnection refused|Failed to connect|i/o timeout|deadline exceeded`, "the server does not answer"),
	reworded(`x509: |SSL certificate|certificate verification failed|Host key verification failed`, "the server's certificate or key is not trusted"),
	reworded(`is not a valid chart repository`, "there is no such chart repository"),
}

// OfFetch is Reworded for an error from fetching something, or from running Helm.
func OfFetch(err error) error {
	if safe, ok := errors.AsType[safeError](err); ok {
		return safe
	}
	return safeError{text: rewordBy(slices.Concat(fetchForms, forms), err.Error())}
}
