package diff

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/cli/pipeline"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// What stands in the place of a secret, and of an old value that is not known to be none.
const (
	Masked = "(secret)"
	Hidden = "(hidden)"
)

const hiddenNote = "an old value is hidden, as it may be a secret; it shows if the live Composition is in the dump, and gives that value"

// A shorter secret, such as 1 or on, is in too many texts. It masks only a field that is just that.
const shortestPart = 4

// A mask hides the fields that hold one of an XR's secrets.
type mask struct {
	secrets []string
	whole   map[string]bool
	// parts has the longest first.
	parts []string
	// inNames is set if a resource's name may hold one.
	inNames bool
	// isExplained reports whether an old value is known to come from the XR or a Composition.
	isExplained func(v any) bool
}

func newMask(secrets []string) mask {
	m := mask{secrets: secrets, whole: map[string]bool{}}
	for _, secret := range secrets {
		// The function itself may encode a secret, or escape it for a container or in JSON.
		inJSON, _ := json.Marshal(secret) //nolint:errchkjson // A string always encodes.
		plainJSON, _ := value.Text([]any{secret})
		for _, form := range []string{
			secret, strings.TrimSpace(secret), base64.StdEncoding.EncodeToString([]byte(secret)), string(inJSON[1 : len(inJSON)-1]), plainJSON[2 : len(plainJSON)-2],
		} {
			if form == "" || m.whole[form] {
				continue
			}
			m.whole[form] = true
			if len(strings.TrimSpace(secret)) >= shortestPart && withoutDollars(form) != "" {
				m.parts = append(m.parts, form)
			}
		}
	}
	slices.SortStableFunc(m.parts, func(a, b string) int { return len(b) - len(a) })
	return m
}

func withoutDollars(text string) string { return strings.ReplaceAll(text, "$", "") }

func (m mask) hides(v any) bool {
	text, err := value.Text(v)
	if err != nil {
		return false
	}
	plain := withoutDollars(text)
	return m.whole[text] || m.whole[strings.ReplaceAll(text, "$$", "$")] ||
		slices.ContainsFunc(m.parts, func(part string) bool { return strings.Contains(plain, withoutDollars(part)) })
}

// inText returns a message or a path without the secrets in it.
func (m mask) inText(text string) string {
	for _, part := range m.parts {
		text = strings.ReplaceAll(text, part, Masked)
	}
	return text
}

// inName is inText for a key or a name. Those often equal a secret's user or database by design, and then stay.
func (m mask) inName(text string) string {
	if m.inNames {
		return m.inText(text)
	}
	return text
}

// field returns an edit as it may be shown. If either side holds a secret, both are masked.
// IsPlain says that no old value of its resource is one.
func (m mask) field(e edit, isPlain bool) Field {
	f := Field{Path: m.inText(e.path), Before: e.before, After: e.after}
	switch {
	case m.hides(e.before) || m.hides(e.after):
		f.Masked = true
		if e.before != nil {
			f.Before = Masked
		}
		if e.after != nil {
			f.After = Masked
		}
	case !isPlain && !e.isOrder && isTextOrNumber(e.before) && !m.isExplained(e.before):
		f.Before, f.Masked = Hidden, true
	}
	return f
}

func isTextOrNumber(v any) bool {
	switch v.(type) {
	case string, int64, float64:
		return v != ""
	}
	return false
}

// scalars is a set of values, as text.
type scalars map[string]bool

// add adds each scalar in a plain value.
func (s scalars) add(v any) {
	_, _ = value.Map(v, func(leaf any) (any, error) {
		text, _ := value.Text(leaf) // Null is empty.
		s[text] = true
		return leaf, nil
	})
}

func (s scalars) has(v any) bool {
	text, _ := value.Text(v)
	return s[text]
}

// maskFor gathers the secrets that this Composition or the live one may have put into an XR's resources.
func (d *differ) maskFor(ctx context.Context, xr object, observed live.ByKey, result pipeline.Result, applied map[string]object, above ancestry) mask {
	secrets := slices.Concat(above.secrets, result.Secrets, d.Runner.SecretsAtHand(xr))
	for _, r := range slices.AppendSeq(slices.Collect(maps.Values(observed)), maps.Values(applied)) {
		secrets = append(secrets, pipeline.SecretsIn(r)...)
	}
	// Most XRs have no old value to explain, and are spared the second run.
	before := sync.OnceValue(func() (before pipeline.Result) {
		if d.live != nil {
			before, _ = d.live.Run(ctx, xr, observed) // After an error it has what it got to, which explains less.
		}
		return before
	})
	inNames := result.HasSecretInName() || len(above.secrets) > 0
	if d.live != nil && d.live.MayReadSecrets() {
		secrets, inNames = append(secrets, before().Secrets...), inNames || before().HasSecretInName()
	}
	explained := sync.OnceValue(func() scalars {
		all := scalars{}
		all.add(xr)
		for _, run := range []pipeline.Result{result, before()} {
			for _, r := range run.Made() {
				all.add(normalized(r))
			}
		}
		return all
	})
	m := newMask(secrets)
	m.inNames, m.isExplained = inNames, func(v any) bool { return explained().has(v) }
	return m
}
