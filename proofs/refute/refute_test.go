package refute_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/interval"
	"example.com/forgetful/proofs/refute"
	"example.com/forgetful/theory"
)

func find(t *testing.T, text string, reg *theory.Regularizer) refute.Refutation {
	rate, err := refute.ParseRate(text)
	require.NoError(t, err)
	found, err := refute.Find(t.Context(), rate, reg, interval.MustParse("0.1"))
	require.NoError(t, err)
	return found
}

// A rate inside the gap's enclosure may or may not be exceeded.
func TestARefutedRateIsBelowTheWholeGap(t *testing.T) {
	text := "0.3"
	for range 4 {
		found := find(t, text, theory.LogBarrier())
		require.Negative(t, interval.MustParse(found.Bound.Hi).Cmp(interval.MustParse(found.Gap.Lo)), found)
		text = "(" + found.Gap.Lo + " + " + found.Gap.Hi + ")/2"
	}
}

func TestTheRoundMayBeWrittenInEitherCase(t *testing.T) {
	lower := find(t, "1000/t", theory.Euclidean())
	assert.Equal(t, theory.Refuted, lower.Verdict)
	assert.Equal(t, find(t, "1000/T", theory.Euclidean()).T, lower.T)
	_, err := refute.ParseRate("t/T")
	assert.ErrorContains(t, err, "not both")
}

func TestARateTooLargeToEvaluateIsNamedSo(t *testing.T) {
	found := find(t, "T^T", theory.Euclidean())
	assert.Equal(t, theory.Undecided, found.Verdict)
	assert.Contains(t, found.Reason, "too far from 1 to evaluate")
}
