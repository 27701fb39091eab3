package expr

import (
	"slices"
	"strings"
	"unicode"
)

// Disguised returns a Scope in which each secret result is another of the same form, with a cost
// limit of its own. So a resource that comes out the same in both holds no secret.
func (s Scope) Disguised() Scope {
	s.isDisguised, s.budget, s.secrets = true, newBudget(s.compiler.costLimit), map[string]bool{}
	return s
}

// AsGiven returns a text as s would give it. With isSecret, each of its computed parts counts as one.
func (s Scope) AsGiven(text Text, isSecret bool) Text {
	if !s.isDisguised {
		return text
	}
	text = slices.Clone(text)
	for i, part := range text {
		if part.Reads.Any(Secret) || isSecret && part.Provenance == Computed {
			text[i].Text = disguise(part.Text)
		}
	}
	return text
}

func (s Scope) disguised(v Value) Value {
	isSecret := v.Site != nil && v.Site.Reads.Any(Secret)
	switch data := v.Data.(type) {
	case Text:
		v.Data = s.AsGiven(data, false)
	case List:
		data = slices.Clone(data)
		for i := range data {
			data[i] = s.disguised(data[i])
		}
		v.Data = data
	case Object:
		data = slices.Clone(data)
		for i := range data {
			data[i].Key, data[i].Value = s.AsGiven(data[i].Key, false), s.disguised(data[i].Value)
		}
		v.Data = data
	case int64:
		if isSecret {
			v.Data = data + 1
		}
	case float64:
		if isSecret {
			v.Data = data + 1
		}
	}
	return v
}

// disguise changes each letter and digit, so that any piece that a replacement cuts out differs too.
func disguise(text string) string {
	changed := strings.Map(func(r rune) rune {
		switch {
		case r == '9':
			return '0'
		case r == 'z', r == 'Z':
			return r - ('z' - 'a')
		case r > unicode.MaxASCII:
			return 'x'
		case unicode.IsLetter(r), unicode.IsDigit(r):
			return r + 1
		}
		return r
	}, text)
	if changed == text && text != "" {
		return text + "x"
	}
	return changed
}
