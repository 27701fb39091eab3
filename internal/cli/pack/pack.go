// Package pack turns directories on disk into a step's input.
package pack

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
	"github.com/functionkustomize/function-kustomize/internal/engine"
	"github.com/functionkustomize/function-kustomize/internal/fetch/source"
)

// Client-side apply copies a Composition into an annotation, and those stop at 256 KiB.
const largeInput = 200 << 10

// Options are the arguments and flags of the pack command.
type Options struct {
	Dirs  []string
	Into  string
	Step  string
	Check bool
	Push  string
	// Templates are paths on disk.
	Templates []string
	// Fetch allows git bases and URLs, and Helm allows charts.
	Fetch, Helm bool
	// Warn gets each warning.
	Warn func(warning string)
}

// Run packs the directories. It returns the Input as YAML, or "" if that went into a Composition.
func Run(ctx context.Context, o Options) (string, error) {
	disk := engine.NewDisk(ctx, engine.FetchOptions{Fetch: o.Fetch, Helm: o.Helm, Warn: o.Warn})
	defer disk.Close()
	tree, composition, err := o.collect(disk)
	if err != nil {
		return "", err
	}
	if err := tree.verify(); err != nil {
		return "", err
	}
	if len(tree.Secrets) > 0 {
		o.Warn(fmt.Sprintf("Secret material in %s will be readable to all who can read the packed tree; use the step's credentials instead", value.Some(tree.Secrets)))
	}

	input := Input{Tree: tree}
	if input.Templates, err = tree.namesOf(o.Templates); err != nil {
		return "", err
	}
	var artifact *source.Artifact
	if o.Push != "" {
		artifact, err = source.NewArtifact(tree.Files, o.Push)
		if err != nil {
			return "", err
		}
		input.Ref = artifact.Ref
	}
	text, err := input.Text(composition)
	if err != nil {
		return "", err
	}
	if composition != nil {
		if err := o.checkNamed(text, tree, input.Ref); err != nil {
			return "", err
		}
	}
	if len(text) > largeInput {
		o.Warn(fmt.Sprintf("this is %d KiB, and client-side apply stops at 256 KiB; use kubectl apply --server-side, or --push", len(text)>>10))
	}

	if o.Check {
		if text != composition.Text {
			return "", fmt.Errorf("%s is out of date; run this again without --check, and review what that changes", o.Into)
		}
		return "", nil
	}
	if artifact != nil {
		if err := artifact.Push(ctx); err != nil {
			return "", err
		}
	}
	if o.Into != "" {
		return "", replaceFile(o.Into, text)
	}
	return text, nil
}

// collect returns the tree, and the Composition if there is one. Its step says
// how the tree is built, where its paths start, and what else it needs.
func (o Options) collect(disk *engine.Disk) (*Tree, *Composition, error) {
	if o.Into == "" {
		tree, err := Collect(disk, o.Dirs, engine.InputsOptions{NeedsValues: len(o.Templates) > 0})
		if err == nil {
			tree.makeRoom()
		}
		return tree, nil, err
	}
	data, err := os.ReadFile(o.Into)
	if err != nil {
		return nil, nil, err
	}
	composition, err := ParseComposition(string(data), o.Step)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", o.Into, err)
	}
	options, err := composition.buildOptions()
	if err != nil {
		return nil, nil, fmt.Errorf("%s: kinds: %w", o.Into, err)
	}
	options.NeedsValues = len(o.Templates) > 0 || composition.input["templates"] != nil || composition.input["substitute"] != nil
	tree, err := Collect(disk, o.Dirs, options)
	if err != nil {
		return nil, nil, err
	}
	if composition.HasKustomization() {
		tree.Nest()
	}
	if err := composition.addIncluded(tree, o.Dirs, options); err != nil {
		return nil, nil, err
	}
	return tree, composition, composition.addNamed(tree, o.Push)
}

// checkNamed refuses an updated Composition whose step names a path that it lacks. If
// some XRs do without that path, the step works for those, and only --check refuses it.
func (o Options) checkNamed(text string, tree *Tree, ref string) error {
	updated, err := ParseComposition(text, o.Step)
	if err != nil {
		return err
	}
	always, all := updated.lacks(tree, ref)
	if len(all) == 0 {
		return nil
	}
	err = fmt.Errorf("the step names %s, which is not packed; what is packed starts at %s", value.Some(all), value.Some(tree.Roots))
	if o.Check || len(always) > 0 {
		return err
	}
	o.Warn(err.Error())
	return nil
}

// replaceFile leaves either the old content or the new, whatever happens.
func replaceFile(path, text string) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	next, err := os.CreateTemp(filepath.Dir(path), ".pack-*")
	if err != nil {
		return err
	}
	defer os.Remove(next.Name())
	_, err = next.WriteString(text)
	if err := errors.Join(err, next.Chmod(info.Mode()), next.Close()); err != nil {
		return err
	}
	return os.Rename(next.Name(), path)
}
