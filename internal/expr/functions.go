package expr

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"math/big"
	"net/netip"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// Our own functions. Each has one overload, of the same name.
const (
	jsonEncode = "json.encode"
	jsonDecode = "json.decode"
	yamlEncode = "yaml.encode"
	sha256Name = "sha256"
	mergeName  = "merge"
	subnetName = "cidrSubnet"

	expandableName = "expandable"
	deepMergeName  = "deepMerge"
	awaitName      = "await"
)

func ownFunctions() []cel.EnvOption {
	anyMap := cel.MapType(cel.DynType, cel.DynType)
	declare := func(name string, result *cel.Type, run func(args ...ref.Val) (ref.Val, error), args ...*cel.Type) cel.EnvOption {
		overload := cel.Overload
		if name == mergeName || name == deepMergeName {
			overload = cel.MemberOverload
		}
		return cel.Function(name, overload(name, args, result, cel.FunctionBinding(func(args ...ref.Val) ref.Val {
			v, err := run(args...)
			if _, waits := errors.AsType[waitError](err); waits {
				return types.WrapErr(err)
			}
			if err != nil {
				return types.WrapErr(ownError{fmt.Errorf("%s: %w", name, err)})
			}
			return v
		})))
	}
	return []cel.EnvOption{
		declare(jsonEncode, cel.StringType, toJSON, cel.DynType),
		declare(jsonDecode, cel.DynType, fromJSON, cel.StringType),
		declare(yamlEncode, cel.StringType, toYAML, cel.DynType),
		declare(sha256Name, cel.StringType, digest, cel.DynType),
		declare(mergeName, anyMap, func(args ...ref.Val) (ref.Val, error) { return merge(args, false) }, anyMap, anyMap),
		declare(deepMergeName, anyMap, func(args ...ref.Val) (ref.Val, error) { return merge(args, true) }, anyMap, anyMap),
		declare(awaitName, cel.DynType, await, cel.DynType),
		// All that it does is in the result's provenance.
		declare(expandableName, cel.StringType, func(args ...ref.Val) (ref.Val, error) { return args[0], nil }, cel.StringType),
		declare(subnetName, cel.StringType, subnet, cel.StringType, cel.IntType, cel.IntType),
	}
}

func plainOf(v ref.Val) (any, error) {
	converted, err := converter{textOf: func(s ref.Val) Text { return Text{{Text: stringOf(s)}} }}.convert(v)
	if err == nil && converted.IsMissing() {
		err = errors.New("has no value")
	}
	if err != nil {
		return nil, fmt.Errorf("its argument %w", err)
	}
	return converted.Plain(), nil
}

// toJSON writes JSON as a variable's list or map is written.
func toJSON(args ...ref.Val) (ref.Val, error) {
	plain, err := plainOf(args[0])
	if err != nil {
		return nil, err
	}
	text, err := value.Text([]any{plain}) // In a list, a string gets its quotes.
	if err != nil {
		return nil, err
	}
	return types.String(text[1 : len(text)-1]), nil
}

func fromJSON(args ...ref.Val) (ref.Val, error) {
	var v any
	if kjson.Unmarshal([]byte(stringOf(args[0])), &v) != nil {
		return nil, errors.New("its argument is not JSON") // The library's error would quote it.
	}
	return types.DefaultTypeAdapter.NativeToValue(v), nil
}

func toYAML(args ...ref.Val) (ref.Val, error) {
	plain, err := plainOf(args[0])
	if err != nil {
		return nil, err
	}
	if _, err := value.Text([]any{plain}); err != nil { // It refuses a number that is not finite.
		return nil, err
	}
	text, err := document.Encode(plain)
	return types.String(text), err
}

func digest(args ...ref.Val) (ref.Val, error) {
	data, isBytes := args[0].(types.Bytes)
	if text, isText := args[0].(types.String); isText {
		data = types.Bytes(text)
	} else if !isBytes {
		return nil, errors.New("takes a string or bytes; use json.encode for any other value")
	}
	sum := sha256.Sum256(data)
	return types.String(hex.EncodeToString(sum[:])), nil
}

func await(args ...ref.Val) (ref.Val, error) {
	if v := unwrapped(args[0]); v.Type() != types.OptionalType && v.Type() != types.NullType {
		return v, nil
	}
	return nil, waitError{}
}

func merge(args []ref.Val, isDeep bool) (ref.Val, error) {
	merged := map[ref.Val]ref.Val{}
	for _, arg := range args {
		m, ok := arg.(traits.Mapper)
		if !ok {
			return nil, errors.New("takes two maps")
		}
		for it := m.Iterator(); it.HasNext() == types.True; {
			key := it.Next()
			field := m.Get(key)
			if before := merged[key]; isDeep && before != nil && before.Type() == types.MapType && field.Type() == types.MapType {
				field, _ = merge([]ref.Val{before, field}, true) // Both are maps.
			}
			merged[key] = field // Go takes the later key too, and so its provenance.
		}
	}
	return types.NewRefValMap(adapter{}, merged), nil
}

// subnet returns the one at an index among the subnets whose prefix is some bits longer.
func subnet(args ...ref.Val) (ref.Val, error) {
	prefix, err := netip.ParsePrefix(stringOf(args[0]))
	if err != nil {
		return nil, errors.New("its first argument is no CIDR, such as 10.0.0.0/16")
	}
	newBits, _ := args[1].(types.Int)
	index, _ := args[2].(types.Int)
	free := prefix.Addr().BitLen() - prefix.Bits()
	if newBits < 0 || int(newBits) > free {
		return nil, errors.New("the prefix has no room for that many new bits")
	}
	offset := big.NewInt(int64(index))
	if index < 0 || offset.BitLen() > int(newBits) {
		return nil, errors.New("the index does not fit into the new bits")
	}
	start := prefix.Masked().Addr().AsSlice()
	offset.Lsh(offset, uint(free-int(newBits))).Or(offset, new(big.Int).SetBytes(start))
	address, _ := netip.AddrFromSlice(offset.FillBytes(start))
	return types.String(netip.PrefixFrom(address, prefix.Bits()+int(newBits)).String()), nil
}
