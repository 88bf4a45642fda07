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

func TestTextIsEscaped(t *testing.T) {
	const markup = `<script>alert("x")</script>`
	r := result("assumption1.lipschitz", markup, theory.Refuted)
	r.Reason, r.Domain = markup, markup
	html, err := Render(nil, []proofs.Result{r}, []*figures.Figure{{Name: "empty", Notes: []string{markup}}})
	require.NoError(t, err)
	assert.NotContains(t, string(html), "<script")
	assert.Contains(t, string(html), "&lt;script&gt;")
	assert.NotContains(t, string(html), "Proved for")
}
