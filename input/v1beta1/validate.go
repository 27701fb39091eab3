package v1beta1

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Validate reports what the input's types cannot. Crossplane never installs
// or enforces an input's CRD.
func (in *Input) Validate() error {
	if in.APIVersion != APIVersion || in.Kind != InputKind {
		return fmt.Errorf("input: is %s %s, want %s %s", in.APIVersion, in.Kind, APIVersion, InputKind)
	}
	for i, s := range in.Sources {
		if err := s.validate(); err != nil {
			return fmt.Errorf("sources[%d]: %w", i, err)
		}
	}
	for i, name := range in.Templates {
		if name == "" || strings.Contains(name, "${") {
			return fmt.Errorf("templates[%d]: must be a path in the tree, with no expression", i)
		}
	}
	for i, k := range in.Kinds {
		if err := k.Validate(); err != nil {
			return fmt.Errorf("kinds[%d]: %w", i, err)
		}
	}
	for i, entry := range in.Include {
		if err := entry.validate(); err != nil {
			return fmt.Errorf("include[%d].%w", i, err)
		}
	}
	for i, v := range in.Validations {
		if !strings.Contains(v.Rule, "${") || v.Message == "" {
			return fmt.Errorf("validations[%d]: needs a rule, written as ${...}, and a message", i)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(in.Required)) {
		if err := in.Required[name].validate(); err != nil {
			return fmt.Errorf("required.%s: %w", name, err)
		}
	}
	for i, d := range in.DeployTo {
		if err := d.validate(); err != nil {
			return fmt.Errorf("deployTo[%d].%w", i, err)
		}
	}
	if len(in.DeployTo) > 0 && !in.HasTree() {
		return errors.New("deployTo: sends only what its own step builds, and this one has no tree; move it to that step")
	}
	return validateMerges(in.Env)
}

func (d Destination) validate() error {
	switch ref := d.ProviderConfigRef; {
	case ref.Name == "":
		return errors.New("providerConfigRef: needs a name")
	case !slices.Contains([]string{"", KindProviderConfig, KindClusterProviderConfig}, ref.Kind):
		return fmt.Errorf("providerConfigRef.kind: %q is not one of %s, %s", ref.Kind, KindProviderConfig, KindClusterProviderConfig)
	}
	return d.Select.validate()
}

func (s *Selector) validate() error {
	if s != nil && strings.Contains(fmt.Sprint(*s), "${") {
		return errors.New("select: takes no expression; select by the name as it is written, or by key")
	}
	return nil
}

func (i Include) validate() error {
	switch {
	case i.Kustomization == nil:
		return errors.New("kustomization: is missing; say what to include")
	case i.As != "" && i.ForEach == nil:
		return errors.New("as: names the item of forEach, which is not set")
	}
	return validateMerges(i.Env)
}

func (r Requirement) validate() error {
	switch {
	case r.APIVersion == "" || r.Kind == "":
		return errors.New("needs an apiVersion and a kind")
	case strings.Contains(r.APIVersion+r.Kind+r.Namespace, "${"):
		return errors.New("apiVersion, kind and namespace take no expression, or a claim could read any Secret; the namespace is the XR's or its claim's already")
	case (r.Name == "") == (r.MatchLabels == nil):
		return errors.New("set either name or matchLabels")
	}
	return nil
}

func validateMerges(merges []Merge) error {
	for i, m := range merges {
		if err := m.validate(); err != nil {
			return fmt.Errorf("env[%d].%w", i, err)
		}
	}
	return nil
}

func (s Source) validate() error {
	if (s.Directory == "") == (s.OCI == nil) {
		return errors.New("set either directory or oci")
	}
	text := s.At + s.Directory
	if s.OCI != nil {
		text += s.OCI.Ref + s.OCI.Credentials
	}
	if strings.Contains(text, "${") {
		return errors.New("a source takes no expression, so that no claim can choose one; choose an overlay in kustomization.resources instead")
	}
	return nil
}

// Validate reports a kind that is described in both ways, or in neither.
func (k Kind) Validate() error {
	described := k.Group+k.Version+k.Kind+k.PodTemplate+k.Selector+k.Replicas != "" ||
		k.ClusterScoped || k.Namespaced || len(k.MergeKeys)+len(k.References) > 0
	switch {
	case k.CRD != "" && described:
		return errors.New("crd stands alone; to add to what it says, list the kind again with group, version and kind")
	case k.CRD == "" && (k.Group == "" || k.Version == "" || k.Kind == ""):
		return errors.New("set either crd, or group, version and kind")
	case k.ClusterScoped && k.Namespaced:
		return errors.New("set either clusterScoped or namespaced")
	}
	return nil
}

func (m Merge) validate() error {
	for _, source := range m.AllowValueFrom {
		if !slices.Contains([]ValueFromField{ConfigMapKeyRef, SecretKeyRef, FieldRef, ResourceFieldRef}, source) {
			return fmt.Errorf("allowValueFrom: %q is not one of %s, %s, %s, %s", source, ConfigMapKeyRef, SecretKeyRef, FieldRef, ResourceFieldRef)
		}
	}
	switch {
	case m.OnConflict != "" && m.OnConflict != OnConflictOverride && m.OnConflict != OnConflictKeep:
		return fmt.Errorf("onConflict: %q is not one of %s, %s", m.OnConflict, OnConflictOverride, OnConflictKeep)
	case m.Format != "" && m.Format != FormatMap && m.Format != FormatNameValue:
		return fmt.Errorf("format: %q is not one of %s, %s", m.Format, FormatMap, FormatNameValue)
	case m.Format == FormatNameValue && m.ToFieldPath == "":
		return errors.New("format: describes toFieldPath, which is not set")
	case m.Container != "" && m.ToFieldPath != "":
		return errors.New("container: cannot be set together with toFieldPath")
	}
	return m.Select.validate()
}
