package dynamics

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// lapse plays (½, ½), except in one round.
type lapse struct {
	round    int
	strategy string
	like     interval.Real
}

func (l lapse) Start(_ int, like interval.Real) Player[interval.Real] {
	l.like = like
	return &l
}

func (l *lapse) Observe([]interval.Real) { l.round-- }

func (l *lapse) Play() []interval.Real {
	if l.round == 1 {
		return appendAs(nil, strategy(l.strategy), l.like.FromRat)
	}
	return []interval.Real{l.like.Frac(1, 2), l.like.Frac(1, 2)}
}

// wrapped hides that a learner is a Rule.
type wrapped struct{ Rule }

func TestWhatIsNoStrategyIsAnError(t *testing.T) {
	game, rule := theory.HardGame(number("0.1")), OGDA(Constant(one))
	for played, want := range map[string]string{
		"1,1": "sum to 2", "0,0": "sum to 0", "0.5,0.4999": "sum to 0.9999", "2,-1": "one probability is -1",
		"1": "1 probabilities for 2 actions", "1,0,0": "3 probabilities for 2 actions",
	} {
		for round, name := range map[int]string{1: "round 1 ", 37: "round 37 ", 50: "round 50 "} {
			bad := lapse{round: round, strategy: played}
			for player, m := range map[string]Match{"x-player": {game, bad, rule}, "y-player": {game, rule, bad}} {
				for _, err := range failures(t, m, last(50)) {
					assert.ErrorContains(t, err, player+": "+name)
					assert.ErrorContains(t, err, want)
				}
			}
		}
	}
	assert.Equal(t, make([]error, 4), failures(t, SelfPlay(game, lapse{round: 3, strategy: "1,0"}), last(5)))
	for _, err := range failures(t, SelfPlay(game, wrapped{}), last(5)) {
		assert.ErrorContains(t, err, "did not start")
	}
}

// weights is Hedge with η = 1, as a product of probabilities. Its enclosures lose a bit in every round.
type weights[T any] struct {
	x      []T
	update func(x, loss []T)
}

func (w *weights[T]) Play() []T        { return w.x }
func (w *weights[T]) Observe(loss []T) { w.update(w.x, loss) }

type hedge struct{}

func (hedge) Start(actions int, like interval.Real) Player[interval.Real] {
	uniform := slices.Repeat([]interval.Real{like.Frac(1, int64(actions))}, actions)
	return &weights[interval.Real]{uniform, func(x, loss []interval.Real) {
		total := like.Frac(0, 1)
		for i := range x {
			x[i] = x[i].Mul(loss[i].Neg().Exp())
			total = total.Add(x[i])
		}
		for i := range x {
			x[i] = x[i].Div(total)
		}
	}}
}

// floatHedge has only its float64 player, so a run that asks for the other fails.
type floatHedge struct {
	wrapped
	normalise bool
}

func (h floatHedge) StartFloat(actions int) Player[float64] {
	return &weights[float64]{slices.Repeat([]float64{1 / float64(actions)}, actions), func(x, loss []float64) {
		var total float64
		for i := range x {
			x[i] *= interval.ApproxExp(-loss[i])
			total += x[i]
		}
		for i := 0; i < len(x) && h.normalise; i++ {
			x[i] /= total
		}
	}}
}

func TestFloatPlaysOwnLearners(t *testing.T) {
	game := gameOf(t, []string{"0.02", "0", "0.01"}, []string{"0", "0.03", "0.015"})
	rule, opt := ruleOf(FTRL, theory.Entropy(), Constant(one)), Options{Rounds: 400, Every: 7}
	want := collect(t, SelfPlay(game, rule).Float(t.Context(), opt))
	for _, m := range []Match{SelfPlay(game, wrapped{rule}), SelfPlay(game, hedge{}), {game, floatHedge{normalise: true}, rule}} {
		got := collect(t, m.Float(t.Context(), opt))
		require.Len(t, got, len(want))
		for i, row := range got {
			require.Equal(t, want[i].T, row.T)
			require.InDeltaSlice(t, values(want[i]), values(row), 1e-12)
		}
	}
	assert.ErrorContains(t, failure(SelfPlay(game, floatHedge{}).Float(t.Context(), opt)), "x-player: round 2 has no strategy")
}
