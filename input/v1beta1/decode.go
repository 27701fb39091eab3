package v1beta1

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	kjson "sigs.k8s.io/json"
)

// IsOurStep reports whether a pipeline's step calls this function, going by its
// input's apiVersion or, if it has no input, by the name in its functionRef.
func IsOurStep(inputAPIVersion, function string) bool {
	if inputAPIVersion == "" {
		return strings.Contains(function, "kustomize")
	}
	return path.Dir(inputAPIVersion) == path.Dir(APIVersion)
}

// Decode returns the valid Input in a request. No input is an empty Input.
func Decode(s *structpb.Struct) (*Input, error) {
	in := &Input{}
	if len(s.GetFields()) == 0 {
		return in, nil
	}
	fields := s.AsMap()

	// Files are most of an input's bytes, so they do not go through JSON.
	if files, ok := fields["files"].(map[string]any); ok {
		delete(fields, "files")
		in.Files = make(map[string]string, len(files))
		for _, name := range slices.Sorted(maps.Keys(files)) {
			text, isText := files[name].(string)
			if !isText {
				return nil, fmt.Errorf("files[%s]: must be text; put a | after the colon", name)
			}
			in.Files[name] = text
		}
	}

	data, err := json.Marshal(fields)
	if err != nil {
		return nil, fmt.Errorf("input: %w", err)
	}
	if err := UnmarshalStrict(data, in); err != nil {
		return nil, fmt.Errorf("input: %w", err)
	}
	return in, in.Validate()
}

// UnmarshalStrict reads JSON as the API server would, with an error for a
// field that is unknown or in the wrong case.
func UnmarshalStrict(data []byte, into any) error {
	unknown, err := kjson.UnmarshalStrict(data, into)
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s must be %s", mistyped.Field, describe(mistyped.Type))
	}
	if err != nil {
		return err
	}
	if len(unknown) > 0 {
		return fmt.Errorf("%w; check its spelling and indentation", unknown[0])
	}
	return nil
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Slice:
		return "a list"
	case reflect.Map, reflect.Struct:
		return "an object"
	case reflect.Bool:
		return "true or false"
	default:
		return "a " + t.Kind().String()
	}
}
