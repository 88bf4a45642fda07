package summary

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

func result(claim, regularizer string, verdict theory.Verdict) proofs.Result {
	return proofs.Result{Claim: claim, Regularizer: regularizer, Verdict: verdict, Expected: theory.Proved}
}

func TestTheLeadFollowsTheResults(t *testing.T) {
	l := Of([]proofs.Result{
		result("theorem.main", "a", theory.Proved),
		result("theorem.main", "b", theory.Inapplicable), result("assumption2.item1", "b", theory.Refuted),
		result("theorem.main", "c", theory.Refuted),
		result("theorem.main", "d", theory.Undecided),
		result("theorem.main", "e", theory.Proved),
		result("equiv.lift", "", theory.Refuted),
	}, DefaultEta)
	assert.Equal(t, []string{"The talk's theorem is proved for a and e."}, l.Answer)
	assert.Zero(t, l.Refuted)
	require.Len(t, l.Problems, 4)
	for i, want := range []string{"b fails an assumption", "The proof fails for c", "not settled for d", "equiv.lift is refuted"} {
		assert.Contains(t, l.Problems[i], want)
	}
}

func TestTheAnswerHoldsForEveryRegularizerThatItNames(t *testing.T) {
	sharp := func(regularizer string, verdict theory.Verdict, gap, delta string) proofs.Result {
		r := result("theorem.sharp", regularizer, verdict)
		r.Figures = []proofs.Figure{
			{Name: SharpGap.figure, Value: interval.Enclosure{Lo: gap, Hi: gap}},
			{Name: sharpDelta.figure, Value: interval.Enclosure{Lo: delta, Hi: delta}},
		}
		return r
	}
	results := []proofs.Result{
		sharp("a", theory.Proved, "0.4", "0.001"), sharp("b", theory.Proved, "0.22999", "0.01"), sharp("c", theory.Undecided, "0.1", "1e-9"),
	}
	assert.Equal(t, []string{
		"Proved for a and b: at every δ ≤ 0.001 and η ≤ 0.1, optimistic FTRL on A_δ still has a duality gap of at least 0.229 in some round t = Ω(1/δ).",
	}, Of(results, "0.1").Answer)
}
