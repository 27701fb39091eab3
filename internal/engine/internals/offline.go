package internals

import (
	"errors"
	"net/http"
	"os"
)

// outside is a way to the network and to other programs.
type outside struct {
	transport http.RoundTripper
	path      string
}

// takenAway is what GoOffline has replaced, or nil.
var takenAway *outside

// use makes o the process's, and returns the one that it had.
func (o outside) use() outside {
	before := outside{http.DefaultTransport, os.Getenv("PATH")}
	http.DefaultTransport = o.transport
	_ = os.Setenv("PATH", o.path) // It fails only for a bad name.
	return before
}

// GoOffline takes away the network and other programs, for which Kustomize has
// no option. Refused is told each URL that is asked for.
//
// It assumes that Kustomize fetches with http.DefaultTransport, and finds git
// on the PATH.
func GoOffline(refused func(url string)) (restore func()) {
	online := outside{transport: refusingTransport(refused)}.use()
	takenAway = &online
	return func() {
		online.use()
		takenAway = nil
	}
}

// GoOnline lifts GoOffline for one fetch. The rest of the build stays offline,
// so that nothing comes in unrecorded.
func GoOnline() (restore func()) {
	if takenAway == nil {
		return func() {}
	}
	offline := takenAway.use()
	return func() { offline.use() }
}

type refusingTransport func(url string)

func (refused refusingTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	refused(req.URL.String())
	return nil, errors.New("a build has no network")
}
