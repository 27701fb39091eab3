package source

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"path"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/remote/transport"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
)

func (l *Loader) pull(ctx context.Context, oci v1beta1.OCI, credentials map[string]*fnv1.Credentials) (*fileSet, error) {
	ref, err := name.NewDigest(strings.TrimPrefix(oci.Ref, "oci://"))
	if err != nil {
		return nil, fmt.Errorf("oci.ref: %s is not REPOSITORY@sha256:DIGEST; a tag can move, and a Composition revision must always mean the same tree", oci.Ref)
	}
	login, err := loginFor(ref.Context(), oci.Credentials, credentials)
	if err != nil {
		return nil, fmt.Errorf("oci.credentials: %w", err)
	}
	// The login is part of the cache's key. Otherwise, once one team had pulled a
	// private tree, every other could use it without a login.
	key := sha256.Sum256(fmt.Appendf(nil, "%q %q", ref.Name(), login))
	t, _, err := l.parts.Get(ctx, key, 0, func(ctx context.Context) (*fileSet, error) {
		ctx, cancel := context.WithTimeout(ctx, l.options.PullTimeout)
		defer cancel()
		t, err := l.download(ctx, ref, login)
		if err != nil && ctx.Err() != nil {
			return nil, fmt.Errorf("it ran past the time limit of %s; raise --pull-timeout", l.options.PullTimeout)
		}
		return t, err
	})
	if err != nil {
		return nil, fmt.Errorf("cannot pull %s: %w", oci.Ref, withoutVaryingParts(err))
	}
	return t, nil
}

// withoutVaryingParts leaves out of an error the ports, request ids and signed URLs that
// would differ from call to call.
func withoutVaryingParts(err error) error {
	if refused, ok := errors.AsType[*transport.Error](err); ok {
		return fmt.Errorf("the registry answered with status %d%s", refused.StatusCode, adviceFor(refused.StatusCode))
	}
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		if _, dns := errors.AsType[*net.DNSError](failed); dns {
			return errors.New("cannot look up the registry's name")
		}
		return fmt.Errorf("cannot reach the registry: %w", failed.Err)
	}
	return err
}

func adviceFor(status int) string {
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden, status == http.StatusNotFound:
		return "; check the reference and the credentials"
	case status == http.StatusTooManyRequests:
		return "; it limits requests, and the next call will try again"
	case status >= http.StatusInternalServerError:
		return "; the fault is its own, and the next call will try again"
	}
	return ""
}

func (l *Loader) download(ctx context.Context, ref name.Digest, login authn.AuthConfig) (*fileSet, error) {
	auth := authn.Anonymous
	if login != (authn.AuthConfig{}) {
		auth = authn.FromConfig(login)
	}
	image, err := remote.Image(ref, remote.WithContext(ctx), remote.WithAuth(auth))
	if err != nil {
		return nil, err
	}
	layers, err := image.Layers()
	if err != nil {
		return nil, err
	}
	if len(layers) != 1 {
		return nil, fmt.Errorf("it has %d layers, want the one that `pack --push` or `flux push artifact` writes", len(layers))
	}
	t := l.newFileSet()
	err = t.unpack(layers[0])
	t.seal()
	return t, err
}

func (s *fileSet) unpack(layer v1.Layer) error {
	blob, err := layer.Compressed()
	if err != nil {
		return err
	}
	defer blob.Close()
	plain, err := gzip.NewReader(blob)
	if err != nil {
		return fmt.Errorf("its layer is not a .tar.gz: %w", err)
	}
	// The archive's headers and padding take room too, but less than this limit allows for.
	bounded := &io.LimitedReader{R: plain, N: 8*int64(s.limit) + 1<<20}
	for archive := tar.NewReader(bounded); err == nil; {
		err = s.unpackNext(archive)
	}
	// The digest is checked only at the very end of the blob.
	if errors.Is(err, io.EOF) {
		_, err = io.Copy(io.Discard, bounded)
	}
	if bounded.N == 0 {
		return s.reserve("", int64(s.limit))
	}
	return err
}

func (s *fileSet) unpackNext(archive *tar.Reader) error {
	header, err := archive.Next()
	if err != nil || header.Typeflag == tar.TypeDir || header.Typeflag == tar.TypeXGlobalHeader {
		return err
	}
	if err := errors.Join(checkPath(header.Name), s.reserve(header.Name, header.Size)); err != nil {
		return err
	}
	if header.Typeflag != tar.TypeReg {
		return fmt.Errorf("%s is a link or a device, which could lead out of the tree; push the file itself", header.Name)
	}
	data, err := io.ReadAll(archive)
	if err != nil {
		return err
	}
	return s.add(path.Clean(header.Name), string(data))
}
