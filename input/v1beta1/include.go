package v1beta1

import "cmp"

// An Include adds an overlay to the root of the build: once, or once for each item of a list.
type Include struct {
	// Kustomization is the overlay, with the rules of the Input's own. Its paths
	// start at the top of the tree.
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	Kustomization map[string]any `json:"kustomization"`

	// When is an expression. If it gives false the entry is left out, or just
	// one item if it reads the item.
	// +optional
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	When any `json:"when,omitempty"`

	// ForEach is a list, or a map whose entries come as {key, value}, or an
	// expression that gives either. Each item gets a copy of the overlay.
	// +optional
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	ForEach any `json:"forEach,omitempty"`

	// As is the name by which expressions read the item. The default is item.
	// +optional
	As string `json:"as,omitempty"`

	// Key identifies a copy for good, and is part of its resources' keys. The
	// default is the item itself if that is a string or a number, or a map's key.
	// +optional
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	Key any `json:"key,omitempty"`

	// Locals are named values for this entry. They may read the item.
	// +optional
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	Locals map[string]any `json:"locals,omitempty"`

	// Env lists merges of variables into a copy's resources. They come after the Input's own.
	// +optional
	Env []Merge `json:"env,omitempty"`
}

// ItemName returns the name by which the entry's expressions read its item.
func (i Include) ItemName() string { return cmp.Or(i.As, "item") }

// A Validation refuses an XR in the Composition's own words.
type Validation struct {
	// Rule is an expression that must give true. It cannot read a secret or live data.
	Rule string `json:"rule"`

	// Message is what the claim is told if it does not. It may hold expressions.
	Message string `json:"message"`
}

// A Requirement selects resources of the cluster. Set either name or matchLabels.
type Requirement struct {
	// APIVersion is that of the resources. It takes no expression.
	APIVersion string `json:"apiVersion"`

	// Kind is that of the resources. It takes no expression.
	Kind string `json:"kind"`

	// Name selects one resource, and may hold expressions.
	// +optional
	Name string `json:"name,omitempty"`

	// MatchLabels selects a list of resources, and may hold expressions. A written {} selects all.
	// +optional
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	MatchLabels any `json:"matchLabels,omitempty"`

	// Namespace is where to look. It takes no expression, so that no claim can
	// choose it. The default is the XR's, or its claim's.
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// Optional lets the named resource be missing. Read it as required.?NAME.
	// +optional
	Optional bool `json:"optional,omitempty"`
}
