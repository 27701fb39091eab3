package references

import (
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/kustomize/kyaml/resid"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

// A reference is a field that names a resource.
type reference struct {
	path   fieldpath.Fields
	holder *yaml.Node // The map around name.
	name   *yaml.Node

	// targets are tried in order. The first that has the name wins.
	targets    []target
	statesKind bool
	// isFinal is set if Kustomize has followed it, so that only its namespace may still change.
	isFinal bool
	// needsNamespace is set if holder is to gain a namespace where it has none.
	needsNamespace bool
}

// A target is a kind that a reference may name.
type target struct {
	kind    string
	inGroup func(group string) bool
}

func (t target) is(gk schema.GroupKind) bool { return gk.Kind == t.kind && t.inGroup(gk.Group) }

func inGroup(kind, wanted string) target {
	return target{kind, func(group string) bool { return group == wanted }}
}

func inAnyGroup(kind string) target { return target{kind, func(string) bool { return true }} }

// targetOf reads a kind as a description writes it. Only these four mean Kubernetes' own without a group.
func targetOf(gk schema.GroupKind) target {
	if gk.Group == "" && !slices.Contains([]string{"Service", "Secret", "ConfigMap", "ServiceAccount"}, gk.Kind) {
		return inAnyGroup(gk.Kind)
	}
	return inGroup(gk.Kind, gk.Group)
}

// to returns ref as a reference to one of the given kinds, unless stated, the
// map that may give its kind and group, says otherwise.
func (from referrer) to(ref reference, stated *yaml.Node, described []schema.GroupKind) reference {
	for _, gk := range described {
		if fieldpath.NodeText(ref.holder, "clusterScope") == "true" {
			gk.Kind = "Cluster" + gk.Kind // Argo's ClusterAnalysisTemplate.
		}
		ref.targets = append(ref.targets, targetOf(gk))
	}
	if ref.path[len(ref.path)-1] != "name" {
		return ref
	}
	if kind := fieldpath.NodeText(stated, "kind"); kind != "" {
		ref.statesKind = true
		ref.targets = slices.DeleteFunc(ref.targets, func(t target) bool { return t.kind != kind })
		if len(ref.targets) == 0 {
			ref.targets = from.targetsCalled(kind)
		}
	}
	if group, ok := groupIn(stated); ok {
		for i, t := range ref.targets {
			ref.targets[i] = inGroup(t.kind, group)
		}
	}
	return ref
}

// targetsCalled says what a kind without a group may be. Many groups have a
// Service or a Role, so it is the referrer's own, or else Kubernetes'.
func (from referrer) targetsCalled(kind string) []target {
	targets := []target{{kind, from.isOwnGroup}, {kind, kinds.Kubernetes}}
	if !from.managed && !from.Kinds.HasKubernetesKind(kind) {
		targets = append(targets, inAnyGroup(kind))
	}
	return targets
}

func groupIn(stated *yaml.Node) (group string, ok bool) {
	if apiVersion := fieldpath.NodeText(stated, "apiVersion"); apiVersion != "" {
		group, _ = resid.ParseGroupVersion(apiVersion)
		ok = true
	}
	for _, key := range []string{"group", "apiGroup"} {
		if fieldpath.Node(stated, key) != nil {
			group, ok = fieldpath.NodeText(stated, key), true
		}
	}
	if group == "core" {
		group = "" // Some Gateway controllers accept this spelling.
	}
	return group, ok
}

// serviceHost is a Service's name in the cluster's DNS.
var serviceHost = regexp.MustCompile(`^([^./]+)\.([^./]+)(\.svc(?:\..+)?)?$`)

// A mention is what a reference says of the resource that it names.
type mention struct {
	name, namespace string
	// around returns the text before and after the namespace, if that shares a
	// field with the name. It is nil if the namespace has a field of its own.
	around func(name string) (before, after string)
}

// mentionOf reads ref as a reference to t. No name has a slash, and no Service's
// has a dot, so NAMESPACE/NAME and NAME.NAMESPACE.svc can mean nothing else.
func mentionOf(ref reference, t target) mention {
	text := ref.name.Value
	if !ref.isFinal {
		if namespace, name, ok := strings.Cut(text, "/"); ok && namespace != "" {
			return mention{name, namespace, func(name string) (string, string) { return "", "/" + name }}
		}
		if host := serviceHost.FindStringSubmatch(text); host != nil && t.kind == "Service" && t.inGroup("") {
			return mention{host[1], host[2], func(name string) (string, string) { return name + ".", host[3] }}
		}
	}
	return mention{name: text, namespace: fieldpath.NodeText(ref.holder, "namespace")}
}
