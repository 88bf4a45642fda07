package formula

import (
	"math"
	"math/big"

	"example.com/forgetful/interval"
)

// A tail is what is left of a series after its first k ≥ 1 terms, divided by its first power of u:
//
//	expTail  φₖ(u) = Σ uʲ/(j + k)!      φ₁ = (eᵘ − 1)/u,      φₖ₊₁ = (φₖ − 1/k!)/u
//	logTail  ψₖ(u) = Σ (−u)ʲ/(j + k)    ψ₁ = ln(1 + u)/u,     ψₖ₊₁ = (1/k − ψₖ)/u
//
// Both are monotone, as they are ∫e^((1−t)u)·tᵏ⁻¹/(k − 1)! and ∫tᵏ⁻¹/(1 + ut) over 0 ≤ t ≤ 1.
func tail(op operator, k *big.Rat, u *Expr) *Expr {
	if u.IsZero() {
		return Const(tailCoefficient(op, k.Num().Int64(), 0))
	}
	return node(op, k, []part{{u, one}})
}

// tailCoefficient is that of uʲ. It is at most 1 in size.
func tailCoefficient(op operator, k, j int64) *big.Rat {
	if op == expTail {
		return new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).MulRange(1, j+k))
	}
	return big.NewRat(1-2*(j%2), j+k)
}

// tailFor returns a tail as a function, for numbers of the same kind and precision as like. It sums the series
// where u is small, and uses the recursion where that loses few digits.
func tailFor[T interval.Arithmetic[T]](op operator, k int64, like T) func(T) T {
	// The series is for |u| ≤ 2^−bits, so each term gains that many bits, and about 16 terms are enough.
	prec := int(like.Prec())
	bits := max(4, prec/16)
	one, small := like.FromFloat(1), interval.Pow(like.FromFloat(0.5), big.NewRat(int64(bits), 1))
	coefficients, atZero := make([]T, prec/bits+2), make([]T, k)
	for j := range coefficients {
		coefficients[j] = like.FromRat(tailCoefficient(op, k, int64(j)))
	}
	for i := int64(1); i < k; i++ {
		atZero[i] = like.FromRat(tailCoefficient(op, i, 0))
	}
	remainder := like.FromFloat(-2).Hull(like.FromFloat(2)) // as Σ |u|ʲ ≤ 2

	series := func(u T) T {
		_, exponent := math.Frexp(u.Float().Mag()) // any number of terms is sound; a smaller u needs fewer
		total := remainder
		for j := prec/max(bits, -exponent) + 1; j >= 0; j-- {
			total = total.Mul(u).Add(coefficients[j])
		}
		return total
	}
	recursion := func(u T) T {
		if op == expTail {
			value := u.Exp().Sub(one).Div(u)
			for _, c := range atZero[1:] {
				value = value.Sub(c).Div(u)
			}
			return value
		}
		value := u.Add(one).Log().Div(u)
		for _, c := range atZero[1:] {
			value = c.Sub(value).Div(u)
		}
		return value
	}
	isSmall := func(u T) bool { return u.Abs().LessEq(small) == interval.Yes }
	atPoint := func(u T) T {
		if isSmall(u) {
			return series(u)
		}
		return recursion(u)
	}
	return func(u T) T {
		if isSmall(u) {
			return series(u)
		}
		return atEnds(atPoint, u)
	}
}
