package leap

import (
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/theory"
)

// The gap is at most ¼ in the first 100 rounds, and passes 0.4 before y reaches 0.9.
func TestAPeakClaimsNothingBeyondTheHorizon(t *testing.T) {
	run, err := New(dynamics.SelfPlay(theory.HardGame(number("0.01")), dynamics.OMWU(dynamics.Constant(number("0.1")))), 0)
	require.NoError(t, err)
	gate := Gate{Player: dynamics.Y, Level: big.NewRat(9, 10)}
	whole, err := run.Leg(t.Context(), nil, gate, math.Inf(1))
	require.NoError(t, err)
	require.Greater(t, whole.Peak().Lo, 0.39)
	require.True(t, whole.Peak().Bounded())

	cut, err := run.Leg(t.Context(), nil, gate, 100)
	require.NoError(t, err)
	require.False(t, cut.Ends())
	require.True(t, cut.Peak().Contains(whole.Peak()), "%v misses %v", cut.Peak(), whole.Peak())
}
