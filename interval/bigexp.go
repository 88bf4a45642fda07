package interval

import (
	"math/big"
	"math/bits"
)

// Exp encloses eˣ. Beyond the exponent range it is [0, tiny] or undefined.
func (x Big) Exp() Big {
	switch {
	case !x.Defined():
		return x
	case x.isZero():
		return x.FromFloat(1)
	case x.width != 0 && x.exp+int64(bits.Len64(x.width)) > -20: // the width may pass 2⁻²⁰
		return x.Lower().Exp().Hull(x.Upper().Exp())
	case x.Log2Above() > 62 && x.lo.Sign() > 0:
		return Big{}
	case x.Log2Above() > 62: // x ≤ −2⁶⁰, so eˣ < 2^−2⁶⁰
		return Big{width: 1, exp: -1 << 60, prec: x.prec}
	}
	table := expTableFor(x.prec)
	places := table.prec
	w := borrow()
	r, spread, scratch, word := &w.a, &w.b, &w.c, &w.d
	x.bounds(r, spread, -int64(places))
	spread.Sub(spread, r)

	// The lower end of x is whole + digit/256 + r, with the first two looked up and 0 ≤ r < 2⁻⁸.
	digitsAbove := scratch.Rsh(r, places-lookedUp)
	r.Sub(r, word.Lsh(digitsAbove, places-lookedUp))
	whole := word.Rsh(digitsAbove, lookedUp).Int64()
	digit := digitsAbove.Sub(digitsAbove, word.Lsh(word, lookedUp)).Uint64()

	// Across the spread b of x, the factor eʳ grows by at most b·e^(r+b) ≤ b(1 + 2⁻⁷), as r + b < 2⁻⁸ + 2⁻¹⁹.
	lo, width := &w.lo, &w.hi
	shortfall := table.smallExp(lo, r, scratch, word)
	width.SetUint64(shortfall)
	width.Add(width, spread)
	width.Add(width, shiftUp(spread, 7))
	y := w.spanning(-int64(places), places)

	y = table.times(y, digit, -lookedUp/8, false)
	y = table.times(y, uint64(max(whole, -whole)), 0, whole < 0)
	return y.Big(x.prec)
}

// lookedUp is how many bits after the point come from the table of exponentials.
const lookedUp = 8

// smallExp sets y at or below eʳ, for 0 ≤ r < 2⁻⁸, and returns a bound on the shortfall. All are in units of
// 2^−t.prec, and r is overwritten.
//
// It takes factors 1 + d·2⁻ˢ out of eʳ, six bits at a time, which leaves the series few terms. Such a factor costs
// a product by one word, where a tabulated exponential would cost a long one.
func (t *expTable) smallExp(y, r, spare, word *big.Int) (shortfall uint64) {
	// Before each level, r·2ˢ < levelDigits. Taking d = ⌊r·2ˢ⌋ − 1, if that is positive, keeps r above 0 even though the
	// logarithm is rounded up. What is left is below (2 + ⅛)·2⁻ˢ, as ln(1 + h) ≥ h − h²/2.
	var digits [maxLevels]uint8
	for level := range t.logs {
		if d := spare.Rsh(r, t.prec-levelShift(level)).Uint64(); d > 1 {
			digits[level] = uint8(d - 1)
			r.Sub(r, t.log(level, digits[level]))
		}
	}
	shortfall = expSeries(y, r, t.prec, levelShift(len(t.logs)-1)-2)
	for level, d := range digits[:len(t.logs)] {
		spare.Mul(y, word.SetUint64(uint64(d)))
		spare.Rsh(spare, levelShift(level))
		y.Add(y, spare)
	}
	// A level loses 1 unit in the shift and 2 in its logarithm, and all the factors together are below 1 + 2⁻⁷.
	return (shortfall + 3*uint64(len(t.logs))) * 2
}
