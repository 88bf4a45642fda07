package interval

import (
	"math/big"
	"sync"
)

// setRounded sets z, whose sign is already set, to the interval from near of that width, both in units of 2^exp.
// near is trimmed, and may be in z's room.
func (z *Big) setRounded(near nat, width reach, exp int64, prec uint32) {
	size := near.bitLen()
	drop := excess(size, width.top(), exp, uint(prec))
	switch {
	case size == 0 && width.n == 0:
		*z = Big{prec: prec}
		return
	case exp+drop > maxExp:
		*z = Big{}
		return
	}
	z.out, z.exp, z.prec = width.in(drop), exp+drop, prec
	if near.losesBits(drop) {
		z.out++
	}
	z.setNear(near, size, drop)
}

// excess is how many bits to drop, so that an end and a width with that many bits, and the exponent, all fit.
func excess(end, width, exp int64, prec uint) int64 {
	return max(end-int64(prec), width-min(int64(prec), widthBits), -maxExp-exp, 0)
}

// setAcrossZero sets z, whose sign is already set, to [−back, out]·2^exp, for back > 0.
func (z *Big) setAcrossZero(back, out uint64, exp int64, prec uint32) {
	if out == 0 {
		back, out, z.neg = 0, back, !z.neg
	}
	drop := excess(0, reach{back + out, 0}.top(), exp, uint(prec))
	if exp+drop > maxExp {
		*z = Big{}
		return
	}
	z.back, z.out, z.exp, z.prec = reach{back, 0}.in(drop), reach{out, 0}.in(drop), exp+drop, prec
}

// workspace lends its temporaries to an operation that works on both ends, in math/big.
type workspace struct {
	lo, hi, a, b, c, d big.Int
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func borrow() *workspace { return workspaces.Get().(*workspace) }

// outward rounds [w.lo, w.hi]·2^exp to prec bits, as tightly as can be, and gives the workspace back.
// The result is undefined if the precision or the exponent is out of range.
func (w *workspace) outward(exp int64, prec uint) (z Big) {
	defer workspaces.Put(w)
	if !validPrec(prec) {
		return z
	}
	lo, hi, width := &w.lo, &w.hi, &w.a
	if lo.Sign() < 0 && hi.Sign() <= 0 {
		lo, hi, z.neg = hi.Neg(hi), lo.Neg(lo), true
	}
	drop := excess(int64(lo.BitLen()), int64(width.Sub(hi, lo).BitLen()), exp, prec)
	lo.Rsh(lo, uint(drop)) // an arithmetic shift rounds down
	shiftUp(hi, uint(drop))
	switch {
	case hi.Sign() == 0:
		return Big{prec: uint32(prec)}
	case exp+drop > maxExp:
		return Big{}
	case lo.Sign() < 0:
		z.back, z.out = lo.Neg(lo).Uint64(), hi.Uint64()
	default:
		z.out = width.Sub(hi, lo).Uint64()
		z.setNear(lo.Bits(), int64(lo.BitLen()), 0)
	}
	z.exp, z.prec = exp+drop, uint32(prec)
	return z
}

// inexact reports whether n/2ˢ is not an integer.
func inexact(n *big.Int, s uint) bool { return s > 0 && n.Sign() != 0 && n.TrailingZeroBits() < s }

// shiftUp sets n to ⌈n/2ˢ⌉.
func shiftUp(n *big.Int, s uint) {
	if s == 0 {
		return
	}
	up := inexact(n, s)
	n.Rsh(n, s)
	if up {
		n.Add(n, bigOne)
	}
}

// bounds sets lo and hi to the endpoints of x in units of 2^exp, rounded outward.
func (x *Big) bounds(lo, hi *big.Int, exp int64) {
	near, far := lo, hi
	if x.neg {
		near, far = hi, lo
	}
	far.Add(far.SetUint64(x.out), x.near().toInt(near))
	if x.back != 0 {
		near.SetInt64(-int64(x.back))
	}
	if x.neg {
		near.Neg(near)
		far.Neg(far)
	}
	if shift := x.exp - exp; shift >= 0 {
		lo.Lsh(lo, uint(shift))
		hi.Lsh(hi, uint(shift))
	} else {
		lo.Rsh(lo, uint(-shift))
		shiftUp(hi, uint(-shift))
	}
}

// load borrows a workspace that holds the endpoints of x, in units of 2^x.exp.
func (x *Big) load() *workspace {
	w := borrow()
	x.bounds(&w.lo, &w.hi, x.exp)
	return w
}
