package worker

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
)

// A word of a script names a build. Its first letter is the owner, and each further one doubles its size.
func turnOf(word string) *turn {
	return newTurn(word[:1], sha256.Sum256([]byte(word)), 1<<len(word))
}

func TestTurns(t *testing.T) {
	// "a1" asks for a turn, "-a1" ends it, "!a1" notes that it overran, and "+a1" that it finished.
	// "?a1" ends its trial, and asks again. In want, "(a1)" is a refusal, and "a1?" a trial.
	cases := map[string]struct{ script, want string }{
		"OneOwnerGetsThePoolsSize":     {"a1 a2 a3 a4", "a1 a2"},
		"AnotherGetsTheSpare":          {"a1 a2 a3 b1 b2 c1", "a1 a2 b1"},
		"OwnersTakeTurns":              {"a1 a2 a3 a4 a5 b1 c1 c2 -b1 -a1 -c1 -a2", "a1 a2 b1 c1 a3 c2"},
		"SuspectsShareOneTurn":         {"!a0 !b0 a1 b1 ?b1 c1", "a1 b1? c1"},
		"AndTakeTurnsAtIt":             {"!a0 !b0 a1 a2 ?a2 b1 ?b1 a3 ?a3 -a1 -b1", "a1 a2? b1? a3? b1 a3"},
		"TrialsGoOneByOne":             {"!a0 a1 a2 a3 a4 ?a2 ?a4", "a1 a2? a4? a3?"},
		"APassedTrialClearsNoOther":    {"!a0 a1 a2 +a2 -a2 a3", "a1 a2? a3?"},
		"ASmallerBuildIsNoSuspect":     {"!a00 a01 a4 a02", "a01 a4"},
		"TheSmallestSuspectGoesFirst":  {"!a0 a001 a002 a3 a004 ?a002", "a001 a002? a3?"},
		"ASuccessClearsTheOwner":       {"!a0 +a1 a2 a3", "a2 a3"},
		"AnOverrunRunsAgainIfItCan":    {"!a0 a0", "a0"},
		"ButDoesNotWaitForThat":        {"!a0 a1 a0", "a1 (a0)"},
		"NorHoldUpAGoodClaimOfItsSize": {"!a0 !a1 !a2 a0 a1 a2 a3", "a0 (a1) (a2) a3?"},
	}
	errOverrun := errors.New("overran")
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				turns, asked := newTurns(2), map[string]*turn{}
				var mu sync.Mutex
				var answers []string
				ask := func(word string, mine *turn) {
					asked[word] = mine
					go func() {
						err := turns.take(ctx, mine)
						mu.Lock()
						defer mu.Unlock()
						switch {
						case err == nil && mine.isTrial:
							answers = append(answers, word+"?")
						case err == nil:
							answers = append(answers, word)
						case errors.Is(err, errOverrun):
							answers = append(answers, "("+word+")")
						}
					}()
				}
				for word := range strings.FieldsSeq(tc.script) {
					before := len(answers)
					switch name := word[1:]; word[0] {
					case '-':
						turns.end(asked[name])
					case '?':
						turns.end(asked[name])
						ask(name, asked[name].afterTrial())
					case '!':
						turns.note(turnOf(name), errOverrun)
					case '+':
						turns.note(cmp.Or(asked[name], turnOf(name)), nil)
					default:
						ask(word, turnOf(word))
					}
					synctest.Wait()
					slices.Sort(answers[before:]) // Turns that one step grants begin in any order.
				}
				if got := strings.Join(answers, " "); got != tc.want {
					t.Errorf("turns went to %q, want %q", got, tc.want)
				}
			})
		})
	}
}
