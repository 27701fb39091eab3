// Package commands runs the program's commands as a user would.
package commands

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/test/fixture"
	"github.com/functionkustomize/function-kustomize/test/harness"
	"github.com/functionkustomize/function-kustomize/test/scenario"
)

// A transcript is some commands, run among some files. What they print stands in a golden file.
type transcript struct {
	Name string `json:"name"`
	// Files are text, or {link: TARGET}, or {base64: BYTES}.
	Files map[string]json.RawMessage `json:"files"`
	Stdin string                     `json:"stdin"`
	Run   []string                   `json:"run"`
}

var update = flag.Bool("update", false, "rewrite the files of expected output")

// program is the path of the function, which TestMain builds.
var program string

func TestMain(m *testing.M) {
	dir := fixture.Must(os.MkdirTemp("", "commands"))
	defer os.RemoveAll(dir)
	program = fixture.Must(harness.Build(context.Background(), dir))
	m.Run()
}

func runCommand(t *testing.T, stdin string, args ...string) (stdout, stderr string, code int) {
	t.Helper()
	var out, errs bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0 halt_on_error=1")
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &out, &errs
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

func TestCommands(t *testing.T) {
	suites, _ := filepath.Glob("testdata/*.yaml")
	for _, file := range suites {
		var suite struct {
			Shared      any          `json:"shared"`
			Transcripts []transcript `json:"transcripts"`
		}
		if err := yaml.Unmarshal([]byte(harness.Read(t, file)), &suite, yaml.DisallowUnknownFields); err != nil {
			t.Fatal(err)
		}
		for _, tr := range suite.Transcripts {
			path, _ := filepath.Abs(filepath.Join("testdata", tr.Name+".txt"))
			t.Run(tr.Name, func(t *testing.T) {
				t.Chdir(t.TempDir())
				tr.write(t)
				var got strings.Builder
				for _, line := range tr.Run {
					got.WriteString("$ " + line + "\n" + tr.run(t, line))
				}
				harness.Golden(t, path, got.String(), *update)
			})
		}
	}
}

// run returns what one line prints. Beside the commands, it may be one of:
//
//	cat FILE
//	edit FILE NEW-FILE |OLD|NEW|     makes a copy, with each OLD replaced
//	deploy N XR COMPOSITION FLAGS    writes dump.yaml, as if N such XRs were live
func (tr transcript) run(t *testing.T, line string) string {
	t.Helper()
	args := strings.Fields(line)
	switch command, _, _ := strings.Cut(line, " "); command {
	case "cat":
		return harness.Read(t, args[1])
	case "edit":
		text, parts := harness.Read(t, args[1]), strings.Split(strings.ReplaceAll(line, `\n`, "\n"), "|")
		if !strings.Contains(text, parts[1]) {
			t.Fatalf("%s: there is nothing to replace", line)
		}
		writeFile(t, args[2], strings.ReplaceAll(text, parts[1], parts[2]))
		return ""
	case "deploy":
		deploy(t, args[1], args[2], args[3:])
		return ""
	}
	stdout, stderr, code := runCommand(t, tr.Stdin, args...)
	reports := slices.Contains([]string{"diff", "test", "convert"}, strings.Join(args[:min(1, len(args))], ""))
	if !reports && code != 0 && stdout != "" || strings.Contains(stderr, scenario.Secret) || reports && strings.Contains(stdout, scenario.Secret) {
		t.Errorf("%s: printed partial output, or a secret", line)
	}
	for message := range strings.Lines(stderr) {
		stdout += "stderr: " + message
	}
	switch {
	case reports:
		return fmt.Sprintf("%s(exit code %d)\n", stdout, code)
	case code != 0:
		return stdout + "(failed)\n"
	}
	return stdout
}

// deploy renders copies of an XR, with their number in the place of NN.
func deploy(t *testing.T, count, xrFile string, args []string) {
	t.Helper()
	n, _ := strconv.Atoi(count)
	var dump []harness.Object
	for i := range n {
		text := strings.ReplaceAll(harness.Read(t, xrFile), "NN", fmt.Sprintf("%02d", i+1))
		writeFile(t, "deployed.yaml", text)
		stdout, stderr, code := runCommand(t, "", append([]string{"render", "deployed.yaml"}, args...)...)
		rendered, err := document.Values([]byte(text + stdout))
		if code != 0 || err != nil {
			t.Fatal(stderr, err)
		}
		var composed []harness.Object
		for _, o := range rendered[2:] {
			composed = append(composed, fieldpath.Object(o))
		}
		dump = append(dump, harness.Deployed(fieldpath.Object(rendered[0]), composed)...)
	}
	writeFile(t, "dump.yaml", harness.Dump(dump))
}

func writeFile(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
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
	for _, command := range []string{"", "serve", "render", "diff", "build", "pack", "krm"} {
		stdout, _, code := runCommand(t, "", strings.Fields(command+" --help")...)
		if code != 0 || !strings.Contains(stdout, "Example") {
			t.Errorf("%s --help: exit code %d:\n%s", command, code, stdout)
		}
	}
}

func TestDiffExample(t *testing.T) {
	t.Chdir(harness.Path())
	stdout, stderr, code := runCommand(t, "", "diff", "example/lambda/composition.yaml", "--observed", "example/review/dump.yaml", "--xrd", "example/lambda/xrd.yaml")
	if diff := cmp.Diff(harness.Read(t, "example/review/expected.txt"), stdout+stderr); diff != "" || code != 1 {
		t.Errorf("exit code %d: -want, +got:\n%s", code, diff)
	}
}

func TestTutorial(t *testing.T) {
	_, printed := harness.FollowTutorial(t, program)
	for line := range strings.Lines(harness.Blocks(t, "yaml")[0]) {
		if !strings.Contains(printed, "\n"+line) || strings.Contains(printed, "warning") {
			t.Fatalf("want %q and no warning in:\n%s", line, printed)
		}
	}
}
