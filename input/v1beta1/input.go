// Package v1beta1 is the input of function-kustomize.
// +groupName=kustomize.fn.crossplane.io
// +versionName=v1beta1
package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The input's apiVersion and kind.
const (
	APIVersion = "kustomize.fn.crossplane.io/v1beta1"
	InputKind  = "Input"
)

// AnnotationPrefix starts each annotation of this function.
const AnnotationPrefix = "kustomize.fn.crossplane.io/"

// Annotations that the function reads from composed resources, and removes.
const (
	// AnnotationPin chooses a resource's key.
	AnnotationPin = "crossplane.io/composition-resource-name"
	// AnnotationReady decides a resource's readiness, with CEL on self.
	AnnotationReady = "kustomize.fn.crossplane.io/ready"
	// AnnotationKeepObserved lists the paths that keep their live value.
	AnnotationKeepObserved = "kustomize.fn.crossplane.io/keep-observed"
	// AnnotationDependsOn lists the resources that must be ready before this one is created.
	AnnotationDependsOn = "kustomize.fn.crossplane.io/depends-on"
	// AnnotationUses is AnnotationDependsOn, and those are also deleted only after this one is gone.
	AnnotationUses = "kustomize.fn.crossplane.io/uses"
)

// Annotations that stay on live resources.
const (
	// AnnotationOrigin records where a resource came from. Only the function writes it.
	AnnotationOrigin = "kustomize.fn.crossplane.io/origin"
	// AnnotationProtect keeps a resource that leaves the build, until the live one says "false".
	AnnotationProtect = "kustomize.fn.crossplane.io/protect"
	// AnnotationUsages lists the Usages that keep a resource which has left the build. Only the function writes it.
	AnnotationUsages = "kustomize.fn.crossplane.io/usages"
)

// Input builds a Kustomize tree for each composite resource (XR), and merges
// environment variables into the result. Every field is optional.
// +kubebuilder:object:root=true
// +kubebuilder:storageversion
// +kubebuilder:resource:categories=crossplane
type Input struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Files maps a path to its text. This is the tree that Kustomize sees. It is
	// plain Kustomize, but for what templates and substitute say.
	// +optional
	Files map[string]string `json:"files,omitempty"`

	// Sources add to the tree, from the function's file system or from OCI
	// artifacts.
	// +optional
	Sources []Source `json:"sources,omitempty"`

	// Templates lists files and directories of the tree. In those, ${...} is an
	// expression, as in the Input.
	// +optional
	Templates []string `json:"templates,omitempty"`

	// Substitute fills ${NAME} in the tree's other files, with Flux's syntax. It is a
	// map of names to values, an expression that gives one, or a list of those.
	// +optional
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	Substitute any `json:"substitute,omitempty"`

	// Kustomization is the root of the build. Its values may hold ${...}
	// expressions. Without it the tree's own root kustomization is built, and
	// without that every .yaml, .yml and .json file is a resource.
	// +optional
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	Kustomization map[string]any `json:"kustomization,omitempty"`

	// Include adds overlays to the root, on a condition or for each item of a list.
	// +optional
	Include []Include `json:"include,omitempty"`

	// Locals maps a name to a value, which may hold expressions. Other
	// expressions read it as locals.NAME.
	// +optional
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	Locals map[string]any `json:"locals,omitempty"`

	// Validations are checked before the build. All that fail are told to the claim.
	// +optional
	Validations []Validation `json:"validations,omitempty"`

	// Required maps a name to resources of the cluster. Expressions read them as required.NAME.
	// +optional
	Required map[string]Requirement `json:"required,omitempty"`

	// IncludeDesired adds the resources of earlier steps to the root of the
	// build. By default they pass through untouched.
	// +optional
	IncludeDesired bool `json:"includeDesired,omitempty"`

	// Kinds teaches Kustomize how custom kinds merge, and what they refer to.
	// +optional
	Kinds []Kind `json:"kinds,omitempty"`

	// Stock turns off the built-in kinds and bracket paths.
	// +optional
	Stock bool `json:"stock,omitempty"`

	// Env lists merges of variables into resources. If absent, there is one
	// merge with every default. An empty list means none.
	// +optional
	Env []Merge `json:"env,omitempty"`

	// DeployTo sends this step's resources to other clusters, as Objects of
	// provider-kubernetes. Each goes by the first entry that selects it.
	// +optional
	DeployTo []Destination `json:"deployTo,omitempty"`

	// Status sets fields of the XR's status. Its values may hold expressions.
	// +optional
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	Status map[string]any `json:"status,omitempty"`

	// ConnectionDetails sets the XR's connection details. Its values may hold
	// expressions. A Crossplane v2 XR has none: compose a Secret instead.
	// +optional
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	ConnectionDetails map[string]any `json:"connectionDetails,omitempty"`

	// AllowReplace turns off the guard, so that the step may create a resource
	// while a live one that may be the same gets deleted.
	// +optional
	AllowReplace bool `json:"allowReplace,omitempty"`
}

// HasTree reports whether the step is one that builds, even if its tree is empty.
func (in *Input) HasTree() bool {
	return in.Files != nil || len(in.Sources) > 0 || in.Kustomization != nil || in.Include != nil
}

// A Source is a part of the tree that is kept outside the Composition. Set
// either directory or oci.
type Source struct {
	// At is where in the tree the source's files appear. The default is the top.
	// +optional
	At string `json:"at,omitempty"`

	// Directory is a path under the server's --source-root.
	// +optional
	Directory string `json:"directory,omitempty"`

	// OCI is an artifact in a registry.
	// +optional
	OCI *OCI `json:"oci,omitempty"`
}

// OCI names an artifact written by `pack --push` or `flux push artifact`.
type OCI struct {
	// Ref is REPOSITORY@sha256:DIGEST. A tag alone is refused, so that a
	// Composition revision always means the same tree.
	Ref string `json:"ref"`

	// Credentials names one of the step's credentials, which holds either
	// .dockerconfigjson, or username and password.
	// +optional
	Credentials string `json:"credentials,omitempty"`
}

// A Kind describes a custom kind to Kustomize. Set either crd, or group,
// version and kind with any of the other fields.
type Kind struct {
	// CRD is the path of a CustomResourceDefinition in the tree. Its list-map
	// keys, its scope and the references that upjet documents count.
	// +optional
	CRD string `json:"crd,omitempty"`

	// Group is the kind's API group.
	// +optional
	Group string `json:"group,omitempty"`

	// Version is the kind's API version.
	// +optional
	Version string `json:"version,omitempty"`

	// Kind is the kind's name.
	// +optional
	Kind string `json:"kind,omitempty"`

	// ClusterScoped says that resources of this kind have no namespace.
	// +optional
	ClusterScoped bool `json:"clusterScoped,omitempty"`

	// Namespaced says that resources of this kind have a namespace. For a claim,
	// one that is given none then gets the claim's.
	// +optional
	Namespaced bool `json:"namespaced,omitempty"`

	// PodTemplate is the path of a pod template. It then merges, takes labels
	// and annotations, and follows renames as a Deployment's does.
	// +optional
	PodTemplate string `json:"podTemplate,omitempty"`

	// Selector is the path of the label selector for the pod template. The
	// default is the template's sibling `selector`, if it has matchLabels.
	// +optional
	Selector string `json:"selector,omitempty"`

	// Replicas is the path that a kustomization's `replicas` sets. The default
	// is the pod template's sibling `replicas`, if it is there.
	// +optional
	Replicas string `json:"replicas,omitempty"`

	// MergeKeys maps the path of a list to the field that identifies its entries.
	// +optional
	MergeKeys map[string]string `json:"mergeKeys,omitempty"`

	// References maps the path of a name to the kind that it names, as Kind or
	// Kind.group, or several with commas. The name then follows a rename. With
	// `none`, it stays as it is.
	// +optional
	References map[string]string `json:"references,omitempty"`
}

// ExpressionFields is the one list of the Input's fields that take expressions.
var ExpressionFields = []string{"locals", "validations", "required", "substitute", "kustomization", "include", "env", "deployTo", "status", "connectionDetails"}
