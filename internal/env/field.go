package env

import (
	"fmt"

	"github.com/functionkustomize/function-kustomize/input/v1beta1"
	"github.com/functionkustomize/function-kustomize/internal/compose"
	"github.com/functionkustomize/function-kustomize/internal/fieldpath"
)

// intoField merges at toFieldPath.
func (m *merge) intoField(r *compose.Resource) error {
	path, err := fieldpath.Parse(m.ToFieldPath)
	if err != nil {
		return fmt.Errorf("toFieldPath: %w", err)
	}
	_, err = fieldpath.Update(r.Object(), path, func(present any) (any, error) {
		// With no variables the field goes: the API server refuses an apply that empties a map.
		if m.Format == v1beta1.FormatNameValue {
			list, err := m.intoList(r, present, func(v variable) string { return v.text })
			if len(list) == 0 {
				return nil, err
			}
			return list, err
		}
		object, err := m.intoMap(r, present)
		if len(object) == 0 {
			return nil, err
		}
		return object, err
	})
	if err != nil {
		return fmt.Errorf("%s: %w", m.ToFieldPath, err)
	}
	return nil
}
