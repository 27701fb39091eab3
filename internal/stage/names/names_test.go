package names

import (
	"strings"
	"testing"

	"github.com/functionkustomize/function-kustomize/internal/model/resource"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

func TestCheck(t *testing.T) {
	const lambda = "apiVersion: lambda.aws.upbound.io/v1beta2, kind: Function, "
	long := strings.Repeat("a", maxLambdaName+1)
	for name, c := range map[string]struct {
		reason, fields, live string
		// want is the start of the error.
		want string
	}{
		"Plain":    {reason: "Dashes and dots will do.", fields: "kind: Pod, metadata: {name: a-b.c}"},
		"Capital":  {reason: "Crossplane refuses a capital.", fields: "kind: Pod, metadata: {name: A}", want: `Pod "A": Crossplane refuses`},
		"Live":     {reason: "A live one has shown that its name will do.", fields: "kind: Pod, metadata: {name: A}", live: "{}"},
		"Role":     {reason: "A Role may have colons.", fields: "apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: 'a:b'}"},
		"Lambda":   {reason: "AWS has a shorter limit.", fields: lambda + "metadata: {name: " + long + "}", want: `Function "` + long + `": its name in AWS would have 65`},
		"External": {reason: "That is for the external name.", fields: lambda + "metadata: {name: " + long + ", annotations: {crossplane.io/external-name: a}}"},
		"ARN":      {reason: "An ARN is no name.", fields: lambda + "metadata: {name: a, annotations: {crossplane.io/external-name: 'arn:" + long + "'}}"},
		"ACK": {
			reason: "ACK has the name in its spec.", want: `Function "a": its name in AWS`,
			fields: "apiVersion: lambda.services.k8s.aws/v1alpha1, kind: Function, metadata: {name: a}, spec: {name: " + long + "}",
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := fixture.Resource(t, "key", "{"+c.fields+"}")
			r.Live = fixture.Live(t, c.live)
			fixture.Fails(t, c.reason, c.want, Check([]resource.Resource{r}))
		})
	}
}
