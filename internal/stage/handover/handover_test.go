package handover

import (
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

const configMap = "{apiVersion: v1, kind: ConfigMap, metadata: {name: old-c}}"

// facts are the fields of a resource that must reach the next step.
type facts struct {
	Class                            resource.Class
	Key, Pin, BuiltName, WrittenName string
	Merged                           bool
	Holes                            []build.Hole
}

func factsOf(resources []resource.Resource) []facts {
	var all []facts
	for _, r := range resources {
		all = append(all, facts{r.Class, r.Key, r.Pin, r.BuiltName, r.WrittenName, r.Merged, r.Holes})
	}
	return all
}

func TestWhatIsWrittenIsRead(t *testing.T) {
	holes := []build.Hole{{For: "${observed.a.b}", On: []string{"a"}}}
	renamed, waiting := fixture.Resource(t, "renamed", configMap), fixture.Resource(t, "waiting", configMap)
	superseded, dropped := fixture.Resource(t, "superseded", configMap), fixture.Resource(t, "dropped", configMap)
	renamed.Pin, renamed.BuiltName, renamed.WrittenName, renamed.Merged = "pin", "new-c", "c", true
	waiting.Holes, superseded.Class, dropped.Merged = holes, resource.Superseded, true

	protected, immutable := fixture.Resource(t, "protected", configMap), fixture.Resource(t, "immutable", configMap)
	protected.Class, immutable.Immutable = resource.Protected, true

	resources := []resource.Resource{renamed, waiting, superseded, dropped, protected, immutable}
	made := Earlier{Trees: 1}.Then(fixture.Input(t, "{files: {}}"), Earlier{Resources: resources, Warnings: []string{"a warning"}, Exposure: build.Exposure{Reach: build.InData}})
	context := fixture.Must(Write(&fnv1.RunFunctionRequest{Context: fixture.Struct(t, "{theirs: 1}")}, made, false))
	desired := fixture.Resources(t, map[string]string{"protected": configMap, "renamed": configMap, "superseded": configMap, "theirs": configMap})
	read := fixture.Must(Read(&fnv1.RunFunctionRequest{Context: context, Desired: &fnv1.State{Resources: desired}}, value.Sum(nil), nil, nil))

	fixture.Same(t, "The next step knows what the desired state cannot show, and forgets what another function dropped.", []facts{
		{Class: resource.HeldBack, Key: "immutable", BuiltName: "old-c", WrittenName: "old-c"},
		{Class: resource.Protected, Key: "protected", BuiltName: "old-c", WrittenName: "old-c"},
		{Class: resource.EarlierStep, Key: "renamed", Pin: "pin", BuiltName: "new-c", WrittenName: "c", Merged: true},
		{Class: resource.Superseded, Key: "superseded", BuiltName: "old-c", WrittenName: "old-c"},
		{Class: resource.EarlierStep, Key: "theirs", BuiltName: "old-c", WrittenName: "old-c"},
		{Class: resource.HeldBack, Key: "waiting", BuiltName: "old-c", WrittenName: "old-c", Holes: holes},
	}, factsOf(read.Resources))
	fixture.Same(t, "It gets the warnings.", made.Warnings, read.Warnings)
	fixture.Same(t, "It knows how many trees came before its own.", 2, read.Trees)
	fixture.Same(t, "The rest of the context is passed on.", 1.0, context.GetFields()["theirs"].GetNumberValue())
}

func TestNotesThatWereChanged(t *testing.T) {
	context := &structpb.Struct{Fields: map[string]*structpb.Value{expr.PrivateContextKey: structpb.NewStringValue("{")}}
	if _, err := Read(&fnv1.RunFunctionRequest{Context: context}, value.Sum(nil), nil, nil); err == nil {
		t.Error("want an error, as what waits would otherwise be forgotten")
	}
}
