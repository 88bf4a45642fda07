package talk

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/internal/claimtest"
	"example.com/forgetful/theory"
)

func verified(claim *proofs.Claim) claimtest.Mutant {
	return claimtest.Verified(claim, proofs.Request{})
}

// tampered checks a slide on one lap, which the function has changed.
func tampered(t *testing.T, s slide, tamper func(*steps)) interval.Truth {
	check := s.check
	s.check = func(lap steps) proofs.Comparison {
		tamper(&lap)
		return check(lap)
	}
	c, err := s.claim().Check(t.Context(), proofs.Case{"regularizer": entropy(), "delta": number("0.1"), "eta": number("0.5")})
	require.NoError(t, err)
	return c.Holds()
}

// planted breaks the first round of a range, its middle and its last in turn.
func planted(s slide, rounds func(steps) (first, last int), spoil func(*dynamics.Round)) []claimtest.Mutant {
	var mutants []claimtest.Mutant
	for halves := range 3 {
		mutants = append(mutants, func(t *testing.T) theory.Verdict {
			require.Equal(t, interval.Yes, tampered(t, s, func(*steps) {}))
			return theory.Tested.When(tampered(t, s, func(lap *steps) {
				first, last := rounds(*lap)
				lap.at = func(t int) *dynamics.Round {
					round := lap.At(t)
					if t == first+halves*(last-first)/2 {
						spoil(round)
					}
					return round
				}
			}))
		})
	}
	return mutants
}

func scaled(factor string, f regret) regret {
	return func(r run, eta interval.Float) (interval.Float, bool) {
		bound, applies := f(r, eta)
		return bound.Mul(interval.FloatOf(number(factor).Rat)), applies
	}
}

func withoutOptimism(step dynamics.Step) dynamics.Rule {
	return dynamics.Rule{Algorithm: dynamics.OMD, Regularizer: theory.Euclidean(), Step: step}
}

func TestEveryClaimThatHoldsHasARefutedMutant(t *testing.T) {
	stageI := func(s steps) (int, int) { return 1, s.T1() - 1 }
	lowerX := func(r *dynamics.Round) { r.A[x] = frac(-1000, 1) }
	negate := func(player int) func(*dynamics.Round) {
		return func(r *dynamics.Round) { r.Loss[player] = r.Loss[player].Neg() }
	}
	smallerL := func(t *testing.T) theory.Verdict {
		return theory.Tested.When(tampered(t, yStepRepaired, func(s *steps) { s.L = s.L.Mul(frac(2, 5)) }))
	}
	tsallisAtHalf := func(k terms) (_, _, _ interval.Real) {
		c2, c3, _ := tsallisConstants(k)
		return c2, c3, k.over(100)
	}
	doubled := func(k terms, a interval.Real) interval.Real { return k.lift(a.Add(a)) }
	clipped := games("clipped", "", 1, func(s *proofs.Source) run {
		game := theory.HardGame(big.NewRat(1, 4))
		return run{ctx: s.Context(), reg: theory.Euclidean(), game: game, eta: number("0.5"), rounds: 30}
	})
	claimtest.Refutes(t, Claims(), map[string][]claimtest.Mutant{
		"talk.x-rises.repaired":        planted(xRisesRepaired, stageI, lowerX),
		"talk.y-falls.repaired":        planted(yFallsRepaired, stageI, negate(y)),
		"talk.x-keeps-rising.repaired": planted(xKeepsRisingRepaired, func(s steps) (int, int) { return s.T1(), s.T2() - 1 }, negate(x)),
		"talk.y-keeps-rising.repaired": planted(yKeepsRisingRepaired, func(s steps) (int, int) { return s.T2(), s.Texit() - 1 }, negate(y)),
		"talk.memory.repaired":         planted(memoryRepaired, func(s steps) (int, int) { return s.Texit(), s.Texit() }, lowerX),
		"talk.y-step.repaired": append(planted(yStepRepaired, func(s steps) (int, int) { return s.T1() + 2, s.Texit() },
			func(r *dynamics.Round) { r.Play[y] = theory.StrategyOf(frac(999, 1000)) }), smallerL),

		"preprint.entropy.repaired":    {verified(transcribed("entropy", entropy(), entropyConstants(1150), ""))},
		"preprint.euclidean.repaired":  {verified(transcribed("euclidean", euclidean(), euclideanConstants(719), ""))},
		"preprint.logbarrier.repaired": {verified(transcribed("barrier", logBarrier(), logBarrierConstants(doubled), ""))},
		"preprint.tsallis":             {verified(tsallisClaim(tsallisAtHalf))},

		"rate.mean-gap": {verified(meanGap("0.125"))}, // the Euclidean mean is about 0.12

		"equiv.reformulation": {verified(solvesArgmin("scalar", "", twoActionGames, dynamics.FTRL))},
		"equiv.closed-form":   {verified(solvesArgmin("softmax", "", entropyGames, dynamics.FTRL))},
		"equiv.omd-ftrl":      {verified(mirrorIsLeader(clipped))},
		"equiv.lift":          {verified(lift(func(*theory.Regularizer) *big.Rat { return big.NewRat(1, 1) }))},
		"rate.ergodic-omwu":   {verified(ergodicOMWU(scaled("0.9", omwuRegret)))},
		"rate.ergodic-ogda":   {verified(ergodicOGDA(scaled("0.5", ogdaRegret)))},
		// The largest η√t·gap is about 0.39. Without optimism the gap does not fall.
		"rate.ogda-bound": {verified(ogdaBound(dynamics.OGDA, number("0.1"))), verified(ogdaBound(withoutOptimism, number("1")))},

		// These have no case that could refute them, and the next test shows that they can fail.
		"equiv.euclidean-differs": nil, "talk.informal1.repaired": nil, "talk.informal2.repaired": nil,
	})
}

func TestClaimsWithNoCasesCanFail(t *testing.T) {
	unproved := formalItem("item", "", func(a proofs.Assumptions) proofs.Comparison {
		return proofs.AtLeast("c₂", zero.FromRat(a.Report().C2), frac(1, 1e6))
	})
	for _, claim := range []*proofs.Claim{differ(dynamics.OFTRL, dynamics.OFTRL), corollary(frac(1, 1e6)), unproved} {
		assert.Equal(t, theory.Undecided, verified(claim)(t), claim.Name)
	}
}
