package pipeline

import (
	"context"
	"errors"
	"fmt"
	"maps"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/internal/cluster"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/live"
	"github.com/functionkustomize/function-kustomize/internal/value"
)

// fetch answers a step's own requirements, and those that its function asks for, in either field for that.
func (c *call) fetch(ctx context.Context, req *fnv1.RunFunctionRequest, s step, asked *fnv1.Requirements) error {
	selectors := map[string]cluster.Selector{}
	for _, own := range fieldpath.List(s.written, "requirements", "requiredResources") {
		selectors[fieldpath.String(own, "requirementName")] = stepsOwn(own)
	}
	maps.Copy(selectors, selectorsOf(asked.GetResources()))
	var errs [2]error
	req.RequiredResources, errs[0] = c.answer(ctx, selectors)
	req.ExtraResources, errs[1] = c.answer(ctx, selectorsOf(asked.GetExtraResources())) //nolint:staticcheck // Older functions ask there.
	return errors.Join(errs[:]...)
}

func (c *call) answer(ctx context.Context, selectors map[string]cluster.Selector) (map[string]*fnv1.Resources, error) {
	answers := make(map[string]*fnv1.Resources, len(selectors))
	for _, name := range value.Keys(selectors) {
		found, err := c.find(ctx, selectors[name])
		if err != nil {
			return nil, err
		}
		answers[name] = &fnv1.Resources{}
		for _, o := range found {
			content, err := structpb.NewStruct(o)
			if err != nil {
				return nil, fmt.Errorf("the required %s: %w", live.IDOf(o), err)
			}
			answers[name].Items = append(answers[name].Items, &fnv1.Resource{Resource: content})
		}
	}
	return answers, nil
}

// find looks in the file of required resources, and else in the cluster. It notes the secrets that it passes on.
func (c *call) find(ctx context.Context, s cluster.Selector) (found []object, err error) {
	if found = c.required.Find(s); len(found) == 0 {
		found, err = c.options.Cluster.Select(ctx, s)
	}
	for _, o := range found {
		c.result.Secrets = append(c.result.Secrets, SecretsIn(o)...)
	}
	return found, err
}

func stepsOwn(own any) cluster.Selector {
	s := cluster.Selector{
		APIVersion: fieldpath.String(own, "apiVersion"), Kind: fieldpath.String(own, "kind"),
		Namespace: fieldpath.String(own, "namespace"), Name: fieldpath.String(own, "name"), Labels: map[string]string{},
	}
	for key := range fieldpath.Object(own, "matchLabels") {
		s.Labels[key] = fieldpath.String(own, "matchLabels", key)
	}
	return s
}

func selectorsOf(asked map[string]*fnv1.ResourceSelector) map[string]cluster.Selector {
	selectors := make(map[string]cluster.Selector, len(asked))
	for name, s := range asked {
		selectors[name] = cluster.Selector{
			APIVersion: s.GetApiVersion(), Kind: s.GetKind(), Namespace: s.GetNamespace(), Name: s.GetMatchName(), Labels: s.GetMatchLabels().GetLabels(),
		}
	}
	return selectors
}
