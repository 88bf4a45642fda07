package interval

import (
	"math/bits"
	"sync"
)

// Exp encloses eˣ. Beyond the exponent range it is [0, tiny] or undefined.
func (x Big) Exp() (z Big) {
	spread := reach{x.width(), x.exp}
	switch {
	case x.prec == 0:
		return z
	case x.isZero():
		return x.FromFloat(1)
	case spread.top() > -20:
		return x.Lower().Exp().Hull(x.Upper().Exp())
	case x.top() > 62 && !x.neg:
		return z
	case x.top() > 62: // x ≤ −2⁶⁰, so eˣ < 2^−2⁶⁰
		return Big{out: 1, exp: -1 << 60, prec: x.prec}
	}
	// The guard bits hold the losses below: one that grows with |x|, and a few hundred units.
	table, s := expTableFor(int64(x.prec)+max(x.top()+3, 12)), expSpaces.Get().(*expSpace)
	if x.width() != 0 {
		x = x.Lower()
	}
	twos := table.reduce(s, &x)
	// r falls short by at most 1 + 2·|twos| units. As eʳ < 3, that costs under 3 + 2³·|twos|.
	width := reach{table.smallExp(s) + 3, 0}.plus(reach{uint64(max(twos, -twos)), 3})
	if spread.n != 0 {
		// A spread b < 2⁻²⁰ raises eʳ by under b(1 + 2⁻²⁰) times itself, or b(1 + 2⁻¹⁹) times its lower bound.
		width = width.plus(s.y.above().times(spread).times(reach{1<<19 + 1, -19}))
	}
	z.setRounded(s.y, width, twos-table.places(), x.prec)
	expSpaces.Put(s)
	return z
}

// expSpace holds the temporaries of an exponential. Its numbers are in units of the table's last word.
type expSpace struct {
	r, y, product nat
	powers        []nat
	factors       []expFactor
}

var expSpaces = sync.Pool{New: func() any { return new(expSpace) }}

// expFactor is 1 + n/2^(64·words).
type expFactor struct {
	n     uint
	words int
}

// reduce writes a point x, with |x| < 2⁶¹, as twos·ln 2 + r. It sets s.r below r by at most 1 + 2·|twos| units, as
// that is how far it rounds x and ln 2.
//
// twos comes from the leading word of ln 2, which is off by 2⁻⁶⁴. As |twos| < 2⁶², that leaves 0 ≤ r < ln 2 + ¼ < 1.
func (t *expTable) reduce(s *expSpace, x *Big) (twos int64) {
	size := s.r.shifted(x.near(), x.exp+t.places())
	whole, fraction, leading := uint(size.word(t.words)), uint(size.word(t.words-1)), uint(t.logTwoBelow[t.words-1])
	if x.neg {
		k, _ := bits.Div(whole, fraction, leading)
		s.product = s.product[:0].addMul(t.logTwoBelow, k+1)
		size = size.add(size, nat{1})
		s.r = size.sub(s.product, size)
		return -int64(k + 1)
	}
	k, _ := bits.Div(whole, fraction, leading+1)
	s.product = s.product[:0].addMul(t.logTwoAbove, k)
	s.r = size.sub(size, s.product)
	return int64(k)
}

// smallExp sets s.y at or below eʳ, for 0 ≤ r < 1, and returns a bound on the shortfall. It overwrites s.r.
//
// It takes factors 1 + h out of eʳ, where h is the start of the leading byte of r, which leaves the series few terms. Such a
// factor costs a product by one word, where a tabulated exponential would cost a long one.
func (t *expTable) smallExp(s *expSpace) (shortfall uint64) {
	// As ln(1 + h) is below h by far more than its rounding, r stays above 0.
	r, factors := s.r, s.factors[:0]
	for len(r) > t.words-t.cleared {
		words, top := t.words-len(r)+1, uint(r[len(r)-1])
		shift := uint(bits.Len(top)-1) & (wordBits - 8)
		place, digit := 8*words-int(shift/8), top>>shift
		digit &= t.kept(place) << bits.Len(digit) >> 8
		factors = append(factors, expFactor{digit << shift, words})
		subRow(r, r, t.log(place, uint8(digit))[:len(r)])
		r = r.trimmed()
	}
	s.r, s.factors = r, factors
	shortfall = t.series.sum(s)

	y := s.y // below 3 throughout, so it has one word before the point
	for _, f := range factors {
		carry, _ := bits.Mul(uint(y[f.words-1]), f.n)
		y[len(y)-f.words:].carryIn(mulRow(y, y[f.words:], f.n, carry))
	}
	// A factor loses under 2 units in the words that its product leaves out, and 2 in its logarithm. All that
	// multiplies a loss afterwards is below e.
	return (shortfall + 4*uint64(len(factors))) * 3
}
