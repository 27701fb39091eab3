// Package required reads the resources that the Input's required selects. Crossplane
// would fetch any Secret of the cluster, so a claim chooses only within one namespace.
package required

import (
	"errors"
	"fmt"
	"path"
	"sync"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/cluster"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/kinds"
	"github.com/functionkustomize/function-kustomize/internal/resource"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// Options are what Read needs beside the Input.
type Options struct {
	Cluster *cluster.Reader
	Home    resource.Home
	// Files is the tree, which may hold a kind's CRD.
	Files map[string]string
}

// Declared returns each requirement as if nothing had been found. That is enough to check the locals.
func Declared(in *v1beta1.Input, o Options) map[string]expr.Found {
	all := make(map[string]expr.Found, len(in.Required))
	for name := range o.Cluster.StepsOwn() {
		all[name] = expr.Found{Shape: expr.AsEither}
	}
	for name, r := range in.Required {
		found := expr.Found{IsSecret: isSecret(r.APIVersion, r.Kind)}
		if r.MatchLabels != nil {
			found.Shape = expr.AsList
		}
		all[name] = found
	}
	return all
}

// Read returns what each requirement has found, the step's own too, or cluster.ErrNotFetched.
func Read(scope expr.Scope, in *v1beta1.Input, o Options) (map[string]expr.Found, error) {
	all, own := Declared(in, o), o.Cluster.StepsOwn()
	known := sync.OnceValues(func() (kinds.Set, error) { return kinds.Load(in.Kinds, false, o.readFile) })
	var notFetched error
	for _, name := range value.Keys(in.Required) {
		at := expr.Path{"required", name}
		resources, err := o.read(scope, in.Required[name], at, known)
		if errors.Is(err, cluster.ErrNotFetched) {
			notFetched = err // The others are asked for in the same answer.
			continue
		}
		if err != nil {
			return nil, err
		}
		if all[name], err = with(all[name], resources); err != nil {
			return nil, fmt.Errorf("%s: %w", at, err)
		}
	}
	for _, name := range value.Keys(own) {
		if _, declared := in.Required[name]; declared {
			return nil, fmt.Errorf("required.%s: the step's own requirements have that name too; rename one", name)
		}
		var err error
		if all[name], err = with(all[name], own[name]); err != nil {
			return nil, fmt.Errorf("required.%s: %w", name, err)
		}
	}
	return all, notFetched
}

// lazyKinds loads the step's kinds once, and only if a requirement leaves its namespace open.
type lazyKinds func() (kinds.Set, error)

func (o Options) readFile(name string) ([]byte, error) {
	text, ok := o.Files[path.Clean(name)]
	if !ok {
		return nil, fmt.Errorf("%s is not in the tree", name)
	}
	return []byte(text), nil
}

func (o Options) read(scope expr.Scope, r v1beta1.Requirement, at expr.Path, known lazyKinds) ([]*structpb.Struct, error) {
	selector, wanted, err := evaluate(scope, r, at)
	if err != nil || !wanted {
		return nil, err
	}
	var resources []*structpb.Struct
	if selector.Namespace, err = o.namespaceFor(r, known); err == nil {
		resources, err = o.Cluster.Read(selector)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", at, err)
	case selector.Name != "" && len(resources) == 0 && !r.Optional:
		return nil, fmt.Errorf("%s: there is no %s", at, selector)
	}
	return resources, nil
}

func (o Options) namespaceFor(r v1beta1.Requirement, load lazyKinds) (string, error) {
	if r.Namespace != "" {
		return r.Namespace, nil
	}
	known, err := load()
	if err != nil {
		return "", err
	}
	home := o.Home.Namespace()
	switch scope := known.Scope(schema.FromAPIVersionAndKind(r.APIVersion, r.Kind).GroupKind(), nil); {
	case scope == kinds.Cluster:
		return "", nil
	case scope == kinds.Namespaced && home == "":
		return "", fmt.Errorf("a %s is in a namespace, and the XR has neither one nor a claim; set namespace", r.Kind)
	}
	return home, nil
}

func with(found expr.Found, resources []*structpb.Struct) (expr.Found, error) {
	for _, content := range resources {
		r, gvk := expr.FoundResource{Content: content}, resource.KindOf(content)
		if isSecret(gvk.GroupVersion().String(), gvk.Kind) {
			var err error
			if r.Data, err = cluster.SecretData(content); err != nil {
				return found, fmt.Errorf("the Secret %s has data that is not base64", resource.NameOf(content))
			}
			found.IsSecret = true
		}
		found.Resources = append(found.Resources, r)
	}
	return found, nil
}

func isSecret(apiVersion, kind string) bool { return apiVersion == "v1" && kind == "Secret" }
