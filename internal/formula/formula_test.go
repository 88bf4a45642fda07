package formula

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/forgetful/internal/seeded"
	"example.com/forgetful/interval"
)

func TestMain(m *testing.M) { seeded.Main(m, 1000) }

func bind(t require.TestingT, text string) (*Expr, []Guard) {
	f, err := Parse(text)
	require.NoError(t, err)
	e, guards, err := f.Bind(map[string]*Expr{"z": Z})
	require.NoError(t, err)
	return e, guards
}

// typed is a random formula, with its value worked out directly and never simplified.
type typed struct {
	text  string
	value func(z interval.Big) interval.Big
}

func formulas(t *rapid.T, depth int) typed {
	constant := func(text string) typed {
		return typed{"(" + text + ")", func(z interval.Big) interval.Big { return z.FromRat(interval.MustParse(text)) }}
	}
	if depth == 0 {
		return rapid.SampledFrom([]typed{
			{"z", func(z interval.Big) interval.Big { return z }},
			{"(1-z)", func(z interval.Big) interval.Big { return z.FromFloat(1).Sub(z) }},
			{"(z-1)", func(z interval.Big) interval.Big { return z.Sub(z.FromFloat(1)) }},
			constant("1"), constant("2"), constant("-1/3"), constant("1e-3"),
		}).Draw(t, "leaf")
	}
	a := formulas(t, depth-1)
	switch kind := rapid.IntRange(0, 7).Draw(t, "kind"); kind {
	case 4, 5:
		name, f := []string{"log", "exp"}[kind-4], []func(interval.Big) interval.Big{interval.Big.Log, interval.Big.Exp}[kind-4]
		return typed{name + "(" + a.text + ")", func(z interval.Big) interval.Big { return f(a.value(z)) }}
	case 6, 7:
		p := rapid.SampledFrom([]string{"2", "1/2", "-1", "3", "-2", "1/3", "5/2"}).Draw(t, "power")
		return typed{"(" + a.text + "^(" + p + "))", func(z interval.Big) interval.Big { return interval.Pow(a.value(z), interval.MustParse(p)) }}
	default:
		b := formulas(t, rapid.IntRange(0, depth-1).Draw(t, "depth"))
		op := []func(x, y interval.Big) interval.Big{interval.Big.Add, interval.Big.Sub, interval.Big.Mul, interval.Big.Div}[kind]
		return typed{fmt.Sprintf("(%s%c%s)", a.text, "+-*/"[kind], b.text), func(z interval.Big) interval.Big { return op(a.value(z), b.value(z)) }}
	}
}

func meet(x, y interval.Big) bool { return x.Less(y) != interval.Yes && y.Less(x) != interval.Yes }

func point(z float64) interval.Big { return interval.Point(z).Big(400) }

func TestEveryBoundHoldsAtPoints(t *testing.T) {
	checked := 0
	rapid.Check(t, func(t *rapid.T) {
		f := formulas(t, rapid.IntRange(1, 4).Draw(t, "depth"))
		e, guards := bind(t, f.text)
		points := []float64{0.5, 0.37, 0.25, 1.0 / 16, 0.05, 0.01, 1e-3, 1e-5, 1e-12, 1e-40}
		for _, g := range guards {
			holds, _ := g.Check(Glance / 10)
			if holds != interval.Yes {
				return
			}
			for _, z := range points {
				require.NotEqual(t, interval.No, g.HoldsAt(point(z).Real()), f.text)
				require.NotEqual(t, interval.Yes, Value(g.Expr, point(z)).Mul(Value(g.Expr, point(0.5))).Less(point(0)), f.text)
			}
		}
		checked++
		epsilon := rapid.SampledFrom([]float64{maxEpsilon, 1e-3}).Draw(t, "ε")
		form, bound := e.Near(epsilon), e.Infimum(0.5, func(lo, least float64) bool { return lo > least-1e-3 }, Glance/10)
		for _, z := range points {
			v := f.value(point(z))
			require.True(t, meet(v, Value(e, point(z))), "%s is simplified wrongly", f.text)
			require.False(t, v.Float().Hi < bound.Lo, "%s falls below %v", f.text, bound)
			ratio := v.Div(interval.Pow(point(z), form.Power).Mul(interval.Pow(point(z).Log().Neg(), form.Logs))).Float()
			for _, c := range [][2]interval.Float{{v.Float(), form.Range}, {ratio, form.Factor}} {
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

func TestPrecedence(t *testing.T) {
	for text, want := range map[string]string{
		"-z^2": "-1/4", "2^3^2": "512", "2**-1": "1/2", "1-2-3": "-4", "8/4/2": "1", "--z": "1/2", "2*-z": "-1", "1e2*.5": "50",
		"0.1+0.2": "3/10", "sqrt((z-1)^2)^2": "1/4", "log(z)-ln(1-z)": "0", "1+2*3^2": "19",
	} {
		e, _ := bind(t, text)
		assert.Equal(t, want, e.At(big.NewRat(1, 2)).Rat().RatString(), text)
	}
}

func TestLeadingOrders(t *testing.T) {
	for text, want := range map[string]string{
		"1/z + 1e-40/z^4": "-4 0", "z*log(z)": "1 1", "log(1-z)": "1 0", "exp(z)-1": "1 0", "sqrt(1-(1-z)^2)": "1/2 0", "exp(-1/z)": "64 0", "3+z^0.1*log(z)^9": "0 0",
	} {
		e, _ := bind(t, text)
		assert.Equal(t, want, e.Leading().Power.RatString()+" "+e.Leading().Logs.RatString(), text)
	}
}

func TestAPeakInsideTheBoundaryCellIsCovered(t *testing.T) {
	e, _ := bind(t, "z^0.1*log(z)^10")
	peak := Value(e, point(math.Exp(-100))).Float()
	assert.InEpsilon(t, peak.Hi, e.Near(maxEpsilon).Range.Hi, 1e-6)
}

func TestNarrowDipIsFound(t *testing.T) {
	e, _ := bind(t, "1 - 2*exp(-1e20*(z-0.31)^2)")
	b := e.Sign(0.5, Thorough)
	assert.Negative(t, b.Least)
	assert.InDelta(t, 0.31, b.At, 1e-9)
	// A search that runs out must still give a true bound.
	assert.Less(t, e.Sign(0.5, 100).Lo, -0.99)
	assert.True(t, math.IsInf(Pow(Sub(Z, Const(big.NewRat(1, 3))), minusOne).Sign(0.5, Glance).Lo, -1))
}
