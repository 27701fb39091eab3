package engine

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/kustomize/api/pkg/loader"
	"sigs.k8s.io/kustomize/api/provider"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/kio"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// krmConfig is the functionConfig of a ResourceList.
type krmConfig struct {
	metav1.TypeMeta `json:",inline"`

	Metadata     map[string]any           `json:"metadata"`
	Kinds        []v1beta1.Kind           `json:"kinds"`
	Patches      []types.Patch            `json:"patches"`
	Replacements []types.ReplacementField `json:"replacements"`
}

// RunKRM acts as a plugin of somebody else's Kustomize. It applies the patches
// and replacements of a ResourceList's functionConfig to its items, and writes
// the list to out. Paths start at the working directory.
func RunKRM(resourceList []byte, out io.Writer) error {
	if _, err := document.Values(resourceList); err != nil {
		return fmt.Errorf("standard input: %w", err)
	}
	list := &kio.ByteReadWriter{Reader: bytes.NewReader(resourceList), Writer: out, OmitReaderAnnotations: true, KeepReaderAnnotations: true}
	items, err := list.Read()
	if err != nil || list.FunctionConfig == nil {
		return errors.New("standard input is not a ResourceList with a functionConfig; see krm --help")
	}
	config, err := readKRMConfig(list.FunctionConfig)
	if err != nil {
		return fmt.Errorf("functionConfig: %w", err)
	}
	m := resmap.New()
	r := newRun(filesys.MakeFsOnDisk(), workingDir(), build.Request{Kinds: config.Kinds})
	err = r.do(func() error {
		for _, item := range items {
			if err := errors.Join(item.DeAnchor(), m.Append(&resource.Resource{RNode: *item})); err != nil {
				return err
			}
		}
		return r.edit(m, config)
	})
	if err != nil {
		return err
	}
	return list.Write(m.ToRNodeSlice())
}

func readKRMConfig(n *kyaml.RNode) (krmConfig, error) {
	var config krmConfig
	if err := n.DeAnchor(); err != nil {
		return config, err
	}
	data, err := n.MarshalJSON()
	if err != nil {
		return config, err
	}
	if err := v1beta1.UnmarshalStrict(data, &config); err != nil {
		return config, err
	}
	for i, k := range config.Kinds {
		if err := k.Validate(); err != nil {
			return config, fmt.Errorf("kinds[%d]: %w", i, err)
		}
	}
	return config, nil
}

// edit runs the transformers that a kustomization with these fields would.
func (r *run) edit(m resmap.ResMap, config krmConfig) error {
	deps := provider.NewDefaultDepProvider()
	helpers := resmap.NewPluginHelpers(loader.NewFileLoaderAtCwd(r.files), deps.GetFieldValidator(),
		resmap.NewFactory(deps.GetResourceFactory()), types.DisabledPluginConfig())
	apply := func(kind string, fields any) error {
		text, err := yaml.Marshal(fields)
		if err != nil {
			return err
		}
		t := internals.NewTransformer(kind)
		if err := t.Config(helpers, text); err != nil {
			return err
		}
		defer m.DropEmpties()
		return t.Transform(m)
	}
	for _, p := range config.Patches {
		if err := apply("PatchTransformer", p); err != nil {
			return err
		}
	}
	return apply("ReplacementTransformer", map[string]any{"replacements": config.Replacements})
}
