package remote

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"

	"sigs.k8s.io/yaml"

	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

// A record lists what was fetched for one kustomization. No build reads it: it
// is for reviewers, and makes a packed tree change when a reference moves.
type record struct{ sources []source }

// A source is an entry of a record. Its addresses have no login and no query.
type source struct {
	// Path is where it is in the packed tree, from the kustomization's directory.
	Path string `json:"path"`

	Git    string `json:"git,omitempty"`
	Ref    string `json:"ref,omitempty"`
	Commit string `json:"commit,omitempty"`

	URL string `json:"url,omitempty"`

	Chart   string `json:"chart,omitempty"`
	Repo    string `json:"repo,omitempty"`
	Version string `json:"version,omitempty"`

	Digest string `json:"digest,omitempty"`
}

func recordPath(dir string) string { return filepath.Join(dir, build.FetchedDir, "record.yaml") }

// RecordOf returns the path of the record for a kustomization, or "" if nothing was fetched for it.
func (d *Disk) RecordOf(kustomization string) string {
	if path := recordPath(filepath.Dir(kustomization)); d.records[path] != nil {
		return path
	}
	return ""
}

func (d *Disk) record(dir string, s source) {
	r := cmp.Or(d.records[recordPath(dir)], &record{})
	d.records[recordPath(dir)] = r
	if !slices.Contains(r.sources, s) {
		r.sources = append(r.sources, s)
	}
}

func (r *record) text() ([]byte, error) {
	// The order of the builds must not show.
	slices.SortFunc(r.sources, func(a, b source) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	return yaml.Marshal(r.sources)
}

func digest(text string) string { return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(text))) }
