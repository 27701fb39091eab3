package v1beta1

// The kinds that a ProviderConfigRef may name.
const (
	KindProviderConfig        = "ProviderConfig"
	KindClusterProviderConfig = "ClusterProviderConfig"
)

// A Destination is a cluster, and the resources that go there.
type Destination struct {
	// ProviderConfigRef names provider-kubernetes' login to the cluster.
	ProviderConfigRef ProviderConfigRef `json:"providerConfigRef"`

	// Select chooses the resources. The default is all but managed resources,
	// ProviderConfigs and Crossplane's own kinds.
	// +optional
	Select *Selector `json:"select,omitempty"`

	// Uses names the resources that all of those use, as the annotation does.
	// It is a list, or a string with commas, and may hold expressions.
	// +optional
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	Uses any `json:"uses,omitempty"`

	// AllowSecrets lets a secret go into an Object, which shows it to all who can read that.
	// +optional
	AllowSecrets bool `json:"allowSecrets,omitempty"`
}

// A ProviderConfigRef names a ProviderConfig of provider-kubernetes.
type ProviderConfigRef struct {
	// Name may hold expressions. It is part of each resource's key. For a
	// ProviderConfig that is composed too, it is the name as that is written.
	Name string `json:"name"`

	// Kind matters for a namespaced XR. The default is that of a composed one
	// of this name, or else ClusterProviderConfig.
	// +optional
	// +kubebuilder:validation:Enum=ProviderConfig;ClusterProviderConfig
	Kind string `json:"kind,omitempty"`
}
