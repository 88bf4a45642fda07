package page

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/cmd/forgetful/internal/figures"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

func result(claim, regularizer string, verdict theory.Verdict) proofs.Result {
	return proofs.Result{Claim: claim, Regularizer: regularizer, Verdict: verdict, Expected: theory.Proved}
}

func TestLeadFollowsTheResults(t *testing.T) {
	results := []proofs.Result{
		result("game.bad-region", "", theory.Proved),
		result("theorem.main", "a", theory.Certified),
		result("theorem.main", "b", theory.Inapplicable), result("assumption2.item1", "b", theory.Refuted),
		result("theorem.main", "c", theory.Refuted),
		result("theorem.main", "d", theory.Undecided),
		result("theorem.main", "e", theory.Certified),
		result("equiv.lift", "", theory.Refuted),
	}
	l := leadOf(results)
	assert.Equal(t, "a and e", l.Stands)
	assert.Zero(t, l.Refuted)
	require.Len(t, l.Problems, 4)
	for i, want := range []string{"b fails an assumption", "The proof fails for c", "not settled for d", "equiv.lift is refuted"} {
		assert.Contains(t, l.Problems[i], want)
	}

	results[0].Verdict = theory.Refuted
	assert.Empty(t, leadOf(results).Stands, "every regularizer depends on the claims about the game")
}

func TestTextIsEscaped(t *testing.T) {
	const markup = `<script>alert("x")</script>`
	r := result("assumption1.lipschitz", markup, theory.Refuted)
	r.Reason, r.Domain = markup, markup
	html, err := Render(nil, []proofs.Result{r}, []*figures.Figure{{Name: "empty", Notes: []string{markup}}})
	require.NoError(t, err)
	assert.NotContains(t, string(html), "<script")
	assert.Contains(t, string(html), "&lt;script&gt;")
	assert.NotContains(t, string(html), "The theorem stands")
}
