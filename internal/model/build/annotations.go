package build

import (
	"encoding/json"
	"regexp"
	"strings"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
)

// AnnotationHook lists the events at which Helm would create a resource.
const AnnotationHook = "helm.sh/hook"

var (
	// ListAnnotations take a list, or a string with commas between the entries.
	ListAnnotations = []string{v1beta1.AnnotationDependsOn, v1beta1.AnnotationUses, v1beta1.AnnotationKeepObserved}
	// TakenAnnotations are read by the build, and do not stay on a resource.
	TakenAnnotations = append([]string{v1beta1.AnnotationReady}, ListAnnotations...)
	// Annotations are all under the function's prefix that an author may write.
	Annotations = append([]string{v1beta1.AnnotationProtect}, TakenAnnotations...)
)

// IsOwnAnnotation reports whether the function reads an annotation.
func IsOwnAnnotation(key string) bool {
	return key == v1beta1.AnnotationPin || strings.HasPrefix(key, v1beta1.AnnotationPrefix)
}

// Entries returns those of one of ListAnnotations. An expression's list arrives as JSON.
func Entries(annotation string) []string {
	var list, entries []string
	if strings.HasPrefix(annotation, "[") && json.Unmarshal([]byte(annotation), &list) == nil {
		annotation = strings.Join(list, ",")
	}
	for entry := range strings.SplitSeq(annotation, ",") {
		if entry = strings.TrimSpace(entry); entry != "" {
			entries = append(entries, entry)
		}
	}
	return entries
}

var installing = regexp.MustCompile(`\b(pre|post)-(install|upgrade)\b|\bcrd-install\b`)

// IsForInstall reports whether Helm creates a resource with this AnnotationHook when it installs or upgrades. It may have none.
func IsForInstall(hook string) bool {
	return hook == "" || installing.MatchString(strings.ToLower(hook))
}
