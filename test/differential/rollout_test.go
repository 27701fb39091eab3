//go:build pinned

package differential_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// workload has each reference and selector that Kustomize knows in a pod template.
const workload = `
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      serviceAccountName: runner
      priorityClassName: urgent
      imagePullSecrets: [{name: login}]
      affinity:
        podAffinity: &affinity
          requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {matchLabels: {app: web}}}]
          preferredDuringSchedulingIgnoredDuringExecution: [{podAffinityTerm: {labelSelector: {matchLabels: {app: web}}}}]
        podAntiAffinity: *affinity
      topologySpreadConstraints: [{topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]
      initContainers:
      - &container
        name: setup
        image: db:15
        ports: [{containerPort: 80, name: http}]
        volumeMounts: [{name: settings, mountPath: /etc/web}]
        envFrom: [{configMapRef: {name: settings}}, {secretRef: {name: login}}]
        env:
        - {name: LEVEL, value: info}
        - {name: MODE, valueFrom: {configMapKeyRef: {name: settings, key: MODE}}}
        - {name: PASSWORD, valueFrom: {secretKeyRef: {name: login, key: password}}}
      containers:
      - {<<: *container, name: app}
      - {name: sidecar, image: "proxy:2"}
      volumes:
      - {name: settings, configMap: {name: settings}}
      - {name: login, secret: {secretName: login}}
      - {name: both, projected: {sources: [{configMap: {name: settings}}, {secret: {name: login}}]}}
      - {name: data, persistentVolumeClaim: {claimName: data}}
`

const referents = `
{apiVersion: v1, kind: ServiceAccount, metadata: {name: runner}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: urgent}}
`

// twins are the two kinds that must come out alike.
var twins = []string{"apiVersion: apps/v1\nkind: Deployment", "apiVersion: argoproj.io/v1alpha1\nkind: Rollout"}

func TestRolloutEndsAsADeploymentDoes(t *testing.T) {
	t.Parallel()
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			tr := generateTwins(seed)
			showOnFailure(t, tr)
			result := engine.Build(build.Request{Tree: build.NewTree(tr)})
			if result.Failure != "" {
				t.Fatal(result.Failure)
			}
			specs := map[string][]any{}
			for _, r := range result.Resources {
				var body structpb.Struct
				if err := proto.Unmarshal(r.Body, &body); err != nil {
					t.Fatal(err)
				}
				specs[r.Kind] = append(specs[r.Kind], fieldpath.Get(&body, "spec"))
			}
			if len(specs["Rollout"]) == 0 {
				t.Fatal("the build has no Rollout")
			}
			if diff := cmp.Diff(specs["Deployment"], specs["Rollout"]); diff != "" {
				t.Errorf("spec: -Deployment, +Rollout:\n%s", diff)
			}
		})
	}
}

func generateTwins(seed int) tree {
	d := newDice(seed)
	tr := tree{
		"pods/all.yaml":           twins[0] + workload + "---\n" + twins[1] + workload + "---" + referents,
		"pods/kustomization.yaml": "{resources: [all.yaml], configMapGenerator: [{name: settings}], secretGenerator: [{name: login}]}",
	}
	edits := []edit{rename, rename, label, label, annotate, setImage, mergeSettings, scale, renameAccount, patchPods, patchPods, patchPods}
	top := types.Kustomization{Resources: []string{d.stack(tr, "pods", "a", edits)}}
	if d.oneIn(3) {
		// Each copy must then refer to its own ConfigMap and Secret.
		for _, side := range []string{"left", "right"} {
			tr[side+"/kustomization.yaml"] = encode(types.Kustomization{Resources: []string{"../" + top.Resources[0]}, NamePrefix: side + "-"})
		}
		top.Resources = []string{"left", "right"}
	}
	pick[edit](d, rename, label, annotate)(d, &top, "top")
	tr["kustomization.yaml"] = encode(top)
	return tr
}

func scale(d dice, k *types.Kustomization, _ string) {
	k.Replicas = []types.Replica{{Name: "web", Count: d.Int64N(4)}}
}

func renameAccount(_ dice, k *types.Kustomization, tag string) {
	k.Patches = append(k.Patches, types.Patch{Target: ofKind("ServiceAccount"), Patch: "- {op: replace, path: /metadata/name, value: " + tag + "}"})
}

// patchPods gives both kinds one patch: by target, by name, or in the deprecated field.
func patchPods(d dice, k *types.Kustomization, tag string) {
	pod := strings.ReplaceAll(pick(d,
		"containers: [{name: app, image: TAG}]",
		"containers: [{name: TAG, image: proxy, envFrom: [{secretRef: {name: login}}]}]",
		"containers: [{name: sidecar, $patch: delete}]",
		"containers: [{name: app, env: [{name: LEVEL, value: TAG}, {name: TAG, value: '1'}]}]",
		"containers: [{name: app, env: [{name: MODE, $patch: delete}]}]",
		"containers: [{name: app, ports: [{containerPort: 80, name: TAG}, {containerPort: 53, protocol: UDP}]}]",
		"containers: [{name: app, volumeMounts: [{mountPath: /TAG, name: data}], args: [TAG]}]",
		"initContainers: [{name: TAG, image: db}, {$patch: replace}]",
		"volumes: [{name: settings, configMap: null, emptyDir: {}}, {name: TAG, configMap: {name: settings}}]",
		"imagePullSecrets: [{name: TAG}], tolerations: [{key: TAG}], affinity: null",
		"topologySpreadConstraints: [{topologyKey: zone, whenUnsatisfiable: DoNotSchedule, maxSkew: 2}]",
	), "TAG", tag)
	body := "\nmetadata: {name: web}\nspec: {template: {spec: {" + pod + "}}}\n"
	switch d.IntN(3) {
	case 0:
		k.Patches = append(k.Patches, types.Patch{Target: ofKind("Deployment|Rollout"), Patch: pick(d, twins...) + body})
	case 1:
		k.Patches = append(k.Patches, types.Patch{Patch: twins[0] + body}, types.Patch{Patch: twins[1] + body})
	default:
		//nolint:staticcheck // Trees still use it.
		k.PatchesStrategicMerge = append(k.PatchesStrategicMerge, types.PatchStrategicMerge(twins[0]+body+"---\n"+twins[1]+body))
	}
}
