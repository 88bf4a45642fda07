package interval

import "math/bits"

// reach is n·2^exp: a bound from above on a width or a size, to about a word. Every operation on it rounds up.
type reach struct {
	n   uint64 // below 2⁶³
	exp int64
}

// widthBits is how many bits of a width are kept. A uint64 then has room for a sum of four, each rounded up.
const widthBits = 60

// top is an exponent with r < 2^top. For 0 it is below that of any number.
func (r reach) top() int64 {
	if r.n == 0 {
		return -3 * maxExp
	}
	return r.exp + int64(bits.Len64(r.n))
}

// in is ⌈r/2^unit⌉, for a unit that is at least top − 63.
func (r reach) in(unit int64) uint64 {
	if unit <= r.exp || r.n == 0 {
		return r.n << (uint(r.exp-unit) % wordBits)
	}
	return (r.n-1)>>(uint(min(unit-r.exp, wordBits-1))%wordBits) + 1
}

// plus is in the coarser of the two units, or in twice that.
func (r reach) plus(s reach) reach {
	if r.n == 0 || s.n != 0 && r.exp < s.exp {
		r, s = s, r
	}
	r.n += s.in(r.exp)
	if r.n >= 1<<63 {
		return reach{(r.n + 1) / 2, r.exp + 1}
	}
	return r
}

func (r reach) times(s reach) reach {
	hi, lo := bits.Mul64(r.n, s.n)
	return reachOf(hi, lo, r.exp+s.exp)
}

// over bounds r/(n·2^exp), for 0 < n < 2⁶³.
func (r reach) over(n uint64, exp int64) reach {
	if r.n == 0 {
		return r
	}
	// With its top bit set, the divisor is above the high word of the dividend.
	up, down := bits.LeadingZeros64(r.n)-1, bits.LeadingZeros64(n)
	q, _ := bits.Div64(r.n<<up, 0, n<<down)
	return reach{q/4 + 1, r.exp - exp - int64(up) + int64(down) - wordBits + 2}
}

// reachOf bounds (hi·2⁶⁴ + lo)·2^exp, for hi < 2⁶².
func reachOf(hi, lo uint64, exp int64) reach {
	if hi == 0 && lo < 1<<62 {
		return reach{lo, exp}
	}
	drop := uint(bits.Len64(hi) + 2) // which leaves at most 62 bits, and is itself at most 64
	n := hi<<(wordBits-drop) | lo>>drop
	if lo<<(wordBits-drop) != 0 {
		n++
	}
	return reach{n, exp + int64(drop)}
}

// leading is the top 62 bits of an x of that size in bits, or all of it: n·2^exp ≤ x < (n + 1)·2^exp.
func (x nat) leading(size int64) (n uint64, exp int64) {
	exp = max(size-62, 0)
	i := int(exp >> 6)
	return uint64(straddle(x.word(i), x.word(i+1), uint(exp))), exp
}

// above bounds an x of that size in bits.
func (x nat) above(size int64) reach {
	n, exp := x.leading(size)
	if x.losesBits(exp) {
		n++
	}
	return reach{n, exp}
}

// floatUp bounds r·2^scale from above.
func (r reach) floatUp(scale int64) float64 {
	return scaledUp(floatAbove(int64(r.n)), int(r.exp+scale))
}

// floatAbove is the least float at or above n, for |n| < 2⁶³ − 2¹⁰.
func floatAbove(n int64) float64 {
	f := float64(n)
	return above(f, float64(n-int64(f)))
}
