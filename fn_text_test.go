package main

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	gocmp "github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
	"github.com/functionkustomize/function-kustomize/test/harness"
	"github.com/functionkustomize/function-kustomize/test/scenario"
)

// token is a string that means nothing to anyone, and names nothing in the Inputs.
const token = "token"

// awkward are the pieces that the property test makes its strings of.
var awkward = []string{
	"\n", "\r", "\r\n", "\u0085", "\u2028", "\u2029", "\v", "\f", "\t", " ", "\x00", "\x7f", "\ufeff", "\ufdd0", "é",
	": ", "- ", " #", "---", "{", "}", "[", "]", "&a ", "*a", "!!binary ", "|", ">", "'", `"`, `\`, "%", "@", "<<",
	"no", "true", "null", "~", "1e3", "007", "0x1F", "12:30", "2001-01-01",
	": x\rapiVersion: v1\rkind: Pod\rmetadata: {name: web}\r$patch: delete\r#",
	" {apiVersion: builtin, kind: NamespaceTransformer, metadata: {name: p, namespace: other}, fieldSpecs: [{path: metadata/namespace, create: true}]}",
	".*", ".+|x", "(", ")", "^", "!", "=", "!=", ",", ",app", " in (web)", "../", "~1",
	"$", "$$", "$(A)", "$$(A)", "(A)", "${xr.kind}",
	"$patch", "$retainKeys", "internal.config.kubernetes.io/previousNames", "config.kubernetes.io/local-config",
	v1beta1.AnnotationPin, v1beta1.AnnotationReady, v1beta1.AnnotationKeepObserved, v1beta1.AnnotationOrigin, v1beta1.AnnotationProtect,
}

// TestAClaimsTextStaysText puts awkward strings into each position that takes an
// expression. Either the step fails, or it gives just what it gives for a plain
// token, with the string in the token's place. When the string is a secret, no
// message shows it.
func TestAClaimsTextStaysText(t *testing.T) {
	var fixture struct {
		Files  object            `json:"files"`
		Inputs map[string]object `json:"inputs"`
	}
	if err := yaml.Unmarshal([]byte(harness.Read(t, "testdata/positions/inputs.yaml")), &fixture); err != nil {
		t.Fatal(err)
	}
	fn, random := newTestFunction(t, 32), rand.New(rand.NewPCG(*seed, 0))
	arrived, refused := 0, 0
	for _, name := range value.Keys(fixture.Inputs) {
		for _, input := range positions(t, fixture.Inputs[name]) {
			run := func(variable, text string) *fnv1.RunFunctionResponse {
				s := scenario.Scenario{Name: name + ": " + input, XR: object{"spec": object{"v": text}}, Credentials: map[string]map[string]string{"db": {"v": text}}}
				filled := strings.NewReplacer("VALUE", "${"+variable+"}", "NAME", variable).Replace(input)
				if err := json.Unmarshal([]byte(filled), &s.Input); err != nil {
					t.Fatal(err)
				}
				if s.Input["kustomization"] != nil || s.Input["include"] != nil {
					s.Input["files"] = value.Overlaid(maps.Clone(fixture.Files), cmp.Or[any](s.Input["files"], object{}))
				}
				return s.Run(t, fn)
			}
			plain := run("xr.spec.v", token)
			if hasPlaceholder(fixture.Inputs[name]) && name != "Replicas" && harness.Fatal(plain) != "" {
				t.Fatalf("%s does not work at all: %s", name, harness.Fatal(plain))
			}
			for range *rounds {
				text := awkwardString(random)
				if rsp := run("xr.spec.v", text); harness.Fatal(rsp) != "" {
					refused++
				} else if diff := gocmp.Diff(withText(asRead(t, plain), text), asRead(t, rsp)); diff != "" {
					t.Errorf("%s: %q in %s: -want, +got:\n%s", name, text, input, diff)
				} else {
					arrived++
				}
			}
			// Each call checks its own messages.
			run("credentials.db.v", scenario.Secret)
			run("credentials.db.v", scenario.Secret+awkwardString(random)+scenario.Secret)
		}
	}
	if t.Logf("%d strings arrived, and %d were refused", arrived, refused); arrived < refused/2 {
		t.Error("so few strings arrive that the test shows little")
	}
}

func awkwardString(random *rand.Rand) string {
	var text string
	for range 1 + random.IntN(3) {
		text += awkward[random.IntN(len(awkward))]
	}
	return text
}

func hasPlaceholder(input object) bool {
	text := fmt.Sprint(input)
	return strings.Contains(text, "VALUE") || strings.Contains(text, "NAME")
}

// positions returns an Input as JSON: once for each of its strings with VALUE in
// that string's place, and once with VALUE after it.
func positions(t *testing.T, input object) []string {
	t.Helper()
	asJSON := func(v any) string {
		text, err := value.Text(v)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	if hasPlaceholder(input) {
		return []string{asJSON(input)}
	}
	var all []string
	for position := range countStrings(input) {
		for _, keep := range []bool{false, true} {
			seen := 0
			changed, _ := value.Map(input, func(leaf any) (any, error) {
				text, isString := leaf.(string)
				if isString {
					seen++
				}
				switch {
				case !isString || seen != position+1:
					return leaf, nil
				case keep:
					return text + "VALUE", nil
				}
				return "VALUE", nil
			})
			all = append(all, asJSON(changed))
		}
	}
	return all
}

func countStrings(v any) (count int) {
	_, _ = value.Map(v, func(leaf any) (any, error) {
		if _, isString := leaf.(string); isString {
			count++
		}
		return leaf, nil
	})
	return count
}

// asRead returns the desired resources as their last readers see them: with a
// container's variables and arguments expanded, a Secret decoded, embedded text parsed, and lines counted.
func asRead(t *testing.T, rsp *fnv1.RunFunctionResponse) any {
	t.Helper()
	if harness.Fatal(rsp) != "" {
		return "a failure"
	}
	byKind := object{"XR": rsp.GetDesired().GetComposite().GetResource().AsMap()}
	for key, desired := range rsp.GetDesired().GetResources() {
		o := scenario.WithoutOrigin(desired.GetResource())
		if resource.NamespaceOf(o) == resource.DefaultNamespace { // Only a known kind gets it.
			delete(fieldpath.Object(o, "metadata"), "namespace")
		}
		readData(t, o)
		for _, pod := range []any{o["spec"], fieldpath.Get(o, "spec", "forProvider", "manifest", "spec", "template", "spec")} {
			for _, container := range append(fieldpath.Objects(pod, "containers"), fieldpath.Objects(pod, "initContainers")...) {
				if o["kind"] == "Pod" && o["apiVersion"] == "v1" || o["kind"] == "Object" {
					for _, field := range []fieldpath.Fields{{"env", "value"}, {"args"}, {"command"}, {"readinessProbe", "exec", "command"}} {
						fieldpath.EachText(container, field, func(text string, set func(string)) { set(expandAsKubelet(text)) })
					}
				}
			}
		}
		byKind[fieldpath.String(o, "kind")] = object{"object": o, "hasDefaultKey": strings.Contains(key, "/")}
	}
	return byKind
}

func readData(t *testing.T, o object) {
	t.Helper()
	data := fieldpath.Object(o, "data")
	for name := range data {
		var parsed any
		var err error
		switch text := fieldpath.String(data, name); {
		case o["kind"] == "Secret":
			decoded, _ := base64.StdEncoding.DecodeString(text)
			parsed = string(decoded)
		case name == "yaml" || name == "json":
			err = yaml.Unmarshal([]byte(text), &parsed)
		case name == "policy":
			err = json.Unmarshal([]byte(text), &parsed)
		case name == "lines":
			parsed = strings.Count(text, "\n") + strings.Count(text, "\r")
		default:
			continue
		}
		if data[name] = parsed; err != nil {
			t.Errorf("data.%s: %v", name, err)
		}
	}
}

var reference = regexp.MustCompile(`\$\$|\$\([^)]*\)`)

func expandAsKubelet(text string) string {
	return reference.ReplaceAllStringFunc(text, func(match string) string {
		if match == "$$" {
			return "$"
		}
		return "<the variable " + match[1:] + ">"
	})
}

// withText returns v with text in the place of each token.
func withText(v any, text string) any {
	switch v := v.(type) {
	case string:
		return strings.ReplaceAll(v, token, text)
	case []any:
		list := make([]any, len(v))
		for i := range v {
			list[i] = withText(v[i], text)
		}
		return list
	case object:
		fields := object{}
		for key, field := range v {
			fields[strings.ReplaceAll(key, token, text)] = withText(field, text)
		}
		return fields
	}
	return v
}
