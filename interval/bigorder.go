package interval

import (
	"cmp"
	"math/bits"
)

// Max encloses the larger of x and y.
func (x Big) Max(y Big) Big {
	if !x.Defined() || !y.Defined() {
		return Big{}
	}
	if compare(x.Lower(), y.Lower()) < 0 {
		x, y = y, x
	}
	if top := y.Upper(); compare(x.Upper(), top) < 0 {
		return x.Hull(top)
	}
	return x.Big(max(x.prec, y.prec))
}

// Min encloses the smaller of x and y.
func (x Big) Min(y Big) Big {
	if !x.Defined() || !y.Defined() {
		return Big{}
	}
	if compare(x.Upper(), y.Upper()) > 0 {
		x, y = y, x
	}
	if bottom := y.Lower(); compare(bottom, x.Lower()) < 0 {
		return x.Hull(bottom)
	}
	return x.Big(max(x.prec, y.prec))
}

// compare orders the lower endpoints of x and y exactly.
func compare(x, y Big) int {
	sign := x.lo.Sign()
	if sign == 0 || sign != y.lo.Sign() {
		return cmp.Compare(sign, y.lo.Sign())
	}
	if order := cmp.Compare(x.exp+int64(x.lo.BitLen()), y.exp+int64(y.lo.BitLen())); order != 0 {
		return sign * order
	}
	w := borrow()
	defer workspaces.Put(w)
	exp := min(x.exp, y.exp)
	return w.a.Lsh(&x.lo, uint(x.exp-exp)).Cmp(w.b.Lsh(&y.lo, uint(y.exp-exp)))
}

// Less answers x < y.
func (x Big) Less(y Big) Truth {
	if !x.Defined() || !y.Defined() {
		return Unknown
	}
	if y.isZero() && x.lo.Sign() >= 0 {
		return No
	}
	if compare(x.Upper(), y.Lower()) < 0 {
		return Yes
	}
	return decide(false, compare(x.Lower(), y.Upper()) >= 0)
}

// LessEq answers x ≤ y.
func (x Big) LessEq(y Big) Truth { return y.Less(x).Not() }

// Narrow reports whether x is certainly no wider than 2^−n, outright or relative to its least absolute value.
func (x Big) Narrow(n uint, relative bool) bool {
	if !x.Defined() || x.width == 0 {
		return x.Defined()
	}
	reach := int64(bits.Len64(x.width)) + int64(min(n, 2*maxExp)) // width·2ⁿ < 2^reach
	if !relative {
		return x.exp+reach <= 0
	}
	if x.lo.Sign() < 0 {
		x = x.Neg()
	}
	return x.lo.Sign() > 0 && int64(x.lo.BitLen()) > reach
}
