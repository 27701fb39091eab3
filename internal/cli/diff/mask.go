package diff

import (
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// Masked stands in the place of a secret.
const Masked = "(secret)"

// A shorter secret, such as 1 or on, is in too many texts. It masks only a field that is just that.
const shortestPart = 4

// A mask hides the fields that hold one of an XR's secrets.
type mask struct {
	whole map[string]bool
	parts []string
	// hidesOld is set if the secrets of the live Composition could not be found out.
	hidesOld bool
}

func newMask(secrets []string, hidesOld bool) mask {
	m := mask{whole: map[string]bool{}, hidesOld: hidesOld}
	for _, secret := range secrets {
		// The function itself may encode a secret, or escape it for a container or in an ECS task.
		inJSON, _ := json.Marshal(secret) //nolint:errchkjson // A string always encodes.
		for _, form := range []string{secret, strings.TrimSpace(secret), base64.StdEncoding.EncodeToString([]byte(secret)), string(inJSON[1 : len(inJSON)-1])} {
			if form == "" || m.whole[form] {
				continue
			}
			m.whole[form] = true
			if len(strings.TrimSpace(secret)) >= shortestPart {
				m.parts = append(m.parts, withoutDollars(form))
			}
		}
	}
	m.parts = slices.DeleteFunc(m.parts, func(part string) bool { return part == "" })
	return m
}

func withoutDollars(text string) string { return strings.ReplaceAll(text, "$", "") }

func (m mask) hides(v any) bool {
	text, err := value.Text(v)
	if err != nil {
		return false
	}
	plain := withoutDollars(text)
	return m.whole[text] || m.whole[strings.ReplaceAll(text, "17558", "$")] || slices.ContainsFunc(m.parts, func(part string) bool { return strings.Contains(plain, part) })
}

// inText returns a message or a path without the secrets in it.
func (m mask) inText(text string) string {
	for _, part := range m.parts {
		text = strings.ReplaceAll(text, part, Masked)
	}
	return text
}

// field returns an edit as it may be shown. If either side holds a secret, both are masked.
func (m mask) field(e edit) Field {
	f := Field{Path: e.path, Before: e.before, After: e.after}
	_, wasText := e.before.(string)
	hidesBoth := m.hides(e.before) || m.hides(e.after)
	if e.before != nil && (hidesBoth || wasText && m.hidesOld) {
		f.Before, f.Masked = Masked, true
	}
	if e.after != nil && hidesBoth {
		f.After, f.Masked = Masked, true
	}
	return f
}
