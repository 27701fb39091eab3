package test

import (
	"encoding/xml"
	"testing"
	"time"

	"github.com/functionkustomize/function-kustomize/test/fixture"
)

func TestJUnit(t *testing.T) {
	got := fixture.Must(JUnit([]Outcome{{File: "a", Name: "one", Took: time.Second}, {File: "a", Name: "two", Faults: []string{"x < y", "z"}}, {File: "b", Name: "one"}}))
	fixture.Same(t, "Each file is a suite.", xml.Header+`<testsuites>
  <testsuite name="a" tests="2" failures="1">
    <testcase name="one" classname="a" time="1.000"></testcase>
    <testcase name="two" classname="a" time="0.000">
      <failure message="x &lt; y">x &lt; y&#xA;z</failure>
    </testcase>
  </testsuite>
  <testsuite name="b" tests="1" failures="0">
    <testcase name="one" classname="b" time="0.000"></testcase>
  </testsuite>
</testsuites>
`, string(got))
}
