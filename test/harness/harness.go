// Package harness starts the built function and the pinned tools, for the
// tests and commands that treat them as a user would.
package harness

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"github.com/prometheus/procfs"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
)

// Function is the product's name among the tools.
const Function = "function-kustomize"

// Path returns a path under the repository's root.
func Path(elements ...string) string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", filepath.Join(elements...))
}

// Read returns a file's text, or ends the test.
func Read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Tool returns the path of a program that the Makefile builds.
func Tool(name string) string { return Path(".tools", name) }

// Run runs a tool and returns its output. An error holds what it wrote to standard error.
func Run(ctx context.Context, tool string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, Tool(tool), args...)
	cmd.Env = append(os.Environ(), "PATH="+Tool("")+string(os.PathListSeparator)+os.Getenv("PATH"))
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if errors.Is(err, os.ErrNotExist) {
		return "", fmt.Errorf("%w; run this through make, which builds it", err)
	}
	if err != nil {
		return string(out), fmt.Errorf("%s: %w: %s", tool, err, &stderr)
	}
	return string(out), nil
}

// FreeAddress returns a loopback address that nothing listens on.
func FreeAddress(ctx context.Context) (string, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// A Server is a running function, without TLS.
type Server struct {
	fnv1.FunctionRunnerServiceClient

	Address string
	Conn    *grpc.ClientConn
	Cmd     *exec.Cmd
	// Log is its standard error. Read it only after Stop.
	Log bytes.Buffer

	metrics string
}

// Start starts a function, and waits until it listens.
func Start(ctx context.Context, tool string, args ...string) (*Server, error) {
	address, err := FreeAddress(ctx)
	if err != nil {
		return nil, err
	}
	s := &Server{Address: address}
	if tool == Function {
		if s.metrics, err = FreeAddress(ctx); err != nil {
			return nil, err
		}
		args = append(args, "--metrics-address", s.metrics)
	}
	s.Cmd = exec.CommandContext(ctx, Tool(tool), append(args, "--insecure", "--address", address)...)
	s.Cmd.Stderr = &s.Log
	if err := s.Cmd.Start(); err != nil {
		return nil, fmt.Errorf("%w; run this through make, which builds it", err)
	}
	s.Conn, err = Dial(address)
	if err != nil {
		return nil, err
	}
	s.FunctionRunnerServiceClient = fnv1.NewFunctionRunnerServiceClient(s.Conn)
	return s, Until(ctx, tool+" listens", func() bool {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
		return err == nil && conn.Close() == nil
	})
}

// Dial connects as Crossplane does, with gRPC's 4 MiB limit on a response.
func Dial(address string) (*grpc.ClientConn, error) {
	return grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()))
}

// Stop sends SIGTERM, and waits for the end.
func (s *Server) Stop() error {
	return errors.Join(s.Cmd.Process.Signal(syscall.SIGTERM), s.Cmd.Wait(), s.Conn.Close())
}

// Metrics returns the function's own metrics, by their name after its prefix, with any labels.
func (s *Server) Metrics(ctx context.Context) (map[string]float64, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+s.metrics+"/metrics", nil)
	if err != nil {
		return nil, err
	}
	rsp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer rsp.Body.Close()
	all, lines := map[string]float64{}, bufio.NewScanner(rsp.Body)
	for lines.Scan() {
		var name string
		var number float64
		if _, err := fmt.Sscanf(lines.Text(), "function_kustomize_%s %g", &name, &number); err == nil {
			all[name] = number
		}
	}
	return all, lines.Err()
}

// Workers returns the ids of the server's child processes. It needs Linux.
func (s *Server) Workers() []int { return childrenOf(s.Cmd.Process.Pid) }

func childrenOf(pid int) []int {
	var workers []int
	all, _ := procfs.AllProcs() // Callers notice an empty list.
	for _, p := range all {
		if stat, err := p.Stat(); err == nil && stat.PPID == pid && stat.State != "Z" {
			workers = append(workers, p.PID)
		}
	}
	return workers
}

// PSS returns the bytes that a process has in memory, with an equal share of
// each page that others have too. It is zero once the process has ended. It needs Linux.
func PSS(pid int) int {
	p, err := procfs.NewProc(pid)
	if err != nil {
		return 0
	}
	memory, _ := p.ProcSMapsRollup() // It may have ended just now.
	return int(memory.Pss)
}

// TotalPSS is PSS for a process and its workers.
func TotalPSS(pid int) int {
	total := PSS(pid)
	for _, child := range childrenOf(pid) {
		total += PSS(child)
	}
	return total
}

// Until waits for a condition, for at most a minute.
func Until(ctx context.Context, what string, done func() bool) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for !done() {
		select {
		case <-ctx.Done():
			return fmt.Errorf("gave up waiting until %s", what)
		case <-time.After(10 * time.Millisecond):
		}
	}
	return nil
}

// Golden holds a text to a file, or with -update writes it there.
func Golden(t *testing.T, path, got string, update bool) {
	t.Helper()
	if update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(Read(t, path), got); diff != "" {
		t.Errorf("%s (-update rewrites it): -want, +got:\n%s", path, diff)
	}
}

// Build builds the function from the source as it is now, and returns the program's path.
// It has the race detector if the caller has.
func Build(ctx context.Context, dir string) (string, error) {
	info, _ := debug.ReadBuildInfo()
	race := slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	program := filepath.Join(dir, Function)
	out, err := exec.CommandContext(ctx, "go", "build", "-C", Path(), fmt.Sprint("-race=", race), "-ldflags=-s -w -X main.version=v1.2.3", "-o", program, ".").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	return program, nil
}
