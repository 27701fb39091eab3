package main

import (
	"fmt"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

type object = harness.Object

const templateKey = "gotemplating.fn.crossplane.io/composition-resource-name"

// A shop is five resources. Each function fills in PREFIX, TEAM and TAG in its own way.
var shop = []string{
	`apiVersion: apps/v1
kind: Deployment
METADATA
spec:
  replicas: 2
  selector: {matchLabels: {shop: NAME}}
  template:
    metadata: {labels: {shop: NAME}}
    spec:
      serviceAccountName: "PREFIXNAME"
      containers:
      - {name: web, image: "example.org/web:TAG", ports: [{containerPort: 80}], envFrom: [{configMapRef: {name: "PREFIXNAME"}}]}
`,
	"apiVersion: v1\nkind: Service\nMETADATA\nspec: {selector: {shop: NAME}, ports: [{port: 80}]}\n",
	"apiVersion: v1\nkind: ConfigMap\nMETADATA\ndata: {currency: EUR}\n",
	"apiVersion: v1\nkind: ServiceAccount\nMETADATA\n",
	"apiVersion: s3.aws.upbound.io/v1beta2\nkind: Bucket\nMETADATA\nspec: {forProvider: {region: eu-west-1}}\n",
}

// A workload is one job, written for each function that can do it.
type workload struct {
	name                      string
	resources                 int
	ours, templating, patches *structpb.Struct
	base                      string // For the bare library.
}

func manifests(count int, annotation, prefix, team, tag string) []string {
	all := make([]string, count)
	for i := range all {
		metadata := fmt.Sprintf(`metadata: {name: "PREFIXNAME", labels: {team: "TEAM"}, annotations: {%s: r%d}}`, annotation, i)
		all[i] = strings.NewReplacer("PREFIX", prefix, "NAME", fmt.Sprint("shop", i/len(shop)), "TEAM", team, "TAG", tag).
			Replace(strings.Replace(shop[i%len(shop)], "METADATA", metadata, 1))
	}
	return all
}

func overlay(name, team, tag string) string {
	return fmt.Sprintf(`{resources: [base], namePrefix: "%s-", labels: [{pairs: {team: %q}}], images: [{name: example.org/web, newTag: %q}]}`, name, team, tag)
}

func parse(text string) (o object) {
	check(yaml.Unmarshal([]byte(text), &o))
	return o
}

func goTemplate(text string) *structpb.Struct {
	return harness.Struct(object{
		"apiVersion": "gotemplating.fn.crossplane.io/v1beta1", "kind": "GoTemplate", "source": "Inline",
		"inline": object{"template": "{{ $xr := .observed.composite.resource }}\n" + text},
	})
}

func shops(count int) workload {
	plain := manifests(count, v1beta1.AnnotationPin, "", "none", "0")
	w := workload{name: fmt.Sprint(count, " resources"), resources: count, base: strings.Join(plain, "---\n")}
	w.ours = harness.Input(object{
		"files":         object{"base/kustomization.yaml": "resources: [all.yaml]", "base/all.yaml": w.base},
		"kustomization": parse(overlay("${xr.metadata.name}", "${xr.spec.team}", "${xr.spec.tag}")),
		"env":           []any{},
	})
	w.templating = goTemplate(strings.Join(manifests(count, templateKey, "{{ $xr.metadata.name }}-", "{{ $xr.spec.team }}", "{{ $xr.spec.tag }}"), "---\n"))

	var resources []any
	for i, text := range plain {
		name := fmt.Sprintf("%%s-shop%d", i/len(shop))
		patches := []any{format("metadata.name", name, "metadata.name"), object{"fromFieldPath": "spec.team", "toFieldPath": "metadata.labels.team"}}
		if pod := "spec.template.spec."; i%len(shop) == 0 {
			patches = append(patches,
				format("metadata.name", name, pod+"serviceAccountName"),
				format("metadata.name", name, pod+"containers[0].envFrom[0].configMapRef.name"),
				format("spec.tag", "example.org/web:%s", pod+"containers[0].image"))
		}
		resources = append(resources, object{"name": fmt.Sprint("r", i), "base": parse(text), "patches": patches})
	}
	w.patches = harness.Struct(object{"apiVersion": "pt.fn.crossplane.io/v1beta1", "kind": "Resources", "resources": resources})
	return w
}

// edited returns the Input with a tree that is new, and gives the same resources.
func (w workload) edited(id int) *structpb.Struct {
	input := w.ours.AsMap()
	fieldpath.Object(input, "files")["base/all.yaml"] = fmt.Sprintln(w.base+"# edit", id)
	return harness.Struct(input)
}

// prefixed returns the Input with another prefix, which live resources do not take.
func (w workload) prefixed() *structpb.Struct {
	input := w.ours.AsMap()
	fieldpath.Object(input, "kustomization")["namePrefix"] = "new-${xr.metadata.name}-"
	return harness.Struct(input)
}

func workers() *structpb.Struct {
	return harness.Input(parse(`
files:
  worker/kustomization.yaml: "resources: [queue.yaml, function.yaml]"
  worker/queue.yaml: "{apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, metadata: {name: jobs}, spec: {forProvider: {}}}"
  worker/function.yaml: |
    apiVersion: lambda.aws.upbound.io/v1beta2
    kind: Function
    metadata: {name: fn}
    spec: {forProvider: {deadLetterConfig: {targetArnRef: {name: jobs}}}}
kustomization:
  namePrefix: ${xr.metadata.name}-
include:
- forEach: ${xr.spec.items}
  kustomization: {resources: [worker], nameSuffix: "-${item}"}
`))
}

func format(from, layout, to string) object {
	return object{"fromFieldPath": from, "toFieldPath": to, "transforms": []any{
		object{"type": "string", "string": object{"type": "Format", "fmt": layout}},
	}}
}

// lambda merges an XR's groups of variables, which patch-and-transform cannot.
func lambda() workload {
	const head = "apiVersion: lambda.aws.upbound.io/v1beta2\nkind: Function\nmetadata: {name: fn, annotations: {%s: r0}}\nspec:\n  forProvider:\n    region: eu-west-1\n"
	return workload{
		name: "1 Lambda", resources: 1,
		ours: harness.Input(object{"files": object{"fn.yaml": fmt.Sprintf(head, v1beta1.AnnotationPin)}}),
		templating: goTemplate(`{{ $vars := dict }}{{ range $xr.spec.parameters.envVariables }}{{ range $name, $v := .variables }}` +
			`{{ $_ := set $vars $name (toString $v) }}{{ end }}{{ end }}` + "\n" + fmt.Sprintf(head, templateKey) + "    environment: {variables: {{ toJson $vars }} }\n"),
	}
}

// xr is the request for XR number id, at its nth reconcile.
func xr(input *structpb.Struct, id, nth int) *fnv1.RunFunctionRequest {
	groups := make([]any, 3)
	for i := range groups {
		groups[i] = object{"variables": object{"LEVEL": i, fmt.Sprint("PORT_", i): id % 1000, fmt.Sprint("HOST_", i): fmt.Sprint("host", id), fmt.Sprint("ON_", i): true}}
	}
	req := harness.Request(input, fmt.Sprint("xr", id), object{"team": fmt.Sprint("team", id), "tag": fmt.Sprint("v", id), "parameters": object{"envVariables": groups}})
	fields := req.GetObserved().GetComposite().GetResource().GetFields()
	fields["metadata"].GetStructValue().Fields["resourceVersion"] = structpb.NewStringValue(fmt.Sprint(nth))
	fields["status"] = structpb.NewStructValue(harness.Struct(object{"reconciles": nth}))
	return req
}

// asObserved returns a response's resources as an API server would give them back.
func asObserved(rsp *fnv1.RunFunctionResponse) map[string]*fnv1.Resource {
	observed := map[string]*fnv1.Resource{}
	for key, r := range rsp.GetDesired().GetResources() {
		observed[key] = &fnv1.Resource{Resource: harness.Struct(harness.AsLive(r.GetResource().AsMap()))}
	}
	return observed
}
