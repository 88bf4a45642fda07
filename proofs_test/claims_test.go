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
	"example.com/forgetful/proofs/search"
	"example.com/forgetful/theory"
)

func TestMain(m *testing.M) { seeded.Main(m, 40) }

// catalogue is the default run of verify, which several tests read.
var catalogue = sync.OnceValues(func() ([]proofs.Result, error) { return proofs.Verify(context.Background(), proofs.Request{}) })

func results(t *testing.T) []proofs.Result {
	all, err := catalogue()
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
	assert.Len(t, seen, len(proofs.Catalogue()))
}

func TestBaseline(t *testing.T) {
	t.Parallel()
	file, err := os.Open("testdata/baseline.json")
	require.NoError(t, err)
	defer file.Close()
	baseline, err := proofs.Read(file)
	require.NoError(t, err)
	assert.Empty(t, proofs.Regressions(baseline, results(t)))
	assert.Len(t, baseline, len(results(t)), "add the new claims: go run ./cmd/forgetful verify --out proofs_test/testdata/baseline.json")
	replayed, err := proofs.Replay(t.Context(), baseline)
	require.NoError(t, err)
	assert.Equal(t, proofs.AsExpected, proofs.StatusOf(replayed, true))
}

// placeholder stands in for the regularizer when claims are grouped by space.
var placeholder = []*proofs.Subject{proofs.NewSubject(theory.Entropy())}

func TestProperties(t *testing.T) {
	for _, g := range search.Searchable(proofs.Catalogue(), placeholder) {
		t.Run(g.Claims[0].Space.Name, func(t *testing.T) {
			t.Parallel()
			subjects := rapid.Just(g.Subject)
			if g.Subject != nil {
				subjects = search.Regularizers()
			}
			rapid.Check(t, search.Property(g.Claims, subjects))
		})
	}
}

// FuzzClaims runs the same properties under go test -fuzz.
func FuzzClaims(f *testing.F) {
	groups := search.Searchable(proofs.Catalogue(), placeholder)
	for i := range groups {
		f.Add(append([]byte{7: 0, 8: byte(i)}, strings.Repeat("forgetful", 200)...))
	}
	f.Fuzz(rapid.MakeFuzz(func(t *rapid.T) {
		g := rapid.SampledFrom(groups).Draw(t, "claims")
		search.Property(g.Claims, search.Regularizers())(t)
	}))
}

func TestListedRegularizers(t *testing.T) {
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
	results, err := proofs.Verify(t.Context(), proofs.Request{Subjects: []*proofs.Subject{proofs.NewSubject(reg)}})
	require.NoError(t, err)
	byName := map[string]proofs.Result{}
	for _, r := range results {
		byName[r.Claim] = r
	}
	if outcome == "undecided" {
		require.Equal(t, theory.Undecided, byName["theorem.main"].Verdict)
		require.Equal(t, proofs.Inconclusive, proofs.StatusOf(results, true))
		return
	}
	require.Contains(t, byName, outcome, "the outcome must be covered, undecided or the name of an assumption")
	require.Equal(t, theory.Refuted, byName[outcome].Verdict)
	require.NotEmpty(t, byName[outcome].Reason)
	require.NotNil(t, byName[outcome].Witness)
	require.Equal(t, theory.Inapplicable, byName["theorem.main"].Verdict)
}
