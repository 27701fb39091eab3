package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

type object = harness.Object

const templateKey = "gotemplating.fn.crossplane.io/composition-resource-name"

// A shop is five resources. Each function fills in the words in capitals in its own way.
var shop = []string{
	`apiVersion: apps/v1
kind: Deployment
METADATA
spec:
  replicas: REPLICAS
  selector: {matchLabels: {shop: NAME}}
  template:
    metadata: {labels: {shop: NAME}}
    spec:
      serviceAccountName: "PREFIXNAME"
      containers:
      - {name: web, image: "example.org/web:TAG", ports: [{containerPort: 80}], envFrom: [{configMapRef: {name: "PREFIXNAME"}}GENERATED]}
`,
	"apiVersion: v1\nkind: Service\nMETADATA\nspec: {selector: {shop: NAME}, ports: [{port: 80}]}\n",
	"apiVersion: v1\nkind: ConfigMap\nMETADATA\ndata:\n  currency: EUR\n  about: ABOUT\n",
	"apiVersion: v1\nkind: ServiceAccount\nMETADATA\n",
	"apiVersion: s3.aws.upbound.io/v1beta2\nkind: Bucket\nMETADATA\nspec:\n  forProvider:\n    region: eu-west-1\n    forceDestroy: DESTROY\n",
}

// A workload is one job, written for each function that can do it.
type workload struct {
	name                      string
	resources                 int
	ours, templating, patches *structpb.Struct
	base                      string // For the bare library, if the job has patches.
	// large is the target for 100 resources and more, and isLive has it measured with every resource observed too.
	large  float64
	isLive bool
}

// A filling has what stands in the place of some of a shop's words.
type filling map[string]string

var (
	unfilled  = filling{"PREFIX": "", "TEAM": "none", "TAG": "0", "REPLICAS": "2", "DESTROY": "false", "ABOUT": "none", "GENERATED": ""}
	templated = filling{"PREFIX": "{{ $xr.metadata.name }}-", "TEAM": "{{ $xr.spec.team }}", "TAG": "{{ $xr.spec.tag }}"}
	// anyValue gives each shop a number, a boolean and a sentence of the claim's.
	anyValue = filling{"REPLICAS": "{{ int $xr.spec.replicas }}", "DESTROY": "{{ $xr.spec.destroy }}", "ABOUT": "{{ quote $xr.spec.about }}"}
)

func manifests(count int, annotation string, fillings ...filling) []string {
	words := maps.Clone(unfilled)
	for _, f := range fillings {
		maps.Copy(words, f)
	}
	all := make([]string, count)
	for i := range all {
		pairs := []string{"NAME", fmt.Sprint("shop", i/len(shop))}
		for word, text := range words {
			pairs = append(pairs, word, text)
		}
		metadata := fmt.Sprintf(`metadata: {name: "PREFIXNAME", labels: {team: "TEAM"}, annotations: {%s: r%d}}`, annotation, i)
		all[i] = strings.NewReplacer(pairs...).Replace(strings.Replace(shop[i%len(shop)], "METADATA", metadata, 1))
	}
	return all
}

// input returns ours for some shops, with more fields in it and in its kustomization.
func input(count int, f filling, fields, kustomization string) *structpb.Struct {
	in := parse(fields)
	in["files"] = object{"base/kustomization.yaml": "resources: [all.yaml]", "base/all.yaml": strings.Join(manifests(count, v1beta1.AnnotationPin, f), "---\n")}
	in["kustomization"] = value.Overlaid(parse(overlay("${xr.metadata.name}", "${xr.spec.team}", "${xr.spec.tag}")), parse(kustomization))
	in["env"] = []any{}
	return harness.Input(in)
}

// jobs returns all that is measured with so many resources.
func jobs(count int) []workload {
	job := func(name string, large float64, ours *structpb.Struct, template ...string) workload {
		return workload{
			name: fmt.Sprintf("%s, %d resources", name, count), resources: len(template), large: large, isLive: large < 0.5,
			ours: ours, templating: goTemplate(strings.Join(template, "---\n")),
		}
	}
	const patches = `patches:
- {target: {kind: Deployment}, patch: {spec: {replicas: "${xr.spec.replicas}"}}}
- {target: {kind: Bucket}, patch: [{op: add, path: /spec/forProvider/forceDestroy, value: "${xr.spec.destroy}"}]}
- {target: {kind: ConfigMap}, patch: {data: {about: "${xr.spec.about}"}}}`
	const substitute = `substitute: {replicas: "${xr.spec.replicas}", destroy: "${xr.spec.destroy}", about: "${xr.spec.about}"}`
	inFile := func(prefix string) filling {
		return filling{"REPLICAS": "${" + prefix + "replicas}", "DESTROY": "${" + prefix + "destroy}", "ABOUT": "${" + prefix + "about}"}
	}
	filled := manifests(count, templateKey, templated, anyValue)
	return []workload{
		shops(count),
		job("patches", 0.4, input(count, nil, "{}", patches), filled...),
		job("templates", 0.4, input(count, inFile("xr.spec."), "templates: [base]", "{}"), filled...),
		job("substitute", 0.5, input(count, inFile(""), substitute, "{}"), filled...),
		job("generator", 0.5, input(count, filling{"GENERATED": ", {configMapRef: {name: made}}"}, "{}",
			`configMapGenerator: [{name: made, literals: ["ABOUT=${xr.spec.about}"]}]`), withGenerated(count)...),
		job("deployTo", 0.5, input(count, nil, `deployTo: [{providerConfigRef: {name: "${xr.spec.team}"}}]`, patches), inObjects(filled)...),
	}
}

// withGenerated has go-templating work out the hash that Kustomize would.
func withGenerated(count int) []string {
	const name = `{{ $xr.metadata.name }}-made-{{ $hash }}`
	made := `{{ $hash := dict "kind" "ConfigMap" "name" "" "data" (dict "ABOUT" $xr.spec.about) | toJson | sha256sum | trunc 10 }}` +
		`{{ $hash = $hash | replace "0" "g" | replace "1" "h" | replace "3" "k" | replace "a" "m" | replace "e" "t" }}
apiVersion: v1
kind: ConfigMap
metadata: {name: "` + name + `", labels: {team: "{{ $xr.spec.team }}"}, annotations: {` + templateKey + `: made}}
data: {ABOUT: {{ quote $xr.spec.about }} }
`
	return append([]string{made}, manifests(count, templateKey, templated, filling{"GENERATED": `, {configMapRef: {name: "` + name + `"}}`})...)
}

// inObjects wraps each manifest that is no managed resource, with the least that provider-kubernetes needs.
func inObjects(all []string) []string {
	wrapped := slices.Clone(all)
	for i, text := range all {
		if !strings.Contains(text, "forProvider") {
			text = strings.Replace(text, fmt.Sprintf("annotations: {%s: r%d}", templateKey, i), "namespace: default", 1)
			wrapped[i] = fmt.Sprintf(`apiVersion: kubernetes.crossplane.io/v1alpha2
kind: Object
metadata: {annotations: {%s: r%d}}
spec:
  providerConfigRef: {name: "{{ $xr.spec.team }}"}
  forProvider:
    manifest:
      %s
`, templateKey, i, strings.ReplaceAll(text, "\n", "\n      "))
		}
	}
	return wrapped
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
	plain := manifests(count, v1beta1.AnnotationPin)
	w := workload{
		name: fmt.Sprintf("names, %d resources", count), resources: count, base: strings.Join(plain, "---\n"), large: 0.4, isLive: true,
		ours: input(count, nil, "{}", "{}"), templating: goTemplate(strings.Join(manifests(count, templateKey, templated), "---\n")),
	}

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
	req := harness.Request(input, fmt.Sprint("xr", id), object{
		"team": fmt.Sprint("team", id), "tag": fmt.Sprint("v", id), "parameters": object{"envVariables": groups},
		"replicas": id % 50, "destroy": id%2 == 0, "about": fmt.Sprintf("Shop #%d: shoes (EU), from $5", id),
	})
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
