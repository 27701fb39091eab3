package resource_test

import (
	"testing"

	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

// These keys are stored on live objects. A change here deletes them.
func TestWrittenKey(t *testing.T) {
	for want, c := range map[string]struct {
		object, hash  string
		clusterScoped bool
	}{
		"service/a":                  {object: "{apiVersion: v1, kind: Service, metadata: {name: a}}"},
		"deployment.apps/ns/A":       {object: "{apiVersion: apps/v1, kind: Deployment, metadata: {name: A, namespace: ns}}"},
		"configmap/a-2222222222":     {object: "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}", hash: "2222222222"},
		"bucket.s3.aws.upbound.io/a": {object: "{apiVersion: s3.aws.upbound.io/v1beta1, kind: Bucket, metadata: {name: a, namespace: ns}}", clusterScoped: true},
	} {
		r := fixture.Resource(t, "", c.object)
		r.Facts.Hash, r.Facts.ClusterScopedInKeys = c.hash, c.clusterScoped
		fixture.Same(t, c.object, want, r.WrittenKey())
	}
}

func TestKeyOf(t *testing.T) {
	resources := []resource.Resource{
		{Key: "one", Pin: "pin", DefaultKey: "pod/twin", WrittenName: "twin"},
		{Key: "two", WrittenName: "twin"},
		{Key: "three", WrittenName: "pin"},
		{Key: "four", WrittenName: "only"},
	}
	for i := range resources {
		resources[i].Facts = &build.Facts{}
	}
	observed := fixture.Observed(t, map[string]string{"theirs": "{}"})
	for name, want := range map[string]string{"two": "two", "theirs": "theirs", "pin": "one", "pod/twin": "one", "only": "four", "twin": "", "typo": "", "": ""} {
		got, err := resource.KeyOf(name, 0, resources, observed)
		if got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q and %v, want %q", name, got, err, want)
		}
	}
}
