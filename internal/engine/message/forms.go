package message

import (
	"regexp"
	"strings"
)

// unlisted stands for an error of Kustomize's that has none of the forms.
const unlisted = "Kustomize fails here, for a reason that is left out as it may quote a value; `kustomize build` prints it"

// The pieces of Kustomize's errors that may be passed on.
const (
	resourceID = `\w+\.[\w\[\]]+\.[\w.\[\]-]+/[^\s"\\,]+` // As in ConfigMap.v1.[noGrp]/settings.[noNs].
	fileName   = `'[^'\n]*'`
	fieldName  = `[\w./~\[\]*-]+`
)

// A form is an error of Kustomize's that a message may tell of. The text is
// what the message says, with the pattern's groups filled in.
type form struct {
	pattern *regexp.Regexp
	text    string
}

func reworded(pattern, text string) form { return form{regexp.MustCompile(`(?s)` + pattern), text} }

// verbatim passes on what the pattern matches, and nothing around it.
func verbatim(pattern string) form { return reworded(pattern, "$0") }

// The first form that matches counts.
var forms = []form{
	// Files and directories. Kustomize tries each entry as both, and reports both failures.
	verbatim(`cycle detected: candidate root ` + fileName + ` contains visited root ` + fileName),
	verbatim(`new root ` + fileName + ` cannot be absolute`),
	verbatim(`(accumulating resources from ` + fileName + `: )?security; file ` + fileName + ` is not in or below ` + fileName),
	verbatim(`(merging resources from ` + fileName + `: )?may not add resource with an already registered id: ` + resourceID + `[\w\]]`),
	reworded(`Found multiple kustomization files under: (\S+)`, "$1 has multiple kustomization files; keep one"),
	reworded(`unable to find one of 'kustomization.yaml'.* in directory (`+fileName+`)`, "the directory $1 has no kustomization.yaml"),
	reworded(`expected kind 'Component' for path (`+fileName+`)`, "$1 is not a Component; list it under resources"),
	verbatim(`kind should be Kustomization or Component|apiVersion for \w+ should be \S+|kustomization\.yaml is empty`),
	reworded(`expected kind != 'Component' for path (`+fileName+`)`, "$1 is a Component; list it under components"),
	reworded(`(`+fileName+`) must resolve to a file`, "$1 is a directory, want a file"),
	reworded(`components: .*must build at directory: (`+fileName+`): file is not directory`, "$1 is a file, want a directory"),
	verbatim(`the specified OpenAPI version is not built in`),
	reworded(`(?:read|lstat|open) (\S+): (?:file does not exist|no such file or directory)`, "$1 does not exist"),
	reworded(`(?:read|lstat|open) (\S+): permission denied`, "$1 may not be read"),

	// Plugins and generators.
	reworded(`unable to load external plugin '(\w*)'`, "the plugin $1 is not run, because a build starts no program; add its output to the tree"),
	reworded(`unable to load builtin (\w+)`, "Kustomize has no built-in plugin $1"),
	reworded(`plugin (`+resourceID+`) not a (generator|transformer)`, "the plugin $1 is not a $2"),
	reworded(`merging from generator .*: id resid.*?Kind:\\*"(\w+).*?Name:\\*"([^"\\]*).*?\} `+
		`(exists; can not use behavior: '\w+', behavior must be merge or replace|does not exist; cannot merge or replace)`, "the generator of $1 $2: it $3"),
	reworded(`env source files: \[([^\]\n]*)\].*has invalid utf8 bytes`, "a line of $1 is not UTF-8"),
	reworded(`invalid literal source`, "a generator's literal is not KEY=value"),
	reworded(`missing key name for file path|missing file path for key name|key name or file path contains '='`, "a generator's file is not PATH or KEY=PATH"),
	reworded(`configmap (\S+) illegally repeats`, "the generator $1 has a key twice"),
	reworded(`a configmap must have a name`, "a generator has no name"),
	reworded(`validator shouldn't modify the resource map`, "a validator changed a resource"),

	// Patches.
	reworded(`unable to parse SM or JSON patch`, "neither a resource nor a JSON patch; text that starts with [ must be strict JSON"),
	reworded(`(no resource matches strategic merge patch "`+resourceID+`")`, "$1; check its apiVersion, kind, name and namespace"),
	verbatim(`(no|multiple) matches for \w+ ` + resourceID + `[\w\]]`),
	verbatim(`patch and path can't be set at the same time|must specify one of patch and path|must specify a target for (JSON )?patch`),
	verbatim(`must specify the target name|must specify a file path or jsonOp, not both|empty file path and empty (jsonOp|patch content)`),
	reworded(`Multiple Strategic-Merge Patches in one`, "a patch with several documents cannot have a target"),
	reworded(`illegally qualifies as both`, "the patch is both a resource and a JSON patch"),
	verbatim(`\w+ operation does not apply: doc is missing ((from |destination )?path|key): \\?"?` + fieldName + `\\?"?(: missing value)?`),
	verbatim(`testing value ` + fieldName + ` failed: test failed`),
	reworded(`error in (\w+) for path: '(`+fieldName+`)'`, "$1 operation does not apply: $2 names no field or entry that is there"),
	reworded(`Unexpected kind: `, "a JSON patch's op is not add, remove, replace, move, copy or test"),
	reworded(`operation failed to decode (path|from)`, "a JSON patch's operation has no $1"),
	reworded(`unknown patch strategy`, "$$patch is not delete, merge or replace"),
	reworded(`no merge key found for field (\w+)`, "Kustomize knows no merge key for the list $1"),

	// Other transformers.
	verbatim(`namespace transformation produces ID conflict`),
	reworded(`resource with name (\S+) does not match a config with the following GVK`, "no resource called $1 is of a kind that has replicas"),
	reworded(`reference in '(`+fieldName+`)' field of '(`+resourceID+`)'.*(found multiple possible referrals: (`+resourceID+`(, )?)+)`, "$2: $1: $3"),
	verbatim(`conflicting fieldspecs|label name '[\w./-]+' exists in both commonLabels and labels|delimiter option can only be used with scalar nodes`),
	reworded(`var '\{?([\w.-]+).*?' cannot be mapped to a field`, "the var $1 names no resource of the build"),
	reworded(`field specified in var '\{?([\w.-]+).*?' not found`, "the var $1 names a field that its resource lacks"),
	verbatim(`var '[\w.-]+' already encountered`),
	verbatim(`the field 'sortOptions\.order' must be one of \[[a-z, ]+\]`),
	reworded(`the field 'sortOptions\.legacySortOptions' is`, "sortOptions.legacySortOptions needs order: legacy"),
	reworded(`unable to find (or create )?field .* in replacement target`, "leads to no field"),
	reworded(`error parsing regexp`, "a selector's pattern is not a regular expression"),
	reworded(`unable to parse requirement|found '.*', expected: `, "a labelSelector or annotationSelector cannot be parsed"),
	reworded(`considering field '(`+fieldName+`)' of object (`+resourceID+`[\w\]])`, "$2: $1 is not of the type that Kustomize expects there"),

	// YAML and JSON.
	reworded(`json: (unknown field "[^"\n]*")`, "$1; check its spelling and indentation"),
	reworded(`json: cannot unmarshal (\w+).*? into Go struct field \w*\.(`+fieldName+`) of type (\S+)`, "$2 is of type $1, want $3"),
	reworded(`json: cannot unmarshal (\w+).*? into Go value of type`, "it is of type $1, want an object"),
	reworded(`unknown anchor '.*' referenced`, "an alias has no anchor"),
	reworded(`(line \d+): (?:mapping )?key \\?"([\w./-]+)\\?" already`, "$1: $2 is set twice"),
	reworded(`yaml: (?:unmarshal errors:\s+)?(line \d+): `, "not valid YAML at $1"),
	reworded(`cannot decode !!\w+ .* as a !!(\w+)`, "a field of type $1 was given a value that is not"),
	verbatim(`wrong node kind: expected \w+ but got \w+`),
	verbatim(`missing (metadata\.name|kind|Resource metadata)`),
}

// reword returns what a message may say of one of Kustomize's errors.
func reword(text string) string { return rewordBy(forms, text) }

func rewordBy(forms []form, text string) string {
	for _, f := range forms {
		if match := f.pattern.FindStringSubmatchIndex(text); match != nil {
			return string(f.pattern.ExpandString(nil, f.text, text, match))
		}
	}
	return unlisted
}

// wrapping is what Kustomize adds for each directory on the way to a fault.
var wrapping = regexp.MustCompile(`(?s)^.*(?:recursed accumulation of|recursed merging from|couldn't make target for) path '([^']*)': `)

// innermost splits an error into the deepest directory that it names, and the rest.
func innermost(text string) (dir, rest string) {
	if match := wrapping.FindStringSubmatch(text); match != nil {
		return match[1], strings.TrimRight(text[len(match[0]):], `"\`)
	}
	return "", text
}

var duplicateID = regexp.MustCompile(`already registered id: (\w+)\.[^/]*/(\S+)\.[^.]+$`)

// DuplicateID returns the kind and name that two resources have, if that is what err says.
func DuplicateID(err error) (kind, name string) {
	if match := duplicateID.FindStringSubmatch(err.Error()); match != nil {
		return match[1], match[2]
	}
	return "", ""
}
