//go:build e2e

// Package e2e installs the function's package into a real control plane, and
// carries claims through their lives. `make e2e` runs it, on Linux.
//
// There is no kubelet and no cloud: the test starts the functions itself, and writes the
// status that those would. $PROVIDER adds the real provider-kubernetes, and a second cluster.
package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// patience is far more than any step needs, for the sake of a loaded machine.
const patience = 3 * time.Minute

func TestControlPlane(t *testing.T) {
	s := start(t)
	// One XR lives at a time, so the function's calls count its reconciles.
	s.run("ClaimBecomesLambda", claimBecomesLambda)
	s.run("TutorialGivesALambda", tutorialGivesALambda)
	s.run("VariablesReachEachAPI", variablesReachEachAPI)
	s.run("ReservedKeyChangesNothing", reservedKeyChangesNothing)
	s.run("LambdaWaitsForQueue", lambdaWaitsForQueue)
	s.run("PrefixAndPinKeepUIDs", prefixAndPinKeepUIDs)
	s.run("MoveKeepsUIDs", moveKeepsUIDs)
	s.run("ConvertKeepsUIDs", convertKeepsUIDs)
	s.run("UpgradeKeepsEverything", upgradeKeepsEverything)
	s.run("ProtectedBucketLives", protectedBucketLives)
	s.run("JobRunsAgain", jobRunsAgain)
	s.run("ScopesAreTheAPIServers", scopesAreTheAPIServers)
	s.run("ClaimGivesItsNamespace", claimGivesItsNamespace)
	s.run("SubjectMovesWithItsXR", subjectMovesWithItsXR)
	s.run("UnservedKindSticksNothing", unservedKindSticksNothing)
	s.run("DefinitionComesFirst", definitionComesFirst)
	s.run("MissingNamespaceSticksNothing", missingNamespaceSticksNothing)
	s.run("NamespaceIsNotAdopted", namespaceIsNotAdopted)
	s.run("WhatIsTakenOutGoes", whatIsTakenOutGoes)
	s.run("ClaimNamesAConfigMap", claimNamesAConfigMap)
	s.run("WorkersKeepTheirUIDs", workersKeepTheirUIDs)
	s.run("RolloutSharesItsResources", rolloutSharesItsResources)
	s.run("PreviewIsWhatHappens", previewIsWhatHappens)
	s.run("DiffJudgesAsTheClusterDoes", diffJudgesAsTheClusterDoes)
	s.run("DiffFollowsANestedXR", diffFollowsANestedXR)
	s.run("WarningIsToldOnce", warningIsToldOnce)
	s.run("RestWritesNothing", restWritesNothing)
	s.run("ClientNeedsCertificate", clientNeedsCertificate)
	s.run("DeletionLeavesNothing", deletionLeavesNothing)
	s.run("UsageProtectsEachPairOfScopes", usageProtectsEachPairOfScopes)
	for _, p := range s.places() {
		if p.isRemote {
			s.run(p.name+"/ApplicationComesAndGoes", p.applicationComesAndGoes)
		}
		s.run(p.name+"/XRGoesInOrder", func(s scene) { p.xrGoesInOrder(s, "Background") })
		s.run(p.name+"/XRGoesInOrderInTheForeground", func(s scene) { p.xrGoesInOrder(s, "Foreground") })
		s.run(p.name+"/EditsKeepTheOrder", p.editsKeepTheOrder)
	}
	s.run("TreeTravelsAsArtifact", treeTravelsAsArtifact)
	s.run("GitBaseAndChartArePacked", gitBaseAndChartArePacked)
}

// A scene is the control plane, as one test or subtest uses it.
type scene struct {
	*testing.T
	*plane
}

// run runs a subtest. A failure ends the run, as it leaves its XR behind.
func (s scene) run(name string, scenario func(scene)) {
	if !s.Run(name, func(t *testing.T) { scenario(scene{t, s.plane}) }) {
		s.FailNow()
	}
}

func (s scene) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// eventually tries until there is no error, or a server has ended.
func (s scene) eventually(what string, try func() error) {
	s.Helper()
	deadline := time.Now().Add(patience)
	for err := try(); err != nil; err = try() {
		s.must(s.alive())
		if time.Now().After(deadline) {
			s.Fatalf("%s: not after %s: %v", what, patience, err)
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// await waits until got returns want.
func (s scene) await(what string, want any, got func() any) {
	s.Helper()
	s.eventually(what, func() error { return differs(want, got()) })
}

// check fails unless got is want already.
func (s scene) check(what string, want, got any) {
	s.Helper()
	if err := differs(want, got); err != nil {
		s.Fatalf("%s: %v", what, err)
	}
}

func differs(want, got any) error {
	if diff := cmp.Diff(want, got); diff != "" {
		return fmt.Errorf("-want, +got:\n%s", diff)
	}
	return nil
}
