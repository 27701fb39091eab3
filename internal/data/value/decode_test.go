package value

import (
	"math/rand/v2"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
)

// Decode gives what the library does, for any bytes.
func FuzzDecode(f *testing.F) {
	for seed := range uint64(50) {
		v, _ := generate(rand.New(rand.NewPCG(seed, 0)), 4, "")
		encoded, err := Encode(map[string]any{"v": v, "": nil})
		if _, isQuick := decodeStruct(encoded, maxDepth); err != nil || !isQuick {
			f.Fatalf("seed %d is left to the library, or: %v", seed, err)
		}
		f.Add(encoded)
		f.Add(encoded[:len(encoded)/2])
	}
	f.Fuzz(func(t *testing.T, encoded []byte) {
		want := &structpb.Struct{}
		wantErr := proto.Unmarshal(encoded, want)
		if got, err := Decode(encoded); (err == nil) != (wantErr == nil) || err == nil && !proto.Equal(want, got) {
			t.Errorf("got %v and %v, want %v and %v", got, err, want, wantErr)
		}
	})
}
