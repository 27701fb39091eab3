package cli

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	function "github.com/crossplane/function-sdk-go"

	"github.com/functionkustomize/function-kustomize/internal/server"
	"github.com/functionkustomize/function-kustomize/internal/server/admission"
)

const (
	// perSeat allows for what a call makes while it computes.
	perSeat = 8 * mib
	// Garbage may grow to gcPercent of what is in use. With a small heap that would mean a collection every
	// few calls, so the ballast counts as in use too. It is never touched, and so takes no memory.
	gcPercent = 50
	ballast   = 48 * mib
)

type serveCommand struct {
	Debug              bool          `help:"Log each call, without any values." short:"d"`
	Address            string        `default:":9443" help:"Address for gRPC."`
	TLSCertsDir        string        `env:"TLS_SERVER_CERTS_DIR" help:"Directory with tls.crt, tls.key and ca.crt." placeholder:"DIR"`
	Insecure           bool          `help:"Serve without TLS, whatever --tls-certs-dir says."`
	MetricsAddress     string        `default:":8080" help:"Address for Prometheus metrics. Empty turns them off."`
	TTL                time.Duration `default:"1m" help:"How long Crossplane may use a response before it calls again."`
	MaxRecvMessageSize int           `default:"4" group:"Limits" help:"Size of a request, in MiB."`
	MaxCallMemory      int           `default:"72" group:"Limits" help:"Memory for the calls in flight, in MiB. Further calls wait."`

	Limits
}

func (*serveCommand) Help() string {
	return "Example:\n\n  function-kustomize --insecure --address 127.0.0.1:9443"
}

func (c *serveCommand) Run(ctx context.Context, app *App) error {
	if min(c.MaxRecvMessageSize, c.MaxCallMemory) < 1 {
		return errLimit
	}
	log, err := function.NewLogger(c.Debug)
	if err != nil {
		return err
	}
	fn, err := c.newFunction(app, log, c.TTL)
	if err != nil {
		return err
	}
	defer fn.Close()

	calls := admission.Limits{RequestSize: c.MaxRecvMessageSize * mib, Memory: c.MaxCallMemory * mib, Seats: c.workers() + 1}
	if os.Getenv("GOMEMLIMIT")+os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
		// Near this, Go collects sooner.
		debug.SetMemoryLimit(int64(calls.Peak() + (c.CacheSize+c.SourceCacheSize)*mib + calls.Seats*perSeat + ballast))
		defer runtime.KeepAlive(newBallast())
	}

	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	return server.Serve(ctx, fn, server.Options{
		Address:        c.Address,
		MetricsAddress: c.MetricsAddress,
		Insecure:       c.Insecure,
		CertsDir:       c.TLSCertsDir,
		Calls:          calls,
		Log:            log,
	})
}

// newBallast comes in pieces. Go clears, and so touches, all of a piece that overlaps memory which it has used before.
func newBallast() [][]byte {
	pieces := make([][]byte, ballast/mib)
	for i := range pieces {
		pieces[i] = make([]byte, mib)
	}
	return pieces
}
