// Package server serves a function over gRPC. The SDK's Serve cannot stop
// gracefully, and hides a metrics port that it could not open.
package server

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	function "github.com/crossplane/function-sdk-go"
	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	fnv1beta1 "github.com/crossplane/function-sdk-go/proto/v1beta1"
	grpcmetrics "github.com/grpc-ecosystem/go-grpc-middleware/providers/prometheus"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/health"
	healthv1 "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/reflection"

	"github.com/functionkustomize/function-kustomize/internal/server/admission"
	"github.com/functionkustomize/function-kustomize/internal/stage/respond"
)

// drainTime is how long calls may take to finish. Kubernetes allows 30 seconds.
const drainTime = 25 * time.Second

// A Function is what a server serves.
type Function interface {
	Reply(ctx context.Context, req *fnv1.RunFunctionRequest) *respond.Reply
	Collectors() []prometheus.Collector
}

// Options configure a server.
type Options struct {
	Address        string
	MetricsAddress string // Empty serves none.
	Insecure       bool
	CertsDir       string
	Calls          admission.Limits
	Log            logging.Logger
}

// Serve serves fn until ctx ends, and then finishes the calls in flight.
func Serve(ctx context.Context, fn Function, o Options) error {
	creds, err := transportCredentials(o)
	if err != nil {
		return err
	}
	calls := grpcmetrics.NewServerMetrics()
	runner := service{fn: fn, gates: admission.New(o.Calls), metrics: calls.UnaryServerInterceptor(), maxSize: o.Calls.RequestSize}
	srv := grpc.NewServer(append(runner.options(), grpc.Creds(creds), grpc.UnaryInterceptor(runner.metrics))...)
	healthy := health.NewServer()
	healthy.SetServingStatus(fnv1.FunctionRunnerService_ServiceDesc.ServiceName, healthv1.HealthCheckResponse_SERVING)
	runner.register(srv, fnv1.FunctionRunnerService_ServiceDesc)
	runner.register(srv, fnv1beta1.FunctionRunnerService_ServiceDesc)
	healthv1.RegisterHealthServer(srv, healthy)
	reflection.Register(srv)

	failed := make(chan error, 2)
	if o.MetricsAddress != "" {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", o.MetricsAddress)
		if err != nil {
			// The port is often taken by another function on a developer's machine. The
			// function is of use without metrics, so it goes on.
			o.Log.Info("Cannot serve metrics; choose another --metrics-address", "error", err)
		} else {
			metrics := metricsServer(append(fn.Collectors(), calls))
			defer metrics.Close()
			go func() { failed <- metrics.Serve(listener) }()
		}
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", o.Address)
	if err != nil {
		return fmt.Errorf("cannot listen on --address: %w", err)
	}
	go func() { failed <- srv.Serve(listener) }()
	o.Log.Info("Serving", "address", listener.Addr().String(), "mtls", !o.Insecure)

	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	healthy.Shutdown()
	defer time.AfterFunc(drainTime, srv.Stop).Stop()
	srv.GracefulStop()
	return err
}

func transportCredentials(o Options) (credentials.TransportCredentials, error) {
	option := function.MTLSCertificates(o.CertsDir)
	if o.Insecure {
		option = function.Insecure(true) // It wins even over a bad directory.
	}
	var applied function.ServeOptions
	if err := option(&applied); err != nil {
		return nil, fmt.Errorf("--tls-certs-dir: %w", err)
	}
	if applied.Credentials == nil {
		return nil, errors.New("no certificates: set --tls-certs-dir, or --insecure to serve without TLS; --help lists the other commands")
	}
	return applied.Credentials, nil
}

func metricsServer(ours []prometheus.Collector) *http.Server {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	registry.MustRegister(ours...)
	return &http.Server{Handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}), ReadHeaderTimeout: 10 * time.Second}
}
