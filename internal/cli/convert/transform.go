package convert

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// transformed returns a value after some transforms.
func (l *locals) transformed(v code, transforms []transform) (code, error) {
	for i, t := range transforms {
		var err error
		switch t.Type {
		case "math":
			v, err = calculated(v, t)
		case "map":
			v = l.lookup(t.Map, "", v)
		case "match":
			v, err = l.matched(l.operand(v), t.Match)
		case "string":
			v, err = l.edited(v, t.String)
		case "convert":
			v, err = converted(l.operand(v), t.Convert.ToType, cmp.Or(t.Convert.Format, "none"))
		default:
			err = fmt.Errorf("there is no type %q", t.Type)
		}
		if err != nil {
			return code{}, fmt.Errorf("transforms[%d]: %w", i, err)
		}
	}
	return v, nil
}

func calculated(v code, t transform) (code, error) {
	switch m := t.Math; {
	case v.is != unknown && v.is != intType && v.is != numberType:
		return code{}, errors.New("calculates with what is no number")
	case cmp.Or(m.Type, "Multiply") == "Multiply" && m.Multiply != nil && v.is == intType:
		return operation(intType, product, "%s * %d", v.upTo(product), *m.Multiply), nil
	case cmp.Or(m.Type, "Multiply") == "Multiply" && m.Multiply != nil:
		return operation(numberType, product, "double(%s) * %d.0", v, *m.Multiply), nil
	case m.Type == "ClampMin" && m.ClampMin != nil:
		return clamped(v, "math.greatest", "<", *m.ClampMin), nil
	case m.Type == "ClampMax" && m.ClampMax != nil:
		return clamped(v, "math.least", ">", *m.ClampMax), nil
	}
	return code{}, errors.New("needs a multiply, a clampMin or a clampMax, as its type says")
}

func clamped(v code, function, beyond string, bound int64) code {
	if v.is == intType {
		return call(intType, "%s(%s, %d)", function, v, bound)
	}
	// Only the whole part of a number is compared.
	c := v.named(func(v code) code { return choice(fmt.Sprintf("int(%s) %s %d", v, beyond, bound), literal(bound), v) })
	c.is = numberType
	return c
}

// lookup returns the value for a key in a table, which becomes a local.
func (l *locals) lookup(table map[string]any, sign string, key code) code {
	var types []valueType
	for _, v := range table {
		types = append(types, literal(v).is)
	}
	found := call(unknown, "%s[%s%s]", l.add(l.topic+"-map", plainNode(table)).text(-1), sign, l.operand(key))
	if len(slices.Compact(types)) == 1 {
		found.is = types[0]
	}
	return found
}

func (l *locals) matched(v code, m matchTransform) (code, error) {
	table := map[string]any{}
	for _, p := range slices.Backward(m.Patterns) {
		switch _, err := regexp.Compile(p.Regexp); {
		case err != nil:
			return code{}, err
		case p.Type == "regexp":
			table = nil
		case cmp.Or(p.Type, "literal") != "literal":
			return code{}, fmt.Errorf("there is no pattern of type %q", p.Type)
		case table != nil:
			table[p.Literal] = p.Result
		}
	}
	fallback := func(v code) code {
		if m.FallbackTo == "Input" {
			return v
		}
		return l.operand(literal(m.FallbackValue))
	}
	return v.named(func(v code) code {
		result := fallback(v)
		if len(table) > 2 {
			found := l.lookup(table, "?", v)
			_, either := result.beside(found)
			either.text, either.isDyn = fmt.Sprintf("%s.orValue(%s)", found, result), true
			return either
		}
		for _, p := range slices.Backward(m.Patterns) {
			test := v.text + " == " + quote(p.Literal)
			if p.Type == "regexp" {
				test = v.text + ".matches(" + quote(p.Regexp) + ")"
			}
			result = choice(test, l.operand(literal(p.Result)), result)
		}
		return result
	}), nil
}

func (l *locals) edited(v code, s stringTransform) (code, error) {
	if cmp.Or(s.Type, "Format") == "Format" {
		return l.format(s.Format, v)
	}
	v = l.operand(v)
	switch isScalar := v.is != listType && v.is != mapType; {
	case s.Type == "Join":
		return joined(v, s.Join.Separator), nil
	case s.Type == "Convert" && s.Convert == "ToJson":
		return asJSON(v), nil
	case s.Type == "Convert" && digests[s.Convert] != "":
		return call(textType, "%s(%s)", digests[s.Convert], textOrJSON(v)), nil
	case !isScalar:
		return code{}, errors.New("takes a list or a map for text, in Go's own notation")
	case s.Type == "Convert" && recodings[s.Convert] != "":
		return call(textType, recodings[s.Convert], asText(v)), nil
	case s.Type == "TrimPrefix":
		return call(textType, "regex.replace(%s, %s, '')", asText(v), quote("^"+regexp.QuoteMeta(s.Trim))), nil
	case s.Type == "TrimSuffix":
		return call(textType, "regex.replace(%s, %s, '')", asText(v), quote(regexp.QuoteMeta(s.Trim)+"$")), nil
	case s.Type == "Replace":
		return call(textType, "%s.replace(%s, %s)", asText(v).dot(), quote(s.Replace.Search), quote(s.Replace.Replace)), nil
	case s.Type == "Regexp":
		_, err := regexp.Compile(s.Regexp.Match)
		return call(textType, "regex.group(%s, %s, %d)", asText(v), quote(s.Regexp.Match), s.Regexp.Group), err
	}
	return code{}, fmt.Errorf("there is no string transform %s", strings.TrimSpace(s.Type+" "+s.Convert))
}

var (
	digests   = map[string]string{"ToSha1": "sha1", "ToSha256": "sha256", "ToSha512": "sha512", "ToAdler32": "adler32"}
	recodings = map[string]string{"ToUpper": "upper(%s)", "ToLower": "lower(%s)", "ToBase64": "base64.encode(bytes(%s))", "FromBase64": "string(base64.decode(%s))"}
)

func joined(list code, separator string) code {
	join := func(list code) code {
		return call(textType, "%s.map(entry, string(entry)).join(%s)", list.dot(), quote(separator))
	}
	if len(separator) <= 1 {
		return join(list)
	}
	// Patch-and-transform writes the separator after each entry, and then takes only its last byte off.
	return list.named(func(list code) code {
		return choice(list.text+" == []", literal(""), operation(textType, sum, "%s + %s", join(list), quote(separator[:len(separator)-1])))
	})
}

// asJSON returns a value as Go's json.Marshal writes it, which escapes what HTML would read.
func asJSON(v code) code {
	if slices.Contains([]valueType{intType, numberType, booleanType}, v.is) {
		return call(textType, "json.encode(%s)", v)
	}
	return call(textType, `json.encode(%s).replace('&', r'\u0026').replace('<', r'\u003c').replace('>', r'\u003e')`, v)
}

func textOrJSON(v code) code {
	switch v.is {
	case textType:
		return v
	case unknown:
		return v.named(func(v code) code { return choice("type("+v.text+") == string", v, asJSON(v)) })
	default:
		return asJSON(v)
	}
}

func converted(v code, to, format string) (code, error) {
	// byType uses one conversion for a boolean or a text, and another for the rest.
	byType := func(odd valueType, name string, forOdd, forRest func(code) code) code {
		switch v.is {
		case odd:
			return forOdd(v)
		case unknown:
			return v.named(func(v code) code { return choice("type("+v.text+") == "+name, forOdd(v), forRest(v)) })
		default:
			return forRest(v)
		}
	}
	by := func(is valueType, format string) func(code) code {
		return func(v code) code { return call(is, format, v) }
	}
	same := func(v code) code { return v }
	oneOrZero := func(v code) code { return choice(v.upTo(comparison), literal(int64(1)), literal(int64(0))) }
	var c code
	switch to + " " + format {
	case "string none":
		c = asText(v)
	case "int none", "int64 none":
		c = byType(booleanType, "bool", oneOrZero, by(intType, "int(%s)"))
	case "float64 none":
		c = byType(booleanType, "bool", oneOrZero, by(numberType, "double(%s)"))
		c.is = numberType
	case "float64 quantity":
		c = byType(textType, "string", by(numberType, "quantity(%s)"), same)
		c.is = numberType
	case "bool none":
		c = byType(textType, "string", by(booleanType, "bool(%s)"), func(v code) code { return operation(booleanType, comparison, "%s in [true, 1]", v.upTo(sum)) })
	case "object json":
		c = code{text: "json.decode(" + v.text + ")", is: mapType, isDyn: true}
	case "array json":
		c = code{text: "json.decode(" + v.text + ")", is: listType, isDyn: true}
	default:
		return code{}, fmt.Errorf("there is no conversion to %s with the format %s", to, format)
	}
	return c, nil
}
