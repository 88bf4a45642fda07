package interval

import (
	"math/big"
	"math/bits"
	"slices"
)

// Big is an interval whose ends share their digits, so that an operation costs one long product instead of two,
// and digits that the width has swamped are dropped. Up to 440 bits, sums, products, quotients and roots allocate nothing.
//
// A result has the larger precision of its operands. The zero value is undefined, and so is overflow.
type Big struct {
	// In units of 2^exp it runs from near − back to near + out, and is then negated if neg is set. back is 0 unless
	// the interval has 0 inside, and then near is 0. Together out and back are below 2⁶¹.
	out, back uint64
	exp       int64
	prec      uint32
	// near has size bits. They are in short unless there is a long, which is never changed.
	size  uint32
	short [shortWords]big.Word
	long  *nat
	neg   bool
	// inner is the size of the end nearer to 0, as a point, where the shared unit has rounded that end to 0. So
	// [1e-30, 1] is still positive. An operation that ignores it only works on a larger interval.
	inner *Big
}

const shortWords = 7

var bigOne = big.NewInt(1)

func (x *Big) near() nat {
	words := x.short[:]
	if x.long != nil {
		words = *x.long
	}
	return words[:wordsFor(int64(x.size))]
}

// room is where a Big in the making can keep a near of that many bits, or fewer than it had.
func (z *Big) room(bits int64) nat {
	words := wordsFor(bits)
	if z.long == nil {
		if words <= shortWords {
			return z.short[:words]
		}
		long := make(nat, words)
		z.long = &long
	}
	return (*z.long)[:words]
}

// setNear sets near to n without its lowest drop bits. size is the length of n in bits, and n may be in z's room.
func (z *Big) setNear(n nat, size, drop int64) {
	size = max(size-drop, 0)
	z.size = uint32(size)
	z.room(size).fill(n, -drop)
}

func (x *Big) width() uint64 { return x.out + x.back }

func (x *Big) isZero() bool { return x.size == 0 && x.width() == 0 }

// signs gives the signs of the lower and upper ends.
func (x *Big) signs() (lower, upper int) {
	switch {
	case x.back != 0:
		return -1, 1
	case x.size != 0 || x.inner != nil:
		lower, upper = 1, 1
	case x.out != 0:
		upper = 1
	}
	if x.neg {
		return -upper, -lower
	}
	return lower, upper
}

// Log2Above is an exponent with |x| < 2^Log2Above. It is too large by at most 2 unless x is wide.
func (x Big) Log2Above() int64 { return x.top() }

func (x *Big) top() int64 {
	switch {
	case x.size >= wordBits: // the usual case, in which the width is shorter
		return x.exp + int64(x.size) + 1
	case x.isZero():
		return -maxExp
	}
	return x.exp + max(int64(x.size), int64(bits.Len64(x.width()))) + 1
}

// Defined reports whether x is known to exist.
func (x Big) Defined() bool { return x.prec != 0 }

// Prec is the working precision in bits.
func (x Big) Prec() uint { return uint(x.prec) }

// Big encloses x at a working precision of prec bits.
func (x Big) Big(prec uint) Big {
	switch {
	case x.prec == 0 || !validPrec(prec):
		return Big{}
	case prec >= uint(x.prec):
		x.prec = uint32(prec)
		return x
	}
	return x.load().outward(x.exp, prec).keepingSign(&x, &x)
}

// keepingSign is for an x that is the hull of a and b, rounded outward. If only that rounding has made x reach 0,
// it records the true end.
func (x Big) keepingSign(a, b *Big) Big {
	if x.size != 0 || x.back != 0 || x.out == 0 {
		return x
	}
	inner := slices.MinFunc([]Big{a.Abs().Lower(), b.Abs().Lower()}, compare)
	if !inner.isZero() {
		x.inner = &inner
	}
	return x
}

// point is the point n units out from near, or back from it if that is 0.
func (x *Big) point(n int64) (z Big) {
	near := z.room(max(int64(x.size), wordBits-1) + 1)
	near.setPlus(x.near(), uint(max(n, -n)))
	z.size = uint32(near.trimmed().bitLen())
	z.exp, z.prec, z.neg = x.exp, x.prec, x.neg != (n < 0) && z.size != 0
	return z
}

// end is the upper end of ±x, or the lower one, with the sign of x.
func (x *Big) end(far bool) Big {
	switch {
	case x.width() == 0:
		return *x
	case far:
		return x.point(int64(x.out))
	case x.inner == nil:
		return x.point(-int64(x.back))
	}
	z := *x.inner
	z.prec, z.neg = x.prec, x.neg
	return z
}

// Lower is the lower endpoint, as a point.
func (x Big) Lower() Big { return x.end(x.neg) }

// Upper is the upper endpoint, as a point.
func (x Big) Upper() Big { return x.end(!x.neg) }

// Mid is a point near the middle of x.
func (x Big) Mid() Big { return x.point((int64(x.out) - int64(x.back)) / 2) }

// Neg encloses −x.
func (x Big) Neg() Big {
	x.negate()
	return x
}

func (x *Big) negate() { x.neg = !x.neg && !x.isZero() }

// Abs encloses |x|.
func (x Big) Abs() Big {
	x.neg, x.out, x.back = false, max(x.out, x.back), 0
	return x
}

// Hull contains both x and y.
func (x Big) Hull(y Big) Big {
	if x.prec == 0 || y.prec == 0 {
		return Big{}
	}
	// Bits far below the larger one are rounded away first, so the hull of 1 and 2⁻¹⁰⁰⁰⁰⁰⁰⁰⁰⁰ is cheap.
	const guardBits = 64
	prec := max(x.prec, y.prec)
	exp := max(min(x.exp, y.exp), max(x.top(), y.top())-int64(prec)-guardBits)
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
	return w.outward(exp, uint(prec)).keepingSign(&x, &y)
}
