//go:build pinned

package differential_test

import (
	"fmt"
	"math/rand/v2"
	"path"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"
)

// dice make the choices for one generated tree.
type dice struct{ *rand.Rand }

func newDice(seed int) dice { return dice{rand.New(rand.NewPCG(uint64(seed), 0))} }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// An edit adds something to a kustomization. The tag is its own, to tell its effect from others'.
type edit func(d dice, k *types.Kustomization, tag string)

// layer writes a kustomization with a few of the edits into dir.
func (d dice) layer(tr tree, dir string, k types.Kustomization, edits []edit) {
	for i := range 1 + d.IntN(5) {
		pick(d, edits...)(d, &k, fmt.Sprint(dir, i))
	}
	tr[path.Join(dir, "kustomization.yaml")] = encode(k)
}

// stack puts up to three overlays on the directory below, some with a component, and returns the last.
func (d dice) stack(tr tree, below, name string, edits []edit) string {
	for i := range 1 + d.IntN(3) {
		k := types.Kustomization{Resources: []string{"../" + below}}
		below = fmt.Sprint(name, i)
		if d.oneIn(3) {
			k.Components = []string{"../" + below + "part"}
			d.layer(tr, below+"part", types.Kustomization{TypeMeta: types.TypeMeta{Kind: types.ComponentKind}}, edits)
		}
		d.layer(tr, below, k, edits)
	}
	return below
}

// generate returns a tree of overlays on the shared base, which some use twice.
func generate(seed int) tree {
	d, tr := newDice(seed), tree{}
	edits := []edit{rename, rename, label, annotate, setImage, mergeSettings, patchMetadata, patchName, replace, replace, replace}
	top := types.Kustomization{Resources: []string{"../" + d.stack(tr, "base", "a", edits)}}
	if d.oneIn(4) {
		tr["copy/kustomization.yaml"] = encode(types.Kustomization{Resources: []string{"../base"}, NamePrefix: "copy-", Namespace: pick(d, "", "copy")})
		top.Resources = append(top.Resources, "../"+d.stack(tr, "copy", "b", edits))
		// These need no resource to be the only one of its name.
		edits = []edit{rename, label, annotate, setImage, patchMetadata}
	}
	if d.oneIn(5) {
		top.BuildMetadata = []string{pick(d, types.BuildMetadataOptions...)}
	}
	if d.oneIn(5) {
		top.SortOptions = &types.SortOptions{Order: types.FIFOSortOrder}
	}
	d.layer(tr, "overlay", top, edits)
	return tr
}

func rename(d dice, k *types.Kustomization, tag string) {
	switch d.IntN(3) {
	case 0:
		k.NamePrefix = pick(d, "x-", tag+"-")
	case 1:
		k.NameSuffix = pick(d, "-x", "-"+tag, "-2bcdfghkmt") // The last looks like a generator's hash.
	default:
		k.Namespace = pick(d, "default", "shop", tag)
	}
}

func label(d dice, k *types.Kustomization, tag string) {
	pairs := map[string]string{pick(d, "app", "tier", "example.org/"+tag): pick(d, tag, "front", "1", "true", "")}
	if d.oneIn(4) {
		k.CommonLabels = pairs //nolint:staticcheck // Trees still use it.
		return
	}
	k.Labels = append(k.Labels, types.Label{Pairs: pairs, IncludeSelectors: d.oneIn(3), IncludeTemplates: d.oneIn(2)})
}

func annotate(d dice, k *types.Kustomization, tag string) {
	k.CommonAnnotations = map[string]string{pick(d, "owner", tag): pick(d, "shop", "010", "no", "two\nlines")}
}

func setImage(d dice, k *types.Kustomization, tag string) {
	image := pick(d, types.Image{NewTag: tag}, types.Image{NewName: tag}, types.Image{Digest: "sha256:0123"})
	image.Name = pick(d, "proxy", "db", "registry.example.org:5000/shop/web")
	k.Images = append(k.Images, image)
}

func mergeSettings(d dice, k *types.Kustomization, tag string) {
	args := types.GeneratorArgs{Name: "settings", Behavior: pick(d, "merge", "replace")}
	args.LiteralSources = []string{"MODE=" + tag, "PORT=9090"}
	if d.oneIn(4) {
		args.Options = &types.GeneratorOptions{DisableNameSuffixHash: true}
	}
	if d.oneIn(3) {
		args.Name = "login"
		k.SecretGenerator = []types.SecretArgs{{GeneratorArgs: args}}
		return
	}
	k.ConfigMapGenerator = []types.ConfigMapArgs{{GeneratorArgs: args}}
}

func ofKind(kind string) *types.Selector {
	return &types.Selector{ResId: resid.ResId{Gvk: resid.Gvk{Kind: kind}}}
}

// selector may match a resource by its written name, a later one, or not at all.
func selector(d dice) *types.Selector {
	s := &types.Selector{}
	for range 1 + d.IntN(2) {
		switch d.IntN(6) {
		case 0:
			s.Kind = pick(d, "Deployment", "Service", "Service.*", "ConfigMap|Secret", "ClusterRole")
		case 1:
			s.Name = pick(d, "web", "x-web", "web-x", ".*e.*", "settings", "reader", "x-.*")
		case 2:
			s.Namespace = pick(d, "default", "shop", "a.*")
		case 3:
			s.Group, s.Version = pick(d, "apps", "rbac.*", ""), pick(d, "v1", "v2", "")
		case 4:
			s.LabelSelector = pick(d, "tier=front", "tier", "!app", "tier notin (back)")
		default:
			s.AnnotationSelector = pick(d, "owner=shop", "!owner")
		}
	}
	return s
}

func patchMetadata(d dice, k *types.Kustomization, tag string) {
	k.Patches = append(k.Patches, types.Patch{Target: selector(d), Patch: pick(d,
		"{kind: Any, metadata: {name: any, labels: {tier: "+tag+"}}}",
		"{kind: Any, metadata: {name: any, annotations: {owner: null}}}",
		"- {op: add, path: /metadata/annotations, value: {only: "+tag+"}}",
		"- {op: add, path: /metadata/labels, value: {}}",
	)})
}

// patchName renames or deletes one resource, in each of the ways that leave a different history.
func patchName(d dice, k *types.Kustomization, tag string) {
	target := ofKind(pick(d, "Service", "ServiceAccount", "Secret", "ClusterRole", "StatefulSet"))
	k.Patches = append(k.Patches, pick(d,
		types.Patch{Target: target, Patch: "- {op: replace, path: /metadata/name, value: " + tag + "}"},
		types.Patch{Target: target, Patch: "{kind: Any, metadata: {name: " + tag + "}}", Options: &types.PatchArgs{AllowNameChange: true}},
		types.Patch{Target: ofKind("CronJob"), Patch: "{kind: Any, metadata: {name: any}, $patch: delete}"},
	))
}

func replace(d dice, k *types.Kustomization, tag string) {
	from := func(kind, name, path string, options *types.FieldOptions) types.Replacement {
		return types.Replacement{Source: &types.SourceSelector{ResId: resid.ResId{Gvk: resid.Gvk{Kind: kind}, Name: name}, FieldPath: path, Options: options}}
	}
	r := pick(d,
		types.Replacement{SourceValue: new(pick(d, tag, "7", "true"))},
		from("Service", "", "", nil),
		from("Deployment", "web", "spec.replicas", nil),
		from("", "settings", pick(d, "data.PORT", "metadata.name"), nil),
		from("Ingress", "web", "spec.rules.[host=shop.example.org].host", &types.FieldOptions{Delimiter: ".", Index: d.IntN(3)}),
	)
	for range 1 + d.IntN(2) {
		r.Targets = append(r.Targets, target(d, tag))
	}
	k.Replacements = append(k.Replacements, types.ReplacementField{Replacement: r})
}

func target(d dice, tag string) *types.TargetSelector {
	t := &types.TargetSelector{
		Select:     selector(d),
		FieldPaths: []string{pick(d, "metadata.annotations.[example.org/"+tag+"]", "metadata.annotations.owner", "extra."+tag+".0", "extra.list.[id=a].value")},
		Options:    &types.FieldOptions{Create: true},
	}
	if d.oneIn(3) {
		t.Select, t.Options.Create = ofKind("Deployment"), d.oneIn(2)
		t.FieldPaths = []string{"spec.template.spec.containers." + pick(d, "0", "*", "[name=app]", "[name=proxy]", "[name=app.*]") + "." +
			pick(d, "image", "env.0.value", "env.[name=LEVEL].value", "args.*")}
	}
	if d.oneIn(3) {
		t.Options.Delimiter, t.Options.Index = pick(d, ":", "/"), d.IntN(4)-1
	}
	for range d.IntN(3) {
		t.Reject = append(t.Reject, selector(d))
	}
	return t
}
