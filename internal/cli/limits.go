package cli

import (
	"cmp"
	"errors"
	"runtime"
	"time"

	"github.com/crossplane/function-sdk-go/logging"

	"github.com/functionkustomize/function-kustomize/internal/engine/worker"
	"github.com/functionkustomize/function-kustomize/internal/fetch/source"
)

const (
	mib = 1 << 20

	// Without a CPU limit the pod sees all of a large node's cores. A worker for
	// each would take far more memory than the pod has requested.
	workersWithoutLimit = 4
)

var errLimit = errors.New("a limit must be above zero; only a cache's size may be zero")

// Settings are what the flags say about the function.
type Settings struct {
	Log               logging.Logger
	TTL               time.Duration
	MaxExpressionCost int64
	ShareBuilds       bool
	Sources           source.Options
	Workers           worker.Limits
}

// Limits are the flags of the commands that run the function.
type Limits struct {
	SourceRoot  string `env:"SOURCE_ROOT" help:"Directory under which sources may be read. Without it, none may." placeholder:"DIR"`
	ShareBuilds bool   `default:"true" help:"Build once for the XRs that differ only in values that Kustomize carries." negatable:""`

	Workers           int           `group:"Limits" help:"Builds at a time. The default is the container's CPU limit (at least 2), or the number of cores up to 4." placeholder:"N"`
	BuildTimeout      time.Duration `default:"10s"     group:"Limits" help:"Time for one build."`
	MaxWorkerMemory   int           `default:"256"     group:"Limits" help:"Memory for one build, in MiB."`
	MaxTreeSize       int           `default:"16"      group:"Limits" help:"Size of a step's files and unpacked sources, in MiB."`
	MaxResources      int           `default:"1000"    group:"Limits" help:"Resources in one build."`
	MaxExpressionCost int64         `default:"1000000" group:"Limits" help:"CEL cost of one call's expressions."`
	CacheSize         int           `default:"32"      group:"Limits" help:"Finished builds to keep, in MiB."`
	SourceCacheSize   int           `default:"32"      group:"Limits" help:"Artifacts and directories to keep, in MiB."`
	PullTimeout       time.Duration `default:"30s"     group:"Limits" help:"Time for one pull."`
}

// newFunction returns the function within these limits. The caller closes it.
func (l Limits) newFunction(app *App, log logging.Logger, ttl time.Duration) (Function, error) {
	if min(l.Workers, l.CacheSize, l.SourceCacheSize) < 0 || min(l.MaxWorkerMemory, l.MaxTreeSize, l.MaxResources) < 1 ||
		min(l.BuildTimeout, l.PullTimeout) <= 0 || l.MaxExpressionCost < 1 {
		return nil, errLimit
	}
	return app.NewFunction(Settings{
		Log:               log,
		TTL:               ttl,
		MaxExpressionCost: l.MaxExpressionCost,
		ShareBuilds:       l.ShareBuilds,
		Sources: source.Options{
			Root: l.SourceRoot, MaxSize: l.MaxTreeSize * mib, CacheSize: l.SourceCacheSize * mib, PullTimeout: l.PullTimeout,
		},
		Workers: worker.Limits{
			Workers: l.workers(), BuildTimeout: l.BuildTimeout, WorkerMemory: l.MaxWorkerMemory * mib,
			CacheSize: l.CacheSize * mib, MaxResources: l.MaxResources,
		},
	})
}

func (l Limits) workers() int {
	// Go has already taken the container's CPU limit into account.
	cores := runtime.GOMAXPROCS(0)
	if cores == runtime.NumCPU() {
		cores = min(cores, workersWithoutLimit)
	}
	return cmp.Or(l.Workers, cores)
}
