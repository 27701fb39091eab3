//go:build e2e

package e2e

import (
	"archive/tar"
	"errors"
	"io"
	"log"
	"net/http/httptest"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"

	"github.com/functionkustomize/function-kustomize/test/harness"
)

const patchAndTransform = "function-patch-and-transform"

// installFunctions installs both functions, and does the work of their pods.
func (s scene) installFunctions() {
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	s.Cleanup(server.Close)
	s.registry = server.Listener.Addr().String()

	ref := s.install(harness.Function, harness.Path("dist", harness.Function+"-"+runtime.GOARCH+".xpkg"))
	s.function, s.metrics = s.freeAddress(), s.freeAddress()
	// Crossplane reconciles again after the TTL, so a short one brings
	// reconciles that nothing was written to cause.
	s.serve(s.entrypoint(ref), "--address="+s.function, "--metrics-address="+s.metrics, "--ttl=500ms", "--build-timeout=1m")
	s.announce(harness.Function, s.function)

	// Its package here is only a name. The binary is the real one.
	xpkg := filepath.Join(s.dir, patchAndTransform+".xpkg")
	s.tool("crossplane", "xpkg", "build", "--package-root=testdata/patch-and-transform", "--package-file="+xpkg)
	s.install(patchAndTransform, xpkg)
	address := s.freeAddress()
	s.serve(harness.Tool(patchAndTransform), "--address="+address)
	s.announce(patchAndTransform, address)
}

func (s scene) install(function, xpkg string) (ref string) {
	ref = s.registry + "/e2e/" + function + ":v0.0.1"
	s.tool("crossplane", "xpkg", "push", "--package-files="+xpkg, ref)
	// The command gives the API server only seconds, and may give up on a write that succeeds.
	s.eventually(function+" is installed", func() error {
		if _, err := harness.Run(s.Context(), "crossplane", "xpkg", "install", "function", ref, function); s.get(functionNamed(function)) == nil {
			return errors.Join(errors.New("there is no Function"), err)
		}
		return nil
	})
	return ref
}

// entrypoint pulls an image, and returns the program that a kubelet would start.
func (s scene) entrypoint(ref string) string {
	tag, err := name.NewTag(ref)
	s.must(err)
	image, err := remote.Image(tag, remote.WithContext(s.Context()))
	s.must(err)
	config, err := image.ConfigFile()
	s.must(err)
	s.check("the image's entrypoint", []string{"/function"}, config.Config.Entrypoint)

	files := mutate.Extract(image)
	defer files.Close()
	for archive := tar.NewReader(files); ; {
		header, err := archive.Next()
		s.must(err)
		if path.Join("/", header.Name) == config.Config.Entrypoint[0] {
			program, err := io.ReadAll(archive)
			s.must(err)
			return s.write(harness.Function, program)
		}
	}
}

// announce tells Crossplane where a function listens, as a package runtime does.
func (s scene) announce(function, address string) {
	var revision object
	s.eventually(function+" has a revision", func() error {
		found := s.list(reference("pkg.crossplane.io/v1", "FunctionRevision", "", ""), "labelSelector=pkg.crossplane.io/package="+function)
		if len(found) == 0 {
			return errors.New("it has none")
		}
		revision = found[0]
		return nil
	})
	// The Secret need only exist.
	s.patch(revision, "/status", "runtime", object{"status": object{"endpoint": address, "tlsServerSecretName": tlsSecret}})
	s.awaitCondition(revision, "RevisionHealthy", "True")
	conditions := append(s.get(revision).list("status.conditions"), holds("RuntimeHealthy"))
	s.patch(revision, "/status", "runtime", object{"status": object{"conditions": conditions}})
	s.awaitCondition(functionNamed(function), "Healthy", "True")
}

func functionNamed(function string) object {
	return reference("pkg.crossplane.io/v1", "Function", "", function)
}

var handled = regexp.MustCompile(`(?m)^grpc_server_handled_total\{grpc_code="OK",grpc_method="RunFunction".*\} (\S+)$`)

// calls returns how many calls the function has answered.
func (s scene) calls() int {
	var metrics []byte
	s.eventually("the function serves metrics", func() (err error) {
		metrics, err = s.fetch("http://" + s.metrics + "/metrics")
		return err
	})
	total := 0
	for _, match := range handled.FindAllSubmatch(metrics, -1) {
		n, err := strconv.Atoi(string(match[1]))
		s.must(err)
		total += n
	}
	return total
}
