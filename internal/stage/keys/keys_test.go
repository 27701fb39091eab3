package keys

import (
	"testing"

	"github.com/functionkustomize/function-kustomize/internal/model/resource"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

const defaultKey = "queue.sqs.aws.upbound.io/jobs"

func queue(name string) string {
	return "{apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue, metadata: {name: " + name + "}}"
}

// built returns the Queue that is written as jobs, under a prefix.
func built(t *testing.T, prefix, pin string) resource.Resource {
	t.Helper()
	r := fixture.Resource(t, "", queue(prefix+"jobs"))
	r.Pin, r.WrittenName, r.Facts.WrittenName, r.Facts.Managed = pin, "jobs", "jobs", true
	return r
}

func TestAssign(t *testing.T) {
	for name, c := range map[string]struct {
		reason    string
		resources []resource.Resource
		observed  map[string]string
		// want is nil if the stage must fail.
		want []string
	}{
		"WrittenName": {reason: "A prefix is in no key.", resources: []resource.Resource{built(t, "a-", "")}, want: []string{defaultKey}},
		"Pin":         {reason: "A new resource takes its pin.", resources: []resource.Resource{built(t, "a-", "pin")}, want: []string{"pin"}},
		"UsedTwice": {
			reason: "Copies of a base go by their final names.", resources: []resource.Resource{built(t, "a-", ""), built(t, "b-", "")},
			want: []string{"queue.sqs.aws.upbound.io/a-jobs", "queue.sqs.aws.upbound.io/b-jobs"},
		},
		"SameName": {
			reason: "The observed resource of its name decides before a pin.", resources: []resource.Resource{built(t, "a-", "pin")},
			observed: map[string]string{"theirs": queue("a-jobs"), "pin": queue("other")}, want: []string{"theirs"},
		},
		"ObservedDefault": {
			reason: "A new pin does not move an observed resource.", resources: []resource.Resource{built(t, "b-", "pin")},
			observed: map[string]string{defaultKey: queue("a-jobs")}, want: []string{defaultKey},
		},
		"OneKeyTwice": {reason: "Two resources cannot share a key.", resources: []resource.Resource{built(t, "a-", "pin"), built(t, "b-", "pin")}},
	} {
		t.Run(name, func(t *testing.T) {
			observed := fixture.Observed(t, c.observed)
			keyed, err := Assign(c.resources, Options{Observed: observed})
			var got []string
			for _, r := range keyed {
				got = append(got, r.Key)
				fixture.Same(t, "Each has the observed resource of its key.", true, r.Live == observed.Get(r.Key))
			}
			fixture.Same(t, c.reason, c.want, got)
			fixture.Same(t, c.reason, c.want == nil, err != nil)
			fixture.Same(t, "What the stage was given is unchanged.", "", c.resources[0].Key)
		})
	}
}
