package server

import (
	"context"
	"errors"
	"fmt"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/functionkustomize/function-kustomize/internal/server/admission"
	"github.com/functionkustomize/function-kustomize/internal/stage/respond"
)

const (
	// streamWindow is what a caller may send of a request that has not been admitted. It is
	// HTTP/2's default, which gRPC would otherwise widen until whole requests fit.
	streamWindow     = 64 << 10
	connectionWindow = 16 << 20
	// maxStreams bounds the calls of one connection. Its further calls wait with the caller.
	maxStreams = 500
)

// A service is a Function as gRPC calls it.
type service struct {
	fn      Function
	gates   *admission.Gates
	metrics grpc.UnaryServerInterceptor
	// maxSize bounds a request, in bytes. One that is past it gets a fatal
	// result: gRPC's own refusal would name no flag, and never reach the claim.
	maxSize int
}

func (s service) options() []grpc.ServerOption {
	return []grpc.ServerOption{
		grpc.MaxRecvMsgSize(max(2*s.maxSize, 16<<20)),
		grpc.StaticStreamWindowSize(streamWindow), grpc.StaticConnWindowSize(connectionWindow), grpc.MaxConcurrentStreams(maxStreams),
		// A new goroutine spends a tenth of a small call on growing its stack. If these are busy, gRPC still starts one.
		grpc.NumStreamWorkers(2),
		// A caller that vanishes in the middle of a request must not keep its room.
		grpc.KeepaliveParams(keepalive.ServerParameters{Time: 15 * time.Second, Timeout: 15 * time.Second}),
	}
}

// register serves a version of the protocol; all have the same encoding. gRPC reads a unary
// request before any handler runs, so the method is registered as a stream, which looks the same to a caller.
func (s service) register(srv *grpc.Server, desc grpc.ServiceDesc) {
	name := desc.Methods[0].MethodName
	info := &grpc.UnaryServerInfo{FullMethod: "/" + desc.ServiceName + "/" + name}
	desc.Methods, desc.Streams = nil, []grpc.StreamDesc{{StreamName: name, Handler: func(_ any, stream grpc.ServerStream) error {
		_, err := s.metrics(stream.Context(), nil, info, func(context.Context, any) (any, error) { return nil, s.serve(stream) })
		return err
	}}}
	srv.RegisterService(&desc, nil)
}

func (s service) serve(stream grpc.ServerStream) error {
	// To a message with no fields all are unknown, and stay encoded.
	received := &emptypb.Empty{}
	read := func() (int, error) {
		err := stream.RecvMsg(received)
		size := len(received.ProtoReflect().GetUnknown())
		if size > s.maxSize {
			return 0, errTooLarge
		}
		return size, err
	}
	err := s.gates.Run(stream.Context(), read, func(ctx context.Context) error {
		req, err := decode(received.ProtoReflect().GetUnknown())
		if err != nil {
			return status.Errorf(codes.Internal, "cannot decode the request: %v", err)
		}
		received.Reset()
		return stream.SendMsg(s.fn.Reply(ctx, req).ResponseWith(forWire))
	})
	switch {
	case errors.Is(err, errTooLarge):
		err = fmt.Errorf("%w of %d MiB; raise --max-recv-message-size", err, s.maxSize>>20)
		return stream.SendMsg(respond.Failure(onlyMeta(received.ProtoReflect().GetUnknown()), 0, err).Response())
	case err != nil && stream.Context().Err() != nil:
		return status.FromContextError(stream.Context().Err()).Err()
	}
	return err
}

var errTooLarge = errors.New("the request is past the size limit")
