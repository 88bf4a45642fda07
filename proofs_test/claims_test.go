// Package proofs_test is what go test means to a user: every claim, on fixed instances and as a rapid property.
package proofs_test

import (
	"context"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/forgetful/internal/seeded"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/catalogue"
	"example.com/forgetful/proofs/result"
	"example.com/forgetful/proofs/search"
	"example.com/forgetful/proofs/theorem"
	"example.com/forgetful/theory"
)

func TestMain(m *testing.M) {
	seeded.Main(m, 40)
}

// defaultRun is the default run of verify, which several tests read.
var defaultRun = sync.OnceValues(func() ([]proofs.Result, error) {
	return proofs.Verify(context.Background(), proofs.Request{Claims: catalogue.All()})
})

func results(t *testing.T) []proofs.Result {
	all, err := defaultRun()
	require.NoError(t, err)
	return all
}

func TestEveryClaimGetsItsExpectedVerdict(t *testing.T) {
	t.Parallel()
	seen := map[string]bool{}
	for _, r := range results(t) {
		seen[r.Claim] = true
		assert.Equal(t, r.Expected, r.Verdict, "%s for %s: %s", r.Claim, r.Regularizer, r.Explain())
		assert.Equal(t, r.Verdict == theory.Refuted, r.Witness != nil, r.Claim)
		if r.Verdict == theory.Refuted {
			_, err := proofs.Named(r.Claim + ".repaired")
			assert.NoError(t, err)
		}
	}
	assert.Len(t, seen, len(catalogue.All()))
}

func TestBaseline(t *testing.T) {
	t.Parallel()
	file, err := os.Open("testdata/baseline.json")
	require.NoError(t, err)
	defer file.Close()
	baseline, err := result.Read(file)
	require.NoError(t, err)
	assert.Empty(t, result.Regressions(baseline, results(t)))
	assert.Len(t, baseline, len(results(t)), "add the new claims: go run ./cmd/forgetful verify --out proofs_test/testdata/baseline.json")
	replayed, err := proofs.Replay(t.Context(), baseline)
	require.NoError(t, err)
	assert.Equal(t, result.AsExpected, result.StatusOf(replayed, true))
}

// The released files come from verify and from fuzz, in the first release.
func TestReleasedResultsOpenWholeReplayAndPassAsBaselines(t *testing.T) {
	t.Parallel()
	fuzzed := func(t *testing.T) []proofs.Result {
		found, err := search.Campaign{Seed: 1, Checks: 10}.Run(t.Context())
		require.NoError(t, err)
		return found
	}
	for name, now := range map[string]func(*testing.T) []proofs.Result{"verify": results, "fuzz": fuzzed, "failures": nil} {
		text := read(t, "proofs_test/testdata/released/"+name+".json")
		stored, err := result.Read(strings.NewReader(text))
		require.NoError(t, err)
		again, err := result.Encode(stored)
		require.NoError(t, err)
		assert.JSONEq(t, text, string(again), name)

		replayed, err := proofs.Replay(t.Context(), stored)
		require.NoError(t, err)
		assert.Len(t, replayed, strings.Count(text, `"witness":`), name)
		for _, r := range replayed {
			assert.Equal(t, theory.Refuted, r.Verdict, r.Title())
			assert.Empty(t, r.Fault, r.Title())
		}
		if now != nil {
			assert.Empty(t, result.Regressions(stored, now(t)), name)
		}
	}
}

func TestProperties(t *testing.T) {
	t.Parallel()
	rapid.Check(t, search.Property(proofs.Request{Claims: catalogue.All()}))
}

// FuzzClaims runs the same properties under go test -fuzz.
func FuzzClaims(f *testing.F) {
	f.Add([]byte(strings.Repeat("forgetful", 200)))
	f.Fuzz(rapid.MakeFuzz(search.Property(proofs.Request{Claims: catalogue.All()})))
}

func TestListedRegularizers(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile("testdata/regularizers.txt")
	require.NoError(t, err)
	for line := range strings.Lines(strings.TrimPrefix(string(text), "\ufeff")) {
		words := strings.Fields(line)
		if len(words) == 0 || strings.HasPrefix(words[0], "#") {
			continue
		}
		t.Run(strings.Join(words[1:], ""), func(t *testing.T) {
			t.Parallel()
			reg, err := theory.Parse(strings.Join(words[1:], " "))
			require.NoError(t, err, line)
			if words[0] == "covered" {
				search.Check(t, reg)
			} else {
				notCovered(t, reg, words[0])
			}
		})
	}
}

func notCovered(t *testing.T, reg *theory.Regularizer, outcome string) {
	results, err := proofs.Verify(t.Context(), proofs.Request{Claims: theorem.Claims(), Subjects: []*proofs.Subject{proofs.NewSubject(reg)}})
	require.NoError(t, err)
	byName := map[string]proofs.Result{}
	for _, r := range results {
		byName[r.Claim] = r
	}
	if outcome == "undecided" {
		require.Equal(t, theory.Undecided, byName["theorem.main"].Verdict)
		require.Equal(t, result.Inconclusive, result.StatusOf(results, true))
		return
	}
	require.Contains(t, byName, outcome, "the outcome must be covered, undecided or the name of an assumption")
	require.Equal(t, theory.Refuted, byName[outcome].Verdict)
	require.NotEmpty(t, byName[outcome].Reason)
	require.NotNil(t, byName[outcome].Witness)
	require.Equal(t, theory.Inapplicable, byName["theorem.main"].Verdict)
}
