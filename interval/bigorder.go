package interval

import (
	"cmp"
	"math/big"
	"math/bits"
)

// Max encloses the larger of x and y.
func (x Big) Max(y Big) Big { return larger(&x, &y) }

// Min encloses the smaller of x and y.
func (x Big) Min(y Big) (z Big) {
	x.negate()
	y.negate()
	z = larger(&x, &y)
	z.negate()
	return z
}

func larger(x, y *Big) (z Big) {
	if x.prec == 0 || y.prec == 0 {
		return z
	}
	order := x.Less(*y)
	if order == Yes || order == Unknown && compare(x.Lower(), y.Lower()) < 0 {
		x, y = y, x
	}
	if order == Unknown && compare(x.Upper(), y.Upper()) < 0 {
		return x.Hull(y.Upper())
	}
	z = *x
	z.prec = max(x.prec, y.prec)
	return z
}

// compare orders two points exactly.
func compare(x, y Big) int {
	sign, _ := x.signs()
	if other, _ := y.signs(); sign == 0 || sign != other {
		return cmp.Compare(sign, other)
	}
	if order := cmp.Compare(x.top(), y.top()); order != 0 {
		return sign * order
	}
	// Their tops are equal, so the one in the finer unit is the longer.
	if x.exp < y.exp {
		x, y, sign = y, x, -sign
	}
	var room [shortWords + 1]big.Word
	a, b := nat(room[:]).sized(len(y.near())), y.near()
	a.fill(x.near(), x.exp-y.exp)
	switch {
	case a.less(b):
		return -sign
	case b.less(a):
		return sign
	}
	return 0
}

// Less answers x < y.
func (x Big) Less(y Big) Truth {
	xLower, xUpper := x.signs()
	yLower, yUpper := y.signs()
	switch {
	case x.prec == 0 || y.prec == 0:
		return Unknown
	case xLower >= 0 && yUpper <= 0:
		return No
	case xUpper < yLower || compare(x.Upper(), y.Lower()) < 0:
		return Yes
	}
	return decide(false, compare(x.Lower(), y.Upper()) >= 0)
}

// LessEq answers x ≤ y.
func (x Big) LessEq(y Big) Truth { return y.Less(x).Not() }

// Narrow reports whether x is certainly no wider than 2^−n, outright or relative to its least absolute value.
func (x Big) Narrow(n uint, relative bool) bool {
	if !x.Defined() || x.width() == 0 {
		return x.Defined()
	}
	size := int64(bits.Len64(x.width())) + int64(min(n, 2*maxExp)) // width·2ⁿ < 2^size
	if !relative {
		return x.exp+size <= 0
	}
	return int64(x.size) > size
}
