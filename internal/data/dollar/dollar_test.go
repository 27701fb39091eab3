package dollar

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func everyDollar(text string) []int {
	var offsets []int
	for _, match := range regexp.MustCompile(`\$`).FindAllStringIndex(text, -1) {
		offsets = append(offsets, match[0])
	}
	return offsets
}

// FuzzEscape holds Escape to the kubelet's rule: $$ is $, and $( starts a reference.
func FuzzEscape(f *testing.F) {
	for _, seed := range []string{"", "$", "$$", "$$$", "$(A)", "$$(A)", "a$b$$c$", "$$$(A)$(", "$é"} {
		f.Add(seed)
	}
	expand := strings.NewReplacer("$$", "$", "$(", "<reference>").Replace
	f.Fuzz(func(t *testing.T, text string) {
		if got := expand(Escape(text, everyDollar(text))); got != text {
			t.Errorf("the process would get %q for %q", got, text)
		}
	})
}

func TestMarksKeepTheOffsets(t *testing.T) {
	const text = "$(OWN) é $(CLAIM)$"
	offsets := everyDollar(text)[1:]
	marked := WithMarks(text, offsets)
	gotText, gotOffsets := WithoutMarks(marked)
	if gotText != text || Restore(marked) != text || !cmp.Equal(offsets, gotOffsets) {
		t.Errorf("%q came back as %q, with the offsets %v, want %v", text, gotText, gotOffsets, offsets)
	}
	if got, want := Escape(WithoutMarks(marked)), "$(OWN) é $$(CLAIM)$"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := len(regexp.MustCompile(Pattern).FindAllString(marked, -1)); got != 3 {
		t.Errorf("Pattern matches %d of the three", got)
	}
}
