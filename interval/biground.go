package interval

import (
	"math/big"
	"sync"
)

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
	shiftUp(&w.hi, shift)
	if inexact(&w.lo, shift) {
		w.hi.Add(&w.hi, bigOne)
	}
	return w.finish(exp, shift, prec)
}

// excess is how many bits to drop, so that w.lo, the width and the exponent all fit.
func (w *workspace) excess(width *big.Int, exp int64, prec uint) uint {
	drop := max(w.lo.BitLen()-int(prec), width.BitLen()-min(int(prec), widthBits), 0)
	return uint(max(int64(drop), -maxExp-exp))
}

// finish makes the result from w.lo, which has yet to be shifted, and the final width in w.hi. It is undefined
// if the precision or the exponent is out of range.
func (w *workspace) finish(exp int64, shift, prec uint) (x Big) {
	exp += int64(shift)
	switch {
	case !validPrec(prec):
	case w.lo.Sign() == 0 && w.hi.Sign() == 0:
		x.prec = prec
	case exp <= maxExp:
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
	n.Rsh(n, s)
	if up {
		n.Add(n, bigOne)
	}
	return n
}

// roundUp turns a quotient that was rounded down, with this remainder, into one that is rounded up.
func roundUp(quotient, remainder *big.Int) *big.Int {
	if remainder.Sign() != 0 {
		quotient.Add(quotient, bigOne)
	}
	return quotient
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
