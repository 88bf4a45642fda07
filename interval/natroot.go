package interval

import (
	"math"
	"math/big"
	"math/bits"
)

// twiceRoot is 2·⌊√x⌋, for an x of 2n words whose top one is in [2⁶⁰, 2⁶²). It leaves x − ⌊√x⌋² in x.
//
// It finds one word of the root s at a time, as in long division. With B = 2⁶⁴, the next word q is the largest for which
// (sB + q)² fits, and it takes q·(2sB + q) from the remainder.
func (z nat) twiceRoot(x nat) nat {
	n := len(x) / 2
	z = z.sized(2*n + 1)
	twice, product := z[:n], z[n:]
	s, remainder := wordRoot(uint(x[2*n-1]), uint(x[2*n-2]))
	twice[n-1], x[2*n-1], x[2*n-2] = big.Word(2*s), 0, big.Word(remainder)

	for j := n - 2; j >= 0; j-- {
		// The remainder is at most 2s, so with its next two words it has one more than 2sB.
		r, d := x[2*j:n+j+1], twice[j:]
		top := len(d)
		d[0] = 0
		q := quotientWord(uint(r[top]), uint(r[top-1]), uint(r[top-2]), uint(d[top-1]), uint(d[top-2]))
		d[0] = big.Word(q)
		clear(product[:len(d)])
		product[len(d)] = big.Word(mulRow(product, d, q))
		negative := subRow(r, product[:len(r)]) != 0
		d.addWord(q)
		for negative { // s² − (s − 1)² = 2s − 1
			d.subWord(1)
			negative = !r.setShiftedSum(r, d, 0, false)
			d.subWord(1)
		}
	}
	return twice
}

// wordRoot is s = ⌊√x⌋ and x − s², for x = hi·2⁶⁴ + lo and hi in [2⁶⁰, 2⁶²).
func wordRoot(hi, lo uint) (s, remainder uint) {
	// A step of Newton's method never ends below the root, and from 52 bits it ends at most 1 above.
	guess := uint(math.Sqrt(float64(hi)) * (1 << 32))
	quotient, _ := bits.Div(hi, lo, guess)
	for s = guess/2 + quotient/2 + guess&quotient&1; ; s-- {
		squareHi, squareLo := bits.Mul(s, s)
		if squareHi < hi || squareHi == hi && squareLo <= lo {
			return s, lo - squareLo // which is at most 2s, and so fits a word
		}
	}
}
