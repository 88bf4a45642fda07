package interval

import (
	"cmp"
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWideIntervalsStayInTheDomain(t *testing.T) {
	t.Run("Float", func(t *testing.T) { wideIntervals(t, Float{}) })
	t.Run("Double", func(t *testing.T) { wideIntervals(t, Double{}) })
	t.Run("Big", func(t *testing.T) { wideIntervals(t, bigPoint(0, 64)) })
	t.Run("long Big", func(t *testing.T) { wideIntervals(t, bigPoint(0, 500)) })
	t.Run("Real", func(t *testing.T) { wideIntervals(t, Exact(new(big.Rat), 64)) })
	assert.Equal(t, Float{0, math.Inf(1)}, Pow(Float{0, math.Inf(1)}, big.NewRat(1, 3)))
}

func wideIntervals[T Arithmetic[T]](t *testing.T, like T) {
	// The Float result is the yardstick. The lower end must have its sign, and both ends must be close to it.
	near := func(name string, got T, want Float) {
		f := got.Float()
		distance := max(math.Abs(f.Lo-want.Lo), math.Abs(f.Hi-want.Hi))
		assert.True(t, distance <= 1e-4*want.Mag() && cmp.Compare(f.Lo, 0) == cmp.Compare(want.Lo, 0), "%s = %v, not %v", name, f, want)
	}
	for _, build := range []func(lo, hi float64) T{
		func(lo, hi float64) T { return like.FromFloat(lo).Hull(like.FromFloat(hi)) },
		func(lo, hi float64) T { return like.FromBig(Float{lo, hi}.Big(600)) },
		func(lo, hi float64) T { return like.FromBig(Float{lo, hi}.Double().Big(53)) },
	} {
		near("√[0, 1]", build(0, 1).Sqrt(), Float{0, 1})
		near("∛[0, 8]", Pow(build(0, 8), big.NewRat(1, 3)), Float{0, 2})
		near("√|[−4, 1]|", build(-4, 1).Abs().Sqrt(), Float{0, 2})
		near("√max([−1, 4], 0)", build(-1, 4).Max(like.FromFloat(0)).Sqrt(), Float{0, 2})
		near("ln exp [−200, 1]", build(-200, 1).Exp().Log(), Float{-200, 1})
		assert.False(t, build(0, 1).Log().Defined() || build(-1, 0).Inv().Defined() || build(-1e-30, 1).Sqrt().Defined())
		for _, least := range []float64{1e-30, 1e-300} {
			x, f := build(least, 2), Float{least, 2}
			near("ln", x.Log(), f.Log())
			near("ln |−x|", build(-2, -least).Abs().Log(), f.Log())
			near("ln √", x.Sqrt().Log(), f.Sqrt().Log())
			near("inverse", x.Inv(), f.Inv())
			near("inverse of −x", x.Neg().Inv(), f.Neg().Inv())
			near("power", Pow(x, big.NewRat(-1, 3)), Pow(f, big.NewRat(-1, 3)))
			near("lower end", x.Lower(), f.Lower())
			assert.Equal(t, Yes, like.FromFloat(0).Less(x))
		}
		assert.Equal(t, "-69.078", build(1e-30, 1).Log().Float().Enclosure(5).Lo)
	}
}
