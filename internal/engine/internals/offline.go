package internals

import (
	"errors"
	"net/http"
	"os"
)

// GoOffline takes away the network and other programs, for which Kustomize has
// no option. Refused is told each URL that is asked for.
//
// It assumes that Kustomize fetches with http.DefaultTransport, and finds git
// on the PATH.
func GoOffline(refused func(url string)) (restore func()) {
	transport, path := http.DefaultTransport, os.Getenv("PATH")
	http.DefaultTransport = refusingTransport(refused)
	_ = os.Setenv("PATH", "") // It fails only for a bad name.
	return func() {
		http.DefaultTransport = transport
		_ = os.Setenv("PATH", path)
	}
}

type refusingTransport func(url string)

func (refused refusingTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	refused(req.URL.String())
	return nil, errors.New("a build has no network")
}
