package live

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync"
	"time"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/cel/openapi/resolver"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	_ "k8s.io/client-go/plugin/pkg/client/auth/oidc" // The one auth-provider that kubectl still has.
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/functionkustomize/function-kustomize/internal/fetch/requirement"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

const (
	pageSize       = 500
	requestTimeout = time.Minute
)

// ErrNotServed is for a kind that a cluster does not have, or not in that version.
var ErrNotServed = errors.New("the cluster does not serve it")

// An API is a Cluster behind its API server. It can only read, and ask for dry runs.
type API struct {
	objects   dynamic.Interface
	discovery discovery.DiscoveryInterface

	mu     sync.Mutex
	served map[schema.GroupVersion][]metav1.APIResource
}

// Connect returns the cluster of one of the kubeconfig's contexts.
func Connect(contextName string) (*API, error) {
	// As with kubectl, a login that is renewed is saved, and its plugin may ask on the terminal.
	loader := clientcmd.NewInteractiveDeferredLoadingClientConfig(
		clientcmd.NewDefaultClientConfigLoadingRules(), &clientcmd.ConfigOverrides{CurrentContext: contextName}, os.Stdin)
	config, err := loader.RawConfig()
	if err != nil {
		return nil, err
	}
	if config.Contexts[contextName] == nil {
		return nil, fmt.Errorf("the kubeconfig has no context %s; kubectl config get-contexts lists them", contextName)
	}
	client, err := loader.ClientConfig()
	if err != nil {
		return nil, err
	}
	// The callers are few, so the client needs no rate limit of its own.
	client.QPS, client.Timeout, client.WarningHandler = -1, requestTimeout, rest.NoWarnings{}
	client.Wrap(func(next http.RoundTripper) http.RoundTripper { return readOnly{next} })
	objects, objectsErr := dynamic.NewForConfig(client)
	kinds, kindsErr := discovery.NewDiscoveryClientForConfig(client)
	return &API{objects: objects, discovery: kinds, served: map[schema.GroupVersion][]metav1.APIResource{}}, errors.Join(objectsErr, kindsErr)
}

// readOnly lets no request pass that could change the cluster.
type readOnly struct{ next http.RoundTripper }

func (t readOnly) RoundTrip(req *http.Request) (*http.Response, error) {
	if isDryRun := req.Method == http.MethodPatch && req.URL.Query().Get("dryRun") == metav1.DryRunAll; req.Method != http.MethodGet && !isDryRun {
		return nil, fmt.Errorf("a cluster is only read, so %s is refused", req.Method)
	}
	return t.next.RoundTrip(req)
}

// resourceOf asks the API server how it serves a kind.
func (a *API) resourceOf(kind schema.GroupVersionKind) (metav1.APIResource, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	served, asked := a.served[kind.GroupVersion()]
	if !asked {
		list, err := a.discovery.ServerResourcesForGroupVersion(kind.GroupVersion().String())
		switch {
		case err == nil:
			served = list.APIResources
		case !kerrors.IsNotFound(err):
			return metav1.APIResource{}, err
		}
		a.served[kind.GroupVersion()] = served
	}
	for _, r := range served {
		if r.Kind == kind.Kind && !strings.Contains(r.Name, "/") {
			return r, nil
		}
	}
	return metav1.APIResource{}, fmt.Errorf("%s of %s: %w", kind.Kind, kind.GroupVersion(), ErrNotServed)
}

func (a *API) clientOf(kind schema.GroupVersionKind, namespace string) (dynamic.ResourceInterface, error) {
	served, err := a.resourceOf(kind)
	if !served.Namespaced {
		namespace = ""
	}
	return a.objects.Resource(kind.GroupVersion().WithResource(served.Name)).Namespace(namespace), err
}

// Serves returns ErrNotServed if the cluster lacks a kind.
func (a *API) Serves(kind schema.GroupVersionKind) error {
	_, err := a.resourceOf(kind)
	return err
}

// DryRun returns what the API server would store if a manager applied an object. It stores nothing.
func (a *API) DryRun(ctx context.Context, manager string, o Object) (Object, error) {
	client, err := a.clientOf(resource.KindOf(o), resource.NamespaceOf(o))
	if err != nil {
		return nil, err
	}
	options := metav1.ApplyOptions{DryRun: []string{metav1.DryRunAll}, FieldManager: manager, Force: true}
	stored, err := client.Apply(ctx, resource.NameOf(o), &unstructured.Unstructured{Object: o}, options)
	if err != nil {
		return nil, err
	}
	return stored.Object, nil
}

// OpenAPI returns the schema that the API server publishes for a kind, or nil.
func (a *API) OpenAPI(kind schema.GroupVersionKind) (Object, error) {
	found, err := (&resolver.ClientDiscoveryResolver{Discovery: a.discovery}).ResolveSchema(kind)
	if errors.Is(err, resolver.ErrSchemaNotFound) {
		return nil, nil //nolint:nilnil // There is none.
	}
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(found)
	return decode(text), err
}

// All returns every object of a kind.
func (a *API) All(ctx context.Context, kind schema.GroupVersionKind) ([]Object, error) {
	return a.Select(ctx, requirement.Selector{APIVersion: kind.GroupVersion().String(), Kind: kind.Kind})
}

// Select gets an object by its name, or lists those that have some labels.
func (a *API) Select(ctx context.Context, s requirement.Selector) ([]Object, error) {
	client, err := a.clientOf(schema.FromAPIVersionAndKind(s.APIVersion, s.Kind), s.Namespace)
	if err != nil {
		return nil, err
	}
	if s.Name != "" {
		found, err := client.Get(ctx, s.Name, metav1.GetOptions{})
		switch {
		case kerrors.IsNotFound(err):
			return nil, nil
		case err != nil:
			return nil, err
		}
		return []Object{found.Object}, nil
	}
	var all []Object
	for options := (metav1.ListOptions{LabelSelector: labels.Set(s.Labels).String(), Limit: pageSize}); ; {
		page, err := client.List(ctx, options)
		if err != nil {
			return nil, err
		}
		for _, item := range page.Items {
			all = append(all, item.Object)
		}
		if options.Continue = page.GetContinue(); options.Continue == "" {
			return all, nil
		}
	}
}

// Composed gets each resource that an XR lists, as Crossplane does.
func (a *API) Composed(ctx context.Context, xr Object) (Composed, error) {
	var c Composed
	for _, ref := range References(xr) {
		found, err := a.Select(ctx, requirement.Selector{APIVersion: ref.APIVersion, Kind: ref.Kind, Namespace: ref.Namespace, Name: ref.Name})
		if err != nil {
			return Composed{}, err
		}
		for _, o := range found {
			if ownerOf(o).isNone() || Controls(xr, o) {
				c.Resources = append(c.Resources, o)
			}
		}
	}
	return c, nil
}

// CRD returns the CustomResourceDefinition of a kind, or nil if the API server has the kind built in.
func (a *API) CRD(ctx context.Context, kind schema.GroupVersionKind) (Object, error) {
	return a.definition(ctx, kind, requirement.Selector{APIVersion: "apiextensions.k8s.io/v1", Kind: "CustomResourceDefinition"})
}

// XRD returns the CompositeResourceDefinition of a kind, or nil.
func (a *API) XRD(ctx context.Context, kind schema.GroupVersionKind) (Object, error) {
	return a.definition(ctx, kind, requirement.Selector{APIVersion: "apiextensions.crossplane.io/v1", Kind: "CompositeResourceDefinition"})
}

func (a *API) definition(ctx context.Context, kind schema.GroupVersionKind, s requirement.Selector) (Object, error) {
	served, err := a.resourceOf(kind)
	if err != nil {
		return nil, err
	}
	s.Name = served.Name + "." + kind.Group
	found, err := a.Select(ctx, s)
	if len(found) == 0 {
		return nil, err
	}
	return found[0], nil
}

// IsForbidden reports whether an error says that the account may not read something.
func IsForbidden(err error) bool { return kerrors.IsForbidden(err) }
