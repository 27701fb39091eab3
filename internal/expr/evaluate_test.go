package expr_test

import (
	"slices"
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

func TestARepeatedString(t *testing.T) {
	v := fixture.Must(evaluate(t, []any{"a-${xr.a}", "${xr.list}", "a-${xr.a}", "${xr.list}"}, expr.Options{}))
	var places []string
	for _, entry := range v.Data.(expr.List) {
		places = append(places, spell(entry.Data.(expr.Text))+" "+entry.Site.Where())
	}
	fixture.Same(t, "Each result has its own place, for a message.", []string{"a-[x] at[0]", "[x] at[1]", "[z] at[1]", "a-[x] at[2]", "[x] at[3]", "[z] at[3]"}, places)

	large := "${lists.range(999).map(i, 'xxxxxxxxxxxxxxxx').join()}"
	if _, err := evaluate(t, slices.Repeat([]any{large}, 2000), expr.Options{}); err == nil || !strings.Contains(err.Error(), "cost limit") {
		t.Errorf("got %v, want a refusal, as each use of a result takes room", err)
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
		"Own":        {"The Composition's own are left to the kubelet.", expr.Text{own("$(A)$$")}, nil},
		"Claim":      {"Each of a claim's stays text.", expr.Text{own("$(A)"), claim("$($")}, []int{4, 6}},
		"Completed":  {"A claim cannot complete the Composition's $.", expr.Text{own("$"), claim("(A)")}, []int{0}},
		"Expandable": {"Unless the Composition lets them through.", expr.Text{{Text: "$(A)", Provenance: expr.Computed, IsExpandable: true}}, nil},
		"Pair":       {"The second of the Composition's $$ starts nothing.", expr.Text{own("$$"), claim("(A)")}, nil},
	} {
		t.Run(name, func(t *testing.T) { fixture.Same(t, c.reason, c.want, c.text.Dollars()) })
	}
}

func TestAResultKeepsItsPlace(t *testing.T) {
	const xr = `{q: 'a","*', pem: "a\nb", list: ['"', z], size: 3, empty: "", word: w}`
	locals := fixture.Object(t, `{doc: '{"k": "${xr.q}"}', own: '{"k": 1}'}`)
	for name, c := range map[string]struct{ reason, written, want, fails string }{
		"InQuotes":    {reason: "It is escaped.", written: `{"k": ["a:${xr.q}", "${xr.pem}"]}`, want: `{"k": ["a:a\",\"*", "a\nb"]}`},
		"AsAKey":      {reason: "In a key too.", written: `{"${xr.q}": 1, ${json.encode(xr.q)}: 2}`, want: `{"a\",\"*": 1, "a\",\"*": 2}`},
		"AsAValue":    {reason: "One value passes.", written: `[${xr.size}0, ${xr.list}, ${json.encode({'k': xr.q})}]`, want: `[30, ["\"","z"], {"k":"a\",\"*"}]`},
		"NoValue":     {reason: "Anything else does not.", written: `{"k": ${xr.q}}`, fails: "at: ${xr.q} stands outside quotes"},
		"Empty":       {reason: "Nor can an empty result switch the rule off.", written: `["${xr.q}", ${xr.empty}]`, fails: "at: ${xr.empty} stands outside"},
		"AfterAKey":   {reason: "A literal or an argument may hold JSON.", written: `--${xr.word}={"k": "${xr.q}"}`, want: `--w={"k": "a\",\"*"}`},
		"Joined":      {reason: "So may a string that an expression makes.", written: `${'["' + xr.q + '"]'}`, want: `["a\",\"*"]`},
		"Entries":     {reason: "An expression may write entries.", written: `[${xr.list.map(e, '"' + e + '"').join(',')}]`, want: `["\"","z"]`},
		"MaybeAField": {reason: "Or none.", written: `{"k": "${xr.q}"${xr.size > 5 ? ', "big": true' : ''}}`, want: `{"k": "a\",\"*"}`},
		"ALocal":      {reason: "Nothing is escaped twice.", written: `[${locals.doc}, "${xr.q}"]`, want: `[{"k": "a\",\"*"}, "a\",\"*"]`},
		"JSONInJSON":  {reason: "Unless it is in two strings.", written: `["${locals.doc}", "${locals.own}"]`, want: `["{\"k\": \"a\\\",\\\"*\"}", "{\"k\": 1}"]`},
		"NotJSON":     {reason: "Other text stays.", written: `[x] "${xr.q}"`, want: `[x] "a","*"`},
		"InBrackets":  {reason: "An expression can put a word into brackets.", written: `${'[' + xr.word + ']'}`, want: `[w]`},
		"OneLine":     {reason: "One line may become several.", written: `KEY=${xr.pem}`, want: "KEY=a\nb"},
		"OwnLine":     {reason: "So may a line that has nothing else.", written: "x\r\n  ${xr.pem} \r\ny: ${xr.q}", want: "x\r\n  a\nb \r\ny: a\",\"*"},
		"Before":      {reason: "Not one with text before it.", written: "x: ${xr.pem}\n", fails: "at: ${xr.pem} holds a line break"},
		"After":       {reason: "Or after it.", written: "x\n${xr.pem}${xr.word}", fails: "at: ${xr.pem} holds a line break"},
		"InALoop":     {reason: "An expression's lines count too.", written: `${[['A=' + xr.pem, 'B=1'].join('\n')][0]}`, fails: "at: ${[["},
		"Indented":    {reason: "Breaks that the Composition writes are its own.", written: "x: ${xr.pem.replace('\\n', '\\n  ')}\n", want: "x: a\n  b\n"},
	} {
		t.Run(name, func(t *testing.T) {
			scope := fixture.Must(fixture.Scope(t, fixture.Request(t, xr, nil)).Bind(expr.Binding{Locals: locals}))
			got, err := scope.Evaluate(c.written, expr.Path{"at"}, expr.Options{})
			if fixture.Fails(t, c.reason, c.fails, err); err == nil {
				fixture.Same(t, c.reason, c.want, got.Plain())
			}
		})
	}
}

func TestARegularExpressionIsPricedFirst(t *testing.T) {
	req := fixture.Request(t, "{long: "+strings.Repeat("a", 20_000)+", words: "+strings.Repeat("ab=é,", 2000)+"}", nil)
	for written, isAffordable := range map[string]bool{
		"xr.long.matches('^a+$')":                     true,
		"regex.extractAll(xr.words, '[a-z]+=|[a-z]')": true,
		"regex.replace(xr.words, '^|\\\\b', '')":      true,
		"regex.extractAll(xr.long, '[a-z]+=|[a-z]')":  false,
		"regex.replace(xr.long, '^a|[a-z]+=|a', '')":  false,
		"xr.long.matches('(a?){1000}b')":              false,
		"regex.extract(xr.long, '([ab]{1,500}){2}c')": false,
	} {
		_, err := fixture.Scope(t, req).Evaluate("${"+written+"}", expr.Path{"at"}, expr.Options{})
		fixture.Same(t, written, !isAffordable, err != nil && strings.Contains(err.Error(), "cost limit"))
		fixture.Same(t, written, isAffordable, err == nil)
	}
}

func TestProgramsAreToldApart(t *testing.T) {
	scope := fixture.Scope(t, fixture.Request(t, "{}", nil))
	inCopy := fixture.Must(scope.Bind(expr.Binding{ItemName: "e3", Item: &expr.Value{}}))
	fixture.Same(t, "A number.", 1000.0, fixture.Must(scope.Evaluate("${1e3}", nil, expr.Options{})).Plain())
	fixture.Same(t, "The item's name is no part of the expression.", int64(1), fixture.Must(inCopy.Evaluate("${1}", nil, expr.Options{})).Plain())
}
