package proofs

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// A mutant is a claim's own check, given a constant pushed past what is observed or a wrong dynamic.
type mutant func(t *testing.T, claim *Claim) theory.Verdict

// withConstant checks an in-regime lap against constants that were never proved. It is tried at a δ that only
// leaps can reach.
func withConstant(change func(*assumptions.Constants)) mutant {
	return func(t *testing.T, claim *Claim) theory.Verdict {
		in := NewInstance(t.Context(), Case{Subject: builtins()[2], Delta: number("1e-40"), Eta: number("0.1")})
		require.Equal(t, theory.Tested, claim.Check(in).Verdict)
		forged := *in.report()
		change(&forged.Constants)
		return claim.Check(&Instance{Case: in.Case, ctx: t.Context(), proved: &forged}).Verdict
	}
}

func q(text string) *big.Rat { return number(text).Rat }

func verified(reg string, request Request) mutant {
	return func(t *testing.T, claim *Claim) theory.Verdict {
		request.Claims, request.Subjects = []*Claim{claim}, []*Subject{NewSubject(theory.MustParse(reg))}
		results, err := Verify(t.Context(), request)
		require.NoError(t, err)
		if results[0].Verdict == theory.Refuted {
			require.NotNil(t, results[0].Witness)
			replayed, err := Replay(t.Context(), results, claim)
			require.NoError(t, err)
			require.Empty(t, replayed[0].Fault)
		}
		return results[0].Verdict
	}
}

func instead(wrong *Claim) mutant {
	wrong.Name += ".mutant"
	return func(t *testing.T, _ *Claim) theory.Verdict { return verified("entropy", Request{})(t, wrong) }
}

// skewed is A_δ with one entry of its second column changed.
func skewed(i int, entry string) hardGame {
	return func(delta Number) *theory.Game {
		c := Case{Game: [][]Number{{{new(big.Rat).Add(delta.Rat, q("0.5"))}, number("0.5")}, {number("0"), number("1")}}}
		c.Game[i][1] = number(entry)
		return c.game()
	}
}

// withTrajectory checks a lap whose rounds have been tampered with after its stage times were found.
func withTrajectory(tamper func(tr *Trajectory)) mutant {
	return func(t *testing.T, claim *Claim) theory.Verdict {
		in := NewInstance(t.Context(), Case{Subject: entropy(), Delta: number("0.1"), Eta: number("0.5")})
		require.Equal(t, theory.Tested, claim.Check(in).Verdict)
		in.trajectory(0).Texit()
		tamper(in.trajectory(0))
		return claim.Check(in).Verdict
	}
}

func negate(v *interval.Real) { *v = v.Neg() }

func scaled(factor string, f regret) regret {
	return func(c *Case, eta interval.Float) (interval.Float, bool) {
		bound, applies := f(c, eta)
		return bound.Mul(interval.FloatOf(q(factor))), applies
	}
}

func hasty(in *Instance, e interval.Real) theory.Strategy[interval.Real] {
	return trueResponse(in, e.Mul(e.Frac(101, 100)))
}

func mutants() map[string][]mutant {
	set := func(field func(*assumptions.Constants) **big.Rat, value string) mutant {
		return withConstant(func(c *assumptions.Constants) { *field(c) = q(value) })
	}
	l, c1 := func(c *assumptions.Constants) **big.Rat { return &c.L }, func(c *assumptions.Constants) **big.Rat { return &c.C1 }
	c2, c3 := func(c *assumptions.Constants) **big.Rat { return &c.C2 }, func(c *assumptions.Constants) **big.Rat { return &c.C3 }
	tiny := Request{C2: number("1e-9"), C3: number("0.5"), DeltaMax: number("1e-9")}
	tsallisAtHalf := func(k terms) (_, _, _ interval.Real) {
		c2, c3, _ := tsallisConstants(k)
		return c2, c3, k.over(100)
	}
	return map[string][]mutant{
		"game.equilibrium": {instead(equilibrium(skewed(0, "0.51")))},
		"game.bad-region":  {instead(badRegion(skewed(1, "1.1")))},
		"game.loss-range":  {instead(lossRange(skewed(1, "1.01"))), instead(lossRange(skewed(0, "0.49")))},
		"response.optimal": {instead(optimal(hasty))},
		"response.monotone": {func(t *testing.T, _ *Claim) theory.Verdict {
			in := NewInstance(t.Context(), Case{Subject: entropy(), Eta: number("1"), E: number("0"), Shift: number("0.01")})
			return monotone(hasty).Check(in).Verdict
		}},
		"assumption1.unbiased":  {verified("x1^2 + x2^2 + x1/1e9", Request{})},
		"assumption1.lipschitz": {verified("entropy", Request{L: number("0.2499")}), verified("(x-0.5)^4", Request{}), verified("-x^2", Request{})},
		"assumption1.rational": {func(t *testing.T, claim *Claim) theory.Verdict { // a shift of the wrong sign
			return claim.Check(NewInstance(t.Context(), Case{Subject: entropy(), Eta: number("1"), X: number("0.9"), Shift: number("-1")})).Verdict
		}},
		"assumption2.item1": {verified("tsallis", Request{C2: number("1e-9"), C3: number("0.5"), DeltaMax: number("3e-6")}), verified("logbarrier", tiny), verified("1/x", Request{})},
		"assumption2.item2": {verified("entropy", Request{C2: number("6e-6"), C3: number("0.5"), DeltaMax: number("6.9e-6")})},
		"proof.arithmetic": {set(c1, "1e-21"), set(c3, "1"), func(*testing.T, *Claim) theory.Verdict {
			return sideConditions(entropy().report(Number{}).Constants, number("0.2500001"), number("1e-9")).Verdict
		}},

		// The observed values are Ts = 119, y = 0.173 at Ts, and y − ½ = 1.2e-4 at T3.
		"stage1.warmup":  {set(l, "0.042")},
		"stage1.descent": {set(c1, "0.33")},
		"stage2.flat":    {set(c1, "0.99")},
		"stage2.length":  {set(l, "1e-4")},
		"stage2.memory":  {set(l, "2e-6")},
		"stage3.pinned":  {set(c3, "2.1"), set(c3, "1e5")},
		"stage3.rise":    {set(c2, "1.3e-4")},
		"theorem.main":   {set(c2, "1.3e-4")},

		"talk.x-rises.repaired":        {withTrajectory(func(tr *Trajectory) { tr.At(3).A[x] = frac(-1000, 1) })},
		"talk.y-falls.repaired":        {withTrajectory(func(tr *Trajectory) { negate(&tr.At(tr.T1() - 1).Loss[y]) })},
		"talk.y-step.repaired":         {withTrajectory(func(tr *Trajectory) { tr.L = tr.L.Mul(frac(2, 5)) })},
		"talk.x-keeps-rising.repaired": {withTrajectory(func(tr *Trajectory) { negate(&tr.At(tr.T1()).Loss[x]) })},
		"talk.y-keeps-rising.repaired": {withTrajectory(func(tr *Trajectory) { negate(&tr.At(tr.Texit() - 1).Loss[y]) })},
		"talk.memory.repaired":         {withTrajectory(func(tr *Trajectory) { tr.At(tr.Texit()).A[x] = frac(-1000, 1) })},
		"talk.informal1.repaired":      {unproved},
		"talk.informal2.repaired":      {unproved},

		"preprint.entropy.repaired":    {instead(transcribed("entropy", theory.Proved, 0, "", entropyConstants(1150)))},
		"preprint.euclidean.repaired":  {instead(transcribed("euclidean", theory.Proved, 1, "", euclideanConstants(719)))},
		"preprint.logbarrier.repaired": {instead(transcribed("barrier", theory.Proved, 2, "", logBarrierConstants(func(k terms, a interval.Real) interval.Real { return k.lift(a.Add(a)) })))},
		"preprint.tsallis":             {instead(tsallisClaim(tsallisAtHalf))},

		"equiv.reformulation": {instead(solvesArgmin("scalar", "", twoActionGames, dynamics.FTRL))},
		"equiv.closed-form":   {instead(solvesArgmin("softmax", "", entropyGames, dynamics.FTRL))},
		"equiv.omd-ftrl": {func(t *testing.T, _ *Claim) theory.Verdict {
			game := [][]Number{{number("0.75"), number("0.5")}, {number("0"), number("1")}}
			return mirrorEqualsLeader(NewInstance(t.Context(), Case{Subject: euclidean(), Eta: number("0.5"), Game: game, Rounds: 30})).Verdict
		}},
		"equiv.lift":        {instead(lift(func(*Subject) *big.Rat { return q("1") }))},
		"rate.ergodic-omwu": {instead(ergodic("omwu", "", omwuGames, dynamics.OMWU, scaled("0.9", omwuRegret)))},
		"rate.ergodic-ogda": {instead(ergodic("ogda", "", ogdaGames, dynamics.OGDA, scaled("0.5", ogdaRegret)))},
	}
}

func unproved(t *testing.T, _ *Claim) theory.Verdict {
	claim := formalItem("item", "", func(r *assumptions.Report) assumptions.Finding { return r.Item2At(q("1e-3")) })
	return claim.prove(t.Context(), nil, Request{}).Verdict
}

func TestEveryClaimThatHoldsHasARefutedMutant(t *testing.T) {
	all := mutants()
	for _, claim := range Catalogue() {
		// These two assert that something exists, so no single case refutes them. They have tests of their own.
		if !claim.Expected.Holds() || claim == theoremNoRate || claim == equivEuclideanDiffers {
			continue
		}
		t.Run(claim.Name, func(t *testing.T) {
			t.Parallel()
			require.NotEmpty(t, all[claim.Name])
			for i, m := range all[claim.Name] {
				assert.Equal(t, theory.Refuted, m(t, claim), "mutant %d", i)
			}
		})
	}
}

func TestExistenceClaimsCanFail(t *testing.T) {
	assert.Equal(t, theory.Undecided, verified("euclidean", Request{})(t, noRate([]string{"0.49"})))
	assert.Equal(t, theory.Undecided, verified("euclidean", Request{})(t, differ(dynamics.OFTRL, dynamics.OFTRL)))
	assert.Equal(t, theory.Undecided, verified("euclidean", Request{})(t, corollary(frac(1, 1e6))))
}

// Each inequality of a stage claim is compared with the same quantity on the stepped trajectory, so a range that
// is off by one round shows. δ is far outside the regime, with constants forged to let it in.
func TestStageClaimsReadTheRightRounds(t *testing.T) {
	forged := *entropy().report(Number{})
	forged.C1, forged.DeltaMax = q("0.4"), q("0.5")
	in := &Instance{Case: Case{Subject: entropy(), Delta: number("0.003"), Eta: number("1")}, ctx: t.Context(), proved: &forged}
	in.lap = lap.New(lap.OFTRL(theory.Entropy(), in.Delta.Rat, in.Eta.Rat), 1e-30)
	tr := in.trajectory(0)
	const n, m = 266, 8 // ⌊0.4/(2·0.25·0.003)⌋ and ⌊0.4·266/10⌋ − 2
	ts, t1, t2 := tr.Time(lap.Warmup), tr.T1(), tr.T2()
	most := func(first, last int, f func(*dynamics.Round) interval.Real) interval.Real {
		peak := f(tr.At(first))
		for t := first; t <= last; t++ {
			peak = peak.Max(f(tr.At(t)))
		}
		return peak
	}
	playY := func(r *dynamics.Round) interval.Real { return r.Play[y].X }
	whole := func(n int) interval.Real { return frac(int64(n), 1) }
	for claim, want := range map[*Claim][][2]interval.Real{
		stage1Warmup:  {{whole(ts), whole(2)}, {most(1, ts-1, func(r *dynamics.Round) interval.Real { return r.Loss[y].Neg() }).Neg(), frac(1, 5)}},
		stage1Descent: {{most(ts, t1, playY), frac(1, 10)}},
		stage2Flat:    {{most(t1, t1+n-1, playY), frac(3, 10)}, {most(t1, t1+n-1, func(r *dynamics.Round) interval.Real { return r.Loss[x] }), frac(-1, 10)}},
		stage2Length:  {{whole(t2 - t1), whole(n)}, {whole(n), frac(1600, 9)}},
		stage2Memory:  {{tr.At(t1).A[x].Sub(tr.At(t2).A[x]), frac(2*n, 25)}},
		stage3Pinned: {{most(t2, t2+m, func(r *dynamics.Round) interval.Real { return r.Loss[y] }).Div(tr.Delta), frac(-1, 4)},
			{most(t2, t2+m, func(r *dynamics.Round) interval.Real { return r.Play[x].Z }).Div(tr.Delta), frac(1000, 1503)}},
		stage3Rise:  {{playY(tr.At(t2 + m)).Sub(frac(1, 2)), exactZero.FromRat(forged.C2)}},
		theoremMain: {{tr.Gap(t2 + m), exactZero.FromRat(forged.C2)}, {whole(t2 + m), frac(1600, 9)}},
	} {
		parts := claim.Check(in).Parts
		require.Len(t, parts, len(want), claim.Name)
		for i, part := range parts {
			for side, got := range []interval.Big{part.Observed, part.Claimed} {
				off := got.Sub(want[i][side].Big(100)).Div(want[i][side].Big(100))
				assert.Less(t, off.Float().Mag(), 1e-7, "%s, %s: %v is not %v", claim.Name, part.Quantity, got, want[i][side].Float())
			}
		}
	}
}

// The descent condition is an equality at h = ¼, so only that corner leaves it no margin.
func TestSideConditionsAreTakenAtTheCorner(t *testing.T) {
	tightest := proofArithmetic.prove(t.Context(), entropy(), Request{}).Tightest()
	assert.Equal(t, Inequality{"h(Ts − 1)/5", tightest.Claimed, atLeast, tightest.Claimed, 0}, tightest)
}

// A rate inside the gap's enclosure may or may not be exceeded.
func TestARefutedRateIsBelowTheWholeGap(t *testing.T) {
	text := "0.3"
	for range 4 {
		rate, err := ParseRate(text)
		require.NoError(t, err)
		found, err := Refute(t.Context(), rate, theory.LogBarrier(), q("0.1"))
		require.NoError(t, err)
		require.Negative(t, q(found.Bound.Hi).Cmp(q(found.Gap.Lo)), found)
		text = "(" + found.Gap.Lo + " + " + found.Gap.Hi + ")/2"
	}
}
