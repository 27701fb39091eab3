package expr

import (
	"crypto/sha1" //nolint:gosec // It makes names that are live already.
	"crypto/sha256"
	"crypto/sha512"
	"errors"
	"fmt"
	"hash/adler32"
	"math/big"
	"net/netip"
	"regexp"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	apiresource "k8s.io/apimachinery/pkg/api/resource"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/functionkustomize/function-kustomize/internal/data/document"
	"github.com/functionkustomize/function-kustomize/internal/data/value"
)

// Our own functions. Each has one overload, of the same name.
const (
	jsonEncode = "json.encode"
	jsonDecode = "json.decode"
	yamlEncode = "yaml.encode"
	mergeName  = "merge"
	subnetName = "cidrSubnet"

	expandableName = "expandable"
	deepMergeName  = "deepMerge"
	awaitName      = "await"
	mergeAsName    = "mergeAs"
	groupName      = "regex.group"
	quantityName   = "quantity"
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
	all := []cel.EnvOption{
		declare(jsonEncode, cel.StringType, toJSON, cel.DynType),
		declare(jsonDecode, cel.DynType, fromJSON, cel.StringType),
		declare(yamlEncode, cel.StringType, toYAML, cel.DynType),
		declare(mergeName, anyMap, shallow.maps, anyMap, anyMap),
		declare(deepMergeName, anyMap, merging{isDeep: true}.maps, anyMap, anyMap),
		declare(mergeAsName, cel.DynType, mergeAs, cel.DynType, cel.DynType, cel.StringType),
		declare(groupName, cel.StringType, group, cel.StringType, cel.StringType, cel.IntType),
		declare(quantityName, cel.DoubleType, quantity, cel.StringType),
		declare(awaitName, cel.DynType, await, cel.DynType),
		// All that it does is in the result's provenance.
		declare(expandableName, cel.StringType, func(args ...ref.Val) (ref.Val, error) { return args[0], nil }, cel.StringType),
		declare(subnetName, cel.StringType, subnet, cel.StringType, cel.IntType, cel.IntType),
	}
	for name, change := range textFunctions {
		all = append(all, declare(name, cel.StringType, onText(change), cel.DynType))
	}
	return all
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

// textFunctions each make one text of another.
var textFunctions = map[string]func(string) string{
	"upper":   strings.ToUpper,
	"lower":   strings.ToLower,
	"sha1":    func(s string) string { return fmt.Sprintf("%x", sha1.Sum([]byte(s))) }, //nolint:gosec // It makes names that are live already.
	"sha256":  func(s string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(s))) },
	"sha512":  func(s string) string { return fmt.Sprintf("%x", sha512.Sum512([]byte(s))) },
	"adler32": func(s string) string { return fmt.Sprint(adler32.Checksum([]byte(s))) },
}

func onText(change func(string) string) func(...ref.Val) (ref.Val, error) {
	return func(args ...ref.Val) (ref.Val, error) {
		switch text := args[0].(type) {
		case types.String:
			return types.String(change(string(text))), nil
		case types.Bytes:
			return types.String(change(string(text))), nil
		}
		return nil, errors.New("takes a string or bytes; use json.encode for any other value")
	}
}

// group returns a group of a pattern's first match.
func group(args ...ref.Val) (ref.Val, error) {
	pattern, err := regexp.Compile(stringOf(args[1]))
	if err != nil {
		return nil, errors.New("its pattern is not a regular expression")
	}
	groups := pattern.FindStringSubmatch(stringOf(args[0]))
	switch number, _ := args[2].(types.Int); {
	case groups == nil:
		return nil, errors.New("its pattern does not match")
	case number < 0 || int(number) >= len(groups):
		return nil, errors.New("its pattern has no such group")
	default:
		return types.String(groups[number]), nil
	}
}

// plainQuantity keeps out the exponents and the digits that would take minutes to parse.
var plainQuantity = regexp.MustCompile(`^[-+.0-9]{1,40}([a-zA-Z]{1,2}|[eE][-+]?[0-9]{1,2})?$`)

func quantity(args ...ref.Val) (ref.Val, error) {
	if text := stringOf(args[0]); plainQuantity.MatchString(text) {
		if q, err := apiresource.ParseQuantity(text); err == nil {
			return types.Double(q.AsApproximateFloat64()), nil
		}
	}
	return nil, errors.New("its argument is no quantity, such as 500m or 2Gi")
}

func await(args ...ref.Val) (ref.Val, error) {
	if v := unwrapped(args[0]); v.Type() != types.OptionalType && v.Type() != types.NullType {
		return v, nil
	}
	return nil, waitError{}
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
