// Package deploy says which resources go to another cluster, and in what wrapper.
// The other stages go on with the resources themselves.
package deploy

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// A Plan is the Input's deployTo, for one XR.
type Plan struct {
	home    resource.Home
	entries []entry
	// entryOf has the entry of each resource that goes, by its identity in the build.
	entryOf map[identity]*entry
}

type entry struct {
	v1beta1.Destination

	at      expr.Path
	cluster string
	uses    []string
	selects resource.Match
}

// An identity is the same for a resource in both builds.
type identity struct {
	kind            schema.GroupKind
	namespace, name string
}

func identityOf(r resource.Resource) identity {
	return identity{r.GroupKind(), r.Facts.Namespace, r.Facts.UnhashedName()}
}

// Evaluate reads the entries. Scope must not see observed resources.
func Evaluate(scope expr.Scope, destinations []v1beta1.Destination, home resource.Home) (Plan, error) {
	p := Plan{home: home, entryOf: map[identity]*entry{}}
	for i, d := range destinations {
		e := entry{Destination: d, at: expr.Path{"deployTo"}.Index(i), selects: isWorkload}
		if err := e.evaluate(scope); err != nil {
			return Plan{}, err
		}
		if home.XR == "" && d.ProviderConfigRef.Kind == v1beta1.KindClusterProviderConfig {
			return Plan{}, fmt.Errorf("%s.providerConfigRef.kind: only a namespaced XR can use a %s; leave the kind out", e.at, d.ProviderConfigRef.Kind)
		}
		p.entries = append(p.entries, e)
	}
	return p, nil
}

func (e *entry) evaluate(scope expr.Scope) error {
	// Both decide keys and show in messages.
	options, at := expr.Options{Hidden: expr.Late | expr.Secret}, e.at.Field("providerConfigRef").Field("name")
	name, err := scope.Evaluate(e.ProviderConfigRef.Name, at, options)
	if err != nil {
		return err
	}
	// To pass over an entry with no name would run its workloads on the control plane.
	if e.cluster, _ = value.Text(name.Plain()); name.HasParts() || len(validation.IsDNS1123Subdomain(e.cluster)) > 0 {
		return fmt.Errorf("%s: gives no name of a ProviderConfig", at)
	}

	uses, err := scope.Evaluate(e.Uses, e.at.Field("uses"), options)
	if err != nil {
		return err
	}
	uses.Walk(func(v expr.Value) {
		switch data := v.Data.(type) {
		case expr.Text:
			e.uses = append(e.uses, build.Entries(data.String())...)
		case nil, expr.Absent, expr.List:
		default:
			err = fmt.Errorf("%s.uses: must be names of resources", e.at)
		}
	})
	if err != nil || e.Select == nil || *e.Select == (v1beta1.Selector{}) {
		return err
	}
	if e.selects, err = resource.Matcher(e.Select, false); err != nil {
		return fmt.Errorf("%s.select: %w", e.at, err)
	}
	return nil
}

// isWorkload is the default selection.
func isWorkload(r *resource.Resource, _ func() map[string]any) bool {
	return !r.Facts.Managed && !kinds.IsMachinery(r.GroupKind())
}

// Assign returns the resources with a Cluster for each of this step's that an entry selects. They have no keys yet.
func (p Plan) Assign(resources []resource.Resource) (assigned []resource.Resource, warnings []string, err error) {
	if len(p.entries) == 0 {
		return resources, nil, nil
	}
	var logins []int
	for _, e := range p.entries {
		if config := p.configOf(&e, resources); config >= 0 {
			logins = append(append(logins, config), secretsOf(resources[config], resources)...)
		}
	}
	assigned, isUsed := slices.Clone(resources), map[int]bool{}
	for i, r := range resources {
		if r.Class != resource.ThisStep || slices.Contains(logins, i) {
			continue
		}
		r.DefaultKey = r.WrittenKey()
		first := slices.IndexFunc(p.entries, func(e entry) bool { return e.selects(&r, r.Content.Object) })
		if first < 0 {
			continue
		}
		e := &p.entries[first]
		if r.Facts.Nameless {
			return nil, nil, fmt.Errorf("%s: %s needs a name to go to another cluster, where Crossplane generates none", e.at, r.InCopy(r.Kind+" "+r.Pin))
		}
		assigned[i].Cluster, assigned[i].AllowsSecrets = e.cluster, e.AllowSecrets
		p.entryOf[identityOf(r)], isUsed[first] = e, true
	}
	for i, e := range p.entries {
		if !isUsed[i] && e.Select != nil {
			warnings = append(warnings, e.at.String()+" sends no resource: its select matches none that is left to it")
		}
	}
	return assigned, warnings, nil
}
