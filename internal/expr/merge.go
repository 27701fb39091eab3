package expr

import (
	"errors"
	"slices"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
)

// A merging says what becomes of a key that two maps have. By default the later value wins.
type merging struct {
	isDeep bool
	// keeps lets the earlier value win, unless that is empty, zero or false.
	keeps bool
	// appends joins two lists.
	appends bool
}

var shallow merging

// policies has those of function-patch-and-transform, by name.
var policies = map[string]merging{
	"MergeObjects":                  {isDeep: true, keeps: true},
	"MergeObjectsAppendArrays":      {isDeep: true, keeps: true, appends: true},
	"ForceMergeObjects":             {isDeep: true},
	"ForceMergeObjectsAppendArrays": {isDeep: true, appends: true},
}

func (m merging) maps(args ...ref.Val) (ref.Val, error) {
	merged := map[ref.Val]ref.Val{}
	for _, arg := range args {
		fields, ok := arg.(traits.Mapper)
		if !ok {
			return nil, errors.New("takes two maps")
		}
		for it := fields.Iterator(); it.HasNext() == types.True; {
			key := it.Next()
			field := fields.Get(key)
			if earlier := merged[key]; earlier != nil && m.isDeep {
				field = m.values(earlier, field)
			}
			merged[key] = field // Go takes the later key too, and so its provenance.
		}
	}
	return types.NewRefValMap(adapter{}, merged), nil
}

func (m merging) values(earlier, later ref.Val) ref.Val {
	isSameType := earlier.Type() == later.Type()
	zeroer, canBeZero := earlier.(traits.Zeroer)
	switch {
	case isSameType && later.Type() == types.MapType:
		merged, _ := m.maps(earlier, later) // Both are maps.
		return merged
	case isSameType && later.Type() == types.ListType && m.appends:
		return types.NewRefValList(adapter{}, append(entriesOf(earlier), entriesOf(later)...))
	case m.keeps && canBeZero && (!zeroer.IsZeroValue() || later == types.NullValue):
		return earlier
	}
	return later
}

func mergeAs(args ...ref.Val) (ref.Val, error) {
	earlier, later := args[0], args[1]
	m, isKnown := policies[stringOf(args[2])]
	switch {
	case !isKnown:
		return nil, errors.New("takes the policy MergeObjects or ForceMergeObjects, each also with AppendArrays after it")
	case later == types.NullValue:
		return later, nil
	}
	// Only the outermost list is spared the entries that it has already.
	if list, isList := earlier.(traits.Lister); isList && later.Type() == types.ListType && m.appends {
		later = types.NewRefValList(adapter{}, slices.DeleteFunc(entriesOf(later), func(entry ref.Val) bool { return list.Contains(entry) == types.True }))
	}
	return m.values(earlier, later), nil
}
