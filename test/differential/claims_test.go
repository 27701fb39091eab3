//go:build pinned

package differential_test

import (
	"fmt"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionkustomize/function-kustomize/test/harness"
)

// claimFields is how many values an XR has. So few are often used twice.
const claimFields = 4

// overlayEdits are what an Input may do with a claim's values. Each VALUE becomes an
// expression, and each WORD, KIND and IMAGE something that the tree has.
var overlayEdits = []string{
	`namePrefix: "VALUE-"`, `namePrefix: "VALUE"`, `namePrefix: "VALUE-VALUE-"`, `nameSuffix: "-VALUE"`, `nameSuffix: "VALUE"`,
	`namespace: "VALUE"`, `namespace: "VALUE"`, `namespace: "team-VALUE"`,
	`labels: [{pairs: {tier: "VALUE"}}]`, `labels: [{pairs: {app: "VALUE"}, includeSelectors: true}]`, `commonLabels: {team: "VALUE"}`,
	`commonAnnotations: {owner: "VALUE"}`, `commonAnnotations: {note: "for VALUE.VALUE"}`, `commonAnnotations: {config.kubernetes.io/local-config: "VALUE"}`,
	`images: [{name: "IMAGE", newTag: "VALUE"}]`, `images: [{name: "IMAGE", newName: "VALUE"}, {name: "IMAGE", newTag: later}]`,
	`images: [{name: "IMAGE", newName: "registry/VALUE", tagSuffix: -x}]`, `replicas: [{name: "WORD", count: 3}]`,
	`configMapGenerator: [{name: extra, literals: ["A=VALUE"]}]`, `configMapGenerator: [{name: "VALUE", literals: [A=b]}]`,
	`resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: "VALUE"}, data: {a: "VALUE", b: "x: VALUE"}}]`,
	`resources: [{apiVersion: v1, kind: ServiceAccount, metadata: {name: "VALUE", namespace: "VALUE"}}]`,
	`resources: [{apiVersion: v1, kind: Namespace, metadata: {name: "VALUE"}}]`,
	`resources: [{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {serviceAccountName: "VALUE", containers: [{name: a, image: "VALUE:VALUE"}]}}]`,
	`resources: [{apiVersion: example.org/v1, kind: Thing, metadata: {name: t}, spec: {of: {kind: "VALUE", name: "VALUE", namespace: "VALUE"}}}]`,
	`resources: [{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: b}, subjects: [{kind: ServiceAccount, name: "VALUE", namespace: "VALUE"}]}]`,
	`patches: [{target: {kind: KIND}, patch: [{op: add, path: /extra, value: "VALUE"}]}]`,
	`patches: [{target: {kind: KIND}, patch: [{op: add, path: /data, value: {a: "VALUE"}}]}]`,
	`patches: [{target: {kind: KIND}, patch: [{op: replace, path: /metadata/name, value: "VALUE"}]}, {target: {name: "WORD.*"}, patch: [{op: add, path: /hit, value: 1}]}]`,
	`patches: [{target: {kind: KIND}, patch: [{op: test, path: /metadata/name, value: "VALUE"}]}]`,
	`patches: [{target: {kind: KIND}, patch: {kind: Any, metadata: {name: any, labels: {tier: "VALUE"}}}}, {target: {labelSelector: "tier=front"}, patch: [{op: add, path: /hit, value: 1}]}]`,
	`patches: [{target: {name: "VALUE"}, patch: [{op: add, path: /hit, value: "VALUE"}]}]`,
	`patches: [{patch: {apiVersion: v1, kind: Service, metadata: {name: "VALUE"}, spec: {type: "VALUE"}}}]`,
	`patches: [{target: {kind: Deployment}, patch: {kind: Any, metadata: {name: any}, spec: {template: {spec: {containers: [{name: "VALUE", image: "VALUE"}]}}}}}]`,
	`patches: [{target: {kind: Deployment}, patch: {kind: Any, metadata: {name: any}, spec: {template: {spec: {containers: [{name: app, env: [{name: "VALUE", value: "VALUE"}]}]}}}}}]`,
	`patches: [{target: {kind: Deployment}, patch: {kind: Any, metadata: {name: any}, spec: {template: {spec: {serviceAccountName: "VALUE", volumes: [{name: v, configMap: {name: "VALUE"}}]}}}}}]`,
	`patches: [{target: {kind: KIND}, patch: {kind: Any, metadata: {name: any, finalizers: ["VALUE", "VALUE", WORD]}}}]`,
	`patches: [{target: {kind: KIND}, patch: {kind: Any, metadata: {name: any, annotations: {kustomize.fn.crossplane.io/depends-on: "VALUE"}}}}]`,
	`replacements: [{sourceValue: "VALUE", targets: [{select: {kind: KIND}, fieldPaths: [metadata.annotations.a], options: {create: true}}]}]`,
	`replacements: [{sourceValue: "VALUE", targets: [{select: {kind: Deployment}, fieldPaths: [spec.replicas]}]}]`,
	`replacements: [{sourceValue: "VALUE", targets: [{select: {kind: Deployment}, fieldPaths: ["spec.template.spec.containers.0.env.[name=LIMITS].value.burst.size"]}]}]`,
	`replacements: [{sourceValue: "VALUE", targets: [{select: {kind: Deployment}, fieldPaths: ["spec.template.spec.containers.[name=app].image"], options: {delimiter: ":", index: 1}}]}]`,
	`replacements: [{source: {kind: KIND, options: {delimiter: "-", index: 1}}, targets: [{select: {name: "WORD.*"}, fieldPaths: [extra], options: {create: true}}]}]`,
	`replacements: [{source: {kind: KIND}, targets: [{select: {kind: ConfigMap}, reject: [{namespace: WORD}], fieldPaths: [data.host], options: {create: true}}]}]`,
	`transformers: [{apiVersion: builtin, kind: NamespaceTransformer, metadata: {name: n, namespace: "VALUE"}, unsetOnly: true, setRoleBindingSubjects: allServiceAccounts}]`,
	`buildMetadata: [originAnnotations, transformerAnnotations]`, `sortOptions: {order: legacy}`,
}

// awkward values mean something to YAML, to Kustomize, or to a name.
var awkward = []string{
	"", "true", "no", "null", "1", "10", "1.10", "0x1f", "1e3", "e3", "2026-01-01", "default", "a", "a-a", "x", "x-", "a,b", "a/b", "a:b", "a@sha256:0",
	"a b", "a: b", "$(DB)", "2bcdfghkmt", "a-2bcdfghkmt", "delete", "Service", "ServiceAccount", "zaaaaaaaaaaa0000x", strings.Repeat("long", 16),
}

// carryEdits have values of every type. ANY is one, and NUMBER, LIST and MAP are of that type unless the claim is odd.
var carryEdits = []string{
	`patches: [{target: {kind: KIND}, patch: [{op: add, path: /extra, value: "ANY"}]}]`,
	`patches: [{target: {kind: KIND}, patch: {extra: "ANY"}}]`,
	`patches: [{target: {kind: KIND}, patch: {extra: {a: "ANY", b: ["ANY", {name: "VALUE"}]}}}]`,
	`patches: [{target: {kind: KIND}, patch: [{op: add, path: /extra, value: {a: "3", b: [1], c: {d: e}}}]}]`,
	`patches: [{target: {kind: KIND}, patch: [{op: add, path: /extra/a, value: "ANY"}]}]`,
	`patches: [{target: {kind: KIND}, patch: [{op: copy, from: /extra, path: /metadata/annotations}]}]`,
	`patches: [{target: {kind: KIND}, patch: [{op: add, path: /extra, value: "ANY"}, {op: test, path: /extra, value: 3}]}]`,
	`patches: [{target: {kind: Thing}, patch: [{op: replace, path: /spec/forProvider/a, value: "ANY"}]}]`,
	`patches: [{target: {kind: Thing}, patch: [{op: move, from: /spec/forProvider/tags, path: /spec/providerConfigRef}]}]`,
	`patches: [{target: {kind: Thing}, patch: {spec: {forProvider: {tags: "MAP", b: "ANY"}}}}]`,
	`patches: [{target: {kind: KIND}, patch: [{op: add, path: /extra, value: {a: "ANY"}}, {op: remove, path: /extra/a}]}]`,
	`patches: [{target: {kind: ConfigMap}, patch: {data: {a: "ANY", mode: "NUMBER"}}}]`,
	`patches: [{target: {kind: "ConfigMap|Secret"}, patch: [{op: add, path: /data, value: "MAP"}]}]`,
	`patches: [{target: {kind: Secret}, patch: {stringData: {a: "NUMBER"}, data: {a: "NUMBER"}}}]`,
	`patches: [{target: {kind: Deployment}, patch: {spec: {replicas: "NUMBER", paused: "NUMBER"}}}]`,
	`patches: [{target: {kind: Deployment}, patch: {spec: {template: {spec: {containers: [{name: app, args: "LIST", command: [sh, "$$(A)VALUE", "NUMBER"]}]}}}}}]`,
	`patches: [{target: {kind: Deployment}, patch: {spec: {template: {spec: {containers: [{name: app, env: [{name: A, value: "ANY"}, {name: LIMITS, value: "$(LIMITS) VALUE"}]}]}}}}}]`,
	`patches: [{target: {kind: Deployment}, patch: {spec: {template: {spec: {containers: [{name: app, env: "LIST", ports: [{containerPort: "NUMBER", name: b}]}]}}}}}]`,
	`patches: [{target: {kind: Deployment}, patch: {spec: {template: {spec: {containers: [{name: "VALUE", $patch: delete}]}}}}}]`,
	`patches: [{target: {kind: Deployment}, patch: {spec: {template: {spec: {nodeSelector: "MAP", tolerations: "LIST", securityContext: "MAP"}}}}}]`,
	`patches: [{target: {kind: Deployment}, patch: [{op: add, path: /spec/template/spec/volumes, value: "LIST"}]}]`,
	`patches: [{target: {kind: Deployment}, patch: [{op: add, path: /spec/template/spec/serviceAccountName, value: "ANY"}]}]`,
	`patches: [{target: {kind: Service}, patch: {spec: {selector: "MAP", ports: [{port: "NUMBER", targetPort: "ANY"}]}}}]`,
	`patches: [{target: {labelSelector: "tier=front"}, patch: {hit: "NUMBER"}}]`,
	`patchesStrategicMerge: [{apiVersion: v1, kind: ConfigMap, metadata: {name: own}, extra: "ANY"}, {apiVersion: v1, kind: ConfigMap, metadata: {name: own}, extra: "ANY"}]`,
	`replicas: [{name: "WORD", count: "NUMBER"}]`, `replicas: [{name: own, count: "NUMBER"}]`,
	`images: [{name: "IMAGE", digest: "sha256:VALUE"}]`, `images: [{name: "IMAGE", digest: "VALUE"}, {name: "IMAGE", newTag: later}]`,
	`commonAnnotations: {about: "ANY"}`, `labels: [{pairs: {about: "ANY"}, includeTemplates: true}]`,
	`configMapGenerator: [{name: made, literals: ["A=ANY", "B=\"VALUE\"", "C=xVALUE'"]}]`,
	`configMapGenerator: [{name: made, literals: ["A=VALUE"], options: {labels: {a: "VALUE"}, annotations: {config.kubernetes.io/local-config: "true"}}}]`,
	`configMapGenerator: [{name: own, behavior: merge, literals: ["A=VALUE"]}]`,
	`{configMapGenerator: [{name: own, behavior: merge, literals: [A=b]}], patches: [{target: {labelSelector: "tier=web"}, patch: {hit: 1}}]}`,
	`configMapGenerator: [{name: made, files: [own/text.txt], envs: [own/vars.env]}]`,
	`secretGenerator: [{name: made, literals: ["A=VALUE", "B=VALUEVALUE and VALUE"]}]`,
	`secretGenerator: [{name: made, files: [own/text.txt], envs: [own/vars.env]}]`,
	`transformers: [{apiVersion: builtin, kind: HashTransformer, metadata: {name: early}}]`,
	`resources: [{apiVersion: example.org/v1, kind: Thing, metadata: {name: u}, spec: {a: "ANY", b: "MAP", containers: "LIST", secretRef: "MAP"}}]`,
	`resources: [{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: u}, spec: {hostnames: "LIST", rules: [{backendRefs: "LIST"}]}}]`,
	`resources: [{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: u}, subjects: "LIST"}]`,
	`replacements: [{source: {kind: Thing, name: own, fieldPath: spec.forProvider.a}, targets: [{select: {kind: KIND}, fieldPaths: [extra, metadata.labels.a], options: {create: true}}]}]`,
	`{secretGenerator: [{name: copied, literals: ["A=VALUE"]}],
		replacements: [{source: {name: copied, fieldPath: data.A}, targets: [{select: {kind: ConfigMap}, fieldPaths: [data.b], options: {create: true}}]}]}`,
	`replacements: [{source: {name: own, kind: Deployment, fieldPath: spec.replicas},
		targets: [{select: {kind: Deployment}, fieldPaths: [spec.replicas, "spec.template.spec.containers[name=app].image", spec.paused], options: {create: true}}]}]`,
	`replacements: [{source: {name: own, kind: Deployment, fieldPath: "spec.template.spec.containers.[name=app].ports.0.containerPort"},
		targets: [{select: {kind: Service}, fieldPaths: [spec.ports.0.port, "spec.ports[0].other"], options: {create: true}}]}]`,
	`replacements: [{sourceValue: "VALUE", targets: [{select: {kind: Deployment}, fieldPaths: ["spec.template.spec.containers[*].ports[containerPort=80].name"], options: {create: true}}]}]`,
	`replacements: [{sourceValue: "VALUE", targets: [{select: {kind: Thing}, fieldPaths: [spec.forProvider.a]}]}]`,
	`replacements: [{sourceValue: "VALUE", targets: [{select: {kind: Thing}, fieldPaths: [spec.forProvider.tags.a], options: {create: true}}]}]`,
	`vars: [{name: A, objref: {apiVersion: apps/v1, kind: Deployment, name: own}}]`,
	`vars: [{name: A, objref: {apiVersion: apps/v1, kind: Deployment, name: own}, fieldref: {fieldPath: spec.replicas}}]`,
	`vars: [{name: A, objref: {apiVersion: apps/v1, kind: Deployment, name: own}, fieldref: {fieldPath: "spec.template.spec.containers.[name=app].env.[value=web].name"}}]`,
	`{vars: [{name: A, objref: {apiVersion: v1, kind: ConfigMap, name: own}, fieldref: {fieldPath: data.b}}], configurations: [own/vars.yaml]}`,
	`{vars: [{name: A, objref: {apiVersion: example.upbound.io/v1, kind: Thing, name: own}, fieldref: {fieldPath: spec.forProvider.a}}], configurations: [own/vars.yaml]}`,
	`{vars: [{name: A, objref: {apiVersion: v1, kind: ConfigMap, name: made}}], configurations: [own/vars.yaml], configMapGenerator: [{name: made, literals: ["A=VALUE", "B=$(A)"]}]}`,
	`{vars: [{name: web, objref: {apiVersion: apps/v1, kind: Deployment, name: own}, fieldref: {fieldPath: spec.template.spec.containers.0.ports.1.containerPort}}],
		commonAnnotations: {named: "$(VALUE)", beside: "$(web)VALUE"}}`,
	`{vars: [{name: A, objref: {apiVersion: v1, kind: Secret, name: made}, fieldref: {fieldPath: data.A}}], secretGenerator: [{name: made, literals: ["A=VALUE"]}]}`,
	`{vars: [{name: A, objref: {apiVersion: v1, kind: Local, name: l}, fieldref: {fieldPath: a}}], configurations: [own/vars.yaml],
		resources: [{apiVersion: v1, kind: Local, metadata: {name: l, annotations: {config.kubernetes.io/local-config: "true"}}, a: "ANY", extra: "ANY"}]}`,
}

// ownFiles are templates. Their Deployment refers to what the generators above make.
var ownFiles = map[string]string{
	"own/kustomization.yaml": "resources: [all.yaml]\n",
	"own/text.txt":           "first: VALUE\nsecond: VALUE\n",
	"own/vars.env":           "ONE=VALUE\nTWO=a VALUE\n",
	"own/vars.yaml":          "varReference: [{path: data}, {path: spec/forProvider}, {path: extra}]\n",
	"own/all.yaml": `
apiVersion: example.upbound.io/v1
kind: Thing
metadata: {name: own}
spec:
  forProvider:
    a: ANY
    tags: MAP
    of: $(A)
    about: >-
      Says VALUE
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: own
  labels:
    tier: VALUE
data:
  a: NUMBER
  b: VALUE
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: own}
spec:
  replicas: NUMBER
  template:
    spec:
      containers:
      - name: app
        image: proxy
        args: LIST
        command: [$(A), "$(A)VALUE"]
        envFrom: [{configMapRef: {name: made}}, {secretRef: {name: made}}]
        env:
        - name: A
          value: VALUE
        - name: B
          value: of $(A)
        ports:
        - containerPort: NUMBER
        - containerPort: 80
`,
}

const smallTree = `
{apiVersion: v1, kind: Service, metadata: {name: web, labels: {tier: front}}, spec: {selector: {app: web}, ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {a: "1"}}
`

var (
	sentences = []string{
		"Orders (EU), owned by team #7", "costs $5, or $(PRICE) $$", "ends in $", `"quoted"`, "'", `back\slash`, " padded ", "two\nlines", "a block\n\n", "\n first",
		"tab\there", "trailing \nspace", "é 東京 😀", "{a: b}", `{"a": 1}`, "- x", "# no comment", "*alias", "!tag", "~", "<<", "---", "a\r\nb", "\x00", "\u00a0", "\u2028",
		strings.Repeat("several  words, ", 12), "sha256:0a", "${xr}", "=",
	}
	numbers = []any{0, 1, 3, 80, -2, 1.5, 1e-7, 1234567, 2.5e9, 1e15, true, false}
)

// claim returns an XR's values. Some are chosen to collide, or to be of another type than the last XR's.
func (s *subject) claim(number int) object {
	spec := object{}
	for i := range claimFields {
		spec[fmt.Sprint("v", i)] = fmt.Sprintf("fresh%d%c", number, 'a'+i)
	}
	for i := range 2 {
		spec[fmt.Sprint("n", i)], spec[fmt.Sprint("t", i)] = 1000+2*number+i, fmt.Sprintf("%s%d", pick(s.dice, sentences...), number)
		spec[fmt.Sprint("l", i)], spec[fmt.Sprint("m", i)] = s.list(0), s.object(0)
	}
	for range min(number, s.IntN(4)) {
		word := pick(s.dice, s.words...)
		cut := s.IntN(len(word))
		spec[fmt.Sprint("v", s.IntN(claimFields))] = pick[any](s.dice, word, word, word[:cut], word[cut:], pick(s.dice, awkward...), pick(s.dice, awkward...),
			pick(s.dice, sentences...), spec[fmt.Sprint("v", s.IntN(claimFields))])
		field := fmt.Sprint(pick(s.dice, "n", "n", "t", "l", "m"), s.IntN(2))
		spec[field] = map[byte]any{'n': pick(s.dice, numbers...), 't': s.anything(2), 'l': s.list(2), 'm': s.object(2)}[field[0]]
	}
	for _, letter := range []string{"n", "t", "l", "m"} {
		if s.oneIn(2) {
			spec["optional"+letter] = spec[letter+"0"]
		}
	}
	return spec
}

// anything returns a value. With no depth left it is text or a number, as in most claims.
func (s *subject) anything(depth int) any {
	switch choice := s.IntN(4 + 3*min(depth, 1)); choice {
	case 0, 1:
		return pick(s.dice, pick(s.dice, sentences...), pick(s.dice, awkward...))
	case 2:
		return pick(s.dice, s.words...)
	case 3:
		return pick(s.dice, numbers...)
	case 4:
		return pick[any](s.dice, nil, s.list(depth-1), s.list(depth-1))
	}
	return s.object(depth - 1)
}

func (s *subject) list(depth int) []any {
	list := make([]any, s.IntN(4))
	for i := range list {
		list[i] = s.anything(depth)
	}
	return list
}

func (s *subject) object(depth int) object {
	keys := []string{"a", "b", "Team", "cost center", "example.org/x", "1", "true", "y", "null"}
	if depth > 0 {
		keys = append(keys, "name", "name", "kind", "apiVersion", "namespace", "image", "containers", "value", "app", "", "a: b", "1e3")
	}
	o := object{}
	for range s.IntN(4) {
		o[pick(s.dice, keys...)] = s.anything(depth)
	}
	return o
}

// earlierStep returns what another function might desire for a claim.
func earlierStep(spec object) *fnv1.State {
	container := object{"name": "app", "image": spec["v1"], "args": spec["l0"], "envFrom": []any{object{"configMapRef": object{"name": spec["v2"]}}}}
	state := &fnv1.State{Resources: map[string]*fnv1.Resource{}}
	for key, o := range map[string]object{
		"settings": {"apiVersion": "v1", "kind": "ConfigMap", "metadata": object{"name": spec["v2"]}, "data": object{"a": spec["t0"], "b": spec["n0"]}},
		"nameless": {"apiVersion": "example.upbound.io/v1", "kind": "Thing", "spec": object{"forProvider": object{"a": spec["t1"], "tags": spec["m0"]}}},
		"pods": {
			"apiVersion": "apps/v1", "kind": "Deployment", "metadata": object{"name": "theirs", "labels": object{"tier": spec["v3"]}},
			"spec": object{"replicas": spec["n1"], "template": object{"spec": object{"containers": []any{container}}}},
		},
	} {
		state.Resources[key] = &fnv1.Resource{Resource: harness.Struct(o)}
	}
	return state
}
