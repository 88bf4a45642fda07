package interval

import (
	"math"
	"math/big"

	"pgregory.net/rapid"
)

// expReference brackets eˣ by a plain Taylor sum and repeated squaring. It shares nothing with the package.
func expReference(x *big.Rat, bits uint) (lo, hi *big.Rat) {
	if x.Sign() < 0 {
		lo, hi = expReference(new(big.Rat).Neg(x), bits)
		return hi.Inv(hi), lo.Inv(lo)
	}
	bound := func(mode big.RoundingMode) *big.Rat {
		fresh := func() *big.Float { return new(big.Float).SetPrec(bits + 200).SetMode(mode) }
		r := fresh().SetRat(x)
		halvings := max(r.MantExp(nil)+20, 0)
		r.SetMantExp(r, -halvings)
		sum, term := fresh().SetInt64(1), fresh().SetInt64(1)
		for k := int64(1); term.Sign() != 0 && (k < 4 || term.MantExp(nil) > -int(bits)-200); k++ {
			term.Quo(term.Mul(term, r), new(big.Float).SetInt64(k))
			sum.Add(sum, term)
		}
		if mode == big.ToPositiveInf {
			sum.Add(sum, term) // the tail is below the last term
		}
		for range halvings {
			sum.Mul(sum, sum)
		}
		value, _ := sum.Rat(nil)
		return value
	}
	return bound(big.ToNegativeInf), bound(big.ToPositiveInf)
}

// anyFloat is an edge value half of the time.
func anyFloat(maxExp int) *rapid.Generator[float64] {
	edges := []float64{0, 1, 2, 0.5, 3, 0.1, 1 + 0x1p-52, 1 - 0x1p-53, math.Sqrt2 / 2, math.Ln2 / 512, 600, 700, 709.437, 709.79, 745.2}
	if maxExp > 1000 {
		edges = append(edges, 5e-324, 0x1p-1022, 0x1p-900, 0x1p-537, 0x1p512, math.MaxFloat64)
	}
	return rapid.Custom(func(t *rapid.T) float64 {
		f := rapid.SampledFrom(edges).Draw(t, "edge")
		if rapid.Bool().Draw(t, "general") {
			mantissa := 1<<52 | rapid.Uint64().Draw(t, "mantissa")*0x9e3779b97f4a7c15>>12
			f = math.Ldexp(float64(mantissa), rapid.IntRange(-min(maxExp*6, 1074), maxExp).Draw(t, "exp")-52)
		}
		return f * rapid.SampledFrom([]float64{1, -1}).Draw(t, "sign")
	})
}

func anyRat(maxExp int) *rapid.Generator[*big.Rat] {
	return rapid.Custom(func(t *rapid.T) *big.Rat {
		r := new(big.Rat).SetFloat64(anyFloat(maxExp).Draw(t, "float"))
		return r.Quo(r, big.NewRat(rapid.SampledFrom([]int64{1, 1, 3, 1e9 + 7}).Draw(t, "den"), 1))
	})
}

// operand draws an enclosure, from exact to wide, and a point that it must contain.
func operand[T Arithmetic[T]](t *rapid.T, like T, maxExp int) (T, *big.Rat) {
	a := anyRat(maxExp).Draw(t, "a")
	b := a
	switch rapid.IntRange(0, 3).Draw(t, "shape") {
	case 0, 1:
		return like.FromRat(a), a
	case 2:
		b = new(big.Rat).SetFloat64(math.Ldexp(1, -rapid.IntRange(1, 120).Draw(t, "narrow")))
		b.Add(a, b.Mul(b, a))
	case 3:
		b = anyRat(maxExp).Draw(t, "b")
	}
	return like.FromRat(a).Hull(like.FromRat(b)), rapid.SampledFrom([]*big.Rat{a, b}).Draw(t, "point")
}

// ends returns the endpoints of a defined x, with nil for an unbounded one.
func ends[T Arithmetic[T]](x T) (lo, hi *big.Rat) {
	switch x := any(x).(type) {
	case Float:
		return new(big.Rat).SetFloat64(x.Lo), new(big.Rat).SetFloat64(x.Hi)
	case Double:
		mid, rad := new(big.Rat).SetFloat64(x.hi), new(big.Rat).SetFloat64(x.rad)
		mid.Add(mid, new(big.Rat).SetFloat64(x.lo))
		return new(big.Rat).Sub(mid, rad), mid.Add(mid, rad)
	case Real:
		if x.IsExact() {
			return x.Rat(), x.Rat()
		}
	}
	lo, hi, _ = x.Big(x.Prec()).Rats()
	return lo, hi
}
