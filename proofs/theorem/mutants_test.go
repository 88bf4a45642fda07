package theorem

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/internal/claimtest"
	"example.com/forgetful/theory"
)

func q(text string) *big.Rat { return number(text).Rat }

func instanceOf(t *testing.T, reg *theory.Regularizer, delta, eta string, tolerance float64) *instance {
	c := proofs.NewSubject(reg).Assumptions(assumptions.Constants{}).Report().Constants
	return &instance{ctx: t.Context(), reg: reg, constants: c, delta: number(delta), eta: number(eta),
		like: interval.Exact(q(eta), 400), lap: lap.New(lap.OFTRL(reg, q(delta), q(eta)), tolerance)}
}

// forged checks a lap in regime against a constant that was never proved, at a δ that only leaps can reach.
func forged(l lemma, constant, value string) claimtest.Mutant {
	return func(t *testing.T) theory.Verdict {
		in := instanceOf(t, theory.LogBarrier(), "1e-40", "0.1", looseTolerance)
		require.Equal(t, interval.Yes, l.decide(in).Holds())
		c := &in.constants
		*map[string]**big.Rat{"L": &c.L, "c1": &c.C1, "c2": &c.C2, "c3": &c.C3}[constant] = q(value)
		return theory.Tested.When(l.decide(in).Holds())
	}
}

func forgedConditions(h string, change func(*assumptions.Constants)) claimtest.Mutant {
	return func(t *testing.T) theory.Verdict {
		c := instanceOf(t, theory.Entropy(), "1e-9", "1", 0).constants
		change(&c)
		return theory.Tested.When(sideConditions(c, number(h), number("1e-9")).Holds())
	}
}

func verified(claim *proofs.Claim, reg string, request proofs.Request) claimtest.Mutant {
	request.Subjects = []*proofs.Subject{proofs.NewSubject(theory.MustParse(reg))}
	return claimtest.Verified(claim, request)
}

// overclaimed checks real laps against more than the sharper theorem proves. The proof itself still goes through.
func overclaimed(change func(*Bound)) claimtest.Mutant {
	claim := chooser(chooseBound).claim(downFromTheCorner, func(in belowCorner) proofs.Comparison {
		change(&in.bound)
		return reachesBound(in)
	})
	return verified(claim, "entropy", proofs.Request{})
}

// skewed is A_δ with one entry of its second column changed.
func skewed(row int, entry string) family {
	return func(delta *big.Rat) *theory.Game {
		m := proofs.Matrix{{exact(new(big.Rat).Add(delta, q("0.5"))), number("0.5")}, {number("0"), number("1")}}
		m[row][1] = number(entry)
		game, _ := m.Game()
		return game
	}
}

func hasty(a argument, e interval.Real) theory.Strategy[interval.Real] {
	return trueResponse(a, e.Mul(e.Frac(101, 100)))
}

func TestEveryClaimThatHoldsHasARefutedMutant(t *testing.T) {
	var none proofs.Request
	given := func(c2, c3, deltaMax string) proofs.Request {
		return proofs.Request{C2: number(c2), C3: number(c3), DeltaMax: number(deltaMax)}
	}
	backward := rational
	backward.atPoint = func(p point) (proofs.Comparison, bool) {
		p.shift = p.shift.Neg()
		return rational.atPoint(p)
	}
	claimtest.Refutes(t, Claims(), map[string][]claimtest.Mutant{
		"game.equilibrium": {claimtest.Verified(equilibrium(skewed(0, "0.51")), none)},
		"game.bad-region":  {claimtest.Verified(badRegion(skewed(1, "1.1")), none)},
		"game.loss-range":  {claimtest.Verified(lossRange(skewed(1, "1.01")), none), claimtest.Verified(lossRange(skewed(0, "0.49")), none)},

		"response.optimal":     {verified(optimal(hasty), "entropy", none)},
		"response.monotone":    {verified(monotone(hasty), "entropy", none)},
		"assumption1.unbiased": {verified(unbiased.claim(), "x1^2 + x2^2 + x1/1e9", none)},
		"assumption1.rational": {verified(backward.claim(), "entropy", none)},
		"assumption1.lipschitz": {
			verified(lipschitz.claim(), "entropy", proofs.Request{L: number("0.2499")}),
			verified(lipschitz.claim(), "(x-0.5)^4", none),
			verified(lipschitz.claim(), "-x^2", none),
		},
		"assumption2.item1": {
			verified(item1.claim(), "tsallis", given("1e-9", "0.5", "3e-6")),
			verified(item1.claim(), "logbarrier", given("1e-9", "0.5", "1e-9")),
			verified(item1.claim(), "1/x", none),
		},
		"assumption2.item2": {verified(item2.claim(), "entropy", given("6e-6", "0.5", "6.9e-6"))},
		"proof.arithmetic": {
			forgedConditions("0.25", func(c *assumptions.Constants) { c.C1 = q("1e-21") }),
			forgedConditions("0.25", func(c *assumptions.Constants) { c.C3 = q("1") }),
			forgedConditions("0.2500001", func(*assumptions.Constants) {}),
		},

		// The observed values are Ts = 119, y = 0.173 at Ts, and y − ½ = 1.2e-4 at T3.
		"stage1.warmup":  {forged(warmup, "L", "0.042")},
		"stage1.descent": {forged(descent, "c1", "0.33")},
		"stage2.flat":    {forged(flat, "c1", "0.99")},
		"stage2.length":  {forged(length, "L", "1e-4")},
		"stage2.memory":  {forged(memory, "L", "2e-6")},
		"stage3.pinned":  {forged(pinned, "c3", "2.1"), forged(pinned, "c3", "1e5")},
		"stage3.rise":    {forged(rise, "c2", "1.3e-4")},
		"theorem.main":   {forged(conclusion, "c2", "1.3e-4")},

		// The real peak is 1.5 times the proved gap at the default corner, and Texit is at most twice the proved round.
		"theorem.sharp": {
			overclaimed(func(b *Bound) { b.Gap = b.Gap.Times(number("1.6")) }),
			overclaimed(func(b *Bound) { b.Time = b.Time.Times(number("2")) }),
		},

		"theorem.no-rate": nil, // it says that something exists, so no case refutes it
	})
}

// The corollary has a proof, so a rate that is not defeated only counts as an undecided case.
func TestARateThatIsNotDefeatedIsAnUndecidedCase(t *testing.T) {
	c, err := noRate("1/T", "0.6").Check(t.Context(), proofs.Case{"regularizer": proofs.Text("euclidean"), "eta": number("0.1")})
	require.NoError(t, err)
	assert.Equal(t, interval.Unknown, c.Holds())
}

// No profile that is drawn shows this error, so only the algebra stands in the way of "proved".
func TestAlgebraThatFailsProvesNothing(t *testing.T) {
	unseen := func(delta *big.Rat) *theory.Game {
		if delta.Sign() == 0 {
			return skewed(1, "1.01")(delta)
		}
		return hardGame(delta)
	}
	for _, claim := range []*proofs.Claim{equilibrium(unseen), badRegion(unseen), lossRange(unseen)} {
		assert.Equal(t, theory.Undecided, claimtest.Verified(claim, proofs.Request{})(t), claim.Name)
	}
}

func TestNoLemmaIsCheckedOutsideTheRegime(t *testing.T) {
	request := proofs.Request{Claims: []*proofs.Claim{rise.claim()}, Subjects: []*proofs.Subject{proofs.NewSubject(theory.Entropy())}}
	for _, pins := range [][2]string{{"6.9e-6", "1"}, {"6.89e-6", "1.001"}} { // δ′ = 6.89e-6, and 1/(4L) = 1
		request.Delta, request.Eta = number(pins[0]), number(pins[1])
		results, err := proofs.Verify(t.Context(), request)
		require.NoError(t, err)
		assert.Equal(t, theory.Inapplicable, results[0].Verdict, pins)
		assert.Zero(t, results[0].Cases, pins)
	}
}
