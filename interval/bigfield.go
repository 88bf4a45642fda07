package interval

import (
	"math/big"
	"math/bits"
)

// Add encloses x + y.
func (x Big) Add(y Big) (z Big) {
	z.setSum(&x, &y, y.neg)
	return z
}

// Sub encloses x − y.
func (x Big) Sub(y Big) (z Big) {
	z.setSum(&x, &y, !y.neg)
	return z
}

// setSum takes y to have the sign given.
func (z *Big) setSum(x, y *Big, yNeg bool) {
	if x.prec == 0 || y.prec == 0 {
		return
	}
	xNeg, top, yTop := x.neg, x.top(), y.top()
	if top < yTop { // so that each near is below 2^(top − 1)
		x, y, xNeg, yNeg, top, yTop = y, x, yNeg, xNeg, yTop, top
	}
	// Any unit is sound if it leaves room for the widths. This one leaves the larger term prec bits, so that the sum
	// rarely needs rounding again, and one more where the terms may cancel, so that nothing is lost.
	prec, subtract := max(x.prec, y.prec), xNeg != yNeg
	unit := top - 1 - int64(prec)
	if subtract && yTop == top-1 {
		unit--
	}
	unit = max(unit, min(x.exp, y.exp))
	unit = y.roomForWidth(x.roomForWidth(unit))

	// The result runs from sum − back to sum + out. What lies out from a term of the other sign lies back from it.
	sum := z.room(max(top-unit, 1))
	a, back, out := x.near(), x.back, x.out
	if unit != x.exp { // usually x is in that unit already
		sum.fill(a, x.exp-unit)
		a = sum
		back, out = x.widthIn(unit)
	}
	yBack, yOut := y.widthIn(unit)
	if subtract {
		yBack, yOut = yOut, yBack
	}
	back, out, z.neg = back+yBack, out+yOut, xNeg
	if sum.setShiftedSum(a, y.near(), y.exp-unit, subtract) { // y was the larger
		sum.negate()
		back, out, z.neg = out, back, yNeg
	}
	if low := uint64(sum[0]); low < back && len(sum.trimmed()) <= 1 {
		z.setAcrossZero(back-low, out+low, unit, prec)
		return
	}
	sum.subWord(uint(back))
	sum, width := sum.trimmed(), back+out
	if size := sum.bitLen(); size > widthBits && size <= int64(prec) && width < 1<<widthBits && unit <= maxExp {
		z.size, z.out, z.exp, z.prec = uint32(size), width, unit, prec
		return
	}
	z.setRounded(sum, reach{width, 0}, unit, prec)
}

// roomForWidth raises a unit until the width of x, in that unit, is as short as the width of a Big must be.
func (x *Big) roomForWidth(unit int64) int64 {
	if unit >= x.exp || x.width() == 0 {
		return unit
	}
	return max(unit, x.exp+int64(bits.Len64(x.width()))-widthBits)
}

// widthIn is back and out in such a unit, once near has been rounded down to it.
func (x *Big) widthIn(unit int64) (back, out uint64) {
	if x.back != 0 {
		back = reach{x.back, x.exp}.in(unit)
	}
	out = reach{x.out, x.exp}.in(unit)
	if x.near().losesBits(unit - x.exp) {
		out++
	}
	return back, out
}

// Mul encloses x·y.
func (x Big) Mul(y Big) (z Big) {
	z.setProduct(&x, &y, max(x.prec, y.prec))
	return z
}

func (z *Big) setProduct(x, y *Big, prec uint32) {
	if x.back == 0 && y.back != 0 {
		x, y = y, x
	}
	switch {
	case x.prec == 0 || y.prec == 0:
		return
	case x.back != 0: // each side of 0 is taken apart
		one := Big{out: x.out, exp: x.exp, prec: x.prec, neg: x.neg}
		other := Big{out: x.back, exp: x.exp, prec: x.prec, neg: !x.neg}
		*z = one.Mul(*y).Hull(other.Mul(*y)).Big(uint(prec))
		return
	}
	// A product is (a + i)(b + j) = ab + i·(b + j) + j·a, for i and j from 0 to the widths. No term is negative.
	a, b := x.near(), y.near()
	width := reach{x.out, 0}.times(y.far()).plus(reach{y.out, 0}.times(a.above(int64(x.size))))

	// The columns that lie more than a word and a byte below the bits to keep are left out, and may add to the width.
	skip := max(int(int64(x.size)+int64(y.size)-int64(prec)-8)/wordBits-1, 0)
	if len(a) == 0 || len(b) == 0 { // there are no columns, and a product with 0 stays exact
		skip = 0
	}
	width.exp -= int64(skip * wordBits)
	if a.zeroWords()+b.zeroWords() < skip {
		width = width.plus(reach{uint64(skip), wordBits})
	}
	var room [shortWords + 4]big.Word
	z.neg = x.neg != y.neg
	z.setRounded(nat(room[:]).mulHigh(a, b, skip), width, x.exp+y.exp+int64(skip*wordBits), prec)
}

// far bounds near + out.
func (x *Big) far() reach {
	r := x.near().above(int64(x.size))
	r.n += reach{x.out, 0}.in(r.exp)
	return r
}

// Inv encloses 1/x. It is undefined if x contains 0.
func (x Big) Inv() (z Big) {
	z.setInv(&x)
	return z
}

func (z *Big) setInv(x *Big) {
	switch lower, upper := x.signs(); {
	case lower != upper || lower == 0:
		return
	case x.wide():
		*z = x.Upper().Inv().Hull(x.Lower().Inv())
		return
	}
	// The quotient q = ⌊2ᵏ/a⌋ is at most 2^size, and has no more digits than the width of x leaves meaningful.
	a := x.near()
	size := int64(x.prec) + 2
	if x.out != 0 {
		size = min(size, int64(x.size)-int64(bits.Len64(x.out))+widthBits-3)
	}
	k := size + int64(x.size) - 1
	var room [3*shortWords + 2]big.Word
	q, exact := nat(room[:]).reciprocal(a, k)

	// The lower end 2ᵏ/(a + out) is at least (2ᵏ/a)(1 − out/a), which rises with 2ᵏ/a, and so is at least q − q·out/a.
	// The last term is below 2^(widthBits − 2) by the choice of size. The upper end 2ᵏ/a is below q + 1.
	n, exp := a.leading(int64(x.size))
	width := q.above(q.bitLen()).times(reach{x.out, 0}).over(n, exp).in(0)
	q.subWord(uint(width))
	if !exact {
		width++
	}
	z.neg = x.neg
	z.setRounded(q.trimmed(), reach{width, 0}, -k-x.exp, x.prec)
}

// Div encloses x/y.
func (x Big) Div(y Big) Big { return x.Mul(y.Big(uint(max(x.prec, y.prec))).Inv()) }
