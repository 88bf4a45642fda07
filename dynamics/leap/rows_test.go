package leap

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

func last(t *testing.T, m dynamics.Match, rounds string, digits int) (row Row, err error) {
	n := number(rounds).Num()
	for row, err = range Rows(t.Context(), m, Options{Rounds: n, Every: n, Digits: digits, AllGaps: true}) {
	}
	return row, err
}

func onHardGame(delta string, rule dynamics.Rule) dynamics.Match {
	return dynamics.SelfPlay(theory.HardGame(number(delta)), rule)
}

var tenth = dynamics.Constant(big.NewRat(1, 10))

func TestReferencePairs(t *testing.T) {
	var rows []struct {
		Algo, Reg, Delta, Eta, Discount, Rounds, X, Y, Gap string
		Game                                               [][]string
		YEta                                               string `json:"y_eta"`
		Best                                               string `json:"best_gap"`
		Mean                                               string `json:"mean_gap"`
	}
	text, err := os.ReadFile("../lap/testdata/pairs.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &rows))
	require.NotEmpty(t, rows)
	for _, r := range rows {
		t.Run(fmt.Sprint(r.Algo, "/", r.Reg, "/", r.Rounds), func(t *testing.T) {
			t.Parallel()
			algorithm, _, err := dynamics.ParseAlgorithm(r.Algo)
			require.NoError(t, err)
			x := dynamics.Rule{Algorithm: algorithm, Regularizer: theory.MustParse(r.Reg), Step: dynamics.Constant(number(r.Eta)), Discount: number(cmp.Or(r.Discount, "1"))}
			y := x
			y.Step = dynamics.Constant(number(cmp.Or(r.YEta, r.Eta)))
			m := dynamics.Match{Game: theory.HardGame(number(cmp.Or(r.Delta, "0.5"))), X: x, Y: y}
			if a := r.Game; a != nil {
				m.Game = game(number(a[0][0]), number(a[0][1]), number(a[1][0]), number(a[1][1]))
			}
			row, err := last(t, m, r.Rounds, 3)
			require.NoError(t, err)
			assert.False(t, row.Wide)
			for q, want := range map[Quantity]string{X: r.X, Y: r.Y, Gap: r.Gap, BestGap: r.Best, MeanGap: r.Mean} {
				assert.True(t, overlaps(row.At(q), interval.FloatOf(number(want)).Add(within(1e-9))), "%v misses %s", row.At(q), want)
				assert.LessOrEqual(t, row.At(q).Width(), 1e-3)
			}
		})
	}
}

func TestFiveDigitsWithinTheFirstLap(t *testing.T) {
	row, err := last(t, onHardGame("1e-6", dynamics.OMWU(tenth)), "4e7", 5)
	require.NoError(t, err)
	assert.False(t, row.Wide)
	assert.InDelta(t, 0.8027825152, row.At(Y).Lo, 1e-5)
	assert.InDelta(t, 0.05710433003, row.At(MeanGap).Hi, 1e-5)
}

func TestOGDAReachesTheLastRound(t *testing.T) {
	for delta, eta := range map[string]string{"0.1": "0.1", "1e-12": "0.001", "1e-30": "0.25", "1e-100": "0.1"} {
		row, err := last(t, onHardGame(delta, dynamics.OGDA(dynamics.Constant(number(eta)))), "1e110", 3)
		require.NoError(t, err)
		assert.False(t, row.Wide)
		assert.Less(t, row.At(Gap).Hi, 1e-9*interval.FloatOf(number(delta)).Lo)
	}
}

func TestARoundInATurnIsWide(t *testing.T) {
	t.Parallel()
	row, err := last(t, onHardGame("1e-30", dynamics.Rule{Regularizer: theory.Euclidean(), Step: tenth}), "1.92822741e31", 15)
	require.NoError(t, err)
	assert.True(t, row.Wide)
}

func TestAnOutwardSpiralIsUndecided(t *testing.T) {
	ftrl := dynamics.Rule{Algorithm: dynamics.FTRL, Regularizer: theory.Entropy(), Step: tenth}
	run := newRun(dynamics.SelfPlay(game(number("1"), number("0"), number("0"), number("2")), ftrl), 1e-9, 0)
	run.budget = 20_000
	_, err := run.At(t.Context(), Gap, Numbered(number("1e110")))
	require.ErrorIs(t, err, theory.ErrUndecided)
	assert.Regexp(t, `reached only round \d{4,}`, err.Error())
}

func TestALongFormulaGetsFewerMoves(t *testing.T) {
	text := "x*log(x)"
	for i := range 20 {
		text += fmt.Sprintf("-log(x+%d)", i+1)
	}
	run := newRun(onHardGame("0.01", dynamics.Rule{Regularizer: theory.MustParse(text), Step: tenth}), 1e-4, 0)
	assert.Less(t, 10*run.budget, newRun(onHardGame("0.01", dynamics.OMWU(tenth)), 1e-4, 0).budget)

	gate := Gate{Player: dynamics.X, Level: number("3/4")}
	first, err := run.Leg(t.Context(), nil, gate, 1e9)
	require.NoError(t, err)
	run.budget, gate.Level = first.end.work, number("0.76")
	_, err = run.Leg(t.Context(), first, gate, 1e9)
	require.ErrorContains(t, err, "so long a formula")
}

// Rounding alone would start an outward spiral.
func TestAStartAtTheEquilibriumStaysThere(t *testing.T) {
	ftrl := dynamics.Rule{Algorithm: dynamics.FTRL, Regularizer: theory.Entropy(), Step: tenth, First: []*big.Rat{number("2/3"), number("1/3")}}
	row, err := last(t, dynamics.SelfPlay(game(number("1"), number("0"), number("0"), number("2")), ftrl), "1e110", 9)
	require.NoError(t, err)
	assert.False(t, row.Wide)
	assert.InDelta(t, 2.0/3, row.At(X).Lo, 1e-9)
}

func TestBadInputIsAnError(t *testing.T) {
	good := onHardGame("0.01", dynamics.OMWU(tenth))
	for _, m := range []dynamics.Match{{}, {Game: good.Game}, onHardGame("0.01", dynamics.OMWU(dynamics.Adaptive(number("1")))), onHardGame("0.01", dynamics.Rule{})} {
		_, err := New(m, 0)
		require.ErrorContains(t, err, "need")
	}
	_, err := last(t, good, "1e111", 3)
	require.ErrorContains(t, err, "1e110")

	run, err := New(good, 0)
	require.NoError(t, err)
	_, err = run.Leg(t.Context(), nil, Gate{Level: number("1")}, 100)
	require.ErrorContains(t, err, "a gate needs")
	_, err = run.At(t.Context(), Gap, Numbered(number("1/2")))
	require.ErrorContains(t, err, "undefined round")
	stopped, stop := context.WithCancel(t.Context())
	stop()
	_, err = run.At(stopped, Gap, Numbered(number("1e9")))
	require.ErrorIs(t, err, context.Canceled)
	assert.False(t, Block{}.At(X).Defined() || Row{}.At(X).Defined() || (*Leg)(nil).End().Number().Defined())
}

// From round 102 on, x is nearer to 1 than any other float is.
func TestNoProbabilityIsEnclosedPastOne(t *testing.T) {
	match := onHardGame("0.01", dynamics.OMWU(dynamics.Constant(number("1"))))
	for row, err := range Rows(t.Context(), match, Options{Rounds: big.NewInt(300), Digits: 3}) {
		require.NoError(t, err)
		for q := X; q <= OneMinusY; q++ {
			require.True(t, unit.Contains(row.At(q)), "round %v: %v", row.T, row.At(q))
		}
	}
}
