package test

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	File    string        `xml:"classname,attr"`
	Seconds string        `xml:"time,attr"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit returns the outcomes as the XML that CI systems read, with a suite for each file.
func JUnit(outcomes []Outcome) ([]byte, error) {
	var report struct {
		XMLName xml.Name     `xml:"testsuites"`
		Suites  []junitSuite `xml:"testsuite"`
	}
	for _, o := range outcomes {
		if n := len(report.Suites); n == 0 || o.File != report.Suites[n-1].Name {
			report.Suites = append(report.Suites, junitSuite{Name: o.File})
		}
		suite, c := &report.Suites[len(report.Suites)-1], junitCase{Name: o.Name, File: o.File, Seconds: fmt.Sprintf("%.3f", o.Took.Seconds())}
		if len(o.Faults) > 0 {
			suite.Failures++
			c.Failure = &junitFailure{o.Faults[0], strings.Join(o.Faults, "\n")}
		}
		suite.Tests, suite.Cases = suite.Tests+1, append(suite.Cases, c)
	}
	text, err := xml.MarshalIndent(report, "", "  ")
	return slices.Concat([]byte(xml.Header), text, []byte("\n")), err
}
