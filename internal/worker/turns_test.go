package worker

import (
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
	// In want, "(a1)" is a refusal.
	cases := map[string]struct{ script, want string }{
		"OneOwnerGetsThePoolsSize":     {"a1 a2 a3 a4", "a1 a2"},
		"AnotherGetsTheSpare":          {"a1 a2 a3 b1 b2 c1", "a1 a2 b1"},
		"OwnersTakeTurns":              {"a1 a2 a3 a4 a5 b1 c1 c2 -b1 -a1 -c1 -a2", "a1 a2 b1 c1 a3 c2"},
		"SuspectsShareOneTurn":         {"!a0 !b0 a1 a2 b1 c1 c2", "a1 c1"},
		"AndTakeTurnsAtIt":             {"!a0 !b0 a1 a2 a3 b1 -a1 -a3", "a1 a3 b1"},
		"ASmallerBuildIsNoSuspect":     {"!a00 a01 a02 a03 a4", "a01 a4"},
		"TheSmallestSuspectGoesFirst":  {"!a0 a001 a2 a003 -a001", "a001 a2"},
		"ASuccessClearsTheOwner":       {"!a0 +a1 a2 a3", "a2 a3"},
		"AnOverrunRunsAgainIfItCan":    {"!a0 a0", "a0"},
		"ButDoesNotWaitForThat":        {"!a0 a1 a0", "a1 (a0)"},
		"NorHoldUpAGoodClaimOfItsSize": {"!a0 !a1 !a2 a0 a1 a2 a3 -a0", "a0 (a1) (a2) a3"},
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
				for word := range strings.FieldsSeq(tc.script) {
					before := len(answers)
					switch word[0] {
					case '-':
						turns.end(asked[word[1:]])
					case '!':
						turns.note(turnOf(word[1:]), errOverrun)
					case '+':
						turns.note(turnOf(word[1:]), nil)
					default:
						mine := turnOf(word)
						asked[word] = mine
						go func() {
							err := turns.take(ctx, mine)
							mu.Lock()
							defer mu.Unlock()
							if err == nil {
								answers = append(answers, word)
							} else if errors.Is(err, errOverrun) {
								answers = append(answers, "("+word+")")
							}
						}()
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
