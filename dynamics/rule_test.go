package dynamics

import (
	"fmt"
	"iter"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

func strategy(text string) (probabilities []*big.Rat) {
	for p := range strings.SplitSeq(text, ",") {
		probabilities = append(probabilities, number(p))
	}
	return probabilities
}

func failure[T any](rows iter.Seq2[Row[T], error]) (err error) {
	for _, err = range rows {
	}
	return err
}

// failures runs the match in every mode.
func failures(t *testing.T, m Match, opt Options) []error {
	ctx := t.Context()
	return []error{failure(m.Certified(ctx, 6, opt)), failure(m.Bounds(ctx, opt)), failure(m.Exact(ctx, opt)), failure(m.Float(ctx, opt))}
}

func TestMirrorDescentFromTheBoundary(t *testing.T) {
	x, y := ruleOf(OMD, theory.MustParse("x1^2+x2^2+5*x1"), Constant(one)), ruleOf(OMD, theory.Euclidean(), Constant(one))
	for _, game := range []*theory.Game{
		gameOf(t, []string{"0", "0"}, []string{"1", "1"}),
		gameOf(t, []string{"0", "0", "0"}, []string{"1", "1", "1"}),
	} {
		m, opt := Match{game, x, y}, Options{Rounds: 4}
		exact, float := collect(t, m.Exact(t.Context(), opt)), collect(t, m.Float(t.Context(), opt))
		for i, row := range collect(t, m.Certified(t.Context(), 6, opt)) {
			want := big.NewRat(int64(i), 4)
			assert.Equal(t, want.String(), exact[i].X[0].String())
			assert.Equal(t, float64(i)/4, float[i].X[0])
			assert.True(t, meet(row.X[0], interval.BigOf(want, 64)))
		}
	}

	step := Constant(number("0.1"))
	m := Match{theory.HardGame(number("0.01")), ruleOf(OOMD, theory.MustParse("-log(x1)+x2^2"), step), ruleOf(OMD, theory.Entropy(), step)}
	assert.Equal(t, "[0.00033329629, 0.0003332963]", collect(t, m.Certified(t.Context(), 12, last(2)))[0].X[1].Enclosure(8).String())
	assert.InDelta(t, 0.00033329629, collect(t, m.Float(t.Context(), last(2)))[0].X[1], 1e-11)
}

func TestTheFirstStrategyIsPlayedFirst(t *testing.T) {
	for _, c := range []struct{ reg, first string }{
		{"entropy", "1e-400," + strings.Repeat("9", 400) + "e-400"}, {"logbarrier", "1/7,2/7,4/7"}, {"euclidean", "0,0,1"},
		{"x^3", "1,0"}, {"x^3", "1/2,0,1/2"}, {"x1*log(x1)+x2^2", "1,0"}, {"tsallis:0.3", "1"},
	} {
		first := strategy(c.first)
		entries := make([]interval.Number, len(first)*len(first))
		game, err := theory.GameOf(len(first), entries)
		require.NoError(t, err)
		for _, algorithm := range []Algorithm{OFTRL, OOMD} {
			rule := Rule{Algorithm: algorithm, Regularizer: theory.MustParse(c.reg), Step: Constant(number("0.3")), First: first}
			// With no losses the players stay where they are.
			for _, row := range collect(t, SelfPlay(game, rule).Certified(t.Context(), 10, Options{Rounds: 3})) {
				for i, p := range first {
					assert.True(t, meet(row.Y[i], interval.BigOf(p, 2000)), "%v in round %d: %v", c, row.T, row.Y)
				}
			}
		}
	}
}

func TestBadRulesAreRefused(t *testing.T) {
	game := theory.HardGame(number("0.1"))
	for want, spoil := range map[string]func(*Rule){
		"needs a regularizer":         func(r *Rule) { *r = Rule{} },
		"one of the four":             func(r *Rule) { r.Algorithm = OMD + 1 },
		"needs a step":                func(r *Rule) { r.Step = Step{} },
		"0 < γ ≤ 1, and is 0":         func(r *Rule) { r.Discount = new(big.Rat) },
		"0 < γ ≤ 1, and is 1.01":      func(r *Rule) { r.Discount = number("1.01") },
		"is for ftrl and oftrl":       func(r *Rule) { r.Algorithm, r.Discount = OOMD, number("0.9") },
		"needs a constant step":       func(r *Rule) { r.Step, r.First = Adaptive(one), strategy("1/2,1/2") },
		"it has 3, for 2":             func(r *Rule) { r.First = strategy("1/2,1/4,1/4") },
		"it has 0, for 2":             func(r *Rule) { r.First = []*big.Rat{} },
		"must be a number from 0":     func(r *Rule) { r.First = strategy("2,-1") },
		"must be a number":            func(r *Rule) { r.First = []*big.Rat{one, nil} },
		"exactly 1, not 0.999":        func(r *Rule) { r.First = strategy("0.333,0.666") },
		"slope at a probability of 0": func(r *Rule) { r.First = strategy("0,1") },
		"slope at a probability of 1": func(r *Rule) { r.First = strategy("1,0") },
	} {
		good := OMWU(Constant(one))
		bad := good
		spoil(&bad)
		for _, err := range failures(t, Match{game, good, &bad}, last(2)) {
			assert.ErrorContains(t, err, "y-player: ")
			assert.ErrorContains(t, err, want)
		}
		assert.Nil(t, bad.Start(2, interval.Exact(one, 64)), want)
	}
}

func TestZeroValuesAreRefused(t *testing.T) {
	good := SelfPlay(theory.HardGame(number("0.1")), OGDA(Constant(one)))
	for _, m := range []Match{{}, SelfPlay(&theory.Game{}, good.X), SelfPlay(good.Game, nil), SelfPlay(good.Game, (*Rule)(nil))} {
		assert.NotContains(t, failures(t, m, last(2)), nil)
	}
	assert.NotContains(t, failures(t, good, Options{}), nil)
	assert.NotContains(t, failures(t, good, Options{Rounds: 2, Every: -1}), nil)
	assert.Equal(t, "Algorithm(9)", Algorithm(9).String())
}

func TestAStepKeepsItsValue(t *testing.T) {
	eta := number("0.1")
	step := Constant(eta)
	eta.SetInt64(5)
	step.Eta().SetInt64(7)
	assert.Equal(t, "1/10", step.Eta().String())
}

// The allocations show that a pointer takes the same engine, since a round in big numbers makes dozens.
func TestAPointerToARuleIsARule(t *testing.T) {
	game, rule := theory.HardGame(number("0.01")), OMWU(Constant(number("0.1")))
	final := func(learner Learner) (row string, allocations float64) {
		allocations = testing.AllocsPerRun(1, func() {
			row = fmt.Sprint(collect(t, SelfPlay(game, learner).Certified(t.Context(), 6, last(5000))))
		})
		return row, allocations
	}
	want, _ := final(rule)
	got, allocations := final(&rule)
	assert.Equal(t, want, got)
	assert.Less(t, allocations, 5000.0)
}

func TestGapsThatWereNotAskedForAreUndefined(t *testing.T) {
	m, ctx := SelfPlay(theory.HardGame(number("0.1")), OGDA(Constant(one))), t.Context()
	certified, bounds := collect(t, m.Certified(ctx, 6, last(2)))[0], collect(t, m.Bounds(ctx, last(2)))[0]
	exact, float := collect(t, m.Exact(ctx, last(2)))[0], collect(t, m.Float(ctx, last(2)))[0]
	for i := 1; i <= 3; i++ {
		assert.False(t, certified.gaps(true)[i].Defined())
		assert.False(t, bounds.gaps(true)[i].Defined())
		assert.Nil(t, exact.gaps(true)[i])
		assert.True(t, math.IsNaN(float.gaps(true)[i]))
	}
}
