package v1beta1

// A Merge puts variables into the resources that it selects.
type Merge struct {
	// From lists entries in rising precedence. An entry is a map of variables, a
	// group {variables: {...}}, a pair {name, value}, a string KEY=value, or a
	// list of these, and may hold expressions. The default is
	// ${xr.?spec.?parameters.?envVariables}.
	// +optional
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	From any `json:"from,omitempty"`

	// Select chooses among the resources of this step and of earlier ones. The
	// default is every Lambda.
	// +optional
	Select *Selector `json:"select,omitempty"`

	// OnConflict says whether a merged variable overrides one that is already on
	// the resource (the default), or that one is kept.
	// +optional
	OnConflict OnConflict `json:"onConflict,omitempty"`

	// Container names the container, for a kind with a pod template. The default
	// is the first.
	// +optional
	Container string `json:"container,omitempty"`

	// ToFieldPath is where the variables go. It is known for Lambdas and for
	// kinds with a pod template.
	// +optional
	ToFieldPath string `json:"toFieldPath,omitempty"`

	// Format is the form of the field at toFieldPath: a Map (the default), or a
	// list of NameValue pairs.
	// +optional
	Format Format `json:"format,omitempty"`

	// AllowValueFrom lists the sources that an entry {name, valueFrom} may use. A
	// container gets such an entry as it is, and any other target the value.
	// +optional
	AllowValueFrom []ValueFromField `json:"allowValueFrom,omitempty"`
}

// A Selector chooses resources as a Kustomize target does. All of its fields
// must match.
type Selector struct {
	// Group is a regular expression for the whole API group.
	// +optional
	Group string `json:"group,omitempty"`

	// Version is a regular expression for the whole API version.
	// +optional
	Version string `json:"version,omitempty"`

	// Kind is a regular expression for the whole kind.
	// +optional
	Kind string `json:"kind,omitempty"`

	// Name is a regular expression for the whole name, as written or as built.
	// +optional
	Name string `json:"name,omitempty"`

	// LabelSelector is a Kubernetes selector, applied to labels.
	// +optional
	LabelSelector string `json:"labelSelector,omitempty"`

	// AnnotationSelector is a Kubernetes selector, applied to annotations.
	// +optional
	AnnotationSelector string `json:"annotationSelector,omitempty"`

	// Key is the resource's key, or its pin.
	// +optional
	Key string `json:"key,omitempty"`
}

// OnConflict decides between a merged variable and the resource's own.
// +kubebuilder:validation:Enum=Override;Keep
type OnConflict string

// The values of OnConflict.
const (
	OnConflictOverride OnConflict = "Override"
	OnConflictKeep     OnConflict = "Keep"
)

// Format is the form of a field that holds variables.
// +kubebuilder:validation:Enum=Map;NameValue
type Format string

// The values of Format.
const (
	FormatMap       Format = "Map"
	FormatNameValue Format = "NameValue"
)

// A ValueFromField is a field of a variable's valueFrom.
// +kubebuilder:validation:Enum=configMapKeyRef;secretKeyRef;fieldRef;resourceFieldRef
type ValueFromField string

// The values of ValueFromField.
const (
	ConfigMapKeyRef  ValueFromField = "configMapKeyRef"
	SecretKeyRef     ValueFromField = "secretKeyRef"
	FieldRef         ValueFromField = "fieldRef"
	ResourceFieldRef ValueFromField = "resourceFieldRef"
)
