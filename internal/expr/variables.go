package expr

import (
	"maps"
	"unicode/utf8"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
	fncontext "github.com/crossplane/function-sdk-go/context"
	"github.com/crossplane/function-sdk-go/request"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// Variables is a set of the variables that an expression can read.
type Variables uint16

// The variables.
const (
	XR Variables = 1 << iota
	Environment
	Context
	Observed
	Connections
	Credentials
	// Self is the observed resource, in its ready annotation.
	Self
	// Required is a resource of the cluster, and RequiredSecret one that is a Secret.
	Required
	RequiredSecret
	// Item is the item of an entry of include. A local has no bit: it counts as what it reads.
	Item
	// Loop is no variable. It is set for an expression whose result is the list that a loop makes.
	Loop
	// accumulator is the hidden variable in which a loop collects its result.
	accumulator

	// Secret variables may not be shown in a message.
	Secret = Connections | Credentials | RequiredSecret
	// Late variables fill in as providers do their work, so they can be waited for.
	Late = Observed | Connections | Self
)

var variablesByName = map[string]Variables{
	"xr": XR, "environment": Environment, "context": Context,
	"observed": Observed, "connections": Connections, "credentials": Credentials, "self": Self,
}

// The variables whose fields each read something else.
const (
	localsName   = "locals"
	requiredName = "required"
	// itemName is what an item's own name is compiled to. No expression can spell it.
	itemName = "@item"
)

// Any reports whether v has any of the given variables.
func (v Variables) Any(of Variables) bool { return v&of != 0 }

func (v Variables) String() string {
	all := map[string]Variables{requiredName: Required, "a required Secret": RequiredSecret, "the item": Item}
	maps.Copy(all, variablesByName)
	var names []string
	for _, name := range value.Keys(all) {
		if v.Any(all[name]) {
			names = append(names, name)
		}
	}
	return value.Some(names)
}

// PrivateContextKey is hidden from expressions: what is under it may hold a Secret.
const PrivateContextKey = "kustomize.fn.crossplane.io/steps"

// variable returns a variable's value for one evaluation, or nil if it has none.
func (e *evaluation) variable(name string) ref.Val {
	switch name {
	case localsName:
		return newLocals(e.scope)
	case requiredName:
		return e.scope.required.Mapper
	case itemName:
		return e.scope.frame.item
	}
	req := e.scope.req
	switch v := variablesByName[name]; v {
	case XR:
		return adapter{}.NativeToValue(req.GetObserved().GetComposite().GetResource())
	case Self:
		return adapter{}.NativeToValue(e.self)
	case Environment:
		environment, _ := request.GetContextKey(req, fncontext.KeyEnvironment)
		return adapter{}.NativeToValue(environment.GetStructValue())
	case Context:
		fields := maps.Clone(req.GetContext().GetFields())
		delete(fields, PrivateContextKey)
		return adapter{}.NativeToValue(&structpb.Struct{Fields: fields})
	case Credentials:
		all := map[string]any{}
		for name, c := range req.GetCredentials() {
			all[name] = c.GetCredentialData().GetData()
		}
		return types.NewStringInterfaceMap(adapter{}, all)
	case Observed, Connections:
		if e.scope.keyOf == nil {
			return nil
		}
		return composedResources{Mapper: e.scope.byKey[v](), evaluation: e, variable: v}
	default:
		return nil
	}
}

func observedByKey(observed resource.Observed, part func(*resource.Live) any) traits.Mapper {
	all := make(map[string]any, len(observed))
	for key, live := range observed {
		all[key] = part(live)
	}
	return types.NewStringInterfaceMap(adapter{}, all)
}

// adapter shows protobuf values to CEL as they are read, so that the fields
// that no expression names are never converted.
type adapter struct{}

func (a adapter) NativeToValue(v any) ref.Val {
	switch v := v.(type) {
	case *structpb.Struct:
		if v == nil {
			v = &structpb.Struct{}
		}
		return types.NewJSONStruct(a, v)
	case *structpb.Value:
		switch kind := v.GetKind().(type) {
		case *structpb.Value_StructValue:
			return a.NativeToValue(kind.StructValue)
		case *structpb.Value_ListValue:
			return types.NewJSONList(a, kind.ListValue)
		case *structpb.Value_StringValue:
			return types.String(kind.StringValue)
		case *structpb.Value_NumberValue:
			return types.DefaultTypeAdapter.NativeToValue(value.FromProto(v))
		}
	case map[string][]byte:
		return secretData{types.NewStringInterfaceMap(a, textsOf(v))}
	}
	return types.DefaultTypeAdapter.NativeToValue(v)
}

// textsOf returns a Secret's data with each value as a string, unless it is no text.
func textsOf(secret map[string][]byte) map[string]any {
	fields := make(map[string]any, len(secret))
	for key, data := range secret {
		fields[key] = data
		if utf8.Valid(data) {
			fields[key] = string(data)
		}
	}
	return fields
}

// secretData is the data of a Secret. Its values are secret, and its keys are not.
type secretData struct{ traits.Mapper }

func (d secretData) IsZeroValue() bool { return d.Size() == types.IntZero }
