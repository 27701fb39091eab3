package expr

import (
	"errors"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/cost"
	"cel.dev/cel-go/common/functions"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
)

// bytesPerValue is how much text weighs as much as one value.
const bytesPerValue = 16

var errCost = errors.New("cost limit exceeded")

// CEL charges for a call only after it, and one call to any of these can take
// minutes or gigabytes. So they are priced first. Each function here returns
// what the call costs beyond the weight of its arguments.
var pricedFirst = map[string]func(args []ref.Val, weight int64) int64{
	"replace": func(args []ref.Val, _ int64) int64 {
		return int64(strings.Count(stringOf(args[0]), stringOf(args[1]))) * int64(len(stringOf(args[2]))) / bytesPerValue
	},
	"join": func(args []ref.Val, _ int64) int64 {
		return sizeOf(args[0]) * int64(len(stringOf(args[len(args)-1]))) / bytesPerValue
	},
	"distinct":    func(args []ref.Val, weight int64) int64 { return sizeOf(args[0]) * weight },
	"indexOf":     search,
	"lastIndexOf": search,
	"matches":     search,

	"regex.extract":    search,
	"regex.extractAll": search,
	"regex.replace": func(args []ref.Val, weight int64) int64 {
		return search(args, weight) + sizeOf(args[0])*sizeOf(args[2])/bytesPerValue
	},
	"sets.contains": pairwise, "sets.equivalent": pairwise, "sets.intersects": pairwise,

	// A list can hold one large value many times at no cost, until one of these walks it.
	"flatten": nil, "format": nil, jsonEncode: nil, yamlEncode: nil, "reverse": nil, "slice": nil, "sort": nil,
	operators.Equals: nil, operators.NotEquals: nil, operators.In: nil,
}

func pairwise(args []ref.Val, weight int64) int64 {
	return min(sizeOf(args[0]), sizeOf(args[1])) * weight
}

func search(args []ref.Val, _ int64) int64 {
	return int64(len(stringOf(args[0]))/bytesPerValue) * int64(len(stringOf(args[1]))/bytesPerValue)
}

func stringOf(v ref.Val) string {
	text, _ := v.(types.String)
	return string(text)
}

func sizeOf(v ref.Val) int64 {
	if sizer, ok := v.(traits.Sizer); ok {
		size, _ := sizer.Size().(types.Int)
		return int64(size)
	}
	return 0
}

// weigh takes v's weight from left, and stops looking once that is used up.
func weigh(v ref.Val, left *int64) {
	*left--
	switch v := v.(type) {
	case types.String:
		*left -= int64(len(v) / bytesPerValue)
	case types.Bytes:
		*left -= int64(len(v) / bytesPerValue)
	case *types.Optional:
		if v.HasValue() {
			weigh(v.GetValue(), left)
		}
	case answer:
		weigh(v.Lister, left)
	case traits.Iterable:
		m, isMap := v.(traits.Mapper)
		for it := v.Iterator(); *left >= 0 && it.HasNext() == types.True; {
			next := it.Next()
			weigh(next, left)
			if isMap {
				weigh(m.Get(next), left)
			}
		}
	}
}

// costOptions returns the options that hold a program to the limit.
func costOptions(limit int64) []cel.ProgramOption {
	bySize := func(_ []ref.Val, result ref.Val) *uint64 {
		return new(uint64(max(sizeOf(result), 0))/bytesPerValue + 1)
	}
	byArguments := func(args []ref.Val, _ ref.Val) *uint64 {
		left := limit
		for _, arg := range args {
			weigh(arg, &left)
		}
		return new(uint64(max(limit-left, 0)))
	}
	free := func([]ref.Val, ref.Val) *uint64 { return new(uint64(0)) }
	return []cel.ProgramOption{
		cel.CostLimit(uint64(max(limit, 0))),
		cel.CostTrackerOptions(
			cost.OverloadTracker("base64_encode_bytes", bySize), cost.OverloadTracker(jsonEncode, bySize), cost.OverloadTracker(finalName, free),
			cost.OverloadTracker(yamlEncode, bySize), cost.OverloadTracker(jsonDecode, byArguments), cost.OverloadTracker(sha256Name, byArguments),
			cost.OverloadTracker(mergeName, func(_ []ref.Val, result ref.Val) *uint64 { return new(uint64(max(sizeOf(result), 1))) }),
		),
		cel.InterruptCheckFrequency(100),
	}
}

// withPrice returns a function that refuses to run if it would cost more than the limit.
func withPrice(name string, run functions.FunctionOp, limit int64) functions.FunctionOp {
	return func(args ...ref.Val) ref.Val {
		left := limit
		for _, arg := range args {
			if name != operators.In || arg.Type() != types.MapType { // A map finds a key without a walk.
				weigh(arg, &left)
			}
		}
		if left < 0 || pricedFirst[name] != nil && pricedFirst[name](args, limit-left) > left {
			return types.WrapErr(errCost)
		}
		return run(args...)
	}
}
