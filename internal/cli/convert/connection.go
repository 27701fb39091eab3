package convert

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"
	xpresource "github.com/crossplane/crossplane-runtime/v2/pkg/resource"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
)

// connect adds one of a resource's connection details to the XR's.
func (s *step) connect(r *resource, c connectionDetail) error {
	var v term
	// Only spec.resources may leave out the type and the name.
	switch is := func(name string, isImplied bool) bool { return c.Type == name || c.Type == "" && isImplied }; {
	case is("FromValue", true) && c.Value != nil:
		v, _ = s.changed(liveRead("observed", r.name).term(unknown), func(code) (code, error) { return literal(*c.Value), nil })
		v.hidesRead = true
	case is("FromConnectionSecretKey", true) && c.FromConnectionSecretKey != "":
		v = liveRead("connections", r.name).below(fieldpath.Field(c.FromConnectionSecretKey)).term(textType)
	case is("FromFieldPath", true):
		var err error
		if v, err = s.source(r, composed, c.FromFieldPath); err != nil {
			return fmt.Errorf("fromFieldPath: %w", err)
		}
	default:
		return errors.New("needs a value, a fromConnectionSecretKey or a fromFieldPath, as its type says")
	}
	name := cmp.Or(c.Name, c.FromConnectionSecretKey)
	if name == "" {
		return errors.New("has no name")
	}
	d, err := s.reach(s.details, fieldpath.Segments{fieldpath.Field(name)}, true)
	if err == nil {
		s.replace(d, v)
	}
	return err
}

// secret returns the Secret that patch-and-transform composes for an XR of Crossplane 2, once there is a detail.
func (s *step) secret(ref secretRef) *resource {
	field := func(path string) term {
		segments, _ := fieldpath.Parse(path) // It is one of those below.
		return s.ofXR(segments)
	}
	ofName := func(suffix string) term {
		text, _ := s.format("%s"+suffix, field("metadata.name").code) // So is the format.
		return term{code: text, when: always}
	}
	name, namespace := ofName("-connection"), field("metadata.namespace")
	if ref.Name+ref.Namespace != "" {
		name, namespace = constant(ref.Name), constant(ref.Namespace)
	}
	if own := field("spec.writeConnectionSecretToRef"); s.xrd == nil || own.is != unknown {
		name = s.either(field("spec.writeConnectionSecretToRef.name"), name)
		namespace = s.either(field("spec.writeConnectionSecretToRef.namespace"), namespace)
	}
	metadata := &draft{key: "metadata", shape: mapType, parts: []*draft{{key: "name", whole: &name}, {key: "namespace", whole: &namespace}}}
	r := &resource{name: "connection-secret", draft: metadata}
	for i := range ref.Patches {
		ref.Patches[i].Policy.FromFieldPath = "" // A name cannot wait.
	}
	s.patchAll(r, ref.Patches, ofSecret)

	data := &draft{shape: mapType}
	for _, detail := range s.details.parts {
		text := *detail.whole
		if text.is != textType {
			text, _ = s.changed(text, func(v code) (code, error) { return textOrJSON(v), nil })
		}
		data.parts = append(data.parts, &draft{key: detail.key, whole: &text})
	}
	s.topic = "connection"
	awaited := term{code: call(mapType, "await(%s)", s.optional(s.termOf(data))), when: always}
	r.draft = &draft{shape: mapType, isWritten: true, parts: []*draft{
		{key: "apiVersion", whole: new(constant("v1"))},
		{key: "kind", whole: new(constant("Secret"))},
		metadata,
		{key: "type", whole: new(constant(string(xpresource.SecretTypeConnection)))},
		{key: "stringData", whole: &awaited},
	}}
	_ = s.annotate(r, v1beta1.AnnotationPin, ofName("-connection-secret")) // Its metadata is a map.
	if s.xrd == nil {
		r.gates = []string{"has(xr.spec.crossplane)"}
	}
	return r
}
