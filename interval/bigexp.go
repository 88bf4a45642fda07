package interval

import (
	"math/big"
	"math/bits"
	"sync"
)

// Exp encloses eˣ. Beyond the exponent range it is [0, tiny] or undefined.
func (x Big) Exp() (z Big) {
	z.setExp(&x)
	return z
}

// LogisticTail encloses 1/(1 + eˣ), with side 0. If x is certainly negative it encloses 1 less that, which is the
// smaller, with side 1. That is most of a round of OMWU, and one call spares the copies between its steps.
func (x Big) LogisticTail() (z Big, side int) {
	if _, upper := x.signs(); upper < 0 {
		x.neg, side = false, 1
	}
	var odds, sum Big
	one := Big{short: [shortWords]big.Word{1}, size: 1, prec: x.prec}
	odds.setExp(&x)
	sum.setSum(&odds, &one, false)
	z.setInv(&sum)
	if z.prec == 0 { // eˣ has overflowed, or is so wide that the sum reaches 0. The tail lies between 0 and e⁻ˣ.
		z = x.Neg().Exp().Hull(x.FromFloat(0))
	}
	return z, side
}

func (z *Big) setExp(x *Big) {
	spread, top := reach{x.width(), x.exp}, x.top()
	switch {
	case x.prec == 0:
		return
	case x.isZero():
		*z = x.FromFloat(1)
		return
	case spread.top() > -20:
		*z = x.Lower().Exp().Hull(x.Upper().Exp())
		return
	case top > 62 && !x.neg:
		return
	case top > 62: // x ≤ −2⁶⁰, so eˣ < 2^−2⁶⁰
		*z = Big{out: 1, exp: -1 << 60, prec: x.prec}
		return
	}
	// The guard bits hold the losses below: one that grows with |x|, and one that grows with the precision.
	guard := max(top+3, 2*int64(bits.Len32(x.prec))-4, 12)
	table, s := expTableFor(int64(x.prec)+guard), expSpaces.Get().(*expSpace)
	twos := table.reduce(s, x)
	// r falls short by at most 1 + 2·|twos| units. As eʳ < 3, that costs under 8·(1 + |twos|).
	width := reach{table.smallExp(s)/8 + 1 + 1 + uint64(max(twos, -twos)), 3}
	y := s.y.trimmed()
	if spread.n != 0 {
		// A spread b < 2⁻²⁰ raises eʳ by under b(1 + 2⁻²⁰) times itself, or b(1 + 2⁻¹⁹) times its lower bound.
		rise := y.above(y.bitLen()).times(spread)
		rise.n += rise.n>>19 + 1
		width = width.plus(rise)
	}
	z.setRounded(y, width, twos-table.places(), x.prec)
	expSpaces.Put(s)
}

// expSpace holds the temporaries of an exponential. Its numbers are in units of the table's last word.
type expSpace struct {
	r, y, sum, product nat
	powers             []nat
}

var expSpaces = sync.Pool{New: func() any { return new(expSpace) }}

// reduce writes the lower end of x, with |x| < 2⁶¹, as twos·ln 2 + r. It sets s.r below r by at most 1 + 2·|twos| units,
// as that is how far it rounds x and ln 2.
//
// twos comes from the leading word of ln 2, which is off by 2⁻⁶⁴. As |twos| < 2⁶², that leaves 0 ≤ r < ln 2 + ¼ < 1.
func (t *expTable) reduce(s *expSpace, x *Big) (twos int64) {
	beyond := x.back // how far the lower end is from near
	if x.neg {
		beyond = x.out
	}
	s.product = s.product.sized(len(x.near()) + 1)
	s.product.setPlus(x.near(), uint(beyond))
	r := s.r.sized(t.words + 1)
	r.fill(s.product, x.exp+t.places())
	whole, fraction, leading := uint(r[t.words]), uint(r[t.words-1]), uint(t.logTwoBelow[t.words-1])

	// The words before the point cancel, so they are left out.
	s.r = r[:t.words]
	if x.neg || x.back != 0 {
		k, _ := bits.Div(whole, fraction, leading)
		s.r.complement() // −⌊|x|⌋ − 1, which is at or below x
		mulRow(s.r, t.logTwoBelow, k+1)
		return -int64(k + 1)
	}
	k, _ := bits.Div(whole, fraction, leading+1)
	mulRow(s.r, t.minusLogTwoAbove, k)
	return int64(k)
}

// smallExp sets s.y at or below eʳ, for 0 ≤ r < 1, and returns a bound on the shortfall. It overwrites s.r.
//
// y starts as the exponential of the first digit of r. Then factors 1 + h move from eʳ to y, which leaves the series
// few terms. Such a factor costs a product by one word, where a second tabulated exponential would cost a long one.
func (t *expTable) smallExp(s *expSpace) (shortfall uint64) {
	top, shift := &s.r[t.words-1], uint(wordBits-t.digitBits)
	first := int(*top >> shift)
	t.need(first)
	s.y = append(s.y[:0], t.entry(first)...) // below 3 throughout, so it has one word before the point
	*top &= 1<<shift - 1

	var factors uint64
	for word := 1; word <= t.series.cleared; word++ {
		factors += t.clearWord(s.r, s.y, word)
		s.r = s.r[:len(s.r)-1]
	}
	shortfall = t.series.multiply(s)

	// The first digit loses 2 units. A factor loses 2 in its logarithm, and 2 in the words that its product leaves out.
	// All that multiplies a loss afterwards is below e.
	return (2 + 4*factors + shortfall) * 3
}

// clearWord takes ln(1 + h) from r and multiplies y by 1 + h, for the leading digit h of r, until the top word of r
// is 0. That is the given word after the point. As ln(1 + h) is below h by far more than its rounding, r stays above 0.
func (t *expTable) clearWord(r, y nat, word int) (factors uint64) {
	top, digitBits := &r[len(r)-1], uint(t.digitBits)%wordBits
	place := (word - 1) * wordBits / t.digitBits << digitBits // the entry for a digit of 0
	for shift := wordBits - digitBits; shift < wordBits; shift -= digitBits {
		for digit := *top >> shift; digit != 0; digit = *top >> shift {
			t.need(place + int(digit))
			moveFactor(r, t.entry(place+int(digit)), y, uint(digit<<shift), word)
			factors++
		}
		place += 1 << digitBits
	}
	return factors
}

// moveFactor takes log from r, and adds y·n/2^(64·words) to y. That product leaves out the words that add under 2 units.
// One loop does both, so that their carries overlap in time. r has as many words as that product keeps.
func moveFactor(r, log, y nat, n uint, words int) {
	carry, _ := bits.Mul(uint(y[words-1]), n)
	var borrow uint
	log, low, high := log[:len(r)], y[:len(r)], y[words:][:len(r)]
	for i, w := range r {
		var difference uint
		difference, borrow = bits.Sub(uint(w), uint(log[i]), borrow)
		r[i] = big.Word(difference)
		low[i], carry = mulAdd(uint(high[i]), n, uint(low[i]), carry)
	}
	y[len(r):].addWord(carry)
}
