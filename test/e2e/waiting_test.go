//go:build e2e

package e2e

import "strings"

const (
	queueKey   = "queue.sqs.aws.upbound.io/jobs"
	roleKey    = "role.iam.aws.upbound.io/role"
	triggerKey = "eventsourcemapping.lambda.aws.upbound.io/trigger"

	queueURL    = "https://sqs.eu-west-1.amazonaws.com/123456789012/jobs"
	queueARN    = "arn:aws:sqs:eu-west-1:123456789012:jobs"
	functionARN = "arn:aws:lambda:eu-west-1:123456789012:function:fn"
)

func lambdaWaitsForQueue(s scene) {
	s.run("OneStep", func(s scene) { loseQueue(s, s.example("serverless", "composition.yaml")) })
	s.run("FirstOfTwoSteps", func(s scene) { loseQueue(s, s.read("testdata/first-step-waits.yaml")) })
	s.run("SecondOfTwoSteps", func(s scene) { loseQueue(s, s.read("testdata/second-step-waits.yaml")) })
}

func loseQueue(s scene, composition object) {
	c := s.create(composition, s.example("serverless", "claim.yaml"))
	want := func(url string) object { return object{"LOG_LEVEL": "info", "BATCH_SIZE": "10", "QUEUE_URL": url} }

	// The queue is ready but has no URL, so only the wait holds the Lambda back.
	c.provide(queueKey, nil)
	c.awaitNotRendered("Waiting", lambdaKey+" waits for")
	c.reconcile()
	s.check("the Lambda, before there is a URL", object(nil), c.composed()[lambdaKey])
	s.check("Ready, while the Lambda is held back", "False", c.xr().condition("Ready").text("status"))

	c.provide(queueKey, object{"arn": queueARN, "url": queueURL})
	c.awaitVariables(want(queueURL))
	for key := range c.composed() {
		c.provide(key, nil)
	}
	// A provider fills in what the spec left out.
	s.patch(c.resource(lambdaKey), "", "provider", object{"spec": object{"forProvider": object{"memorySize": 128}}})
	c.awaitReady()
	c.reconcile()
	lambda, queue := c.resource(lambdaKey), c.resource(queueKey)

	s.delete(queue)
	c.awaitNotRendered("Waiting", lambdaKey+" waits for")
	c.awaitCondition(c.manifest, "Ready", "False")
	c.reconcile()
	if c.resource(queueKey).text("metadata.uid") == queue.text("metadata.uid") {
		s.Fatal("the deleted queue is still there")
	}
	// The whole object: its UID, resourceVersion, generation and managed fields too.
	waiting := c.resource(lambdaKey)
	s.check("the Lambda, while it waits", lambda, waiting)
	s.check("who manages memorySize", []string{"provider"}, managers(waiting, "f:spec.f:forProvider.f:memorySize"))

	c.provide(queueKey, object{"arn": queueARN, "url": queueURL + "-2"})
	c.awaitVariables(want(queueURL + "-2"))
	c.awaitReady()
	s.check("the Lambda's UID", lambda.text("metadata.uid"), c.resource(lambdaKey).text("metadata.uid"))
	c.remove()
}

func managers(o object, field string) []string {
	var names []string
	for _, entry := range o.list("metadata.managedFields") {
		if entry.at("fieldsV1."+field) != nil {
			name, _, _ := strings.Cut(entry.text("manager"), "/")
			names = append(names, name)
		}
	}
	return names
}

// serverless creates the serverless example, and takes it as far as Ready.
func (s scene) serverless() *claim {
	c := s.create(s.example("serverless", "composition.yaml"), s.example("serverless", "claim.yaml"))
	c.provide(queueKey, object{"arn": queueARN, "url": queueURL})
	c.provide(lambdaKey, object{"arn": functionARN})
	c.provide(roleKey, nil)
	c.provide(triggerKey, nil)
	s.check("the trigger's source", queueARN, c.resource(triggerKey).text("spec.forProvider.eventSourceArn"))
	c.awaitReady()

	want := map[string]string{"queueUrl": queueURL, "functionArn": functionARN}
	s.await("the claim's status", want, func() any {
		status := s.get(c.manifest).child("status")
		return map[string]string{"queueUrl": status.text("queueUrl"), "functionArn": status.text("functionArn")}
	})
	s.await("the claim's connection details", want, func() any {
		return s.secret(c.manifest.text("metadata.namespace"), c.manifest.text("spec.writeConnectionSecretToRef.name"))
	})
	return c
}
