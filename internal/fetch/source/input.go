package source

import (
	"fmt"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/expr/overlay"
)

// inputsSize bounds the decoded Inputs that a Loader keeps, in bytes.
const inputsSize = 8 << 20

// An input is a valid Input, with its kustomizations parsed, and the tree of its own files.
type input struct {
	*v1beta1.Input

	overlays overlay.Overlays
	files    fileSet
	size     int
}

func (in *input) Size() int { return in.size }

func (l *Loader) decode(written *structpb.Struct) (*input, error) {
	in, err := v1beta1.Decode(written)
	if err != nil {
		return nil, err
	}
	files := l.newFileSet()
	if err := files.mount(".", in.Files); err != nil {
		return nil, fmt.Errorf("files: %w", err)
	}
	files.seal()
	// As plain values, the other fields take many times the bytes of their encoding.
	const whenDecoded = 20
	others := proto.Size(written) - proto.Size(written.GetFields()["files"])
	return &input{Input: in, overlays: overlay.Parse(in), files: *files, size: files.size + whenDecoded*others}, nil
}
