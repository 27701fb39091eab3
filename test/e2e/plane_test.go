//go:build e2e

package e2e

import (
	"crypto/rand"
	"crypto/tls"
	"debug/buildinfo"
	"encoding/base64"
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

	apiServer
	// remote is the cluster that provider-kubernetes manages. It is empty if there is no provider.
	remote apiServer

	// Addresses.
	registry, function, metrics string

	// composable has an apiVersion and kind for all that a scenario may compose.
	composable []object
}

// An apiServer is a cluster's, with an administrator's login.
type apiServer struct {
	client                 *http.Client
	url, token, kubeconfig string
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
	s := scene{t, &plane{dir: t.TempDir()}}
	t.Setenv("DOCKER_CONFIG", s.dir) // Keeps the user's logins and their helpers out.

	etcd := s.startEtcd(assets)
	s.apiServer = s.startAPIServer(assets, etcd, "hub")
	t.Setenv("KUBECONFIG", s.write("kubeconfig", []byte(s.kubeconfig)))
	s.startCrossplane()
	s.installCRDs(os.Getenv("CRDS"))
	s.installFunctions()
	if provider := os.Getenv("PROVIDER"); provider != "" {
		s.remote = s.startAPIServer(assets, etcd, "remote")
		s.startProvider(provider)
	}
	for _, example := range []string{"lambda", "serverless", "workers", "rollout"} {
		s.installXRD(s.example(example, "xrd.yaml"))
	}
	// Last, because the garbage collector looks for new kinds only twice a minute.
	s.serve(filepath.Join(assets, "kube-controller-manager"), "--kubeconfig="+os.Getenv("KUBECONFIG"),
		"--controllers=garbage-collector-controller", "--leader-elect=false", "--secure-port=0")
	return s
}

func (s scene) startEtcd(assets string) string {
	etcd := "http://" + s.freeAddress()
	s.serve(filepath.Join(assets, "etcd"), "--data-dir="+filepath.Join(s.dir, "etcd"), "--unsafe-no-fsync",
		"--listen-client-urls="+etcd, "--advertise-client-urls="+etcd, "--listen-peer-urls=http://127.0.0.1:0")
	// The API server gives up on an etcd that is slow to start.
	s.client = &http.Client{Timeout: time.Minute}
	s.eventually("etcd is healthy", func() error {
		_, err := s.fetch(etcd + "/health")
		return err
	})
	return etcd
}

func (s scene) startAPIServer(assets, etcd, name string) apiServer {
	address, token := s.freeAddress(), rand.Text()
	cert, key := s.issue(nil)
	certFile, keyFile := s.write(name+"/tls.crt", cert), s.write(name+"/tls.key", key)
	s.serve(filepath.Join(assets, "kube-apiserver"), "--etcd-servers="+etcd, "--etcd-prefix=/"+name,
		"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--secure-port="+s.portOf(address), "--endpoint-reconciler-type=none",
		"--tls-cert-file="+certFile, "--tls-private-key-file="+keyFile,
		"--token-auth-file="+s.write(name+"/tokens.csv", []byte(token+",admin,admin,system:masters\n")),
		"--authorization-mode=RBAC", "--service-cluster-ip-range=10.0.0.0/24",
		"--service-account-issuer=https://"+address, "--service-account-key-file="+certFile, "--service-account-signing-key-file="+keyFile)

	api := apiServer{url: "https://" + address, token: token, client: &http.Client{
		Timeout: time.Minute, Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: pool(cert)}},
	}}
	login := strings.NewReplacer("$URL", api.url, "$CA", base64.StdEncoding.EncodeToString(cert), "$TOKEN", token)
	api.kubeconfig = login.Replace(harness.Read(s.T, "testdata/kubeconfig.yaml"))
	cluster := s.at(api)
	cluster.eventually("the API server is ready", func() error {
		_, err := cluster.fetch(api.url + "/readyz")
		return err
	})
	for _, o := range s.readAll("testdata/namespaces.yaml") {
		cluster.apply(o)
	}
	return api
}

// at returns a scene whose requests go to another API server.
func (s scene) at(api apiServer) scene {
	return scene{s.T, &plane{dir: s.dir, servers: s.servers, apiServer: api}}
}

func (s scene) portOf(address string) string {
	_, port, err := net.SplitHostPort(address)
	s.must(err)
	return port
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
	cert, key := s.issue(new(s.keyPair(caSecret)))
	s.write("server/tls.crt", cert)
	s.write("server/tls.key", key)
	ca, webhook := s.secret(system, caSecret)["tls.crt"], s.freeAddress()
	s.Setenv("TLS_SERVER_CERTS_DIR", filepath.Dir(s.write("server/ca.crt", []byte(ca))))
	// It is this webhook that makes a Usage refuse a deletion.
	usages := s.read(filepath.Join(s.coreModule(), "cluster", "webhookconfigurations", "usage.yaml"))
	usages.child("webhooks.0")["clientConfig"] = object{"url": "https://" + webhook + "/validate-no-usages", "caBundle": []byte(ca)}
	s.apply(usages)
	s.Setenv("ENABLE_WEBHOOKS", "true")
	s.serve(harness.Tool("crossplane-core"), "core", "start", "--package-runtime=External", "--webhook-port="+s.portOf(webhook),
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
