package interval

import (
	"math/big"
	"math/bits"
	"slices"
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
	// inner is the end nearer to 0, as a point, where the shared unit has rounded that end to 0. So [1e-30, 1] is
	// still positive. An operation that ignores it only works on a larger interval.
	inner *Big
}

// widthBits leaves room in a uint64 for the width to be rounded up.
const widthBits = 62

var bigOne = big.NewInt(1)

func (x Big) isZero() bool { return x.lo.Sign() == 0 && x.width == 0 }

func (x *Big) positive() bool { return x.lo.Sign() > 0 || x.lo.Sign() == 0 && x.inner != nil }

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

// Big encloses x at a working precision of prec bits.
func (x Big) Big(prec uint) Big {
	switch {
	case !x.Defined() || !validPrec(prec):
		return Big{}
	case prec >= x.prec:
		x.prec = prec
		return x
	}
	return x.load().outward(x.exp, prec).keepingSign(&x, &x)
}

// reachesZero reports whether x has a width, and 0 is one of the ends that lo and width give.
func (x *Big) reachesZero() bool {
	return x.width != 0 && x.lo.IsInt64() && (x.lo.Sign() == 0 || x.lo.Int64() == -int64(x.width))
}

// keepingSign is for an x that is the hull of a and b, rounded outward. If only that rounding has made x reach 0,
// it records the true end.
func (x Big) keepingSign(a, b *Big) Big {
	if !x.reachesZero() {
		return x
	}
	var inner Big
	if x.lo.Sign() == 0 {
		inner = slices.MinFunc([]Big{a.Lower(), b.Lower()}, compare)
	} else {
		inner = slices.MaxFunc([]Big{a.Upper(), b.Upper()}, compare)
	}
	if inner.lo.Sign() != 0 {
		x.inner = &inner
	}
	return x
}

// offset is the point n units above the lower endpoint.
func (x Big) offset(n uint64) Big {
	if n == 0 {
		return Big{lo: x.lo, exp: x.exp, prec: x.prec}
	}
	point := Big{exp: x.exp, prec: x.prec}
	point.lo.Add(&x.lo, new(big.Int).SetUint64(n))
	return point
}

// Lower is the lower endpoint, as a point.
func (x Big) Lower() Big {
	if x.inner != nil && x.lo.Sign() == 0 {
		return x.innerEnd()
	}
	return x.offset(0)
}

// Upper is the upper endpoint, as a point.
func (x Big) Upper() Big {
	if x.inner != nil && x.lo.Sign() < 0 {
		return x.innerEnd()
	}
	return x.offset(x.width)
}

func (x Big) innerEnd() Big { return Big{lo: x.inner.lo, exp: x.inner.exp, prec: x.prec} }

// Mid is a point near the middle of x.
func (x Big) Mid() Big { return x.offset(x.width / 2) }

// Neg encloses −x.
func (x Big) Neg() Big {
	y := Big{width: x.width, exp: x.exp, prec: x.prec}
	y.lo.Add(&x.lo, new(big.Int).SetUint64(x.width))
	y.lo.Neg(&y.lo)
	if x.inner != nil {
		inner := x.inner.Neg()
		y.inner = &inner
	}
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
	const guardBits = 64
	finest := max(x.Log2Above(), y.Log2Above()) - int64(prec) - guardBits
	return max(min(x.exp, y.exp), finest), prec
}

// aligned returns the lower end of x in units of 2^exp, and sets width. It may use spare to hold the end.
func (x *Big) aligned(spare, width *big.Int, exp int64) *big.Int {
	width.SetUint64(x.width)
	switch shift := x.exp - exp; {
	case shift > 0:
		width.Lsh(width, uint(shift))
		return spare.Lsh(&x.lo, uint(shift))
	case shift < 0:
		shiftUp(width, uint(-shift))
		if inexact(&x.lo, uint(-shift)) {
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
	lo, width, yWidth := &w.lo, &w.hi, &w.d
	xLo := x.aligned(&w.a, width, exp)
	yLo := y.aligned(&w.b, yWidth, exp)
	width.Add(width, yWidth)
	if subtract {
		lo.Sub(xLo, yLo)
		lo.Sub(lo, yWidth)
	} else {
		lo.Add(xLo, yLo)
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
	yLo, yHi := &w.a, &w.b
	y.bounds(yLo, yHi, exp)
	if yLo.Cmp(&w.lo) < 0 {
		w.lo.Set(yLo)
	}
	if yHi.Cmp(&w.hi) > 0 {
		w.hi.Set(yHi)
	}
	return w.outward(exp, prec).keepingSign(&x, &y)
}

// Mul encloses x·y.
func (x Big) Mul(y Big) Big {
	if !x.Defined() || !y.Defined() {
		return Big{}
	}
	// A product is (a + i)(b + j) = ab + i·b + j·(a + i), for i and j from 0 to the widths. Each of the last two
	// terms spans its width times |b| or |a| + i, and lowers the end only if b or a is negative.
	w := borrow()
	lo, width, term, xWidth, yWidth := &w.lo, &w.hi, &w.a, &w.c, &w.d
	lo.Mul(&x.lo, &y.lo)
	width.SetUint64(0)
	xWidth.SetUint64(x.width)
	if x.width != 0 {
		width.Mul(&y.lo, xWidth)
		if y.lo.Sign() < 0 {
			lo.Add(lo, width)
			width.Neg(width)
		}
	}
	if y.width != 0 {
		yWidth.SetUint64(y.width)
		term.Mul(&x.lo, yWidth)
		if x.lo.Sign() < 0 {
			lo.Add(lo, term)
			term.Neg(term)
		}
		width.Add(width, term)
		term.Mul(xWidth, yWidth)
		width.Add(width, term)
	}
	return w.spanning(x.exp+y.exp, max(x.prec, y.prec))
}

// Inv encloses 1/x. It is undefined if x contains 0.
func (x Big) Inv() Big {
	switch {
	case !x.positive():
		if y := x.Neg(); y.positive() {
			return y.Inv().Neg()
		}
		return Big{}
	case x.wide():
		return x.Upper().Inv().Hull(x.Lower().Inv())
	}
	w := x.load()
	lo, hi, numerator, remainder, growth := &w.lo, &w.hi, &w.a, &w.b, &w.c
	k := int64(x.prec) + int64(hi.BitLen())
	numerator.Lsh(bigOne, uint(k))
	lo.QuoRem(numerator, hi, remainder)
	// With q = ⌈2ᵏ/hi⌉, the upper end 2ᵏ/lo = (2ᵏ/hi)(1 + width/lo) is at most q + ⌈q·width/lo⌉.
	roundUp(hi.Set(lo), remainder)
	numerator.Mul(hi, w.d.SetUint64(x.width))
	growth.QuoRem(numerator, &x.lo, remainder)
	hi.Add(hi, roundUp(growth, remainder))
	return w.outward(-k-x.exp, x.prec)
}

// Div encloses x/y.
func (x Big) Div(y Big) Big { return x.Mul(y.Big(max(x.prec, y.prec)).Inv()) }
