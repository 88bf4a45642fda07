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
	case x.width != 0 && x.exp+int64(bits.Len64(x.width)) > -20:
		return x.Lower().Exp().Hull(x.Upper().Exp())
	case x.Log2Above() > 62 && x.lo.Sign() > 0:
		return Big{}
	case x.Log2Above() > 62: // x ≤ −2⁶⁰, so eˣ < 2^−2⁶⁰
		return Big{width: 1, exp: -1 << 60, prec: x.prec}
	}
	// The lower end of x is n + d/256 + r, with n and d looked up and 0 ≤ r < 2⁻⁸.
	table := expTableFor(x.prec)
	point := table.prec
	w := borrow()
	x.bounds(&w.a, &w.b, -int64(point))
	w.b.Sub(&w.b, &w.a)
	w.c.Rsh(&w.a, point-lookedUp)
	w.a.Sub(&w.a, w.d.Lsh(&w.c, point-lookedUp))
	n := w.d.Rsh(&w.c, lookedUp).Int64()
	digits := w.c.Sub(&w.c, w.d.Lsh(&w.d, lookedUp)).Uint64()

	// Across the width b of x, the factor eʳ grows by at most b·e^(r+b) ≤ b(1 + 2⁻⁷), as r + b < 2⁻⁸ + 2⁻¹⁹.
	shortfall := table.smallExp(&w.lo, &w.a, &w.c, &w.d)
	w.hi.Add(w.hi.Add(w.hi.SetUint64(shortfall), &w.b), shiftUp(w.c.Set(&w.b), 7))
	y := table.times(w.spanning(-int64(point), point), digits, -lookedUp/8, false)
	return table.times(y, uint64(max(n, -n)), 0, n < 0).Big(x.prec)
}

// lookedUp is how many bits after the point come from the table of exponentials.
const lookedUp = 8

// smallExp sets y at or below eʳ, for 0 ≤ r < 2⁻⁸, and returns a bound on the shortfall. All are in units of
// 2^−t.prec, and r is overwritten.
//
// It takes factors 1 + d·2⁻ˢ out of eʳ, six bits at a time, which leaves the series few terms. Such a factor costs
// a product by one word, where a tabulated exponential would cost a long one.
func (t *expTable) smallExp(y, r, spare, word *big.Int) (shortfall uint64) {
	// Before each level, r·2ˢ < 137. Taking d = ⌊r·2ˢ⌋ − 1, if that is positive, keeps r above 0 even though the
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
		y.Add(y, spare.Rsh(spare.Mul(y, word.SetUint64(uint64(d))), levelShift(level)))
	}
	// A level loses 1 unit in the shift and 2 in its logarithm, and all the factors together are below 1 + 2⁻⁷.
	return (shortfall + 3*uint64(len(t.logs))) * 2
}
