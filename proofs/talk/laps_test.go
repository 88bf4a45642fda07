package talk

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// The Euclidean mean is about 0.12, and the others are higher.
func TestTooHighAMeanGapIsRefuted(t *testing.T) {
	results, err := proofs.Verify(t.Context(), proofs.Request{Claims: []*proofs.Claim{meanGap("0.125")}})
	require.NoError(t, err)
	assert.Equal(t, theory.Refuted, results[0].Verdict)
}
