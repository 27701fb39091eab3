package cache

import (
	"crypto/sha256"

	"k8s.io/utils/lru"
)

// Memo returns parse, with its results for the most recent texts remembered.
// Callers share a result, so it must be small, and must not be changed.
func Memo[V any](texts int, parse func([]byte) (V, error)) func([]byte) (V, error) {
	recent := lru.New(texts)
	return func(text []byte) (V, error) {
		key := sha256.Sum256(text)
		found, _ := recent.Get(key)
		if v, ok := found.(V); ok {
			return v, nil
		}
		v, err := parse(text)
		if err == nil {
			recent.Add(key, v)
		}
		return v, err
	}
}
