package theorem

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

func bound(t *testing.T, reg string, request proofs.Request) Bound {
	b, err := ProveBound(t.Context(), proofs.NewSubject(theory.MustParse(reg)), request)
	require.NoError(t, err)
	return b
}

// The gaps were found by a separate search in floats, and rounded down.
func TestTheBoundReachesTheKnownGaps(t *testing.T) {
	t.Parallel()
	corners := [][2]string{{"0.01", "1/4"}, {"0.01", "0.025"}, {"1e-6", "1/4"}, {"1e-6", "0.001"}}
	for reg, gaps := range map[string][4]float64{
		"entropy":    {0.273, 0.400, 0.332, 0.4325},
		"euclidean":  {0.229, 0.431, 0.308, 0.4989},
		"logbarrier": {0.355, 0.405, 0.452, 0.4686},
		"tsallis":    {0.313, 0.397, 0.371, 0.4311},
		"1/x":        {0.416, 0.434, 0.499, 0.4992},
	} {
		l := proofs.NewSubject(theory.MustParse(reg)).Assumptions(assumptions.Constants{}).Report().L
		for i, c := range corners {
			b := bound(t, reg, proofs.Request{Delta: number(c[0]), Eta: exact(new(big.Rat).Quo(q(c[1]), l))})
			require.Equal(t, theory.Proved, b.Verdict, "%s at %v: %s", reg, c, b.Reason)
			gap, _ := b.Gap.Float64()
			assert.GreaterOrEqual(t, gap, gaps[i], "%s at %v", reg, c)
			assert.Less(t, b.Gap.Cmp(q(b.PeakGap.Lo)), 0, "%s at %v", reg, c)
			assert.Equal(t, b.Gap, ProvedGap(proofs.NewSubject(theory.MustParse(reg)), b.DeltaMax, b.EtaMax))
		}
	}
}

func TestWhatTheTheoremDoesNotCoverGetsAReasonAndNoNumber(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		reg     string
		request proofs.Request
		reason  string
	}{
		{"entropy", proofs.Request{Delta: number("0.06")}, "δ ≤ 1/19"},
		{"entropy", proofs.Request{Eta: number("1.1")}, "ηL(1 + δ) ≤ 4/15"},
		{"entropy", proofs.Request{Delta: number("0.05")}, "hypothesis"},
		{"entropy", proofs.Request{L: number("0.2")}, "L is too small"},
		{"x1^2 + x2^2 + x1", proofs.Request{}, "biased"},
		{"-x^2", proofs.Request{}, "convex"},
	} {
		b := bound(t, c.reg, c.request)
		assert.Equal(t, theory.Inapplicable, b.Verdict, c.reason)
		assert.Contains(t, b.Reason, c.reason)
		assert.False(t, b.Gap.Present() || b.Time.Present() || b.PeakGap != nil)
	}
	for _, delta := range []proofs.Number{number("0.05"), number("0.06"), number("-1"), {}} {
		assert.False(t, ProvedGap(proofs.NewSubject(theory.Entropy()), delta, number("1")).Present(), delta)
	}
}

func TestTheDefaultCornerFallsUntilItProvesSomething(t *testing.T) {
	t.Parallel()
	b := bound(t, "euclidean", proofs.Request{Eta: number("0.53")})
	require.Equal(t, theory.Proved, b.Verdict, b.Reason)
	assert.Equal(t, "0.001", b.DeltaMax.String())
}

func TestExtremeCornersAndRegularizers(t *testing.T) {
	t.Parallel()
	for _, reg := range []string{"entropy", "euclidean", "logbarrier", "1/x", "1/x^9", "x^2+x^50", "tsallis:0.99999999999999999999999999999999"} {
		c := chooseBound(proofs.NewSubject(theory.MustParse(reg)), proofs.Number{}, corner{number("1e-100"), number("1e-9")}).follows(sharpName)
		assert.Equal(t, interval.Yes, c.Holds(), "%s: %s", reg, c.Reason())
	}
}

// The search is not trusted: each constant that it could get wrong is caught by a hypothesis of the theorem.
func TestForgedConstantsProveNothing(t *testing.T) {
	t.Parallel()
	c := chooseBound(proofs.NewSubject(theory.Entropy()), proofs.Number{}, corner{})
	for _, forgery := range []struct{ constant, factor, hypothesis string }{
		{"V", "1.0001", "depth"}, {"P", "0.9", "depth"}, {"V", "0.1", "stays"}, {"Q", "1.0001", "rebound"},
		{"c", "1.0001", "height"}, {"η_max", "1.1", "corner"}, {"Q", "-1", "signs"},
	} {
		grounds := c.grounds()
		value := grounds.Model.Values[forgery.constant]
		grounds.Model.Values[forgery.constant] = value.Mul(value.FromRat(q(forgery.factor)))
		got := sharpProof.Follows(grounds, sharpName)
		assert.Equal(t, interval.Unknown, got.Holds())
		assert.Contains(t, got.Reason(), "an assumption fails: "+forgery.hypothesis)
	}
}

func TestAFormulaThatCannotBeSettledGetsNoLap(t *testing.T) {
	t.Parallel()
	subjects := []*proofs.Subject{proofs.NewSubject(theory.MustParse("x^(1+2^-30000)"))}
	results, err := proofs.Verify(t.Context(), proofs.Request{Claims: Claims(), Subjects: subjects})
	require.NoError(t, err)
	last := results[len(results)-1]
	assert.Equal(t, theory.Undecided, last.Verdict)
	assert.Contains(t, last.Reason, "too many digits")
}

func TestASteepRegularizerIsCheckedOnALapWithinReach(t *testing.T) {
	t.Parallel()
	subjects := []*proofs.Subject{proofs.NewSubject(theory.MustParse("1/x^20"))}
	results, err := proofs.Verify(t.Context(), proofs.Request{Claims: []*proofs.Claim{sharpTheorem()}, Subjects: subjects})
	require.NoError(t, err)
	assert.Equal(t, []any{theory.Proved, 1, 0}, []any{results[0].Verdict, results[0].Cases, results[0].Undecided})
}

func TestTheCorollaryComesFromWhicheverTheoremApplies(t *testing.T) {
	t.Parallel()
	for reg, want := range map[string]string{"euclidean": "the talk's theorem", "1/x": "the sharper theorem"} {
		subjects := []*proofs.Subject{proofs.NewSubject(theory.MustParse(reg))}
		results, err := proofs.Verify(t.Context(), proofs.Request{Claims: []*proofs.Claim{noRate("10/sqrt(T)")}, Subjects: subjects})
		require.NoError(t, err)
		assert.Equal(t, theory.Proved, results[0].Verdict)
		assert.Contains(t, results[0].Domain, want)
	}
	assert.Equal(t, theory.Inapplicable, verified(noRate("1/T"), "euclidean", proofs.Request{Eta: number("10")})(t))
}

func TestNoRateNamesNoCornerWhereThereIsNone(t *testing.T) {
	evidence := byEitherTheorem(t.Context(), proofs.NewSubject(theory.Entropy()), proofs.Request{Eta: number("5")})
	assert.Empty(t, evidence.Domain)
	assert.Contains(t, evidence.Steps.Reason(), "4/15")
}
