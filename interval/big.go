package interval

import (
	"math/big"
	"math/bits"
)

// Big is the interval from lo·2^exp to (lo + width)·2^exp. The endpoints share their digits, so an operation
// costs one long product instead of two, and digits that the width has swamped are dropped.
//
// A result has the larger precision of its operands. The zero value is undefined, and so is overflow.
type Big struct {
	lo    big.Int // never changed once set
	width uint64
	exp   int64
	prec  uint
}

const (
	widthBits = 62
	maxExp    = 1 << 61
)

var bigOne = big.NewInt(1)

func (x Big) isZero() bool { return x.lo.Sign() == 0 && x.width == 0 }

// Log2Above is an exponent with |x| < 2^Log2Above. It is too large by at most 2 unless x is wide.
func (x Big) Log2Above() int64 {
	if x.isZero() {
		return -maxExp
	}
	return x.exp + int64(max(x.lo.BitLen(), bits.Len64(x.width))) + 1
}

// Defined reports whether x is known to exist.
func (x Big) Defined() bool { return x.prec != 0 }

// Prec is the working precision in bits.
func (x Big) Prec() uint { return x.prec }

// Big encloses x at a working precision of prec ≥ 1 bits.
func (x Big) Big(prec uint) Big {
	switch {
	case !x.Defined():
		return x
	case prec >= x.prec:
		x.prec = prec
		return x
	}
	return x.load().outward(x.exp, prec)
}

// offset is the point n units above the lower endpoint.
func (x Big) offset(n uint64) Big {
	point := Big{lo: x.lo, exp: x.exp, prec: x.prec}
	if n != 0 {
		point.lo = big.Int{}
		point.lo.Add(&x.lo, new(big.Int).SetUint64(n))
	}
	return point
}

// Lower is the lower endpoint, as a point.
func (x Big) Lower() Big { return x.offset(0) }

// Upper is the upper endpoint, as a point.
func (x Big) Upper() Big { return x.offset(x.width) }

// Mid is a point near the middle of x.
func (x Big) Mid() Big { return x.offset(x.width / 2) }

// Neg encloses −x.
func (x Big) Neg() Big {
	y := Big{width: x.width, exp: x.exp, prec: x.prec}
	y.lo.Neg(y.lo.Add(&x.lo, new(big.Int).SetUint64(x.width)))
	return y
}

// Abs encloses |x|.
func (x Big) Abs() Big {
	if x.lo.Sign() >= 0 {
		return x
	}
	return x.Max(x.Neg()).Max(Big{prec: x.prec})
}

// commonUnit is the exponent in which to add or compare x and y. Bits far below the larger one are rounded away
// first, so 1 + 2⁻¹⁰⁰⁰⁰⁰⁰⁰⁰⁰ is cheap.
func commonUnit(x, y *Big) (exp int64, prec uint) {
	prec = max(x.prec, y.prec)
	return max(min(x.exp, y.exp), max(x.Log2Above(), y.Log2Above())-int64(prec)-64), prec
}

// aligned returns the lower end of x in units of 2^exp, and sets width. It may use spare to hold the end.
func (x *Big) aligned(spare, width *big.Int, exp int64) *big.Int {
	width.SetUint64(x.width)
	switch shift := x.exp - exp; {
	case shift > 0:
		width.Lsh(width, uint(shift))
		return spare.Lsh(&x.lo, uint(shift))
	case shift < 0:
		if shiftUp(width, uint(-shift)); inexact(&x.lo, uint(-shift)) {
			width.Add(width, bigOne)
		}
		return spare.Rsh(&x.lo, uint(-shift))
	}
	return &x.lo
}

// Add encloses x + y.
func (x Big) Add(y Big) Big { return x.addOrSub(&y, false) }

// Sub encloses x − y.
func (x Big) Sub(y Big) Big { return x.addOrSub(&y, true) }

func (x *Big) addOrSub(y *Big, subtract bool) Big {
	if !x.Defined() || !y.Defined() {
		return Big{}
	}
	exp, prec := commonUnit(x, y)
	w := borrow()
	a, b := x.aligned(&w.a, &w.hi, exp), y.aligned(&w.b, &w.d, exp)
	if w.hi.Add(&w.hi, &w.d); subtract {
		w.lo.Sub(w.lo.Sub(a, b), &w.d)
	} else {
		w.lo.Add(a, b)
	}
	return w.spanning(exp, prec)
}

// Hull contains both x and y.
func (x Big) Hull(y Big) Big {
	if !x.Defined() || !y.Defined() {
		return Big{}
	}
	exp, prec := commonUnit(&x, &y)
	w := borrow()
	x.bounds(&w.lo, &w.hi, exp)
	if y.bounds(&w.a, &w.b, exp); w.a.Cmp(&w.lo) < 0 {
		w.lo.Set(&w.a)
	}
	if w.b.Cmp(&w.hi) > 0 {
		w.hi.Set(&w.b)
	}
	return w.outward(exp, prec)
}

// Mul encloses x·y.
func (x Big) Mul(y Big) Big {
	if !x.Defined() || !y.Defined() {
		return Big{}
	}
	// A product is (a + i)(b + j) = ab + i·b + j·(a + i), for i and j from 0 to the widths. Each of the last two
	// terms spans its width times |b| or |a| + i, and lowers the end only if b or a is negative.
	w := borrow()
	w.lo.Mul(&x.lo, &y.lo)
	w.hi.SetUint64(0)
	if x.width != 0 {
		if w.hi.Mul(&y.lo, w.d.SetUint64(x.width)); y.lo.Sign() < 0 {
			w.lo.Add(&w.lo, &w.hi)
			w.hi.Neg(&w.hi)
		}
	}
	if y.width != 0 {
		if w.a.Mul(&x.lo, w.d.SetUint64(y.width)); x.lo.Sign() < 0 {
			w.lo.Add(&w.lo, &w.a)
			w.a.Neg(&w.a)
		}
		w.hi.Add(w.hi.Add(&w.hi, &w.a), w.b.Mul(&w.d, w.c.SetUint64(x.width)))
	}
	return w.spanning(x.exp+y.exp, max(x.prec, y.prec))
}

// Inv encloses 1/x. It is undefined if x contains 0.
func (x Big) Inv() Big {
	if x.lo.Sign() <= 0 {
		if y := x.Neg(); y.lo.Sign() > 0 {
			return y.Inv().Neg()
		}
		return Big{}
	}
	w := x.load()
	k := int64(x.prec) + int64(w.hi.BitLen())
	w.lo.QuoRem(w.a.Lsh(bigOne, uint(k)), &w.hi, &w.b)
	// With q = ⌈2ᵏ/hi⌉, the upper end 2ᵏ/lo = (2ᵏ/hi)(1 + width/lo) is at most q + ⌈q·width/lo⌉.
	w.hi.Add(&w.lo, w.c.SetInt64(int64(w.b.Sign())))
	w.c.QuoRem(w.a.Mul(&w.hi, w.d.SetUint64(x.width)), &x.lo, &w.b)
	w.hi.Add(w.hi.Add(&w.hi, &w.c), w.d.SetInt64(int64(w.b.Sign())))
	return w.outward(-k-x.exp, x.prec)
}

// Div encloses x/y.
func (x Big) Div(y Big) Big { return x.Mul(y.Big(max(x.prec, y.prec)).Inv()) }
