package value

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/known/structpb"
)

// generate returns a value, and the same with each PART in a string replaced.
// Its lengths are on both sides of those at which protobuf needs another byte.
func generate(r *rand.Rand, depth int, replacement string) (v, replaced any) {
	text := strings.Repeat("é", []int{0, 1, 60, 63, 8190}[r.IntN(5)]) + strings.Repeat("PART", r.IntN(3))
	switch r.IntN(2 + 2*min(depth, 1)) {
	case 0:
		return text, strings.ReplaceAll(text, "PART", replacement)
	case 1:
		v = []any{nil, true, false, int64(0), int64(-7), 1.5}[r.IntN(6)]
		return v, v
	case 2:
		list, other := make([]any, r.IntN(4)), []any{}
		for i := range list {
			list[i], replaced = generate(r, depth-1, replacement)
			other = append(other, replaced)
		}
		return list, other
	}
	object, other := map[string]any{}, map[string]any{}
	for i := range r.IntN(4) {
		key := text + strings.Repeat("k", i) // A key is never replaced.
		object[key], other[key] = generate(r, depth-1, replacement)
	}
	return object, other
}

func TestTheWireFormIsProtobufs(t *testing.T) {
	check := func(what string, want any, encoded []byte) {
		t.Helper()
		wanted, err := ToStruct(map[string]any{"v": want})
		got := &structpb.Struct{}
		if err != nil || proto.Unmarshal(encoded, got) != nil || !proto.Equal(wanted, got) {
			t.Fatalf("%s: %v: -want, +got:\n%s", what, err, cmp.Diff(wanted, got, protocmp.Transform()))
		}
	}
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 0))
		replacement := strings.Repeat("x", r.IntN(9))
		v, replaced := generate(r, 4, replacement)
		encoded, err := Encode(map[string]any{"v": v})
		if err != nil {
			t.Fatal(err)
		}
		check(fmt.Sprint("Encode, seed ", seed), v, encoded)
		change := func(text string) any { return strings.ReplaceAll(text, "PART", replacement) }
		check(fmt.Sprint("AppendMapped, seed ", seed), replaced, AppendMapped(nil, encoded, []byte("PART"), change))
	}
}

func TestEncodeRefusesWhatToStructDoes(t *testing.T) {
	for _, object := range []map[string]any{{"a": []any{"\xff"}}, {"\xff": nil}, {"a": int64(MaxExact)}} {
		_, want := ToStruct(object)
		if _, got := Encode(object); want == nil || fmt.Sprint(got) != want.Error() {
			t.Errorf("%q: got the error %v, want %v", object, got, want)
		}
	}
}

func TestSum(t *testing.T) {
	seen := map[[32]byte]string{}
	for _, v := range []any{
		nil, "", "a", "1", 1, 0, true, false,
		[]any{},
		[]any{nil},
		[]any{"a", "b"},
		[]any{"ab"},
		[]any{"b", "a"},
		[]any{[]any{"a"}, "b"},
		[]any{[]any{"a", "b"}},
		map[string]any{},
		map[string]any{"a": "b"},
		map[string]any{"ab": ""},
		map[string]any{"a": 1, "b": 2, "c": 3},
		map[string]any{"a": map[string]any{"b": 2}, "c": 3},
		map[string]any{"a": map[string]any{"b": 2, "c": 3}},
		strings.Repeat("a", 9000) + "b", strings.Repeat("a", 9000) + "c",
	} {
		s, err := structpb.NewStruct(map[string]any{"v": v})
		if err != nil {
			t.Fatal(err)
		}
		sum := Sum(s)
		if other, isTaken := seen[sum]; isTaken || sum != Sum(proto.CloneOf(s)) {
			t.Errorf("%v has the sum of %s, or two sums", v, other)
		}
		seen[sum] = fmt.Sprint(v)
	}
}
