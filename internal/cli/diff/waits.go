package diff

import (
	"fmt"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functionkustomize/function-kustomize/internal/cli/live"
	"github.com/functionkustomize/function-kustomize/internal/cli/pipeline"
	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
	"github.com/functionkustomize/function-kustomize/internal/model/resource"
)

// checkWaits notes what the step holds as it is. A live resource that waits for the data of a ready one would wait for ever, and fails the XR.
func (r *run) checkWaits(result pipeline.Result) {
	const freezes = "%s, which %s lacks though it is ready, so no edit would reach %s"
	isUndecided := false
	for _, res := range result.Resources() {
		isUndecided = isUndecided || res.Class == resource.Undecided
		wait := res.Key + " waits for " + strings.Join(res.WaitsFor(), ", ")
		switch source := r.readySource(result, res.Holes...); {
		case res.Waits() && !res.IsNew() && source != "":
			r.failures = append(r.failures, fmt.Sprintf(freezes, wait, source, "it"))
		case res.Waits():
			r.notes = append(r.notes, wait+", so what becomes of it does not show")
		case res.Class == resource.Protected:
			r.notes = append(r.notes, res.Key+" has left the build, and stays only because it is protected")
		}
	}
	for _, entry := range result.Last().Waits {
		if source := r.readySource(result, entry); isUndecided && source != "" {
			r.failures = append(r.failures, fmt.Sprintf(freezes, entry.For, source, "its resources"))
		} else {
			r.notes = append(r.notes, entry.For+", so what it would make or delete does not show")
		}
	}
}

// readySource returns the key of a ready resource whose data a hole lacks, or "".
func (r *run) readySource(result pipeline.Result, holes ...build.Hole) string {
	_, isDump := r.Cluster.(*live.Dump)
	for _, hole := range holes {
		for _, key := range hole.On {
			observed := result.Observed.GetResources()[key]
			isReady := result.Desired.GetResources()[key].GetReady() == fnv1.Ready_READY_TRUE || kinds.HasCondition(observed.GetResource(), "Ready", "True")
			if i := slices.IndexFunc(result.Resources(), func(res resource.Resource) bool { return res.Key == key }); i >= 0 && result.Resources()[i].Ready != fnv1.Ready_READY_UNSPECIFIED {
				isReady = result.Resources()[i].Ready == fnv1.Ready_READY_TRUE
			}
			// Its details may well be there, in a Secret that was not dumped.
			lacksSecret := isDump && result.Readings(expr.Connections)[key] != nil && observed.GetConnectionDetails() == nil &&
				fieldpath.Get(observed.GetResource(), "spec", "writeConnectionSecretToRef") != nil
			if observed != nil && isReady && !lacksSecret {
				return key
			}
		}
	}
	return ""
}
