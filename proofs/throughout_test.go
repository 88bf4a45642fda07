package proofs_test

import (
	"context"
	"fmt"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/dynamics/leap"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// playing is one learner against itself on A_δ.
func playing(learner dynamics.Learner, delta string) proofs.Setting {
	return proofs.Setting{
		Ranges:   map[string]proofs.Range{"delta": proofs.Among(number(delta))},
		Learners: func(proofs.Case) (x, y dynamics.Learner, err error) { return learner, learner, nil },
	}
}

var tenth = dynamics.Constant(big.NewRat(1, 10))

func throughout(t *testing.T, setting proofs.Setting, from, until proofs.Mark, check func(proofs.Rounds) proofs.Comparison) proofs.Result {
	return verify(t, only(setting.Conjecture("mine", "", func(tr *proofs.Trajectory) proofs.Comparison {
		return tr.Throughout(from, until, check)
	})))
}

func atMost(q leap.Quantity, bound float64) func(proofs.Rounds) proofs.Comparison {
	return func(r proofs.Rounds) proofs.Comparison { return proofs.AtMost("q", r.Bounds(q), interval.Point(bound)) }
}

func round(t string) proofs.Mark { return proofs.Round(interval.Exact(number(t).Rat, 400)) }

func TestThroughoutFindsTheLargestValueThatSteppingSees(t *testing.T) {
	const first, last = 60_000, 90_000 // past the rounds that would be stepped in any case
	discounted := dynamics.OMWU(tenth)
	discounted.Discount = big.NewRat(99_999, 100_000)
	for name, rule := range map[string]dynamics.Rule{"omwu": dynamics.OMWU(tenth), "discounted": discounted} {
		quantities := []leap.Quantity{leap.Y, leap.Gap, leap.BestGap, leap.MeanGap, leap.AverageGap}
		largest := make([]float64, len(quantities))
		match := dynamics.SelfPlay(theory.HardGame(number("1e-3").Rat), rule)
		for row, err := range match.Float(t.Context(), dynamics.Options{Rounds: last, AllGaps: true}) {
			require.NoError(t, err)
			for i, value := range []float64{row.Y[0], row.Gap, row.Best, row.Mean, row.Average} {
				if row.T >= first {
					largest[i] = max(largest[i], value)
				}
			}
		}
		for i, q := range quantities {
			verdict := func(factor float64) theory.Verdict {
				return throughout(t, playing(rule, "1e-3"), round(fmt.Sprint(first)), round(fmt.Sprint(last)), atMost(q, largest[i]*factor)).Verdict
			}
			assert.Equal(t, theory.Certified, verdict(1.02), "%s, quantity %d", name, q)
			assert.Equal(t, theory.Refuted, verdict(0.98), "%s, quantity %d", name, q)
		}
	}
}

// avoids fails in round n alone.
func avoids(n float64) func(proofs.Rounds) proofs.Comparison {
	return func(r proofs.Rounds) proofs.Comparison {
		return proofs.Above("distance", r.Bounds(leap.T).Sub(interval.Point(n)).Abs(), interval.Point(0))
	}
}

func TestEachRoundOfTheRangeIsCheckedAndNoOther(t *testing.T) {
	const t1, t2, texit = 134, 2633, 5113
	leaped, stepped := playing(dynamics.OMWU(tenth), "0.01"), playing(ownLearner{dynamics.OMWU(tenth)}, "0.5")
	half := exact("1/2")
	twice := proofs.RoundOf(func(time proofs.Times) interval.Real { return time(lap.StageI).Mul(exact("2")) })
	for _, c := range []struct {
		setting     proofs.Setting
		from, until proofs.Mark
		first, last float64
	}{
		{leaped, proofs.T1, proofs.T2, t1, t2},
		{leaped, proofs.T2.Plus(half.Neg()), proofs.Texit.Plus(half.Neg()), t2, texit - 1},
		{leaped, proofs.T2.Plus(exact("-100")), proofs.Texit.Plus(exact("-2000")), t2 - 100, texit - 2000},
		{leaped, twice, round("300.9"), 2 * t1, 300},
		{playing(dynamics.OMWU(tenth), "1e-30"), round("1e12"), round("1e15"), 1e12, 1e15},
		{stepped, round("2.5"), round("20"), 3, 20},
		{stepped, proofs.T1, twice, 72, 2 * 72},
	} {
		for _, n := range []float64{c.first, c.first + 7, c.last} {
			r := throughout(t, c.setting, c.from, c.until, avoids(n))
			require.Equal(t, theory.Refuted, r.Verdict, "round %v: %s", n, r.Reason)
			assert.Equal(t, new(big.Rat).SetFloat64(n), r.Witness.ExactRound().Rat)
		}
		for _, n := range []float64{c.first - 1, c.last + 1} {
			assert.Equal(t, theory.Certified, throughout(t, c.setting, c.from, c.until, avoids(n)).Verdict, "round %v", n)
		}
	}
}

// ownLearner hides that it is a rule, so that it cannot be leaped.
type ownLearner struct{ dynamics.Learner }

func TestAnUncertainEndNeitherRefutesNorPasses(t *testing.T) {
	t.Parallel() // each undecided range takes every effort
	// This range is empty, by less than the uncertainty of T2.
	setting := playing(dynamics.OGDA(dynamics.Constant(big.NewRat(1, 2))), "1e-20")
	nearT2 := func(factor string) proofs.Mark {
		return proofs.RoundOf(func(time proofs.Times) interval.Real { return time(lap.StageII).Mul(exact(factor)) })
	}
	for _, bound := range []float64{1, -1} {
		r := throughout(t, setting, nearT2("1.0000000000000000001"), nearT2("1"), atMost(leap.Gap, bound))
		assert.Equal(t, theory.Undecided, r.Verdict)
	}

	// In steps, a mark that is only enclosed leaves two rounds in doubt.
	stepped := playing(ownLearner{dynamics.OMWU(tenth)}, "0.5")
	blurred := proofs.Round(exact("10").Hull(exact("12")))
	assert.Equal(t, theory.Undecided, throughout(t, stepped, round("11"), blurred, avoids(0)).Verdict, "it may be empty")
	for n, want := range map[float64]theory.Verdict{10: theory.Refuted, 11: theory.Undecided, 12: theory.Undecided, 13: theory.Certified} {
		assert.Equal(t, want, throughout(t, stepped, round("1"), blurred, avoids(n)).Verdict, "round %v", n)
	}
	leaped := playing(dynamics.OGDA(tenth), "1e-20")
	blurred = proofs.Round(exact("1e10").Hull(exact("2e10")))
	for n, want := range map[float64]theory.Verdict{1e10 - 1: theory.Certified, 1.5e10: theory.Undecided, 2e10: theory.Refuted} {
		assert.Equal(t, want, throughout(t, leaped, blurred, round("3e10"), avoids(n)).Verdict, "round %v", n)
	}
}

func TestARangeShorterThanItsUncertaintyIsRefutedAtItsEnds(t *testing.T) {
	setting := playing(dynamics.OMWU(tenth), "1e-30")
	r := throughout(t, setting, round("4e31"), round("4e31"), atMost(leap.Gap, 0.3))
	require.Equal(t, theory.Refuted, r.Verdict)
	assert.Equal(t, "4e31", r.Witness.ExactRound().String())
	assert.Equal(t, theory.Certified, throughout(t, setting, round("4e31"), round("4e31"), atMost(leap.Gap, 0.31)).Verdict)
}

func TestAStageThatNeverEnds(t *testing.T) {
	forgetful := dynamics.OMWU(tenth)
	forgetful.Discount = big.NewRat(1, 2)
	setting := playing(forgetful, "0.01")
	r := throughout(t, setting, proofs.T1, round("1e9"), atMost(leap.Gap, -1))
	assert.Equal(t, []any{theory.Inapplicable, 1, "no round is in its range, as T1 never comes"}, []any{r.Verdict, r.Empty, r.Reason})
	assert.Equal(t, theory.Undecided, throughout(t, setting, round("1"), proofs.T1, atMost(leap.Gap, 1)).Verdict)
	r = throughout(t, setting, round("1"), proofs.T1, atMost(leap.T, 1e50))
	require.Equal(t, theory.Refuted, r.Verdict)
	assert.Positive(t, r.Witness.ExactRound().Cmp(number("1e50").Rat))
}

func TestARangeTooLongToStepIsNeverPassed(t *testing.T) {
	setting := playing(dynamics.OGDA(dynamics.Adaptive(big.NewRat(1, 1))), "0.1")
	assert.Equal(t, theory.Refuted, throughout(t, setting, round("1"), round("1e30"), avoids(9)).Verdict)
	r := throughout(t, setting, round("49999"), round("1e30"), atMost(leap.Gap, 1))
	assert.Equal(t, theory.Undecided, r.Verdict)
	assert.Contains(t, r.Reason, "cannot be leaped")
}

func TestASettingHasItsOwnRangesAndGame(t *testing.T) {
	setting := proofs.Setting{
		Ranges: map[string]proofs.Range{"a": proofs.Uniform(number("2"), number("3")), "eta": proofs.LogUniform(number("0.01"), number("0.1"))},
		Game: func(c proofs.Case) (*theory.Game, error) {
			zero := number("0")
			return proofs.Matrix{{c.Number("a"), zero, zero}, {zero, zero, zero}}.Game()
		},
	}
	claim := setting.Conjecture("mine", "", func(tr *proofs.Trajectory) proofs.Comparison {
		// The gap of the uniform strategies is a/2, and then it falls.
		return proofs.And(proofs.AtMost("gap", tr.Gap(3), tr.Gap(1)), proofs.Below("gap¹", tr.Gap(1), tr.Parameter("a").Div(exact("2"))))
	})
	request := about(theory.Euclidean(), claim)
	request.Eta = number("0.5")
	r := verify(t, request)
	require.Equal(t, theory.Refuted, r.Verdict)
	assert.Regexp(t, `^euclidean, η = 0.5, a = [23]$`, r.Witness.Case.String())

	request.Delta = number("0.1")
	refused(t, request, "δ is given, but is not a parameter")
	refused(t, about(theory.Euclidean(), setting.Conjecture("mine", "", func(tr *proofs.Trajectory) proofs.Comparison {
		return tr.Throughout(proofs.T1, proofs.T2, atMost(leap.Gap, 1))
	})), "only on A_δ")
}

func TestCornersHaveEveryEnd(t *testing.T) {
	corners := proofs.Setting{}.Corners(10)
	assert.Equal(t, "[δ = 0.03, η = 0.2 δ = 0.5, η = 2 δ = 0.03, η = 2 δ = 0.5, η = 0.2]", fmt.Sprint(corners))
	assert.Equal(t, corners[:2], proofs.Setting{}.Corners(2))
}

func ExampleSetting_Conjecture() {
	setting := proofs.Setting{
		Ranges: map[string]proofs.Range{
			"delta": proofs.LogUniform(proofs.MustNumber("1e-30"), proofs.MustNumber("1e-3")),
			"eta":   proofs.LogUniform(proofs.MustNumber("0.05"), proofs.MustNumber("0.25")),
		},
		Learners: func(c proofs.Case) (x, y dynamics.Learner, err error) {
			ogda := dynamics.OGDA(dynamics.Constant(c.Number("eta").Rat))
			return ogda, ogda, nil
		},
	}
	claim := setting.Conjecture("mine.ogda", "the gap stays below 2δ", func(tr *proofs.Trajectory) proofs.Comparison {
		until := proofs.Round(tr.Real(proofs.MustNumber("1000")).Div(tr.Delta))
		return tr.Throughout(proofs.T1, until, func(r proofs.Rounds) proofs.Comparison {
			return proofs.AtMost("gap", r.At(leap.Gap), tr.Delta.Add(tr.Delta))
		})
	})
	request := proofs.Request{Claims: []*proofs.Claim{claim}, Delta: proofs.MustNumber("1e-50"), Eta: proofs.MustNumber("0.25")}
	results, err := proofs.Verify(context.Background(), request)
	fmt.Println(results[0].Verdict, err)
	// Output: tested <nil>
}
