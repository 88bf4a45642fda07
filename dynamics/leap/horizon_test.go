package leap

import (
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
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

	gate.SketchFrom = 0.8
	sketch, err := run.Leg(t.Context(), nil, gate, 100)
	require.NoError(t, err)
	require.True(t, math.IsNaN(sketch.Peak().Lo) && math.IsNaN(sketch.Peak().Hi))
}

func TestATrapGivesOutBeforeItsClockDoes(t *testing.T) {
	run, err := New(onHardGame("0.01", dynamics.OGDA(tenth)), 0)
	require.NoError(t, err)
	x, err := run.At(t.Context(), X, Numbered(number("1e299")))
	require.NoError(t, err)
	require.True(t, x.Contains(interval.FloatOf(number("100/101"))), "%v", x)
	for _, round := range []float64{1e305, math.MaxFloat64} {
		_, err = run.At(t.Context(), X, Somewhere(interval.Point(round)))
		require.ErrorIs(t, err, theory.ErrUndecided)
	}
}
