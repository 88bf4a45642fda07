package interval

import (
	"math/big"
	"math/bits"
)

// commonUnit is the exponent in which to add or compare x and y. Bits far below the larger one are rounded away
// first, so 1 + 2⁻¹⁰⁰⁰⁰⁰⁰⁰⁰⁰ is cheap.
func commonUnit(x, y *Big) int64 {
	const guardBits = 64
	finest := max(x.top(), y.top()) - int64(max(x.prec, y.prec)) - guardBits
	return max(min(x.exp, y.exp), finest)
}

// aligned is x in a unit that leaves its width at most widthBits. It may put near in room.
func (x *Big) aligned(room nat, unit int64) (near nat, back, out uint64) {
	near = x.near()
	if unit == x.exp {
		return near, x.back, x.out
	}
	back, out = reach{x.back, x.exp}.in(unit), reach{x.out, x.exp}.in(unit)
	if unit > x.exp && near.losesBits(unit-x.exp) {
		out++
	}
	return room.shifted(near, x.exp-unit), back, out
}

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
	prec := max(x.prec, y.prec)
	widest := max(reach{x.width(), x.exp}.top(), reach{y.width(), y.exp}.top())
	unit := max(commonUnit(x, y), widest-widthBits)
	var stack [2 * (shortWords + 3)]big.Word
	room := nat(stack[:])
	if prec > shortWords*wordBits {
		w := borrow()
		defer workspaces.Put(w)
		w.words = w.words.sized(2 * (wordsFor(int64(prec)) + 3))
		room = w.words
	}
	half := len(room) / 2
	xRoom, yRoom := room[:half:half], room[half:]
	a, aBack, aOut := x.aligned(xRoom, unit)
	b, bBack, bOut := y.aligned(yRoom, unit)

	// The result runs from sum − back to sum + out. What lies out from a term of the other sign lies back from it.
	var sum nat
	var back, out uint64
	switch {
	case x.neg == yNeg:
		sum, back, out, z.neg = xRoom.add(a, b), aBack+bBack, aOut+bOut, x.neg
	case a.less(b):
		sum, back, out, z.neg = xRoom.sub(b, a), bBack+aOut, bOut+aBack, yNeg
	default:
		sum, back, out, z.neg = xRoom.sub(a, b), aBack+bOut, aOut+bBack, x.neg
	}
	if len(sum) <= 1 && uint64(sum.word(0)) < back {
		z.setAcrossZero(back-uint64(sum.word(0)), out+uint64(sum.word(0)), unit, prec)
		return
	}
	if back != 0 {
		sum = sum.sub(sum, nat{big.Word(back)})
	}
	z.setRounded(sum, reach{back + out, 0}, unit, prec)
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
	// A product is (a + i)(b + j) = ab + i·b + j·a + i·j, for i and j from 0 to the widths. No term is negative.
	a, b := x.near(), y.near()
	i, j := reach{x.out, 0}, reach{y.out, 0}
	width := i.times(b.above()).plus(j.times(a.above())).plus(i.times(j))
	var room [2 * shortWords]big.Word
	z.neg = x.neg != y.neg
	z.setRounded(nat(room[:]).mul(a, b), width, x.exp+y.exp, prec)
}

// Inv encloses 1/x. It is undefined if x contains 0.
func (x Big) Inv() (z Big) {
	switch lower, upper := x.signs(); {
	case lower != upper || lower == 0:
		return z
	case x.wide():
		return x.Upper().Inv().Hull(x.Lower().Inv())
	}
	// The quotient q = ⌊2ᵏ/a⌋ is at most 2^size, and has no more digits than the width of x leaves meaningful.
	a := x.near()
	size := int64(x.prec) + 2
	if x.out != 0 {
		size = min(size, int64(x.size)-int64(bits.Len64(x.out))+widthBits-3)
	}
	k := size + int64(x.size) - 1
	w := borrow()
	defer workspaces.Put(w)
	w.lo.QuoRem(w.a.Lsh(bigOne, uint(k)), a.toInt(&w.b), &w.c)
	q, above := nat(w.lo.Bits()), uint64(w.c.Sign())

	// The upper end 2ᵏ/a is at most q + above. The lower end 2ᵏ/(a + out) is at least (2ᵏ/a)(1 − out/a), which rises
	// with 2ᵏ/a, and so is at least q − q·out/a. The last term is below 2^(widthBits − 2) by the choice of size.
	n, exp := a.leading()
	below := q.above().times(reach{x.out, 0}).over(n, exp).in(0)
	z.neg = x.neg
	z.setRounded(q.sub(q, nat{big.Word(below)}.trimmed()), reach{below + above, 0}, -k-x.exp, x.prec)
	return z
}

// Div encloses x/y.
func (x Big) Div(y Big) Big { return x.Mul(y.Big(uint(max(x.prec, y.prec))).Inv()) }
