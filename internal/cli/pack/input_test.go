package pack

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"
)

// FuzzBlock holds that a packed file reads back byte for byte.
func FuzzBlock(f *testing.F) {
	for _, seed := range []string{
		"", "\n", "a", "a\n", "a\n\n", " a\n", "\na", "\ta", "a \n \n", "a\n  ", "a\r\nb", "---\n...\n", "# a", "\ufeffa", "\u2028", "\u00a0", "😀\n", "\x00",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		want := map[string]string{"a": text, "b": text}
		lines, err := fileLines(want)
		if (err == nil) != utf8.ValidString(text) {
			t.Fatalf("%q: %v", text, err)
		}
		if err != nil {
			return
		}
		var got struct{ Files map[string]string }
		err = yaml.Unmarshal([]byte(strings.Join(lines, "\n")+"\n"), &got)
		if diff := cmp.Diff(want, got.Files); diff != "" {
			t.Errorf("%v, -want, +got:\n%s", err, diff)
		}
	})
}

func TestInto(t *testing.T) {
	const head = "# Ours.\nkind: Composition\nspec:\n  pipeline:\n  - step: a   # first\n    functionRef: {name: function-kustomize}\n"
	const input = "    input:\n      apiVersion: kustomize.fn.crossplane.io/v1beta1\n      kind: Input\n"
	const tail = "\n  # The next.\n  - step: b\n    functionRef: {name: other}\n"
	const packed = "      files:\n        app/kustomization.yaml: |\n          # new \n"
	const root = "      kustomization:\n        resources:\n        - app\n"
	const ownRoot = "      kustomization: {resources: [app], patches: [{path: mine}]}\n"
	cases := map[string]struct{ before, ref, want string }{
		"NoInput":    {before: head + tail, want: head + input + root + packed + tail},
		"NoFiles":    {before: head + input + tail, want: head + input + root + packed + tail},
		"UpToDate":   {before: head + input + packed + root + tail, want: head + input + packed + root + tail},
		"NoNewline":  {before: head + strings.TrimSuffix(input, "\n"), want: head + input + root + packed},
		"CRLF":       {before: strings.ReplaceAll(head+input+tail, "\n", "\r\n"), want: strings.ReplaceAll(head+input+root+packed+tail, "\n", "\r\n")},
		"FlowStyle":  {before: head + "    input: {apiVersion: kustomize.fn.crossplane.io/v1beta1, kind: Input}\n"},
		"TwoSteps":   {before: head + "  - {step: b, functionRef: {name: function-kustomize}}\n"},
		"NoSuchStep": {before: "kind: Composition\n"},
		"OldFilesGoButThoseItNames": {
			before: head + input + "      files: # packed\n        old: |\n          a\n\n          # b\n        mine: x\n\n      # Why.\n" + ownRoot + tail,
			want:   head + input + strings.Replace(packed, "files:", "files: # packed", 1) + "        mine: |-\n          x\n\n      # Why.\n" + ownRoot + tail,
		},
		"AnArtifactReplacesFilesAndItsOlderSelf": {
			before: head + input + root + packed + "      sources:\n      - {directory: d}\n      - {at: x, oci: {ref: 'r:5000/a:v1@sha256:1', credentials: c}}\n" + tail,
			ref:    "r:5000/a@sha256:2",
			want:   head + input + root + "      sources:\n      - directory: d\n      - at: x\n        oci:\n          credentials: c\n          ref: r:5000/a@sha256:2\n" + tail,
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			var got string
			composition, err := ParseComposition(tc.before, "")
			if err == nil {
				got, err = Input{Tree: &Tree{Files: map[string]string{"app/kustomization.yaml": "# new \n"}, Roots: []string{"app"}}, Ref: tc.ref}.Text(composition)
			}
			if diff := cmp.Diff(tc.want, got); diff != "" || (err != nil) != (tc.want == "") {
				t.Errorf("%v, -want, +got:\n%s", err, diff)
			}
		})
	}
}
