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

// outward rounds [w.lo, w.hi]·2^exp to prec bits, and gives the workspace back.
func (w *workspace) outward(exp int64, prec uint) Big {
	defer workspaces.Put(w)
	bits := max(w.lo.BitLen(), w.hi.BitLen())
	if bits == 0 {
		return Big{prec: prec}
	}
	excess := max(bits-int(prec), w.a.Sub(&w.hi, &w.lo).BitLen()-widthBits, 0)
	shift := max(int64(excess), -maxExp-exp)
	if exp+shift > maxExp {
		return Big{}
	}
	x := Big{exp: exp + shift, prec: prec}
	x.lo.Rsh(&w.lo, uint(shift)) // an arithmetic shift rounds down
	x.width = w.a.Sub(shiftUp(&w.hi, uint(shift)), &x.lo).Uint64()
	return x
}

// shiftUp sets n to ⌈n/2ˢ⌉.
func shiftUp(n *big.Int, s uint) *big.Int {
	inexact := n.Sign() != 0 && n.TrailingZeroBits() < s
	if n.Rsh(n, s); inexact {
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

// combine brings x and y to a common unit, in (lo, hi) and (a, b), and rounds what op leaves in (lo, hi).
func (x Big) combine(y Big, op func(*workspace)) Big {
	if !x.Defined() || !y.Defined() {
		return Big{}
	}
	prec := max(x.prec, y.prec)
	// Bits far below the larger operand are rounded away first, so 1 + 2⁻¹⁰⁰⁰⁰⁰⁰⁰⁰⁰ is cheap.
	exp := max(min(x.exp, y.exp), max(x.Log2Above(), y.Log2Above())-int64(prec)-8)
	w := borrow()
	x.bounds(&w.lo, &w.hi, exp)
	y.bounds(&w.a, &w.b, exp)
	op(w)
	return w.outward(exp, prec)
}

// Add encloses x + y.
func (x Big) Add(y Big) Big {
	return x.combine(y, func(w *workspace) {
		w.lo.Add(&w.lo, &w.a)
		w.hi.Add(&w.hi, &w.b)
	})
}

// Sub encloses x − y.
func (x Big) Sub(y Big) Big {
	return x.combine(y, func(w *workspace) {
		w.lo.Sub(&w.lo, &w.b)
		w.hi.Sub(&w.hi, &w.a)
	})
}

// Hull contains both x and y.
func (x Big) Hull(y Big) Big {
	return x.combine(y, func(w *workspace) {
		w.include(&w.a)
		w.include(&w.b)
	})
}

// include extends [w.lo, w.hi] to hold n.
func (w *workspace) include(n *big.Int) {
	if n.Cmp(&w.lo) < 0 {
		w.lo.Set(n)
	}
	if n.Cmp(&w.hi) > 0 {
		w.hi.Set(n)
	}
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
	// The extremes are among the four corners (x.lo + i·x.width)(y.lo + j·y.width), with i, j ∈ {0, 1}.
	w := borrow()
	w.a.Mul(&x.lo, &y.lo)
	w.lo.Set(&w.a)
	w.b.Mul(&y.lo, w.d.SetUint64(x.width))
	w.c.Add(&x.lo, &w.d)
	w.hi.Mul(&w.c, w.d.SetUint64(y.width))
	w.hi.Add(w.hi.Add(&w.hi, &w.b), &w.a)
	if x.lo.Sign() < 0 || y.lo.Sign() < 0 { // otherwise corners (0, 0) and (1, 1) are the extremes
		w.c.Set(&w.hi)
		w.hi.Set(&w.a)
		w.include(&w.c)
		w.include(w.b.Add(&w.b, &w.a))
		w.include(w.c.Add(w.c.Mul(&x.lo, &w.d), &w.a))
	}
	return w.outward(x.exp+y.exp, max(x.prec, y.prec))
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
