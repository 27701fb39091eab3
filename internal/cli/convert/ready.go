package convert

import (
	"cmp"
	"fmt"
	"strings"
)

// readiness returns the ready annotation for some checks, or "" if they are the default.
func readiness(checks []readinessCheck) (string, error) {
	var tests []string
	for i, c := range checks {
		test, err := c.test()
		if err != nil {
			return "", fmt.Errorf("readinessChecks[%d]: %w", i, err)
		}
		tests = append(tests, test)
	}
	if test := strings.Join(tests, " && "); test != conditionTest("Ready", "True") {
		return test, nil
	}
	return "", nil
}

func (c readinessCheck) test() (string, error) {
	switch c.Type {
	case "None":
		return "true", nil
	case "MatchCondition":
		return conditionTest(cmp.Or(c.MatchCondition.Type, "Ready"), cmp.Or(c.MatchCondition.Status, "True")), nil
	}
	path, err := parsePath(c.FieldPath)
	if err != nil {
		return "", fmt.Errorf("fieldPath: %w", err)
	}
	field := read{variable: "self", path: path}
	wanted, isMatch := map[string]any{"MatchString": c.MatchString, "MatchInteger": c.MatchInteger, "MatchTrue": true, "MatchFalse": false}[c.Type]
	switch {
	case isMatch:
		return field.text(-1) + " == " + literal(wanted).text, nil
	case c.Type == "NonEmpty":
		return field.test(), nil
	}
	return "", fmt.Errorf("there is no type %q", c.Type)
}

func conditionTest(name, status string) string {
	if status == "Unknown" { // So is one that is not there.
		return fmt.Sprintf("!self.?status.conditions.orValue([]).exists(c, c.type == %s && c.status != 'Unknown')", quote(name))
	}
	return fmt.Sprintf("self.status.conditions.exists(c, c.type == %s && c.status == %s)", quote(name), quote(status))
}
