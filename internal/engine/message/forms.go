package message

import (
	"regexp"
	"strings"
)

// NoHelm is the refusal of a Helm chart.
const NoHelm = "Helm charts are not inflated, because a build starts no program; add the output of `helm template` to the tree"

var (
	// wrapping is what Kustomize adds for each directory on the way to a fault.
	wrapping = regexp.MustCompile(`(?s)^.*(?:recursed accumulation of|recursed merging from|couldn't make target for) path '([^']*)': `)
	// dump starts the part of a message that quotes resources, patches or literals.
	dump = regexp.MustCompile(`(?s)[: ]*(\n|\\n|literal source|\[patch:| in object |with config|for value |node contents|\[?\{[{"\\]|&\{|map\[).*`)

	rewordings = []struct {
		pattern *regexp.Regexp
		text    string
	}{
		{regexp.MustCompile(`(?s).*--enable-helm.*`), NoHelm},
		{
			regexp.MustCompile(`(?s).*unable to load external plugin '([^']*)'.*`),
			"the plugin $1 is not run, because a build starts no program; add its output to the tree",
		},
		{regexp.MustCompile(`(?s).*merging from generator .*: id resid.*?Kind:\\*"(\w+).*?Name:\\*"([^"\\]*).*?\} ([^{}\n]*)$`), "the generator of $1 $2: it $3"},
		{regexp.MustCompile(`(?s)merging from generator .*`), "a generator cannot merge into the resource of its name"},
		{regexp.MustCompile(`(?s)line \[[0-9 ]*\] has invalid utf8.*|line \d+ has invalid utf8.*`), "a line is not UTF-8"},
		{regexp.MustCompile(`(?s)literal sources .*`), "a generator's literal is not KEY=value"},
		{regexp.MustCompile("(?s)(!!\\w+) `.*`"), "$1"},
		{regexp.MustCompile(`configmap (\S+) illegally repeats`), "the generator $1 repeats"},
		{regexp.MustCompile(`(?s)unable to parse SM or JSON patch from \[patch.*`), "neither a resource nor a JSON patch; text that starts with [ must be strict JSON"},
		{regexp.MustCompile(`(?s)(no resource matches strategic merge patch "[^"]*").*`), "$1; check its apiVersion, kind, name and namespace"},
		{regexp.MustCompile(`unknown anchor '.*' referenced`), "an alias has no anchor"},
		{regexp.MustCompile(`unmarshal errors:\n\s*`), ""},
		{regexp.MustCompile(`json: (unknown field .*)`), "$1; check its spelling and indentation"},
		{regexp.MustCompile(`^[a-z :]*accumulation err='(.*)': must build at directory.*`), "$1"},
		{regexp.MustCompile(`^[a-z :]*accumulation err='.*?': (cycle detected|new root)`), "$1"},
	}
)

// reword cuts from one of Kustomize's messages whatever may hold a secret.
func reword(message string) string {
	for _, r := range rewordings {
		message = r.pattern.ReplaceAllString(message, r.text)
	}
	return dump.ReplaceAllString(message, "")
}

func innermost(text string) (dir, rest string) {
	if match := wrapping.FindStringSubmatch(text); match != nil {
		return match[1], strings.TrimRight(text[len(match[0]):], `"\`)
	}
	return "", text
}
