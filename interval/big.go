package interval

import (
	"cmp"
	"math/big"
	"math/bits"
	"sync"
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

// workspace lends an operation its temporaries, so that only the result is allocated.
type workspace struct{ lo, hi, a, b, c, d big.Int }

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func borrow() *workspace { return workspaces.Get().(*workspace) }

// outward rounds [w.lo, w.hi]·2^exp to prec bits, as tightly as can be, and gives the workspace back.
func (w *workspace) outward(exp int64, prec uint) Big {
	shift := w.excess(w.a.Sub(&w.hi, &w.lo), exp, prec)
	w.lo.Rsh(&w.lo, shift) // an arithmetic shift rounds down
	w.hi.Sub(shiftUp(&w.hi, shift), &w.lo)
	return w.finish(exp+int64(shift), 0, prec)
}

// spanning is outward for the interval from w.lo of width w.hi. It never forms the upper end, which saves
// several passes over the digits and may cost one unit in the last place.
func (w *workspace) spanning(exp int64, prec uint) Big {
	shift := w.excess(&w.hi, exp, prec)
	if shiftUp(&w.hi, shift); inexact(&w.lo, shift) {
		w.hi.Add(&w.hi, bigOne)
	}
	return w.finish(exp, shift, prec)
}

// excess is how many bits to drop, so that w.lo, the width and the exponent all fit.
func (w *workspace) excess(width *big.Int, exp int64, prec uint) uint {
	drop := max(w.lo.BitLen()-int(prec), width.BitLen()-min(int(prec), widthBits), 0)
	return uint(max(int64(drop), -maxExp-exp))
}

// finish makes the result from w.lo, which has yet to be shifted, and the final width in w.hi.
func (w *workspace) finish(exp int64, shift, prec uint) (x Big) {
	if exp += int64(shift); w.lo.Sign() == 0 && w.hi.Sign() == 0 {
		x.prec = prec
	} else if exp <= maxExp {
		x.lo.Rsh(&w.lo, shift)
		x.width, x.exp, x.prec = w.hi.Uint64(), exp, prec
	}
	workspaces.Put(w)
	return x
}

// inexact reports whether n/2ˢ is not an integer.
func inexact(n *big.Int, s uint) bool { return s > 0 && n.Sign() != 0 && n.TrailingZeroBits() < s }

// shiftUp sets n to ⌈n/2ˢ⌉.
func shiftUp(n *big.Int, s uint) *big.Int {
	if s == 0 {
		return n
	}
	up := inexact(n, s)
	if n.Rsh(n, s); up {
		n.Add(n, bigOne)
	}
	return n
}

// bounds sets lo and hi to the endpoints of x in units of 2^exp, rounded outward.
func (x Big) bounds(lo, hi *big.Int, exp int64) {
	hi.Add(hi.SetUint64(x.width), &x.lo)
	if shift := x.exp - exp; shift >= 0 {
		lo.Lsh(&x.lo, uint(shift))
		hi.Lsh(hi, uint(shift))
	} else {
		lo.Rsh(&x.lo, uint(-shift))
		shiftUp(hi, uint(-shift))
	}
}

// load borrows a workspace that holds the endpoints of x, in units of 2^x.exp.
func (x Big) load() *workspace {
	w := borrow()
	x.bounds(&w.lo, &w.hi, x.exp)
	return w
}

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

// Max encloses the larger of x and y.
func (x Big) Max(y Big) Big {
	if !x.Defined() || !y.Defined() {
		return Big{}
	}
	if compare(x, y) < 0 {
		x, y = y, x
	}
	if top := y.Upper(); compare(x.Upper(), top) < 0 {
		return x.Hull(top)
	}
	return x.Big(max(x.prec, y.prec))
}

// Min encloses the smaller of x and y.
func (x Big) Min(y Big) Big { return x.Neg().Max(y.Neg()).Neg() }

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
	if compare(x.Upper(), y) < 0 {
		return Yes
	}
	return decide(false, compare(x, y.Upper()) >= 0)
}

// LessEq answers x ≤ y.
func (x Big) LessEq(y Big) Truth { return y.Less(x).Not() }

// Narrow reports whether x is certainly no wider than 2^−n, outright or relative to its least absolute value.
func (x Big) Narrow(n uint, relative bool) bool {
	if !x.Defined() || x.width == 0 {
		return x.Defined()
	}
	reach := int64(bits.Len64(x.width)) + int64(n) // width·2ⁿ < 2^reach
	if !relative {
		return x.exp+reach <= 0
	}
	if x.lo.Sign() < 0 {
		x = x.Neg()
	}
	return x.lo.Sign() > 0 && int64(x.lo.BitLen()) > reach
}
