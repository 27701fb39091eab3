package crd

import (
	"context"
	"encoding/json"
	"maps"
	"reflect"
	"strings"
	"sync"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/functionkustomize/function-kustomize/internal/expr"
)

// TypeOf returns the fields of a kind, or nil if they are not known. A nil Set knows Kubernetes' own.
func (s *Set) TypeOf(ctx context.Context, kind schema.GroupVersionKind) *expr.Type {
	if typed, err := scheme.Scheme.New(kind); err == nil {
		return typeOfGo(reflect.TypeOf(typed), "")
	}
	custom, _ := s.Of(ctx, kind) // Check reports that error.
	if custom == nil {
		return nil
	}
	return custom.fields()
}

func typeOfResource(s *structural.Structural) *expr.Type {
	t := typeOf(s, "")
	t.Fields["apiVersion"], t.Fields["kind"], t.Fields["metadata"] = nil, nil, typeOfGo(reflect.TypeFor[metav1.ObjectMeta](), "metadata")
	return t
}

func below(name, field string) string { return strings.TrimPrefix(name+"."+field, ".") }

func typeOf(s *structural.Structural, name string) *expr.Type {
	if s == nil {
		return nil
	}
	t := &expr.Type{Name: name, Fields: map[string]*expr.Type{}, IsOpen: s.XPreserveUnknownFields || s.XEmbeddedResource, IsList: s.Type == "array", Sample: sampleOf(s)}
	for field, property := range s.Properties {
		t.Fields[field] = typeOf(&property, below(name, field))
	}
	switch {
	case t.IsList:
		t.Entry = typeOf(s.Items, name+"[*]")
	case s.AdditionalProperties != nil:
		t.Entry, t.IsOpen = typeOf(s.AdditionalProperties.Structural, name+".*"), true
	}
	return t
}

func sampleOf(s *structural.Structural) any {
	switch {
	case s.ValueValidation != nil && len(s.ValueValidation.Enum) > 0:
		return s.ValueValidation.Enum[0].Object
	case s.Type == "integer" || s.Type == "number" || s.XIntOrString:
		return int64(1)
	case s.Type == "boolean":
		return true
	case s.Type == "string":
		return ""
	}
	return nil
}

// goTypes holds the Type of each Go type under each name, as a Deployment's has thousands of parts.
var goTypes sync.Map

func typeOfGo(g reflect.Type, name string) *expr.Type {
	key := [2]any{g, name}
	if known, has := goTypes.Load(key); has {
		t, _ := known.(*expr.Type)
		return t
	}
	t := &expr.Type{Name: name, Fields: map[string]*expr.Type{}}
	switch kind := g.Kind(); {
	case kind == reflect.Pointer:
		t = typeOfGo(g.Elem(), name)
	case reflect.PointerTo(g).Implements(reflect.TypeFor[json.Unmarshaler]()): // A time, a quantity, or anything.
		t = nil
	case kind == reflect.Struct:
		for field := range g.Fields() {
			if tag, _, _ := strings.Cut(field.Tag.Get("json"), ","); tag != "" {
				t.Fields[tag] = typeOfGo(field.Type, below(name, tag))
			} else if field.Anonymous {
				maps.Copy(t.Fields, typeOfGo(field.Type, name).Fields)
			}
		}
	case kind == reflect.Map:
		t.Entry, t.IsOpen = typeOfGo(g.Elem(), name+".*"), true
	case kind == reflect.Slice && g.Elem().Kind() != reflect.Uint8:
		t.Entry, t.IsList = typeOfGo(g.Elem(), name+"[*]"), true
	case kind == reflect.Bool:
		t.Sample = true
	case kind == reflect.String || kind == reflect.Slice:
		t.Sample = ""
	default:
		t.Sample = int64(1)
	}
	goTypes.Store(key, t)
	return t
}
