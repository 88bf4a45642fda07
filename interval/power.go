package interval

import "math/big"

// Arithmetic is what every kind of enclosure can do. It lets an algorithm be written once for all of them.
// The From methods make constants of the receiver's kind and precision.
type Arithmetic[T any] interface {
	FromRat(*big.Rat) T
	FromFloat(float64) T
	FromBig(Big) T
	Prec() uint
	Defined() bool
	Float() Float
	Big(prec uint) Big

	Add(T) T
	Sub(T) T
	Mul(T) T
	Div(T) T
	Neg() T
	Inv() T
	Abs() T
	Sqrt() T
	Exp() T
	Log() T
	Max(T) T
	Min(T) T

	Hull(T) T
	Lower() T
	Upper() T
	Mid() T
	Less(T) Truth
	LessEq(T) Truth
}

// Pow encloses xᵖ. See [Power] for its domain.
func Pow[T Arithmetic[T]](x T, p *big.Rat) T { return Power(x, p)(x) }

// Power returns the function x ↦ xᵖ for numbers of the same kind and precision as like. Unless p is an integer,
// x must not be negative; if p is negative, x must not be 0. It takes 0⁰ to be 1.
func Power[T Arithmetic[T]](like T, p *big.Rat) func(T) T {
	zero := like.FromFloat(0)
	switch {
	case p.Sign() == 0:
		one := like.FromFloat(1)
		return func(x T) T { return x.Mul(zero).Add(one) } // an undefined x stays undefined
	case p.IsInt() && p.Num().IsInt64() && p.Num().Int64() == -1:
		return T.Inv
	case p.Sign() < 0 && p.Denom().Cmp(big.NewInt(2)) > 0:
		exponent := like.FromRat(p)
		return func(x T) T { return x.Log().Mul(exponent).Exp() }
	case p.Sign() < 0:
		positive := Power(like, new(big.Rat).Neg(p))
		return func(x T) T { return positive(x.Inv()) }
	case p.IsInt() && p.Num().BitLen() <= 64:
		n := p.Num().Uint64()
		return func(x T) T { return integerPower(x, n) }
	case p.IsInt() && p.Num().Bit(0) == 1:
		even := Power(like, new(big.Rat).Sub(p, big.NewRat(1, 1)))
		return func(x T) T { return even(x).Mul(x) }
	case p.Denom().Cmp(big.NewInt(2)) == 0 && p.Num().BitLen() <= 64:
		n := p.Num().Uint64()
		return func(x T) T { return integerPower(x.Sqrt(), n) }
	}
	exponent, even := like.FromRat(p), p.IsInt()
	return func(x T) T {
		if even {
			x = x.Abs()
		}
		if zero.Less(x) == Yes || zero.LessEq(x) != Yes {
			return x.Log().Mul(exponent).Exp()
		}
		// x touches 0, and the power increases from 0 there.
		if x.LessEq(zero) == Yes {
			return zero
		}
		top := x.Upper()
		if !top.Defined() { // x is unbounded
			top = x.Max(x.FromFloat(1))
		}
		return zero.Hull(top.Log().Mul(exponent).Exp())
	}
}

// integerPower needs n ≥ 1. Squaring |x| keeps an even power from going negative.
func integerPower[T Arithmetic[T]](x T, n uint64) T {
	if n == 1 {
		return x
	}
	half := integerPower(x.Abs(), n/2)
	if n%2 == 0 {
		return half.Mul(half)
	}
	return half.Mul(half).Mul(x)
}
