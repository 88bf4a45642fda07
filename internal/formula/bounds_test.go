package formula

import (
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/forgetful/interval"
)

func TestEveryBoundHoldsAtPoints(t *testing.T) {
	checked := 0
	rapid.Check(t, func(t *rapid.T) {
		f := ordinary.draw(t, rapid.IntRange(1, 4).Draw(t, "depth"))
		e, guards, err := tryBind(f.text)
		if err != nil {
			require.ErrorIs(t, err, ErrTooLarge)
			return
		}
		points := []float64{0.5, 0.37, 0.25, 1.0 / 16, 0.05, 0.01, 1e-3, 1e-5, 1e-12, 1e-40}
		if Check(guards, Glance) != nil {
			return
		}
		for _, g := range guards {
			for _, z := range points {
				require.NotEqual(t, interval.No, g.HoldsAt(point(z).Real()), f.text)
				require.NotEqual(t, interval.Yes, Value(g.expr, point(z)).Mul(Value(g.expr, point(0.5))).Less(point(0)), f.text)
			}
		}
		checked++
		epsilon := rapid.SampledFrom([]float64{maxEpsilon, 1e-3}).Draw(t, "ε")
		form, bound := e.Near(epsilon), e.Infimum(0.5, func(lo, least float64) bool { return lo > least-1e-3 }, Glance/10)
		for _, z := range points {
			v := f.value(point(z))
			require.True(t, meet(v, Value(e, point(z))), "%s is simplified wrongly", f.text)
			require.False(t, v.Float().Hi < bound.Lo, "%s falls below %v", f.text, bound)
			power, logs := Value(form.power.expr(), point(z)), Value(form.logs.expr(), point(z))
			ratio := v.Div(powerOf(point(z), power)).Div(powerOf(point(z).Log().Neg(), logs)).Float()
			for _, c := range [][2]interval.Float{{v.Float(), form.Range}, {ratio, form.factor}} {
				require.False(t, z <= epsilon && (c[0].Hi < c[1].Lo || c[1].Hi < c[0].Lo), "%s at %g is outside %v", f.text, z, form)
			}
		}
		// By the mean value theorem, a difference quotient lies in the range of the derivative.
		from, to := point(0.37), point(0.37+1e-9)
		require.True(t, meet(f.value(to).Sub(f.value(from)).Div(to.Sub(from)), Value(e.Derivative(), from.Hull(to))), f.text)
		if limit := e.Limit(); limit != nil {
			at := Value(limit, from).Float()
			require.False(t, at.Hi < form.Range.Lo || form.Range.Hi < at.Lo, "%s tends to %v", f.text, at)
		}
	})
	require.Greater(t, checked, 30)
}

func TestLeadingOrders(t *testing.T) {
	for text, want := range map[string]string{
		"1/z + 1e-40/z^4": "-4 0", "z*log(z)": "1 1", "log(1-z)": "1 0", "exp(z)-1": "1 0", "sqrt(1-(1-z)^2)": "1/2 0", "exp(-1/z)": "64 0", "3+z^0.1*log(z)^9": "0 0",
	} {
		e, _ := bind(t, text)
		assert.Equal(t, want, e.Leading().power.fraction.RatString()+" "+e.Leading().logs.fraction.RatString(), text)
	}
}

func TestAPeakInsideTheBoundaryCellIsCovered(t *testing.T) {
	e, _ := bind(t, "z^0.1*log(z)^10")
	peak := Value(e, point(math.Exp(-100))).Float()
	assert.InEpsilon(t, peak.Hi, e.Near(maxEpsilon).Range.Hi, 1e-6)
}

func TestNarrowDipIsFound(t *testing.T) {
	e, _ := bind(t, "1 - 2*exp(-1e20*(z-0.31)^2)")
	b := e.sign(Thorough)
	assert.Negative(t, b.Least)
	assert.InDelta(t, 0.31, b.At, 1e-9)
	// A search that runs out must still give a true bound.
	assert.Less(t, e.sign(100).Lo, -0.99)
	assert.True(t, math.IsInf(Pow(Sub(Z, Const(big.NewRat(1, 3))), minusOne).sign(Glance).Lo, -1))
}

// A bound taken at either end of each cell would miss these. The searches are stopped early and late,
// both before slopes are used and after.
func TestABoundCoversTheWholeCell(t *testing.T) {
	never := func(_, _ float64) bool { return false }
	for text, least := range map[string]float64{
		"(z-0.31)^2": 0, "z^2 - 0.62*z": -0.0961, "exp(z) - 1.25*z": 1.25 - 1.25*math.Log(1.25), "z*log(z)": -1 / math.E,
		"asinh(z-0.31)^2": 0, "z^pi - z^2/4": math.Pow(0.5/math.Pi, math.Pi/(math.Pi-2)) - math.Pow(0.5/math.Pi, 2/(math.Pi-2))/4,
	} {
		e, _ := bind(t, text)
		for work := Work(10); work < 4*Glance; work *= 2 {
			b := e.Infimum(0.5, never, work)
			assert.LessOrEqual(t, b.Lo, least+1e-15, text)
			assert.GreaterOrEqual(t, b.Least, least-1e-15, text)
		}
		s := newSearch(e, Glance)
		s.slope = Compile(interval.Float{}, e.Derivative())
		for from := 0.01; from < 0.45; from += 0.01 {
			values := s.over(interval.Float{Lo: from, Hi: from + 0.05})
			for _, z := range []float64{from, from + 0.02, from + 0.05} {
				assert.True(t, meet(values.Big(53), Value(e, point(z))), "%s at %g", text, z)
			}
		}
		assert.InDelta(t, least, e.Infimum(0.5, never, 10*Glance).Lo, 1e-8, text)
	}
}

func TestCancellingTermsKeepTheirDigits(t *testing.T) {
	const z = 1e-100
	for text, want := range map[string]float64{
		"log(1-exp(-z))": math.Log(z), "z/log(1-z)": -1, "z^2/(exp(z)-1-z)": 2, "z^3/(sinh(z)-z)": 6, "z/(1-sqrt(1-z))": 2,
		"z/((1+z)^pi-1)": 1 / math.Pi, "z^2/(z-log(1+z))": 2, "asinh(z)/z": 1,
	} {
		e, _ := bind(t, text)
		value := Value(e, interval.Point(z))
		assert.InEpsilon(t, want, value.Lo, 1e-12, text)
		assert.InEpsilon(t, want, value.Hi, 1e-12, text)
	}
}

func TestTailsEncloseTheirDefinitions(t *testing.T) {
	for _, u := range []float64{-0.9, -0.0626, -0.0625, -1e-9, 1e-30, 0.01, 0.0625, 0.07, 30} {
		x := interval.Point(u).Big(1000)
		phi, psi, factorial := x.Exp().Sub(x.FromFloat(1)).Div(x), plusOne(x).Log().Div(x), 1.0
		for k := int64(1); k <= maxCancelled; k++ {
			for op, want := range map[operator]interval.Big{expTail: phi, logTail: psi} {
				assert.True(t, agree(want, tailFor(op, k, point(0))(point(u))), "k = %d, u = %g", k, u)
				for _, box := range []interval.Float{interval.Point(u), interval.Point(u).Hull(interval.Point(0.5)), interval.Point(u).Hull(interval.Point(-0.5))} {
					got := tailFor(op, k, box)(box)
					assert.True(t, got.Defined() && meet(want, got.Big(53)), "k = %d on %v", k, box)
				}
			}
			factorial *= float64(k)
			phi = phi.Sub(x.FromFloat(factorial).Inv()).Div(x)
			psi = x.FromFloat(float64(k)).Inv().Sub(psi).Div(x)
		}
	}
}

func TestASeriesIsNeverExact(t *testing.T) {
	u := interval.Exact(big.NewRat(1, 1<<20), 64)
	for _, op := range []operator{expTail, logTail} {
		assert.False(t, tailFor(op, 1, u)(u).IsExact())
	}
}

// The exponent is 0, though algebra does not show it.
func TestAnExponentOfUnknownSignGivesNoLimit(t *testing.T) {
	for _, text := range []string{"z^(log(4)-2*log(2))", "z^(2*log(2)-log(4))"} {
		e, _ := bind(t, text)
		assert.False(t, e.Leading().Vanishes() || e.Leading().Diverges(), text)
		assert.Nil(t, e.Limit(), text)
	}
}
