package worker

import (
	"context"
	"errors"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

type poolMetrics struct {
	builds, restarts     *prometheus.CounterVec
	hits                 prometheus.Counter
	buildTime, queueTime prometheus.Histogram
}

func newPoolMetrics() poolMetrics {
	const namespace = "function_kustomize"
	counter := func(name, help string) prometheus.CounterOpts {
		return prometheus.CounterOpts{Namespace: namespace, Name: name, Help: help}
	}
	seconds := func(name, help string) prometheus.Histogram {
		return prometheus.NewHistogram(prometheus.HistogramOpts{
			Namespace: namespace, Name: name, Help: help, Buckets: prometheus.ExponentialBuckets(0.001, 4, 9),
		})
	}
	m := poolMetrics{
		builds:    prometheus.NewCounterVec(counter("builds_total", "Builds that went to a worker."), []string{"outcome"}),
		restarts:  prometheus.NewCounterVec(counter("worker_restarts_total", "Workers that ended and are replaced."), []string{"reason"}),
		hits:      prometheus.NewCounter(counter("cache_hits_total", "Builds answered from the cache, or by one in flight.")),
		buildTime: seconds("build_seconds", "Time that a build spent in a worker."),
		queueTime: seconds("queue_seconds", "Time that a build waited for a worker."),
	}
	m.builds.WithLabelValues("built")
	for _, reason := range []string{"timeout", "trial", "memory", "cancelled", "died"} {
		m.restarts.WithLabelValues(reason)
	}
	return m
}

// Collectors returns the pool's metrics.
func (p *Pool) Collectors() []prometheus.Collector {
	m := p.metrics
	return []prometheus.Collector{m.builds, m.restarts, m.hits, m.buildTime, m.queueTime}
}

func outcome(result *build.Result, err error) string {
	switch {
	case err == nil && result.Failure == "":
		return "built"
	case err == nil:
		return "invalid"
	case errors.Is(err, errTimeout):
		return "timeout"
	case errors.Is(err, errTrial):
		return "trial"
	case errors.Is(err, errMemory):
		return "memory"
	case errors.Is(err, context.Canceled):
		return "cancelled"
	}
	return "died"
}
