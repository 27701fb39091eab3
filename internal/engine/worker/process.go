package worker

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strconv"

	"github.com/crossplane/function-sdk-go/logging"

	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

var (
	errNotBegun = errors.New("the worker ended before it began the build; the next call gets a new one")
	errDied     = errors.New("the worker was killed or crashed during the build; the next call gets a new one")
	errMemory   = errors.New("out of memory")
)

const maxCrashReport = 32 << 10

// stackStart is the first line of a stack. Go indents each further line of what a panic carries.
var stackStart = regexp.MustCompile(`(?m)^goroutine \d+ `)

// A process is one worker, as its server sees it.
type process struct {
	cmd *exec.Cmd
	in  *gob.Encoder
	out *gob.Decoder
}

func start(memory int, log logging.Logger) (*process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, fmt.Errorf("cannot start a worker: %w", err)
	}
	// Its stderr is dropped, because Kustomize writes values there. Go reports a crash on a pipe of its own.
	crash, crashOutput, err := os.Pipe()
	if err != nil {
		return nil, fmt.Errorf("cannot start a worker: %w", err)
	}
	defer crashOutput.Close()
	go logCrash(crash, log)
	cmd := exec.Command(self, childArgument, strconv.Itoa(memory)) //nolint:gosec,noctx // Our own binary, which outlives any call.
	// A build runs on one core. A second is for collecting garbage and parsing ahead.
	cmd.Env = []string{"GOMAXPROCS=2", "GORACE=halt_on_error=1"}
	cmd.ExtraFiles = []*os.File{crashOutput}
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return nil, fmt.Errorf("cannot start a worker: %w", err)
	}
	return &process{cmd: cmd, in: gob.NewEncoder(in), out: gob.NewDecoder(out)}, nil
}

// logCrash logs a worker's stack, if it leaves one. What a panic carries comes before that, and may be a user's value.
func logCrash(crash *os.File, log logging.Logger) {
	defer crash.Close()
	report, _ := io.ReadAll(io.LimitReader(crash, maxCrashReport)) // A part of it is still of use.
	if start := stackStart.FindIndex(report); start != nil {
		log.Info("A worker crashed", "stack", string(report[start[0]:]))
	}
}

// build runs one build. After an error the process is gone.
func (p *process) build(ctx context.Context, req build.Request) (*build.Result, error) {
	stopWatching := context.AfterFunc(ctx, p.kill)
	var begun bool
	result := &build.Result{}
	answered := p.in.Encode(req) == nil && p.out.Decode(&begun) == nil && p.out.Decode(result) == nil
	notKilled := stopWatching()
	if answered && notKilled {
		return result, nil
	}
	p.stop()
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case p.cmd.ProcessState.ExitCode() == exitMemory:
		return nil, errMemory
	case !begun:
		return nil, errNotBegun
	}
	return nil, errDied
}

func (p *process) kill() { _ = p.cmd.Process.Kill() } // It fails only if the process has ended.

func (p *process) stop() {
	p.kill()
	_ = p.cmd.Wait() // It reports the kill.
}
