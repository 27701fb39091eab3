package pipeline

import (
	"context"
	"fmt"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
)

const callTimeout = time.Minute

// An otherFunction is one that runs elsewhere, without TLS.
type otherFunction struct {
	address string
	conn    *grpc.ClientConn
}

// dial returns the functions at some addresses, by name. It connects on the first call.
func dial(addresses map[string]string) (map[string]*otherFunction, error) {
	others := map[string]*otherFunction{}
	for name, address := range addresses {
		conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()))
		if err != nil {
			return others, fmt.Errorf("--function %s: %w", name, err)
		}
		others[name] = &otherFunction{address: address, conn: conn}
	}
	return others, nil
}

func (f *otherFunction) run(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	rsp, err := fnv1.NewFunctionRunnerServiceClient(f.conn).RunFunction(ctx, req)
	if err != nil {
		return nil, fmt.Errorf("cannot call the function at %s, which must run with --insecure: %w", f.address, err)
	}
	return rsp, nil
}

func (f *otherFunction) close() { _ = f.conn.Close() } // Nothing is left to send.
