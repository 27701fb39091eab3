package expr_test

import (
	"strings"
	"testing"

	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/test/fixture"
)

func evaluate(t *testing.T, written any, options expr.Options) (expr.Value, error) {
	t.Helper()
	req := fixture.Request(t, "{a: x, own: own, list: [x, z], size: 3}", map[string]string{"queue": "{status: {url: u, list: [], none: null}}"})
	return fixture.Scope(t, req).Evaluate(written, expr.Path{"at"}, options)
}

// spell writes a text with (literals), [what is computed] and {secrets}.
func spell(text expr.Text) string {
	var b strings.Builder
	for _, part := range text {
		switch {
		case part.Text == "":
		case part.Reads.Any(expr.Secret):
			b.WriteString("{" + part.Text + "}")
		case part.Provenance == expr.Computed:
			b.WriteString("[" + part.Text + "]")
		case part.Provenance == expr.Literal:
			b.WriteString("(" + part.Text + ")")
		default:
			b.WriteString(part.Text)
		}
	}
	return b.String()
}

func TestProvenance(t *testing.T) {
	for name, c := range map[string]struct{ reason, written, want string }{
		"Template":     {"Text outside expressions is the Composition's.", "a-${xr.a}-$${b}", "a-[x]-${b}"},
		"Number":       {"Any other type is computed.", "${xr.size}s", "[3]s"},
		"Sum":          {"+ keeps each side's origin.", "${'own' + xr.a}", "(own)[x]"},
		"EqualText":    {"A claim cannot pass for a literal by repeating it.", "${xr.own == 'own' ? xr.own : ''}", "[own]"},
		"OneLetter":    {"Nor for one so short that Go shares its memory.", "${'x' == xr.a ? xr.a.substring(0, 1) : ''}", "[x]"},
		"Loop":         {"A literal is still one after lists, maps and loops.", "${xr.list.map(e, {'k': ['own']})[1].k[0]}", "(own)"},
		"Default":      {"Also as a default.", "${xr.?gone.orValue('own')}", "(own)"},
		"Join":         {"join keeps its separator's origin.", "${xr.list.join(',')}", "[x](,)[z]"},
		"Format":       {"format keeps its layout's.", "${'a%s%%%d'.format([xr.a, xr.size])}", "(a)[x](%)[3]"},
		"Replace":      {"replace keeps what it does not replace.", "${'a_b'.replace('_', xr.a)}", "(a)[x](b)"},
		"AnyOther":     {"What any other function makes is computed.", "${('own' + xr.a).upperAscii()}", "[OWNX]"},
		"NoVariable":   {"Unless the expression reads nothing.", "${'own'.upperAscii()}", "(OWN)"},
		"JSON":         {"JSON keeps its strings'.", `${json.encode({'k': ['"', xr.a, 1]})}`, `[{]["](k)["][:][[]["](\")["][,]["][x]["][,][1][]][}]`},
		"Secret":       {"Each expression has its own variables.", "${xr.a}:${credentials.db.password}", "[x]:{s3cret}"},
		"FromSecret":   {"What is made from a secret is one.", "${base64.encode(bytes(credentials.db.password))}", "{czNjcmV0}"},
		"SecretInList": {"So is a list that holds one, as text.", "=${[credentials.db.password]}", `={[}{"}{s3cret}{"}{]}`},
	} {
		t.Run(name, func(t *testing.T) {
			text, _ := fixture.Must(evaluate(t, c.written, expr.Options{})).Data.(expr.Text)
			fixture.Same(t, c.reason, c.want, spell(text))
		})
	}
}

func TestWaitingOrFailing(t *testing.T) {
	const waits, fails, gives = "waits", "fails", "gives a value"
	for name, c := range map[string]struct{ reason, written, want string }{
		"Resource":       {"A resource may not be there yet.", "${observed.bucket.status}", waits},
		"Field":          {"Nor a field.", "${observed.queue.status.arn}", waits},
		"Entry":          {"Nor an entry.", "${observed.queue.status.list[0]}", waits},
		"Null":           {"A provider may yet fill a null.", "${observed.queue.status.none + '/'}", waits},
		"NullInTemplate": {"Also beside written text.", "${observed.queue.status.none}/", waits},
		"Connection":     {"Connection details come late too.", "${connections.queue.password}", waits},
		"BesideTheXR":    {"Only the part that failed counts.", "${observed.queue.status.fifo || has(xr.fifo)}", waits},
		"LoopVariable":   {"A loop's variable stands for what it runs over.", "${[observed.queue].map(q, q.status.arn + xr.a)}", waits},
		"Typo":           {"No observed data mends the XR.", "${observed.queue.status.url + xr.typo}", fails},
		"TypoInLoop":     {"Nor a loop over the XR.", "${xr.list.map(e, observed.queue.status.url + e.typo)}", fails},
		"TypoInTemplate": {"An error beats a wait.", "${observed.queue.status.arn}${xr.typo}", fails},
		"Credentials":    {"Credentials are there from the start.", "${credentials.db.user}", fails},
		"NotReached":     {"A part that is not evaluated does neither.", "${has(xr.a) ? xr.a : observed.queue.status.arn}", gives},
	} {
		t.Run(name, func(t *testing.T) {
			v, err := evaluate(t, c.written, expr.Options{})
			got := gives
			if err != nil {
				got = fails
			} else if v.IsPending() {
				got = waits
			}
			fixture.Same(t, c.reason, c.want, got)
		})
	}
}

func TestNoErrorQuotesASecret(t *testing.T) {
	for _, call := range []string{
		"{?'k': S}", "[?S]", "int(S)", "double(S)", "bool(S)", "timestamp(S)", "duration(S)", "xr[S]", "xr.list[S]", "{S: 1, S: 2}[1]",
		"'a'.matches('(' + S)", "base64.decode(S + '!')", "'%d'.format([S])", "('%' + S).format([])", "[S, 1].join()", "[S, 1].sort()",
		"S.substring(9)", "S + 1", "S.map(e, e)", "timestamp(0).getHours(S)", "{1: S, '1': S}", "type(S)",
	} {
		written := "${" + strings.ReplaceAll(call, "S", "credentials.db.password") + "}"
		if _, err := evaluate(t, written, expr.Options{}); err == nil || strings.Contains(err.Error(), "3cret") {
			t.Errorf("%s: want an error without the secret, got %v", written, err)
		}
	}
}

func TestANeededField(t *testing.T) {
	written := fixture.Object(t, "{entries: [{count: '${xr.?gone}', name: '${xr.gone}'}, {count: 1, name: '${xr.?gone}'}]}")
	isCount := func(at expr.Path) bool { return at[len(at)-1] == "count" }
	got := fixture.Must(evaluate(t, written, expr.Options{IsNeeded: isCount})).Plain()
	fixture.Same(t, "An object goes with a needed field, before its others can fail.", fixture.Object(t, "{entries: [{count: 1}]}"), got)
}

func TestDollars(t *testing.T) {
	own, claim := func(s string) expr.Part { return expr.Part{Text: s} }, func(s string) expr.Part { return expr.Part{Text: s, Provenance: expr.Computed} }
	for name, c := range map[string]struct {
		reason string
		text   expr.Text
		want   []int
	}{
		"Own":       {"The Composition's own are left to the kubelet.", expr.Text{own("$(A)$$")}, nil},
		"Claim":     {"Each of a claim's stays text.", expr.Text{own("$(A)"), claim("$($")}, []int{4, 6}},
		"Completed": {"A claim cannot complete the Composition's $.", expr.Text{own("$"), claim("(A)")}, []int{0}},
		"Pair":      {"The second of the Composition's $$ starts nothing.", expr.Text{own("$$"), claim("(A)")}, nil},
	} {
		t.Run(name, func(t *testing.T) { fixture.Same(t, c.reason, c.want, c.text.Dollars()) })
	}
}
