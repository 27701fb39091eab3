//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/functionkustomize/function-kustomize/test/harness"
)

const logTail = 25 // Lines.

// A server is a process that runs until the test ends.
type server struct {
	name  string
	ended chan struct{}
}

// serve starts a server. They stop in reverse order,
// and after a failure each prints the end of its log.
func (s scene) serve(program string, args ...string) {
	name := filepath.Base(program)
	log, err := os.Create(filepath.Join(s.dir, fmt.Sprint(len(s.servers), "-", name, ".log")))
	s.must(err)
	ctx, stop := context.WithCancel(context.Background())
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdout, cmd.Stderr = log, log
	cmd.SysProcAttr = endWithTest()
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 5 * time.Second // Then it is killed.
	s.must(cmd.Start())

	ended := make(chan struct{})
	s.servers = append(s.servers, server{name, ended})
	go func() {
		fmt.Fprintln(log, "Ended:", cmd.Wait())
		close(ended)
	}()
	s.Cleanup(func() {
		if s.Failed() {
			text, _ := os.ReadFile(log.Name()) // The test has failed already.
			lines := strings.Split(string(text), "\n")
			s.Logf("The log of %s ends:\n%s", name, strings.Join(lines[max(0, len(lines)-logTail):], "\n"))
		}
		stop()
		<-ended
		log.Close()
	})
}

func (p *plane) alive() error {
	for _, server := range p.servers {
		select {
		case <-server.ended:
			return fmt.Errorf("%s has ended", server.name)
		default:
		}
	}
	return nil
}

// tool runs one of the built tools to its end, and returns its output.
func (s scene) tool(name string, args ...string) string {
	s.Helper()
	out, err := harness.Run(s.Context(), name, args...)
	s.must(err)
	return out
}

func (s scene) freeAddress() string {
	address, err := harness.FreeAddress(s.Context())
	s.must(err)
	return address
}

// write writes a file under the test's directory, and returns its path.
func (s scene) write(name string, data []byte) string {
	path := filepath.Join(s.dir, name)
	s.must(os.MkdirAll(filepath.Dir(path), 0o700))
	s.must(os.WriteFile(path, data, 0o700))
	return path
}
