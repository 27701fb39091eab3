package source

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/static"
	"github.com/google/go-containerregistry/pkg/v1/types"

	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// Flux's media types, so that its tools read what we push.
const (
	configType  types.MediaType = "application/vnd.cncf.flux.config.v1+json"
	contentType types.MediaType = "application/vnd.cncf.flux.content.v1.tar+gzip"
)

// An Artifact is a tree, ready to push. The same files give the same digest.
type Artifact struct {
	// Ref names it by digest.
	Ref string

	tag   name.Tag
	image v1.Image
}

// NewArtifact packs files for the given repository and tag.
func NewArtifact(files map[string]string, to string) (*Artifact, error) {
	tag, err := name.NewTag(strings.TrimPrefix(to, "oci://"))
	if err != nil {
		return nil, fmt.Errorf("%s is not REPOSITORY or REPOSITORY:TAG", to)
	}
	var blob bytes.Buffer
	zipped := gzip.NewWriter(&blob)
	archive := tar.NewWriter(zipped)
	for _, path := range value.Keys(files) {
		if err := archive.WriteHeader(&tar.Header{Name: path, Mode: 0o644, Size: int64(len(files[path]))}); err != nil {
			return nil, err
		}
		if _, err := io.WriteString(archive, files[path]); err != nil {
			return nil, err
		}
	}
	if err := errors.Join(archive.Close(), zipped.Close()); err != nil {
		return nil, err
	}
	base := mutate.ConfigMediaType(mutate.MediaType(empty.Image, types.OCIManifestSchema1), configType)
	image, err := mutate.AppendLayers(base, static.NewLayer(blob.Bytes(), contentType))
	if err != nil {
		return nil, err
	}
	digest, err := image.Digest()
	return &Artifact{Ref: tag.Context().Digest(digest.String()).Name(), tag: tag, image: image}, err
}

// Push uploads a, with the logins that Docker has.
func (a *Artifact) Push(ctx context.Context) error {
	if err := remote.Write(a.tag, a.image, remote.WithContext(ctx), remote.WithAuthFromKeychain(authn.DefaultKeychain)); err != nil {
		return fmt.Errorf("cannot push %s: %w", a.tag, err)
	}
	return nil
}
