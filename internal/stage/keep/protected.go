package keep

import (
	"fmt"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/resource"
)

// Protected returns the resources, and after them each protected one that has
// left the build. Only the live annotation releases one, so an edit cannot take
// away both the protection and the resource.
func Protected(resources []resource.Resource, observed resource.Observed) ([]resource.Resource, error) {
	all := slices.Clone(resources)
	for i, r := range resources {
		if r.Built == nil || r.Built.Protect == "true" || !resource.IsProtected(r.Observed) {
			continue
		}
		content, err := r.Content.WithAnnotation(v1beta1.AnnotationProtect, "true")
		if err != nil {
			return nil, fmt.Errorf("%s: %w", r.Key, err)
		}
		all[i].Content = content
	}
	for _, key := range observed.Unclaimed(resources) {
		if !resource.IsProtected(observed.Get(key)) {
			continue
		}
		kept, err := leftover(key, observed.Get(key), resource.Protected, "no longer in the build, but protected")
		if err != nil {
			return nil, err
		}
		if origin, recorded := resource.OriginOf(kept.Observed); recorded {
			origin.Left = true
			kept.Content, err = kept.Content.WithOrigin(origin)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
		all = append(all, kept)
	}
	return all, nil
}

// leftover returns an observed resource as it was last applied. It is called
// ready, as the XR no longer depends on it.
func leftover(key string, observed *structpb.Struct, source resource.Source, reason string) (resource.Resource, error) {
	content, err := resource.LastApplied(observed)
	if err != nil {
		return resource.Resource{}, fmt.Errorf("%s: %w", key, err)
	}
	return resource.Resource{
		Source: source, Key: key, KeyReason: reason,
		GroupVersionKind: resource.KindOf(observed), Namespace: resource.NamespaceOf(observed), Name: resource.NameOf(observed),
		Content: content, Observed: observed, Ready: fnv1.Ready_READY_TRUE,
	}, nil
}
