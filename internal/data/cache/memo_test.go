package cache

import (
	"slices"
	"strconv"
	"testing"
)

func TestMemoKeepsRecentResultsAndNoErrors(t *testing.T) {
	var parsed []string
	parse := Memo(2, func(text []byte) (int, error) {
		parsed = append(parsed, string(text))
		return strconv.Atoi(string(text))
	})
	for _, text := range []string{"1", "2", "1", "x", "x", "3", "1", "2"} {
		got, err := parse([]byte(text))
		if (err != nil) != (text == "x") || err == nil && strconv.Itoa(got) != text {
			t.Errorf("%s: got %d and %v", text, got, err)
		}
	}
	if want := []string{"1", "2", "x", "x", "3", "2"}; !slices.Equal(parsed, want) {
		t.Errorf("parsed %v, want %v", parsed, want)
	}
}
