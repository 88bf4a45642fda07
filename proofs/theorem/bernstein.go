package theorem

import (
	"math/big"

	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
)

var zero = interval.Exact(new(big.Rat), 256)

func frac(num, den int64) interval.Real     { return zero.Frac(num, den) }
func onePlus(v interval.Real) interval.Real { return v.Add(frac(1, 1)) }

// quadratic is a polynomial in δ of degree at most 2.
type quadratic func(delta interval.Real) interval.Real

// bernstein gives its Bernstein coefficients on [0, ½]. Its values there are weighted means of them, and for δ > 0
// the last has a positive weight.
func (f quadratic) bernstein() (first, middle, last interval.Real) {
	first, last = f(frac(0, 1)), f(frac(1, 2))
	mean := first.Add(last).Mul(frac(1, 2))
	return first, f(frac(1, 4)).Mul(frac(2, 1)).Sub(mean), last
}

// positive covers 0 < δ ≤ ½.
func positive(quantity string, f quadratic) proofs.Comparison {
	first, middle, last := f.bernstein()
	return proofs.And(proofs.AtLeast(quantity, first.Min(middle), zero), proofs.Above(quantity, last, zero))
}

func identicallyZero(quantity string, f quadratic) proofs.Comparison {
	first, middle, last := f.bernstein()
	return proofs.AtMost("|"+quantity+"|", first.Abs().Max(middle.Abs()).Max(last.Abs()), zero)
}

// nonNegative covers 0 ≤ δ ≤ ½ and all s and t in [0, 1], for an f that is quadratic in δ and linear in each of s and t.
func nonNegative(quantity string, f func(delta, s, t interval.Real) interval.Real) proofs.Comparison {
	var corners []proofs.Comparison
	for _, s := range []interval.Real{zero, frac(1, 1)} {
		for _, t := range []interval.Real{zero, frac(1, 1)} {
			first, middle, last := quadratic(func(delta interval.Real) interval.Real { return f(delta, s, t) }).bernstein()
			corners = append(corners, proofs.AtLeast(quantity, first.Min(middle).Min(last), zero))
		}
	}
	return proofs.And(corners...)
}
