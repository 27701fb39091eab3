package expr

import (
	"errors"
	"math"
	"strings"
	"time"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/cost"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/overloads"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
)

const (
	// bytesPerValue is how much text weighs as much as one value.
	bytesPerValue = 16
	// bytesPerCost is how much text a function can copy or scan in the time of one step of CEL's.
	bytesPerCost = 64
	// walksPerCost is how many values a function can visit in that time.
	walksPerCost = 3
	// walksPerKey is what sorting a map's keys takes for each.
	walksPerKey = 8
	// timePerCost is many times what a step takes. It ends only work that nothing here counts, such as hashing a huge key.
	timePerCost = 5 * time.Microsecond
	// minTime keeps a low limit from becoming a race.
	minTime = 5 * time.Second
)

// A budget is what is left of one call's cost limit.
type budget struct {
	cost  int64 // For running expressions, as CEL counts it.
	walks int64 // For the values that functions visit. CEL counts no deeper than a list's length.
	size  int64 // For the expressions' results.
	time  time.Duration
}

func newBudget(limit int64) *budget {
	bounded := min(limit, math.MaxInt64/int64(timePerCost))
	return &budget{cost: limit, walks: bounded * walksPerCost, size: limit, time: max(minTime, time.Duration(bounded)*timePerCost)}
}

func (b *budget) isSpent() bool { return b.cost < 0 || b.walks < 0 || b.time <= 0 }

// affords takes the weight of a result that is used once more, if that much is left.
func (b *budget) affords(v Value) bool {
	weight := int64(1)
	text, _ := v.Data.(Text)
	for _, part := range text {
		if part.Provenance != Outside {
			weight += int64(len(part.Text) / bytesPerValue)
		}
	}
	if weight > b.size {
		return false
	}
	b.size -= weight
	return true
}

var errCost = errors.New("cost limit exceeded")

// CEL charges for a call only after it, and one call to any of these can take
// minutes or gigabytes. So they are priced first. Each function here returns
// what the call costs beyond the weight of its arguments. It need not count past what is left.
var pricedFirst = map[string]func(args []ref.Val, weight, left int64) int64{
	"replace": func(args []ref.Val, _, _ int64) int64 {
		return int64(strings.Count(stringOf(args[0]), stringOf(args[1]))) * int64(len(stringOf(args[2]))) / bytesPerValue
	},
	"join": func(args []ref.Val, _, _ int64) int64 {
		return sizeOf(args[0]) * int64(len(stringOf(args[len(args)-1]))) / bytesPerValue
	},
	"distinct":    func(args []ref.Val, weight, _ int64) int64 { return sizeOf(args[0]) * weight },
	mergeAsName:   func(args []ref.Val, weight, _ int64) int64 { return int64(len(entriesOf(args[0]))) * weight },
	"indexOf":     search,
	"lastIndexOf": search,
	"matches":     searchOnce,

	groupName:          searchOnce,
	"regex.extract":    searchOnce,
	"regex.extractAll": searchAll,
	"regex.replace": func(args []ref.Val, weight, left int64) int64 {
		return searchAll(args, weight, left) + sizeOf(args[0])*sizeOf(args[2])/bytesPerValue
	},
	"sets.contains": pairwise, "sets.equivalent": pairwise, "sets.intersects": pairwise,

	// A list can hold one large value many times at no cost, until one of these walks it.
	"flatten": nil, "format": nil, jsonEncode: nil, yamlEncode: nil, deepMergeName: nil, "reverse": nil, "slice": nil, "sort": nil,
	operators.Equals: nil, operators.NotEquals: nil, operators.In: nil, inKeyOrder: nil, "math.@max": nil, "math.@min": nil,
}

func pairwise(args []ref.Val, weight, _ int64) int64 {
	return min(sizeOf(args[0]), sizeOf(args[1])) * weight
}

func search(args []ref.Val, _, _ int64) int64 {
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
	var byText []cost.TrackerOption
	for name := range textFunctions {
		byText = append(byText, cost.OverloadTracker(name, byArguments))
	}
	return []cel.ProgramOption{
		cel.CostLimit(uint64(max(limit, 0))),
		cel.CostTracking(textCost{}),
		cel.CostTrackerOptions(byText...),
		cel.CostTrackerOptions(
			cost.OverloadTracker("base64_encode_bytes", bySize), cost.OverloadTracker(jsonEncode, bySize), cost.OverloadTracker(finalName, free),
			cost.OverloadTracker(yamlEncode, bySize), cost.OverloadTracker(jsonDecode, byArguments),
			cost.OverloadTracker(mergeName, func(_ []ref.Val, result ref.Val) *uint64 { return new(uint64(max(sizeOf(result), 1))) }),
		),
		cel.InterruptCheckFrequency(100),
	}
}

// textCost charges for the length of strings where CEL does not: for size, which counts
// characters, and for a call whose overload is chosen only when it runs, as with any field of an XR.
type textCost struct{}

func (textCost) CallCost(function, overload string, args []ref.Val, _ ref.Val) *uint64 {
	if overload != "" && function != overloads.Size && function != operators.Equals && function != operators.NotEquals {
		return nil
	}
	length := 0
	for _, arg := range args {
		bytes, _ := arg.(types.Bytes)
		length += len(stringOf(arg)) + len(bytes)
	}
	if length == 0 {
		return nil
	}
	return new(uint64(length)/bytesPerCost + 1)
}

// pay charges for a call of one of pricedFirst, and reports whether it may run.
func (b *budget) pay(name string, args []ref.Val, limit int64) bool {
	switch {
	case name == inKeyOrder:
		if args[0].Type() == types.MapType {
			b.walks -= sizeOf(args[0]) * walksPerKey
		}
		return b.walks >= 0
	case name == operators.In && args[1].Type() == types.MapType:
		args = args[:1] // A map finds a key without a walk.
	case (name == operators.Equals || name == operators.NotEquals) && differAtOnce(args[0], args[1]):
		return true
	}
	left := limit
	for _, arg := range args {
		weigh(arg, &left)
	}
	if price := pricedFirst[name]; price != nil && left >= 0 {
		left -= price(args, limit-left, left)
	}
	b.walks -= limit - left
	return left >= 0 && b.walks >= 0
}

// differAtOnce reports whether a list or a map is compared with something of another type or size.
func differAtOnce(a, b ref.Val) bool {
	isCollection := func(v ref.Val) bool { return v.Type() == types.ListType || v.Type() == types.MapType }
	return (isCollection(a) || isCollection(b)) && (a.Type() != b.Type() || sizeOf(a) != sizeOf(b))
}
