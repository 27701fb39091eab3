package main

import (
	"fmt"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/test/harness"
)

const lambda = "{apiVersion: lambda.aws.upbound.io/v1beta2, kind: Function, metadata: {name: fn}}"

// A job is a kind of call, and the words of its fatal result if it is bad.
type job struct {
	input    *structpb.Struct
	spec     *structpb.Struct
	observed map[string]*fnv1.Resource
	fatal    string
	share    int
}

func (j job) request(name string) *fnv1.RunFunctionRequest {
	req := harness.Request(j.input, name, nil)
	req.GetObserved().GetComposite().GetResource().Fields["spec"] = structpb.NewStructValue(j.spec)
	req.Observed.Resources = j.observed
	return req
}

func tree(text string, kustomization object, from ...any) *structpb.Struct {
	kustomization["resources"], kustomization["namePrefix"] = []any{"fn.yaml"}, "${xr.metadata.name}-"
	return harness.Input(object{
		"files": object{"fn.yaml": text}, "kustomization": kustomization, "env": []any{object{"from": append(from, "OWNER=${xr.metadata.name}")}},
	})
}

func entries(count int) object {
	all := object{}
	for i := range count {
		all[fmt.Sprint("V", i)] = "x"
	}
	return all
}

func jobs() []job {
	// Kustomize hashes what a generator gets, so each XR of this one needs a worker.
	hashed := object{"configMapGenerator": []any{object{"name": "c", "literals": []any{"A=${xr.metadata.name}"}}}}
	generators := object{"configMapGenerator": []any{"${lists.range(5000).map(i, {'name': 'c' + string(i)})}"}}
	large, text := harness.Struct(object{"m": entries(50_000)}), harness.Struct(object{"s": strings.Repeat("é", 500_000)})
	var lambdas []string
	for i := range 20 {
		lambdas = append(lambdas, strings.Replace(lambda, "fn", fmt.Sprint("fn", i), 1))
	}
	return []job{
		{input: tree(lambda, object{}), share: 2000},
		{input: tree(lambda, hashed), share: 2000},
		{input: tree(lambda, object{}, "AWS_REGION=a"), fatal: "reserves AWS_REGION", share: 300},
		{input: tree(lambda, object{}, "${xr.missing}"), fatal: "xr.missing", share: 300},
		{input: tree("a: &a [*a]", object{}), fatal: "contains itself", share: 200},
		{input: tree("kind: Pod\n\ta", object{}), fatal: "not valid YAML", share: 190},
		{input: harness.Endless(), fatal: "--build-timeout", share: 5},
		{input: tree(lambda, generators), fatal: "--max-resources", share: 1},
		{input: tree(strings.Join(lambdas, "\n---\n"), object{}, "${xr.spec.m}"), spec: large, fatal: "past 4 MiB", share: 1},
		{input: tree(lambda, object{}, "A=${lists.range(9999).all(i, xr.spec.m == xr.spec.m)}"), spec: large, fatal: "--max-expression-cost", share: 1},
		{input: tree(lambda, object{}, "A=${lists.range(9999).all(i, xr.spec.m.exists(k, true))}"), spec: large, fatal: "--max-expression-cost", share: 1},
		{input: tree(lambda, object{}, "A=${lists.range(9999).all(i, size(xr.spec.s) > 0)}"), spec: text, fatal: "--max-expression-cost", share: 1},
	}
}

// burstJob has 200 KB of another step's live resources.
func burstJob() job {
	j := job{input: tree(lambda, object{}), observed: map[string]*fnv1.Resource{}}
	for i := range 100 {
		name := fmt.Sprint("other", i)
		j.observed[name] = &fnv1.Resource{Resource: harness.Struct(object{"apiVersion": "v1", "kind": "Event", "metadata": object{"name": name}, "data": entries(150)})}
	}
	return j
}
