package dynamics

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/big"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

func collect[T any](t require.TestingT, rows iter.Seq2[Row[T], error]) (all []Row[T]) {
	for row, err := range rows {
		require.NoError(t, err)
		all = append(all, row)
	}
	return all
}

func ruleOf(algorithm Algorithm, reg *theory.Regularizer, step Step) Rule {
	return Rule{Algorithm: algorithm, Regularizer: reg, Step: step}
}

func last(rounds int64) Options { return Options{Rounds: rounds, Every: rounds} }

func values[T any](row Row[T]) []T { return slices.Concat(row.X, row.Y, []T{row.Gap}) }

func gameOf(t require.TestingT, rows ...[]string) *theory.Game {
	matrix := make([][]*big.Rat, len(rows))
	for i, row := range rows {
		for _, entry := range row {
			matrix[i] = append(matrix[i], number(entry))
		}
	}
	game, err := theory.NewGame(matrix)
	require.NoError(t, err)
	return game
}

func meet(x, y interval.Big) bool {
	return x.Defined() && y.Defined() && x.Less(y) != interval.Yes && y.Less(x) != interval.Yes
}

func TestReferenceRuns(t *testing.T) {
	type row struct {
		Algo, Reg, Delta, Eta, Gap string
		YAlgo                      string `json:"y_algo"`
		YReg                       string `json:"y_reg"`
		Game                       [][]string
		Rounds                     int64
		X, Y                       []string
	}
	for i, r := range load[row](t, "runs.json") {
		for _, spell := range []func(string) string{func(reg string) string { return reg }, func(reg string) string { return cmp.Or(typed[reg], reg) }} {
			t.Run(fmt.Sprint(i, "/", r.Algo, "/", spell(r.Reg)), func(t *testing.T) {
				t.Parallel()
				step, err := ParseStep(r.Eta)
				require.NoError(t, err)
				rule := func(algo, reg string) Rule {
					algorithm, _, err := ParseAlgorithm(algo)
					require.NoError(t, err)
					return ruleOf(algorithm, theory.MustParse(spell(reg)), step)
				}
				m := Match{X: rule(r.Algo, r.Reg), Y: rule(cmp.Or(r.YAlgo, r.Algo), cmp.Or(r.YReg, r.Reg))}
				if r.Game != nil {
					m.Game = gameOf(t, r.Game...)
				} else {
					m.Game = theory.HardGame(number(r.Delta))
				}
				want := slices.Concat(r.X, r.Y, []string{r.Gap})
				for _, digits := range []int{6, 25} {
					for j, got := range values(collect(t, m.Certified(t.Context(), digits, last(r.Rounds)))[0]) {
						exact := interval.BigOf(number(want[j]), 200)
						assert.True(t, meet(got, exact.Mul(exact.FromFloat(1).Widen(1, -96))), "%v misses %s", got, want[j])
						clips := j == len(want)-1 || r.Reg == "euclidean" || r.YReg == "euclidean"
						assert.True(t, got.Narrow(uint(digits*10/3), !clips), got)
					}
				}
				for j, got := range values(collect(t, m.Float(t.Context(), last(r.Rounds)))[0]) {
					assert.InDelta(t, interval.FloatOf(number(want[j])).Lo, got, 1e-7)
				}
			})
		}
	}
}

var (
	algorithms = rapid.SampledFrom([]Algorithm{OFTRL, FTRL, OOMD, OMD})
	steps      = rapid.Custom(func(t *rapid.T) Step { return Constant(big.NewRat(rapid.Int64Range(1, 30).Draw(t, "η"), 20)) })
)

func games(minSize, maxSize int) *rapid.Generator[*theory.Game] {
	return rapid.Custom(func(t *rapid.T) *theory.Game {
		rows, cols := rapid.IntRange(minSize, maxSize).Draw(t, "rows"), rapid.IntRange(minSize, maxSize).Draw(t, "cols")
		entries := make([]interval.Number, rows*cols)
		for i := range entries {
			entries[i] = interval.NumberOf(big.NewRat(rapid.Int64Range(-10, 10).Draw(t, "entry"), 7))
		}
		game, err := theory.GameOf(rows, entries)
		require.NoError(t, err)
		return game
	})
}

func TestCertifiedEnclosesExact(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		rule := func() Rule { return ruleOf(algorithms.Draw(t, "algorithm"), theory.Euclidean(), steps.Draw(t, "step")) }
		m, opt := Match{games(1, 4).Draw(t, "game"), rule(), rule()}, Options{Rounds: 60, AllGaps: true}
		certified := collect(t, m.Certified(t.Context(), rapid.SampledFrom([]int{6, 40}).Draw(t, "digits"), opt))
		for i, row := range collect(t, m.Exact(t.Context(), opt)) {
			enclosed := append(values(certified[i]), certified[i].Best, certified[i].Average, certified[i].Mean)
			for j, exact := range append(values(row), row.Best, row.Average, row.Mean) {
				lo, hi, _ := enclosed[j].Rats()
				require.True(t, lo.Cmp(exact) <= 0 && exact.Cmp(hi) <= 0, "round %d: %v misses %v", row.T, enclosed[j], exact)
			}
		}
	})
}

var someRegularizers = rapid.SampledFrom(append(theory.Builtins(), theory.MustParse("x^4"), theory.MustParse("x^1.5"), theory.MustParse("tsallis:0.3")))

var anyRule = rapid.Custom(func(t *rapid.T) Rule {
	step := rapid.OneOf(steps, rapid.Just(Adaptive(big.NewRat(1, 10)))).Draw(t, "step")
	rule := ruleOf(algorithms.Draw(t, "algorithm"), someRegularizers.Draw(t, "reg"), step)
	if !rule.Algorithm.Mirror() {
		rule.Discount = rapid.SampledFrom([]*big.Rat{nil, number("0.99"), number("1/3")}).Draw(t, "discount")
	}
	return rule
})

// anyPair is two rules for a 2×2 game, which may have a start, or a regularizer whose minimum is on the boundary.
var anyPair = rapid.Custom(func(t *rapid.T) (rules [2]Rule) {
	for i := range rules {
		rules[i] = anyRule.Draw(t, "rule")
		if rapid.IntRange(0, 5).Draw(t, "tilted") == 5 {
			rules[i].Regularizer = tilted
		}
		if !rules[i].Step.adaptive && rapid.Bool().Draw(t, "starts") {
			rules[i].First = strategy("1/7,6/7")
		}
	}
	return rules
})

var tilted = theory.MustParse("-log(x1)+x2^2")

func TestMoreDigitsNest(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		m := Match{games(1, 3).Draw(t, "game"), anyRule.Draw(t, "x"), anyRule.Draw(t, "y")}
		coarse, fine := collect(t, m.Certified(t.Context(), 4, last(12))), collect(t, m.Certified(t.Context(), 35, last(12)))
		for j, v := range values(fine[0]) {
			outer, inner := values(coarse[0])[j].Enclosure(6), v.Enclosure(37)
			require.True(t, meet(values(coarse[0])[j], v))
			require.LessOrEqual(t, number(outer.Lo).Cmp(number(inner.Hi)), 0)
			require.GreaterOrEqual(t, number(outer.Hi).Cmp(number(inner.Lo)), 0)
		}
	})
}

func TestDegenerateGames(t *testing.T) {
	step := Constant(number("0.3"))
	for _, reg := range append(theory.Builtins(), theory.MustParse("x^3")) {
		for _, algorithm := range []Algorithm{OFTRL, OOMD} {
			final := func(rows ...[]string) Row[interval.Big] {
				return collect(t, SelfPlay(gameOf(t, rows...), ruleOf(algorithm, reg, step)).Certified(t.Context(), 10, last(40)))[0]
			}
			assert.Equal(t, "[1 1 0]", fmt.Sprint(values(final([]string{"5"}))))
			assert.Equal(t, interval.Yes, interval.Point(0.7).Less(final([]string{"0", "1", "0.2"}).Y[1].Float()))
			zeros := final([]string{"0", "0", "0"}, []string{"0", "0", "0"})
			assert.True(t, meet(zeros.Y[2], zeros.Gap.FromRat(big.NewRat(1, 3))) && meet(zeros.Gap, zeros.Gap.FromFloat(0)))
			twins := final([]string{"0.2", "0.9"}, []string{"0.2", "0.9"}, []string{"1", "0"})
			assert.True(t, meet(twins.X[0], twins.X[1]))
			shifted := final([]string{"1000.2", "1000.9"}, []string{"1000.2", "1000.9"}, []string{"1001", "1000"})
			assert.Equal(t, fmt.Sprint(values(twins)), fmt.Sprint(values(shifted)))
		}
	}
}

func TestFloatNeitherOverflowsNorSticks(t *testing.T) {
	// 1 − x falls to e⁻²⁰⁰⁰ and has to come back.
	for _, game := range []*theory.Game{theory.HardGame(number("0.0003")), gameOf(t, []string{"0.5003", "0.5"}, []string{"0", "1"}, []string{"1e6", "1e6"})} {
		rows := collect(t, SelfPlay(game, OMWU(Constant(number("1")))).Float(t.Context(), Options{Rounds: 20_000}))
		require.Zero(t, rows[8000].X[1])
		require.True(t, slices.ContainsFunc(rows[8000:], func(r Row[float64]) bool { return r.X[1] > 0.1 }))
	}
}

func TestBestAverageAndMeanGaps(t *testing.T) {
	game := gameOf(t, []string{"1", "0"}, []string{"0", "2"})
	rows := collect(t, SelfPlay(game, OGDA(Constant(number("0.3")))).Exact(t.Context(), Options{Rounds: 30, AllGaps: true}))
	like := interval.Exact(new(big.Rat), 1000)
	sum, best, gaps := zeros(4, like), rows[0].Gap, new(big.Rat)
	for _, row := range rows {
		mean := make([]interval.Real, 4)
		for i, p := range values(row)[:4] {
			sum[i] = sum[i].Add(like.FromRat(p))
			mean[i] = sum[i].Mul(like.Frac(1, row.T))
		}
		best = slices.MinFunc([]*big.Rat{best, row.Gap}, (*big.Rat).Cmp)
		gaps.Add(gaps, row.Gap)
		require.Equal(t, new(big.Rat).Quo(gaps, big.NewRat(row.T, 1)).String(), row.Mean.String())
		require.Equal(t, best.String(), row.Best.String())
		require.Equal(t, theory.BindGame(game, like, false).Gap(mean[:2], mean[2:]).Rat().String(), row.Average.String())
	}
}

// A chaotic run loses bits at a steady rate, so it restarts several times.
func TestRestartsReportEachRowOnce(t *testing.T) {
	m := SelfPlay(gameOf(t, []string{"1", "0", "0.3"}, []string{"0", "0.7", "1"}, []string{"0.2", "1", "0"}), OMWU(Constant(number("3"))))
	restarts := 0
	rows := collect(t, m.Certified(t.Context(), 6, Options{Rounds: 700, Every: 3, Progress: func(round int64) {
		if round == 1 {
			restarts++
		}
	}}))
	require.Greater(t, restarts, 2)
	require.Len(t, rows, 234)
	for i, row := range rows {
		require.Equal(t, min(3*int64(i+1), 700), row.T)
		require.True(t, row.X[0].Narrow(21, true))
	}
}

// In a chaotic run the error passes the range of float64, unseen while both strategies are saturated.
func TestChaoticRunsAgreeWithPlainIntervals(t *testing.T) {
	t.Parallel()
	game, rule := theory.HardGame(number("0.01")), OMWU(Constant(number("10")))
	plain := newScalarEngine(seats(game, [2]Rule{rule, rule}), interval.BigOf(new(big.Rat), 2500))
	plain.advance(2660)
	for rounds := int64(2661); rounds <= 2675; rounds++ {
		_, y, _ := plain.play()
		require.True(t, y[0].Narrow(40, true))
		got := collect(t, SelfPlay(game, rule).Certified(t.Context(), 6, last(rounds)))[0].Y[0]
		require.True(t, meet(got, y[0]), "round %d: %v misses %v", rounds, got, y[0].Float())
		plain.advance(1)
	}
}

func TestRunsStop(t *testing.T) {
	m := SelfPlay(theory.HardGame(number("0.01")), OMWU(Constant(number("0.1"))))
	ctx, cancel := context.WithCancel(t.Context())
	opt := last(MaxRounds)
	opt.Progress = func(round int64) {
		if round > 1000 {
			cancel()
		}
	}
	var final error
	for _, final = range m.Certified(ctx, 6, opt) {
	}
	require.ErrorIs(t, final, context.Canceled)
	for _, final = range m.Exact(t.Context(), opt) {
	}
	require.ErrorContains(t, final, "quadratic")
}
