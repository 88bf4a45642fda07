package interval

import (
	"math"
	"math/big"
	"math/bits"
)

// Number is an exact rational. A float64, or a decimal of up to 19 digits over one of up to 9, needs no allocation,
// which matters in large games. The zero value is 0.
type Number struct {
	rat     *big.Rat // if nil, the value is digits·10^exp/divisor
	digits  uint64
	exp     int32
	divisor int32 // it has the sign, and is 0 only where the digits are
}

// floatBits, as an exponent, says that digits holds the bits of a float64. A fifth field would keep a Number out of registers.
const floatBits = math.MinInt32

// NumberOf is the value that r has now.
func NumberOf(r *big.Rat) Number {
	if r.Num().BitLen() >= 64 || r.Denom().BitLen() >= 32 {
		return Number{rat: new(big.Rat).Set(r)}
	}
	digits, divisor := r.Num().Int64(), int32(r.Denom().Int64())
	if digits < 0 {
		digits, divisor = -digits, -divisor
	}
	return Number{digits: uint64(digits), divisor: divisor}
}

// NumberOfFloat is the exact value of f. It reports false for NaN and the infinities.
func NumberOfFloat(f float64) (Number, bool) {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return Number{}, false
	}
	return Number{digits: math.Float64bits(f), exp: floatBits}, true
}

// IsZero reports whether the value is 0.
func (n Number) IsZero() bool {
	switch {
	case n.rat != nil:
		return n.rat.Sign() == 0
	case n.exp == floatBits:
		return math.Float64frombits(n.digits) == 0
	}
	return n.digits == 0
}

// isShort reports whether the value is digits·10^exp/divisor.
func (n Number) isShort() bool { return n.rat == nil && n.exp != floatBits && n.divisor != 0 }

// Neg is −n.
func (n Number) Neg() Number {
	if !n.isShort() {
		return Number{rat: new(big.Rat).Neg(n.Rat())}
	}
	n.divisor = -n.divisor
	return n
}

// Add is n + m.
func (n Number) Add(m Number) Number {
	if n.isShort() && m.isShort() {
		exp, divisor := min(n.exp, m.exp), int64(n.divisor)
		if m.divisor != n.divisor && m.divisor != -n.divisor {
			divisor *= int64(m.divisor)
		}
		a, fitsA := n.digitsIn(exp, divisor)
		b, fitsB := m.digitsIn(exp, divisor)
		if fitsA && fitsB && max(divisor, -divisor) <= math.MaxInt32 {
			if a+b < 0 {
				return Number{digits: uint64(-(a + b)), exp: exp, divisor: int32(-divisor)}
			}
			return Number{digits: uint64(a + b), exp: exp, divisor: int32(divisor)}
		}
	}
	return Number{rat: new(big.Rat).Add(n.Rat(), m.Rat())}
}

// digitsIn writes n in units of 10^exp/divisor, for an exp at most its own and a multiple of its divisor. It fails
// unless the result is below 2⁶² in size, so that two can be added.
func (n Number) digitsIn(exp int32, divisor int64) (digits int64, fits bool) {
	factor := divisor / int64(n.divisor)
	overflow, size := bits.Mul64(n.digits, uint64(max(factor, -factor)))
	for ; exp < n.exp && overflow == 0; exp++ {
		overflow, size = bits.Mul64(size, 10)
	}
	digits = int64(size)
	if factor < 0 {
		digits = -digits
	}
	return digits, overflow == 0 && size < 1<<62
}

// Rat returns the value, as a new fraction.
func (n Number) Rat() *big.Rat {
	switch {
	case n.rat != nil:
		return new(big.Rat).Set(n.rat)
	case n.exp == floatBits:
		return new(big.Rat).SetFloat64(math.Float64frombits(n.digits))
	case n.digits == 0:
		return new(big.Rat)
	}
	return n.scale(new(big.Int).SetUint64(n.digits))
}

// scale is digits·10^exp/divisor.
func (n Number) scale(digits *big.Int) *big.Rat {
	if n.divisor < 0 {
		digits.Neg(digits)
	}
	return timesPowerOfTen(digits, int(n.exp), int64(max(n.divisor, -n.divisor)))
}

// timesPowerOfTen is n·10^exp/divisor.
func timesPowerOfTen(n *big.Int, exp int, divisor int64) *big.Rat {
	den := big.NewInt(divisor)
	switch {
	case exp < 0:
		den.Mul(den, tenTo(-exp))
	case exp > 0:
		n = product(n, tenTo(exp))
	}
	return new(big.Rat).SetFrac(n, den)
}

func tenTo(n int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil) }

// Double encloses the value.
func (n Number) Double() Double {
	powers := powersOfTen()
	switch {
	case n.exp == floatBits:
		return Double{hi: math.Float64frombits(n.digits)}
	case n.IsZero():
		return Double{}
	case n.rat != nil || int(max(n.exp, -n.exp)) >= len(powers)-maxShortDigits:
		return Double{}.FromRat(n.Rat())
	}
	x := Double{hi: float64(n.digits)}
	if n.digits > 1<<53 { // each part of the digits fits a float64 exactly
		x = Double{hi: float64(n.digits &^ 0xffff)}.Add(Double{hi: float64(n.digits & 0xffff)})
	}
	if n.divisor < 0 {
		x = x.Neg()
	}
	if size := max(n.divisor, -n.divisor); size != 1 {
		x = x.Div(Double{hi: float64(size)})
	}
	switch {
	case n.exp < 0:
		return x.Div(powers[-n.exp])
	case n.exp > 0:
		return x.Mul(powers[n.exp])
	}
	return x
}

// maxShortDigits is the length of the longest uint64. Leaving room for it keeps a product within the range of float64.
const maxShortDigits = 20
