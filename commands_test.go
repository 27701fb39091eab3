package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/cli"
	"github.com/functionkustomize/function-kustomize/test/harness"
)

// A transcript is some commands, run among some files. What they print stands in a golden file.
type transcript struct {
	Name string `json:"name"`
	// Files are text, or {link: TARGET}, or {base64: BYTES}.
	Files map[string]json.RawMessage `json:"files"`
	Stdin string                     `json:"stdin"`
	Run   []string                   `json:"run"`
}

func runCommand(t *testing.T, stdin string, args ...string) (stdout, stderr string, code int) {
	t.Helper()
	var out, errs bytes.Buffer
	app := &cli.App{Version: "v1.2.3", NewFunction: NewFunction, In: strings.NewReader(stdin), Out: &out, Err: &errs}
	code = app.Run(t.Context(), args)
	return out.String(), errs.String(), code
}

func TestCommands(t *testing.T) {
	var suite struct {
		Shared      any          `json:"shared"`
		Transcripts []transcript `json:"transcripts"`
	}
	if err := yaml.Unmarshal([]byte(harness.Read(t, "testdata/commands/transcripts.yaml")), &suite, yaml.DisallowUnknownFields); err != nil {
		t.Fatal(err)
	}
	for _, tr := range suite.Transcripts {
		path, _ := filepath.Abs(filepath.Join("testdata", "commands", tr.Name+".txt"))
		t.Run(tr.Name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			tr.write(t)
			var got strings.Builder
			for _, line := range tr.Run {
				got.WriteString("$ " + line + "\n")
				if file, ok := strings.CutPrefix(line, "cat "); ok {
					got.WriteString(harness.Read(t, file))
					continue
				}
				stdout, stderr, code := runCommand(t, tr.Stdin, strings.Fields(line)...)
				if code != 0 && stdout != "" || strings.Contains(stderr, secret) {
					t.Errorf("%s: printed partial output, or a secret", line)
				}
				got.WriteString(stdout)
				for message := range strings.Lines(stderr) {
					got.WriteString("stderr: " + message)
				}
				if code != 0 {
					got.WriteString("(failed)\n")
				}
			}
			golden(t, path, got.String())
		})
	}
}

func (tr transcript) write(t *testing.T) {
	t.Helper()
	for name, raw := range tr.Files {
		var text string
		var special struct {
			Link   string
			Base64 []byte
		}
		err := os.MkdirAll(filepath.Dir(name), 0o755)
		if json.Unmarshal(raw, &text) != nil && err == nil {
			err = json.Unmarshal(raw, &special)
		}
		switch {
		case err != nil:
		case special.Link != "":
			err = os.Symlink(special.Link, name)
		default:
			err = os.WriteFile(name, append([]byte(text), special.Base64...), 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestEachCommandsHelpHasAnExample(t *testing.T) {
	for _, command := range []string{"", "serve", "render", "build", "pack", "krm"} {
		stdout, _, code := runCommand(t, "", strings.Fields(command+" --help")...)
		if code != 0 || !strings.Contains(stdout, "Example") {
			t.Errorf("%s --help: exit code %d:\n%s", command, code, stdout)
		}
	}
}

// The examples that need no other function, from the XR and from the claim.
func TestRenderExamples(t *testing.T) {
	for _, file := range []string{"lambda/claim", "lambda/xr", "httproute/xr", "rollout/xr", "serverless/claim", "serverless/xr", "tenants/xr"} {
		t.Run(file, func(t *testing.T) {
			dir := filepath.Join("example", filepath.Dir(file))
			args := []string{"render", "example/" + file + ".yaml", dir + "/composition.yaml"}
			if _, err := os.Stat(dir + "/observed.yaml"); err == nil {
				args = append(args, "--observed", dir+"/observed.yaml")
			}
			stdout, stderr, _ := runCommand(t, "", args...)
			if diff := cmp.Diff(harness.Read(t, dir+"/expected.yaml"), stdout+stderr); diff != "" {
				t.Errorf("-want, +got:\n%s", diff)
			}
		})
	}
}
