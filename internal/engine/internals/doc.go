// Package internals holds everything that relies on how Kustomize works inside,
// as opposed to its public API. Each function says what it assumes, and has a
// test that fails when an upgrade of Kustomize breaks that.
//
// Most of them change something that is global to the process, and return a
// function that changes it back. So only one build may run at a time.
package internals
