package assumptions

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

var number = interval.MustParse

func derive(t *testing.T, reg string) *Report {
	r, err := Derive(theory.MustParse(reg), nil)
	require.NoError(t, err)
	return r
}

func approx(q *big.Rat) float64 {
	f, _ := q.Float64()
	return f
}

func TestBuiltinConstants(t *testing.T) {
	for _, c := range []struct {
		reg, typed       string
		l                string
		c1, c2, c3, edge float64
	}{
		{"entropy", "x*ln(x)", "1/4", 0.0498339973125, 5.2e-6, 0.5, 6.9e-6},
		{"euclidean", "x**2/2", "1/2", 0.05, 5.2e-6, 0.5, 6.9e-6},
		{"logbarrier", "-log(x)", "1/8", 0.0495097567964, 6.6e-9, 6.5e-4, 8.8e-9},
		{"tsallis", "-2*x^0.5", "0.3536", 0.049684, 2.5e-6, 0.25, 3.4e-6},
	} {
		for _, reg := range []string{c.reg, c.typed} {
			r := derive(t, reg)
			require.Equal(t, theory.Proved, r.Verdict(), reg)
			assert.Zero(t, r.L.Cmp(number(c.l)), reg)
			assert.InEpsilon(t, c.c1, approx(r.C1), 1e-4, reg)
			assert.Equal(t, interval.Yes, r.real(r.C1).LessEq(r.TrueC1))
			assert.InEpsilonSlice(t, []float64{c.c2, c.c3, c.edge}, []float64{approx(r.C2), approx(r.C3), approx(r.DeltaMax)}, 0.04, reg)
		}
	}
}

// leastOfPower is the least L of xᵖ, for p < 2 or p > 3, where R″ is least at ½.
func leastOfPower(p float64) float64 { return 1 / (2 * p * (p - 1) * math.Pow(0.5, p-2)) }

func TestProvedFormulas(t *testing.T) {
	for reg, least := range map[string]float64{
		"x^4": 1.0 / 6, "x*log(x) - log(x)": 1.0 / 12, "-sqrt(x1*x2)": 0.5, "x^2.2": 1 / 2.64,
		"x1*log(x1) + x2*log(x2) + (x1-x2)^3/10": 0.27277, "-log(1-x^2)": 0.1125,
		"-sqrt(x - x^2)": 0.25, "exp(x)": 0.30327, "x^x": 0.33764, "1e30*x*log(x)": 0.25e-30, "tsallis:1e-6": 125000.1,
		"tsallis:0.999999": 0.25, "x*log(x) + (1-x)*log(1-x)": 0.125, "-log(exp(x)-1)": 0.12763,
		"-log(1-exp(-x))": 0.12763, "log(exp(10*x)+exp(-10*x))": 27.54, "x*log2(x)": math.Ln2 / 4, "x*log10(x)": math.Ln10 / 4,
		"cosh(x)": 0.5 / math.Cosh(0.5), "sinh(x)": 0.5 / math.Sinh(0.5), "e^x": 0.30327, "pi*x²": 0.25 / math.Pi,
		"x*asinh(x) - sqrt(1+x^2)": 1 / (1 + math.Sqrt(0.5)), "x^(1+1/log(10))": leastOfPower(1 + 1/math.Ln10), "pow(x, pi)": leastOfPower(math.Pi),
	} {
		r := derive(t, reg)
		if assert.Equal(t, theory.Proved, r.Verdict(), "%s: %s", reg, r.Weakest().Reason) {
			assert.InDelta(t, 1.0015, approx(r.L)/least, 0.0016, "%s: L = %v", reg, approx(r.L))
		}
	}
}

// A baseline holds a regularizer to its constants, and they all follow from L.
func TestDefaultLipschitzConstantsAreStable(t *testing.T) {
	assert.Equal(t, "0.2733", interval.Text(derive(t, "x1*log(x1) + x2*log(x2) + (x1-x2)^3/10").L))
}

func TestRefutedFormulas(t *testing.T) {
	for reg, reason := range map[string]string{
		"1/x":                                "every choice of constants",
		"x*log(x) + 1e-40/x^2":               "every choice of constants",
		"exp(1/x)":                           "every choice of constants",
		"x1*log(x1) + 2*x2*log(x2)":          "biased",
		"x1^2 + x2^2 + 1e-200*x1":            "biased",
		"(x-0.5)^4":                          "not Lipschitz",
		"(x1-0.3)^4 - 0.032*x1":              "not Lipschitz",
		"(x1-x2)^2*3/2 - (x1-x2)^4/4":        "not Lipschitz",
		"-x^2":                               "not convex",
		"x":                                  "not strictly convex",
		"x^2 + 1e-7*exp(-1e8*(x-0.71)^2)":    "not convex",
		"x^2 - 1e-30*x*log(x)":               "not convex",
		"x1^2+x2^2+1e-7*exp(-1e8*(x1-.9)^2)": "not convex",
	} {
		f := derive(t, reg).Weakest()
		assert.Equal(t, theory.Refuted, f.Verdict, reg)
		assert.Contains(t, f.Reason, reason, reg)
		assert.True(t, f.Witness != nil || reason == "biased" || strings.Contains(f.Reason, "tends to 0"), reg)
	}
}

func TestUnsettledBoundaryIsUndecided(t *testing.T) {
	f := derive(t, "x*log(x) + log(1+exp(1/x))/1e9").Weakest()
	assert.Equal(t, theory.Undecided, f.Verdict)
	assert.Regexp(t, `only at distances from \S+ to 0.5`, f.Reason)
}

func TestAnUnseenBiasIsUndecided(t *testing.T) {
	assert.Equal(t, theory.Undecided, derive(t, "x1^2 + x2^2 + x1*(log(4) - 2*log(2) + 1e-400)").Unbiased.Verdict)
}

func TestGivenConstants(t *testing.T) {
	for _, c := range []struct {
		reg, l, c2, c3, edge string
		item1, item2         theory.Verdict
	}{
		{"euclidean", "1/2", "1/192000", "1/2", "1/144000", theory.Proved, theory.Proved},
		{"euclidean", "1/2", "1/192000", "1/2", "1/96000", theory.Proved, theory.Refuted},
		// The lift at this δ′ is exactly 32001/12288128000.
		{"euclidean", "1/2", "32001/12288128000", "1/2", "1/96000", theory.Proved, theory.Proved},
		{"euclidean", "1/2", "32001.000000000000000000001/12288128000", "1/2", "1/96000", theory.Proved, theory.Refuted},
		{"tsallis", "0.3536", "1e-6", "1/2", "3e-6", theory.Refuted, theory.Proved},
		{"tsallis", "0.3536", "1e-6", "0.28", "3e-6", theory.Proved, theory.Proved}, // beyond the bound K·c₃
		{"tsallis", "0.3536", "1e-6", "0.29", "3e-6", theory.Refuted, theory.Proved},
		// What is needed peaks near δ = 2e-6, between the powers of ten that are tried first.
		{"x*log(x) + 3e-9/(x+1e-6)", "1/4", "1e-9", "0.372", "1e-5", theory.Proved, theory.Proved},
		{"x*log(x) + 3e-9/(x+1e-6)", "1/4", "1e-9", "0.3732", "1e-5", theory.Refuted, theory.Proved},
		{"logbarrier", "1/8", "1e-9", "6.53e-4", "1e-9", theory.Proved, theory.Proved},
		{"logbarrier", "1/8", "1e-9", "6.54e-4", "1e-9", theory.Refuted, theory.Proved},
		{"x*log(x) - 1e-2*log(x)", "1/4", "1e-9", "0.5", "1e-9", theory.Refuted, theory.Proved},
		{"entropy", "0.2499", "1e-9", "1/2", "1e-9", theory.Inapplicable, theory.Inapplicable},
		{"entropy", "1/4", "1e-9", "1/2", "1e-5000", theory.Proved, theory.Proved},
	} {
		r, err := Check(theory.MustParse(c.reg), Constants{L: number(c.l), C2: number(c.c2), C3: number(c.c3), DeltaMax: number(c.edge)})
		require.NoError(t, err)
		assert.Equal(t, []theory.Verdict{c.item1, c.item2}, []theory.Verdict{r.Item1.Verdict, r.Item2.Verdict}, c)
	}
}

func TestGivenLipschitz(t *testing.T) {
	for _, c := range []struct {
		reg, l string
		want   theory.Verdict
	}{
		{"x^4", "1/6", theory.Proved}, {"x^4", "0.16666666666666666666", theory.Refuted}, {"entropy", "1e40", theory.Proved},
		{"log(exp(10*x)+exp(-10*x))", "30", theory.Proved}, {"log(exp(10*x)+exp(-10*x))", "27.55", theory.Proved},
		{"log(exp(10*x)+exp(-10*x))", "27.53", theory.Refuted},
		{"x^2.2", "0.3788", theory.Proved}, {"x^2.2", "0.3787", theory.Refuted},
		{"x1*log(x1) + x2*log(x2) + (x1-x2)^3/10", "0.2728", theory.Proved}, {"x1*log(x1) + x2*log(x2) - (x1-x2)^3/10", "0.27", theory.Refuted},
	} {
		r, err := Derive(theory.MustParse(c.reg), number(c.l))
		require.NoError(t, err)
		assert.Equal(t, c.want, r.Verdict(), c)
	}
}

func TestItem2CanHoldWhereNoConstantsMeetItem1(t *testing.T) {
	r := derive(t, "1/x")
	assert.Equal(t, []theory.Verdict{theory.Refuted, theory.Proved}, []theory.Verdict{r.Item1.Verdict, r.Item2.Verdict})
	assert.Equal(t, theory.Refuted, r.Verdict())
}

func TestWhatIsNeededOnACellCoversEveryDeltaInIt(t *testing.T) {
	for _, reg := range []string{"entropy", "x*log(x) + 3e-9/(x+1e-6)", "1/x"} { // it rises with δ, peaks, and falls
		r := derive(t, reg)
		bound := r.needed(number("1e-6"), number("4e-6"))
		for _, delta := range []string{"1e-6", "2e-6", "4e-6"} {
			assert.Equal(t, interval.Yes, r.needed(number(delta), number(delta)).LessEq(bound), "%s at %s", reg, delta)
		}
	}
}

// Here g steps up by 200 at z = 3e-6. So item 1 fails only for the δ within a factor 1 + c₃ above that.
func TestANarrowFailureInsideACellIsNotMissed(t *testing.T) {
	reg := theory.MustParse("x*log(x) + 100*sqrt((x-3e-6)^2 + 1e-24)")
	r, err := Check(reg, Constants{L: number("0.3"), C2: number("1e-12"), C3: number("1e-3"), DeltaMax: number("7e-6")})
	require.NoError(t, err)
	inside := number("3.0015e-6")
	assert.Equal(t, theory.Refuted, r.Item1At(inside).Verdict)
	assert.Equal(t, theory.Certified, r.Item1At(number("3.01e-6")).Verdict)
	assert.False(t, r.Item1.Verdict.Holds())
	assert.Equal(t, interval.Yes, r.needed(inside, inside).LessEq(r.needed(number("2e-6"), number("4e-6"))))
}

func TestTheRegimeIncludesItsEdges(t *testing.T) {
	c := Constants{L: number("1/2"), DeltaMax: number("1e-6")}
	assert.True(t, c.InRegime(number("1e-6"), number("1/2")))
	assert.False(t, c.InRegime(number("1.0000001e-6"), number("1/2")))
	assert.False(t, c.InRegime(number("1e-6"), number("0.5000001")))
}

func TestAFormulaBeyondReachIsUndecided(t *testing.T) {
	for _, reg := range []string{"(1+x)^1000000", "exp(1000*x)", "x^(1+2^-30000)"} {
		assert.Equal(t, theory.Undecided, derive(t, reg).Verdict(), reg)
	}
}

func TestMissingValuesAreRefused(t *testing.T) {
	for _, reg := range []*theory.Regularizer{nil, {}} {
		_, err := Derive(reg, nil)
		assert.ErrorContains(t, err, "no regularizer")
	}
	_, err := Check(theory.Entropy(), Constants{})
	assert.ErrorContains(t, err, "c₂")
	var r Report
	assert.Equal(t, theory.Undecided, r.Verdict())
	assert.Equal(t, theory.Inapplicable, r.Item1At(half()).Verdict)
	assert.Equal(t, theory.Inapplicable, r.Item2At(half()).Verdict)
	assert.False(t, r.InRegime(number("1e-9"), number("0.1")))
}

func TestAReportSharesNoNumber(t *testing.T) {
	given := Constants{L: number("0.2"), C2: number("1e-9"), C3: half(), DeltaMax: number("1e-9")}
	check := func() *Report {
		r, err := Check(theory.Entropy(), given)
		require.NoError(t, err)
		return r
	}
	first := check()
	for _, q := range []*big.Rat{first.L, first.C2, first.C3, first.DeltaMax, first.Lipschitz.Witness} {
		q.SetInt64(99)
	}
	second := check()
	assert.Equal(t, "1/5 1/2 1/2", fmt.Sprint(second.L, second.C3, second.Lipschitz.Witness))
}
