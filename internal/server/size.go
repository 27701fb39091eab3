package server

import (
	"context"
	"fmt"

	"google.golang.org/grpc/stats"
)

// A sizeLimit bounds a request, in bytes. A request that is past it gets a fatal
// result: gRPC's own refusal would name no flag, and never reach the claim.
type sizeLimit int

type sizeKey struct{}

// hardLimit is where gRPC stops reading.
func (l sizeLimit) hardLimit() int { return max(2*int(l), 16<<20) }

// check refuses the request of the call that ctx belongs to, if it is too large.
func (l sizeLimit) check(ctx context.Context) error {
	if size, ok := ctx.Value(sizeKey{}).(*int); ok && *size > int(l) {
		return fmt.Errorf("the request is past the size limit of %d MiB; raise --max-recv-message-size", l>>20)
	}
	return nil
}

// The methods below make sizeLimit a stats.Handler, which is told each
// message's size for free.

func (sizeLimit) TagRPC(ctx context.Context, _ *stats.RPCTagInfo) context.Context {
	return context.WithValue(ctx, sizeKey{}, new(int))
}

func (sizeLimit) HandleRPC(ctx context.Context, s stats.RPCStats) {
	if in, ok := s.(*stats.InPayload); ok {
		if size, ok := ctx.Value(sizeKey{}).(*int); ok {
			*size = in.Length
		}
	}
}

func (sizeLimit) TagConn(ctx context.Context, _ *stats.ConnTagInfo) context.Context { return ctx }

func (sizeLimit) HandleConn(context.Context, stats.ConnStats) {}
