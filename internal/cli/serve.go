package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	function "github.com/crossplane/function-sdk-go"

	"github.com/functionkustomize/function-kustomize/internal/server"
)

type serveCommand struct {
	Debug              bool          `help:"Log each call, without any values." short:"d"`
	Address            string        `default:":9443" help:"Address for gRPC."`
	TLSCertsDir        string        `env:"TLS_SERVER_CERTS_DIR" help:"Directory with tls.crt, tls.key and ca.crt." placeholder:"DIR"`
	Insecure           bool          `help:"Serve without TLS, whatever --tls-certs-dir says."`
	MetricsAddress     string        `default:":8080" help:"Address for Prometheus metrics. Empty turns them off."`
	TTL                time.Duration `default:"1m" help:"How long Crossplane may use a response before it calls again."`
	MaxRecvMessageSize int           `default:"4" group:"Limits" help:"Size of a request, in MiB."`

	Limits
}

func (*serveCommand) Help() string {
	return "Example:\n\n  function-kustomize --insecure --address 127.0.0.1:9443"
}

func (c *serveCommand) Run(ctx context.Context, app *App) error {
	log, err := function.NewLogger(c.Debug)
	if err != nil {
		return err
	}
	fn, err := c.newFunction(app, log, c.TTL)
	if err != nil {
		return err
	}
	defer fn.Close()

	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	return server.Serve(ctx, fn, server.Options{
		Address:        c.Address,
		MetricsAddress: c.MetricsAddress,
		Insecure:       c.Insecure,
		CertsDir:       c.TLSCertsDir,
		MaxRequestSize: c.MaxRecvMessageSize * mib,
		Log:            log,
	})
}
