package search

import (
	"math"
	"math/big"
)

// fraction is an exact rational that allocates only once it outgrows 31 bits, which in a proof is rare.
// The zero value is 0.
type fraction struct {
	num, den int32 // num is only the sign if large is set
	large    *big.Rat
}

var one = fraction{num: 1, den: 1}

func fractionOf(q *big.Rat) fraction {
	if q.Num().BitLen() < 32 && q.Denom().BitLen() < 32 {
		return fraction{num: int32(q.Num().Int64()), den: int32(q.Denom().Int64())}
	}
	return fraction{num: int32(q.Sign()), large: q}
}

// quotient is num/den, for den > 0.
func quotient(num, den int64) fraction {
	divisor := den
	for rest := max(num, -num); rest != 0 && divisor != 1; {
		divisor, rest = rest, divisor%rest
	}
	num, den = num/divisor, den/divisor
	if max(num, -num, den) > math.MaxInt32 {
		return fractionOf(big.NewRat(num, den))
	}
	return fraction{num: int32(num), den: int32(den)}
}

func (a fraction) rat() *big.Rat {
	if a.large != nil {
		return a.large
	}
	return big.NewRat(int64(a.num), int64(max(a.den, 1)))
}

func (a fraction) isZero() bool   { return a.num == 0 }
func (a fraction) positive() bool { return a.num > 0 }

// cost is the work of an operation on a, in units of one on small fractions. Long ones take a quadratic gcd.
func (a fraction) cost() int {
	if a.large == nil {
		return 1
	}
	words := len(a.large.Num().Bits()) + len(a.large.Denom().Bits())
	const allocating, perWord = 100, 25
	return allocating + perWord*words*(1+words/100)
}

func (a fraction) add(b fraction) fraction {
	switch {
	case a.isZero():
		return b
	case b.isZero():
		return a
	case a.large != nil || b.large != nil:
		return fractionOf(new(big.Rat).Add(a.rat(), b.rat()))
	}
	return quotient(int64(a.num)*int64(b.den)+int64(b.num)*int64(a.den), int64(a.den)*int64(b.den))
}

func (a fraction) mul(b fraction) fraction {
	switch {
	case a.isZero() || b.isZero():
		return fraction{}
	case a.large != nil || b.large != nil:
		return fractionOf(new(big.Rat).Mul(a.rat(), b.rat()))
	}
	return quotient(int64(a.num)*int64(b.num), int64(a.den)*int64(b.den))
}

func (a fraction) neg() fraction {
	if a.large != nil {
		return fractionOf(new(big.Rat).Neg(a.large))
	}
	return fraction{num: -a.num, den: a.den}
}

// inv is 1/a, for a ≠ 0.
func (a fraction) inv() fraction {
	switch {
	case a.large != nil:
		return fractionOf(new(big.Rat).Inv(a.large))
	case a.num < 0:
		return fraction{num: -a.den, den: -a.num}
	}
	return fraction{num: a.den, den: a.num}
}

func (a fraction) less(b fraction) bool { return b.add(a.neg()).positive() }
