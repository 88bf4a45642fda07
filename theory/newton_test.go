package theory

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/forgetful/interval"
)

var curved = rapid.SampledFrom([]string{"x*log(x)", "x^1.5", "-x^0.37", "1/x", "exp(3*x)-log(x)", "x^4+x*log(x)"})

// A guess may be as bad as it likes: whatever step is accepted must hold the solution.
func TestANewtonStepProvesItsResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, like := MustParse(curved.Draw(t, "reg")).pair.left, interval.Point(0).Big(200)
		var start interval.Big
		step := refine(s, like, func(interval.Big) (interval.Big, bool) { return start, true }, 0)
		for range 3 { // a bound on the bending must not serve beyond its range
			solution := math.Ldexp(rapid.Float64Range(0.3, 0.6).Draw(t, "z"), -rapid.IntRange(0, 9).Draw(t, "smallness"))
			v := compiled(s, like, slopeAndCurve).Value(like.FromFloat(solution))
			for _, off := range []float64{0, 1e-15, 1e-9, -1e-9, 1e-3, -1e-3, 0.01, -0.1, -0.3, -0.99, 3, -5} {
				start = like.FromFloat(solution * (1 + off))
				z, ok := step(v)
				require.True(t, !ok || meet(z, like.FromFloat(solution)), "from %g off, %v misses %v", off, z, solution)
				require.True(t, ok || math.Abs(off) > 1e-9)
			}
		}
	})
}

// The sharp ones bend far faster than 1/z, everywhere or at ¼, and the last hardly bends at all.
func TestKappaHoldsWhereverItServes(t *testing.T) {
	sharp := rapid.SampledFrom([]string{"exp(300*x)", "x^2+sqrt((x-0.25)^2+1e-8)", "x^2+1e-20*x^4"})
	rapid.Check(t, func(t *rapid.T) {
		s, like := MustParse(rapid.OneOf(curved, sharp).Draw(t, "reg")).pair.left, interval.Point(0).Big(100)
		b, program := newBending(s, like.FromFloat(1)), compiled(s, like, curveAndThird)
		z := rapid.Float64Range(0.001, 0.99).Draw(t, "z")
		require.True(t, b.reaches(interval.Point(z)))
		kappa := b.kappa.Upper()
		reach := like.FromFloat(2 * maxShare).Div(kappa)
		for _, z0 := range []float64{b.served.Lo, z, b.served.Hi} {
			curve, _ := program.Pair(like.FromFloat(z0))
			for _, away := range []interval.Big{reach, reach.Neg()} {
				point := like.FromFloat(z0).Add(away)
				require.True(t, interval.Float{Hi: 1}.Contains(point.Float()))
				_, third := program.Pair(point)
				require.Equal(t, interval.Yes, third.Abs().LessEq(kappa.Mul(curve)))
			}
		}
	})
}

func TestNewtonStepsFollowAMovingArgument(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		reg := MustParse(curved.Draw(t, "reg"))
		followed(t, reg, interval.Float{})
		followed(t, reg, interval.Double{})
		followed(t, reg, interval.Point(0).Big(rapid.SampledFrom([]uint{166, 64, 400}).Draw(t, "prec")))
	})
}

func followed[T interval.Arithmetic[T]](t *rapid.T, reg *Regularizer, like T) {
	step, u := newNewtonStep(reg.pair.left, like), rapid.Float64Range(0.1, 1).Draw(t, "u")
	for range 3 {
		u *= 1 + rapid.SampledFrom([]float64{1e-3, 0, 0.1, -1e-9}).Draw(t, "move")
		x, ok := step(like.FromFloat(-u))
		require.True(t, ok)
		require.True(t, x.Big(like.Prec()+20).Narrow(like.Prec()-14, true), x)
		inverts(t, reg, u, StrategyOf(x))
	}
}

// Over so short a range the slope comes from a guess at the drift, which must then be proved.
func TestSlopesNearAPoint(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		reg, like := MustParse(rapid.OneOf(curved, rapid.Just("entropy")).Draw(t, "reg")), interval.Point(0).Big(300)
		x := like.FromFloat(math.Ldexp(0.9, -rapid.IntRange(0, 90).Draw(t, "smallness")))
		w := rapid.SampledFrom([]float64{0x1p-37, 0x1p-42, 0.25}).Draw(t, "w")
		for _, move := range []float64{w, -w} {
			u := Threshold(reg, StrategyOf(x))
			box := u.Float().Hull(u.Add(like.FromFloat(move)).Float())
			if end := Bind(reg, like)(u.Add(like.FromFloat(move))); end.X.Float().Lo > 0 {
				at := Strategy[interval.Float]{x.Float(), StrategyOf(x).Z.Float()}
				slope, ok := reg.Ranges().SlopeNear(at, w)
				if !ok {
					slope = reg.Ranges().Slope(reg.Ranges().F(box))
				}
				require.True(t, meet(slope.Big(64), Hessian(reg, end).Inv()))
			}

			slope, ok := reg.ActionSlopes().Near(x.Float(), w)
			end := bindPotential(reg.single, like).response(like)(Gradient(reg, x).Neg().Add(like.FromFloat(move))).X
			if f := end.Float(); ok && f.Lo > 0 && f.Hi < 1 {
				require.True(t, meet(slope.Big(64), compiled(reg.single.left, like, curveOnly).Value(end).Inv()))
			}
		}
	})
}
