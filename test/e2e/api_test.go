//go:build e2e

package e2e

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"strings"
)

const (
	applyPatch = "application/apply-patch+yaml"
	mergePatch = "application/merge-patch+json"
)

// A statusError is an HTTP answer other than success.
type statusError struct {
	code int
	body []byte
}

func (e *statusError) Error() string { return fmt.Sprintf("status %d: %s", e.code, e.body) }

func hasStatus(err error, code int) bool {
	refused, ok := errors.AsType[*statusError](err)
	return ok && refused.code == code
}

func (s scene) send(method, url, contentType string, body object) ([]byte, error) {
	var data []byte
	if body != nil {
		var err error
		data, err = json.Marshal(body)
		s.must(err)
	}
	req, err := http.NewRequestWithContext(s.Context(), method, url, bytes.NewReader(data))
	s.must(err)
	req.Header.Set("Content-Type", contentType)
	if req.URL.Scheme == "https" {
		req.Header.Set("Authorization", "Bearer "+s.token)
	}
	rsp, err := s.client.Do(req)
	if err != nil {
		return nil, err
	}
	defer rsp.Body.Close()
	data, err = io.ReadAll(rsp.Body)
	if err == nil && rsp.StatusCode >= http.StatusMultipleChoices {
		return nil, &statusError{rsp.StatusCode, data}
	}
	return data, err
}

func (s scene) fetch(url string) ([]byte, error) { return s.send(http.MethodGet, url, "", nil) }

// request repeats a request until the API server takes it, as it may be busy
// or not serve a new kind yet. Reading or deleting what is absent gives nil.
func (s scene) request(method, url, contentType string, body object) (answer object) {
	s.Helper()
	s.eventually(method+" "+url, func() error {
		data, err := s.send(method, url, contentType, body)
		switch {
		case hasStatus(err, http.StatusNotFound) && body == nil:
			return nil
		case hasStatus(err, http.StatusUnprocessableEntity):
			s.Fatalf("%s %s: %v", method, url, err)
		case err != nil:
			return err
		}
		return json.Unmarshal(data, &answer)
	})
	return answer
}

// urlOf returns an object's URL, or without a name its kind's.
func (s scene) urlOf(o object) string {
	root, namespace := "apis", o.text("metadata.namespace")
	if o.text("apiVersion") == "v1" {
		root = "api"
	}
	if namespace != "" {
		namespace = "namespaces/" + namespace
	}
	return s.url + "/" + path.Join(root, o.text("apiVersion"), namespace, plural(o.text("kind")), o.name())
}

func plural(kind string) string {
	return strings.Replace(strings.ToLower(kind)+"s", "policys", "policies", 1)
}

func (s scene) get(o object) object {
	s.Helper()
	return s.request(http.MethodGet, s.urlOf(o), "", nil)
}

func (s scene) list(kind object, query string) []object {
	s.Helper()
	return s.request(http.MethodGet, s.urlOf(kind)+"?"+query, "", nil).list("items")
}

func (s scene) apply(o object) {
	s.Helper()
	s.request(http.MethodPatch, s.urlOf(o)+"?fieldManager=e2e&force=true", applyPatch, o)
}

// patch writes as another controller does: an update, under its own name.
func (s scene) patch(o object, subresource, manager string, change object) {
	s.Helper()
	s.request(http.MethodPatch, s.urlOf(o)+subresource+"?fieldManager="+manager, mergePatch, change)
}

func (s scene) delete(o object) {
	s.Helper()
	s.request(http.MethodDelete, s.urlOf(o), "", nil)
}

func (s scene) secret(namespace, name string) map[string]string {
	data := map[string]string{}
	for key, encoded := range s.get(reference("v1", "Secret", namespace, name)).child("data") {
		decoded, err := base64.StdEncoding.DecodeString(fmt.Sprint(encoded))
		s.must(err)
		data[key] = string(decoded)
	}
	return data
}
