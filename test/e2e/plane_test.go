//go:build e2e

package e2e

import (
	"crypto/rand"
	"crypto/tls"
	"debug/buildinfo"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/functionkustomize/function-kustomize/test/harness"
)

const (
	system    = "crossplane-system"
	caSecret  = "crossplane-root-ca"
	tlsSecret = "crossplane-tls-client"

	needServers = `Set KUBEBUILDER_ASSETS to a directory with etcd, kube-apiserver and kube-controller-manager. conda-forge has them:

	micromamba create --yes --prefix "$HOME/k8s" --channel conda-forge kubernetes-server etcd
	KUBEBUILDER_ASSETS="$HOME/k8s/bin" make e2e

What setup-envtest downloads is not enough: it has no kube-controller-manager.`
)

// A plane is a control plane with the functions installed.
type plane struct {
	dir     string
	servers []server

	client *http.Client
	url    string
	token  string

	// Addresses.
	registry, function, metrics string

	// composable has an apiVersion and kind for all that a scenario may compose.
	composable []object
}

func start(t *testing.T) scene {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Fatal("This test runs the binary from the package, which needs Linux.")
	}
	assets := os.Getenv("KUBEBUILDER_ASSETS")
	for _, name := range []string{"etcd", "kube-apiserver", "kube-controller-manager"} {
		if _, err := os.Stat(filepath.Join(assets, name)); assets == "" || err != nil {
			t.Fatalf("Cannot find %s. %s", name, needServers)
		}
	}
	s := scene{t, &plane{dir: t.TempDir(), token: rand.Text()}}
	t.Setenv("DOCKER_CONFIG", s.dir) // Keeps the user's logins and their helpers out.

	s.startAPIServer(assets)
	s.startCrossplane()
	s.installCRDs(os.Getenv("CRDS"))
	s.installFunctions()
	for _, example := range []string{"lambda", "serverless", "workers", "rollout"} {
		s.installXRD(s.example(example, "xrd.yaml"))
	}
	// Last, because the garbage collector looks for new kinds only twice a minute.
	s.serve(filepath.Join(assets, "kube-controller-manager"), "--kubeconfig="+os.Getenv("KUBECONFIG"),
		"--controllers=garbage-collector-controller", "--leader-elect=false", "--secure-port=0")
	return s
}

func (s scene) startAPIServer(assets string) {
	etcd := "http://" + s.freeAddress()
	s.serve(filepath.Join(assets, "etcd"), "--data-dir="+filepath.Join(s.dir, "etcd"), "--unsafe-no-fsync",
		"--listen-client-urls="+etcd, "--advertise-client-urls="+etcd, "--listen-peer-urls=http://127.0.0.1:0")
	// The API server gives up on an etcd that is slow to start.
	s.client = &http.Client{Timeout: time.Minute}
	s.eventually("etcd is healthy", func() error {
		_, err := s.fetch(etcd + "/health")
		return err
	})

	address := s.freeAddress()
	_, port, err := net.SplitHostPort(address)
	s.must(err)
	cert, key := s.issue(nil)
	certFile, keyFile := s.write("apiserver/tls.crt", cert), s.write("apiserver/tls.key", key)
	s.serve(filepath.Join(assets, "kube-apiserver"), "--etcd-servers="+etcd,
		"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--secure-port="+port, "--endpoint-reconciler-type=none",
		"--tls-cert-file="+certFile, "--tls-private-key-file="+keyFile,
		"--token-auth-file="+s.write("apiserver/tokens.csv", []byte(s.token+",admin,admin,system:masters\n")),
		"--authorization-mode=RBAC", "--service-cluster-ip-range=10.0.0.0/24",
		"--service-account-issuer=https://"+address, "--service-account-key-file="+certFile, "--service-account-signing-key-file="+keyFile)

	s.url = "https://" + address
	s.client.Transport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: pool(cert)}}
	template, err := os.ReadFile("testdata/kubeconfig.yaml")
	s.must(err)
	kubeconfig := strings.NewReplacer("$URL", s.url, "$CA", certFile, "$TOKEN", s.token).Replace(string(template))
	s.Setenv("KUBECONFIG", s.write("kubeconfig", []byte(kubeconfig)))
	s.eventually("the API server is ready", func() error {
		_, err := s.fetch(s.url + "/readyz")
		return err
	})
	for _, o := range s.readAll("testdata/namespaces.yaml") {
		s.apply(o)
	}
}

func (s scene) startCrossplane() {
	s.Setenv("ENABLE_WEBHOOKS", "false")
	s.Setenv("TLS_CA_SECRET_NAME", caSecret)
	s.Setenv("TLS_CLIENT_SECRET_NAME", tlsSecret)
	s.Setenv("CRDS_PATH", filepath.Join(s.coreModule(), "cluster", "crds"))
	// It can lose a race with its own CRDs. In a cluster, its pod would restart.
	s.eventually("Crossplane is initialized", func() error {
		_, err := harness.Run(s.Context(), "crossplane-core", "core", "init")
		return err
	})
	for _, crd := range s.list(crdNamed(""), "") {
		s.awaitCondition(crdNamed(crd.name()), "Established", "True")
	}

	for name, data := range s.secret(system, tlsSecret) {
		s.write("client/"+name, []byte(data))
	}
	s.serve(harness.Tool("crossplane-core"), "core", "start", "--package-runtime=External",
		"--tls-client-certs-dir="+filepath.Join(s.dir, "client"), "--xpkg-cache-dir="+s.TempDir(),
		// These two take no address and cannot be turned off. Zero is any free port.
		"--metrics-port=0", "--health-probe-port=0",
		// The test changes an XR faster than a person would, which must not silence its watches.
		"--circuit-breaker-burst=100000")
}

// coreModule returns the directory of the pinned Crossplane's source.
func (s scene) coreModule() string {
	built, err := buildinfo.ReadFile(harness.Tool("crossplane-core"))
	s.must(err)
	cmd := exec.CommandContext(s.Context(), "go", "mod", "download", "-json", built.Main.Path)
	cmd.Dir = harness.Path("tools", "crossplane-core")
	cmd.Env = append(os.Environ(), "GOTOOLCHAIN="+built.GoVersion) // It needs a newer Go than ours.
	cmd.Stderr = s.Output()
	out, err := cmd.Output()
	if err != nil {
		s.Fatalf("cannot download %s: %v: %s", built.Main.Path, err, out)
	}
	return s.parse(string(out))[0].text("Dir")
}

func (s scene) installXRD(xrd object) {
	s.apply(xrd)
	conditions := []string{"Established"}
	if xrd.at("spec.claimNames") != nil {
		conditions = append(conditions, "Offered")
	}
	for _, condition := range conditions {
		s.awaitCondition(xrd, condition, "True")
	}
}

func (s scene) awaitCondition(o object, condition, status string) {
	s.Helper()
	s.eventually(fmt.Sprintf("%s %s has %s=%s", o.text("kind"), o.name(), condition, status), func() error {
		if live := s.get(o); live.condition(condition).text("status") != status {
			return fmt.Errorf("it has %v", live.at("status.conditions"))
		}
		return nil
	})
}
