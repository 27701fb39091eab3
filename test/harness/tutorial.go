package harness

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Blocks returns the tutorial's blocks of code in one language.
func Blocks(t *testing.T, language string) (blocks []string) {
	t.Helper()
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(Read(t, Path("docs", "start", "tutorial.md")), -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

// FollowTutorial runs the tutorial's commands that need no cluster, in an empty directory. It returns that, and all that they print.
func FollowTutorial(t *testing.T, program string) (dir, printed string) {
	t.Helper()
	shell := exec.CommandContext(t.Context(), "sh", "-ec", strings.Join(Blocks(t, "sh"), ""))
	shell.Dir, shell.Env = t.TempDir(), append(os.Environ(), "PATH="+filepath.Dir(program)+string(os.PathListSeparator)+os.Getenv("PATH"))
	out, err := shell.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return shell.Dir, string(out)
}
