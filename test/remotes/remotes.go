// Package remotes serves git repositories, files and a chart repository on
// loopback, for the tests of --fetch and --enable-helm. It needs git and helm on the PATH.
package remotes

import (
	"io"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Password is what /private/ wants. It serves the same things as /.
const Password = "hunter2"

// A Server serves what is published on it. Its charts are at /charts.
type Server struct {
	*httptest.Server

	t   *testing.T
	dir string
}

// Start returns a Server that ends with the test.
func Start(t *testing.T) *Server {
	t.Helper()
	s := &Server{t: t, dir: t.TempDir()}
	git, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	repositories := &cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + s.dir, "GIT_HTTP_EXPORT_ALL=1"}, Stderr: io.Discard}
	public := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/info/refs") || strings.HasSuffix(r.URL.Path, "/git-upload-pack") {
			repositories.ServeHTTP(w, r)
			return
		}
		http.FileServer(http.Dir(s.dir)).ServeHTTP(w, r)
	})
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); strings.HasPrefix(r.URL.Path, "/private/") && password != Password {
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		r.URL.Path = strings.TrimPrefix(r.URL.Path, "/private")
		public(w, r)
	}))
	t.Cleanup(s.Close)
	return s
}

// Fill writes the server's addresses for $SERVER, $PRIVATE (with the login) and $DISK (as a file URL).
func (s *Server) Fill(text string) string {
	private := strings.Replace(s.URL, "//", "//user:"+Password+"@", 1) + "/private"
	return strings.NewReplacer("$SERVER", s.URL, "$PRIVATE", private, "$DISK", "file://"+s.dir, "$HOST", s.Listener.Addr().String()).Replace(text)
}

// Write writes files into a directory, each through Fill. A text that starts with "-> " is a symbolic link.
func (s *Server) Write(dir string, files map[string]string) {
	s.t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o700)
		if target, isLink := strings.CutPrefix(text, "-> "); isLink && err == nil {
			err = os.Symlink(target, path)
		} else if err == nil {
			err = os.WriteFile(path, []byte(s.Fill(text)), 0o600)
		}
		if err != nil {
			s.t.Fatal(err)
		}
	}
}

// Publish serves files.
func (s *Server) Publish(files map[string]string) { s.Write(s.dir, files) }

// Commit commits files to a repository's branch main, tags that unless tag is "", and returns the commit.
func (s *Server) Commit(repository, tag string, files map[string]string) string {
	s.t.Helper()
	s.Write(filepath.Join(s.dir, repository), files)
	s.Git(repository, "init", "--initial-branch=main")
	s.Git(repository, "add", ".")
	s.Git(repository, "commit", "--allow-empty", "--message=Publish")
	if tag != "" {
		s.Git(repository, "tag", "--force", "--annotate", "--message=Release", tag)
	}
	return s.Git(repository, "rev-parse", "HEAD")
}

// Git runs git in a repository, and returns its output.
func (s *Server) Git(repository string, args ...string) string {
	s.t.Helper()
	return s.Run("git", append([]string{"-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.org"}, args...)...)
}

// Release adds a chart to the chart repository.
func (s *Server) Release(files map[string]string) {
	s.t.Helper()
	dir := s.t.TempDir()
	s.Write(dir, files)
	s.Run("helm", "package", dir, "--destination", "charts")
	s.Run("helm", "repo", "index", "charts")
}

// Run runs a program among the served files, and returns its output.
func (s *Server) Run(program string, args ...string) string {
	s.t.Helper()
	cmd := exec.CommandContext(s.t.Context(), program, args...)
	cmd.Dir, cmd.Env = s.dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	out, err := cmd.CombinedOutput()
	if err != nil {
		s.t.Fatalf("%s %v: %v\n%s", program, args, err, out)
	}
	return strings.TrimSpace(string(out))
}
