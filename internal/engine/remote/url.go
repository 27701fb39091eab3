package remote

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

const downloadTimeout = 5 * time.Minute

var (
	// A URL has no field for its version, so this can only go by its looks.
	// A miss costs a warning, or an origin, for which a resource's name stands in.
	version  = regexp.MustCompile(`[-_.]?(v?\d+(\.\d+)+|\bv\d+\b|[0-9a-f]{40})`)
	notPlain = regexp.MustCompile(`[^\w.-]+|\.\.+`)
)

// isURL reports whether Kustomize would download an entry.
func isURL(entry string) bool {
	u, err := url.Parse(entry)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https")
}

// plainName makes a name that any file system and Kustomize take.
func plainName(name string) string {
	return cmp.Or(strings.Trim(notPlain.ReplaceAllString(name, "_"), "."), "_")
}

func (d *Disk) download(address string) (string, error) {
	if text, ok := d.downloads[address]; ok {
		return text, nil
	}
	defer internals.GoOnline()()
	ctx, cancel := context.WithTimeout(d.ctx, downloadTimeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return "", message.OfFetch(err)
	}
	rsp, err := http.DefaultClient.Do(req)
	if err != nil {
		return "", message.OfFetch(err)
	}
	defer rsp.Body.Close()
	if rsp.StatusCode/100 != 2 {
		return "", message.Errorf("the server answers %d %s", rsp.StatusCode, http.StatusText(rsp.StatusCode))
	}
	data, err := io.ReadAll(rsp.Body)
	if err != nil {
		return "", message.Errorf("the download breaks off")
	}
	d.downloads[address] = string(data)
	return string(data), nil
}

// addURL puts a download beside a file that names it, and returns the path for that entry.
// The path goes into origins, so it has only the host and the file's name, without a version.
func (d *Disk) addURL(in referrer, address, text string) (string, error) {
	u, _ := url.Parse(address) // It has been downloaded.
	host, file := path.Join(build.FetchedDir, "files", plainName(u.Hostname())), plainName(version.ReplaceAllString(path.Base(u.Path), ""))
	name := path.Join(host, file)
	for n := 2; cmp.Or(d.addresses[filepath.Join(in.dir, name)], address) != address; n++ {
		name = path.Join(host, strconv.Itoa(n)+"-"+file)
	}
	d.addresses[filepath.Join(in.dir, name)] = address
	if !d.add(filepath.Join(in.dir, name), text) {
		return "", message.Errorf("%s is in the way; remove it", name)
	}
	d.recordURL(in, name, address, text)
	return name, nil
}

func (d *Disk) recordURL(in referrer, name, address, text string) {
	shown := message.Address(address)
	d.record(in.dir, source{Path: name, URL: shown, Digest: digest(text)})
	if u, _ := url.Parse(address); !version.MatchString(u.RequestURI()) {
		d.warn(fmt.Sprintf("%s: %s has no version in it, so it may change", in.name, shown))
	}
}
