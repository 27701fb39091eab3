package expr

import (
	"errors"
	"fmt"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// SelectedBy says how a requirement selects, and so how it is read.
type SelectedBy int

// The ways to select.
const (
	// ByName gives one object. With no resource, the requirement is absent.
	ByName SelectedBy = iota
	// ByLabels gives a list.
	ByLabels
	// ByEither is for one of the step's own, as Crossplane does not say how that selects.
	ByEither
)

// Found is what a requirement gives to expressions.
type Found struct {
	By        SelectedBy
	Resources []FoundResource
	IsSecret  bool
}

// A FoundResource is one resource of the cluster.
type FoundResource struct {
	Content *structpb.Struct
	// Data is a Secret's, decoded. Expressions read it as stringData.
	Data map[string][]byte
}

// required is the variable of that name.
type required struct {
	traits.Mapper

	// reads has each requirement, also one that found nothing. Under "" it has what any reads.
	reads map[string]Variables
}

// WithRequired returns a Scope in which the requirements can be read. Bind locals after it.
func (s Scope) WithRequired(all map[string]Found) Scope {
	values, reads := make(map[string]any, len(all)), map[string]Variables{"": Required}
	for name, found := range all {
		reads[name] = Required
		if found.IsSecret {
			reads[name], reads[""] = Required|RequiredSecret, Required|RequiredSecret
		}
		resources := make([]ref.Val, len(found.Resources))
		for i, r := range found.Resources {
			resources[i] = r.toCEL()
		}
		switch list := types.NewRefValList(adapter{}, resources); {
		case found.By == ByLabels:
			values[name] = list
		case found.By == ByEither:
			values[name] = answer{list}
		case len(resources) > 0:
			values[name] = resources[0]
		}
	}
	s.required = required{Mapper: types.NewStringInterfaceMap(adapter{}, values), reads: reads}
	return s
}

// readsOf returns what reading a requirement counts as. A misspelt one must not
// pass for an optional one that is missing, which could delete something.
func (r required) readsOf(name string) (Variables, error) {
	if r.reads[name] == 0 {
		return 0, fmt.Errorf("there is no requirement called %s; the requirements are: %s", name, value.Some(value.Keys(r.reads)[1:]))
	}
	return r.reads[name], nil
}

func (r FoundResource) toCEL() ref.Val {
	if r.Data == nil {
		return adapter{}.NativeToValue(r.Content)
	}
	fields := map[string]any{"stringData": textsOf(r.Data)}
	for name, v := range r.Content.GetFields() {
		if name != "stringData" {
			fields[name] = v
		}
	}
	return types.NewStringInterfaceMap(adapter{}, fields)
}

// An answer is a list of resources that also has the fields of its only one.
type answer struct{ traits.Lister }

func (a answer) Find(key ref.Val) (ref.Val, bool) {
	if key.Type() != types.StringType {
		v := a.Get(key)
		return v, !types.IsError(v)
	}
	if sizeOf(a) > 1 {
		return types.WrapErr(finalError{ownError{errors.New("reads a field of a requirement that has several resources; read it as a list")}}), true
	}
	if only, ok := a.Get(types.IntZero).(traits.Mapper); ok {
		return only.Find(key)
	}
	return nil, false
}
