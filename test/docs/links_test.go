package docs

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/functionkustomize/function-kustomize/test/harness"
)

var (
	code    = regexp.MustCompile("(?s)```.*?```")
	inline  = regexp.MustCompile("`[^`\n]*`")
	link    = regexp.MustCompile(`\]\(([^)#]*)#?([^)]*)\)`)
	heading = regexp.MustCompile(`(?m)^#+ (.*)`)
	dropped = regexp.MustCompile(`[^\w\- ]`)
)

// pages returns each Markdown file of the repository, by its path from the root.
func pages(t *testing.T) map[string]string {
	t.Helper()
	t.Chdir(harness.Path())
	all := map[string]string{}
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		if entry.IsDir() && name != "." && name[0] == '.' {
			return fs.SkipDir
		}
		if filepath.Ext(name) == ".md" {
			all[name] = harness.Read(t, name)
		}
		return err
	})
	if err != nil || all["README.md"] == "" {
		t.Fatal("no pages: ", err)
	}
	return all
}

// hasAnchor spells each heading as GitHub does.
func hasAnchor(page, anchor string) bool {
	return slices.ContainsFunc(heading.FindAllStringSubmatch(code.ReplaceAllString(page, ""), -1), func(match []string) bool {
		return strings.ReplaceAll(dropped.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-") == anchor
	})
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	all := pages(t)
	for name, text := range all {
		for _, match := range link.FindAllStringSubmatch(inline.ReplaceAllString(code.ReplaceAllString(text, ""), ""), -1) {
			target, anchor := name, match[2]
			if strings.Contains(match[1], "://") {
				continue
			}
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(name), match[1])
			}
			if _, err := os.Stat(target); err != nil || anchor != "" && !hasAnchor(all[target], anchor) {
				t.Errorf("%s: %s leads nowhere", name, match[0])
			}
		}
	}
}

func TestTheIndexHasEveryPage(t *testing.T) {
	all := pages(t)
	for name := range all {
		if inManual, ok := strings.CutPrefix(name, "docs/"); ok && inManual != "README.md" && !strings.Contains(all["docs/README.md"], "("+inManual+")") {
			t.Errorf("docs/README.md lacks %s", inManual)
		}
	}
}

func TestStartAndGuidesStayShort(t *testing.T) {
	const most = 7000
	words := 0
	for name, text := range pages(t) {
		if dir := filepath.Dir(name); dir == "docs/start" || dir == "docs/guides" {
			words += len(strings.Fields(text))
		}
	}
	if t.Log(words, "words"); words == 0 || words > most {
		t.Errorf("they may have %d; move the rules for rare cases to the reference", most)
	}
}
