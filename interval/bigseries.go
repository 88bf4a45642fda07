package interval

import (
	"math"
	"math/big"
	"math/bits"
)

// expSeries is the Taylor series of eʳ, for an r with that many words after the point, of which the first cleared are 0.
type expSeries struct {
	words, cleared int
	terms, block   int
}

func newExpSeries(words, cleared int) expSeries {
	// The terms from n on sum to less than 2rⁿ/n!, which is at most a unit.
	n, small := 1, cleared*wordBits
	for gained := small; gained <= words*wordBits; gained += small + bits.Len(uint(n)) - 1 {
		n++
	}
	return expSeries{words, cleared, n, int(math.Sqrt(float64(n)/2) + 0.5)}
}

// fewTerms are quicker one by one than in blocks.
const fewTerms = 4

// multiply takes s.y, which is below 3, to y·eʳ or below. The shortfall is at most 3 times what it returns.
func (e expSeries) multiply(s *expSpace) (shortfall uint64) {
	if e.terms > fewTerms {
		shortfall = e.sum(s)
		s.y.add(s.quotientOfProduct(s.y, s.sum, e.words))
		return shortfall + uint64(e.words)
	}
	// Each term is the one before times r/k. It loses words units in the product, 1 in the division, and under 1 through
	// the one before, as r is tiny. The tail is at most y units.
	term := s.y
	for k := 1; k < e.terms; k++ {
		term = s.quotientOfProduct(term, s.r, e.words)
		s.product, s.sum = s.sum, s.product // so the next product leaves this term alone
		if k > 1 {
			term.divWord(uint(k))
		}
		s.y.add(term)
	}
	return uint64((e.words+2)*e.terms + 1)
}

// sum sets s.sum at or below eʳ − 1. It returns a bound on the shortfall.
//
// It is Horner's rule in rᵐ over blocks of m terms (rectangular splitting), so most terms cost a product by one
// word. A block that starts at term k is scaled by rᵏ in the end, so it works with k·cleared fewer words.
func (e expSeries) sum(s *expSpace) (shortfall uint64) {
	m := e.block
	for len(s.powers) <= m {
		s.powers = append(s.powers, nil)
	}
	powers := s.powers
	powers[1] = s.r
	for i := 2; i <= m; i++ {
		powers[i] = append(powers[i][:0], s.quotientOfProduct(powers[i/2], powers[i-i/2], e.words)...)
	}

	// The running value is y/den. Divisions wait until den nearly fills a word. Term k − 1 is power i of its block.
	i := (e.terms-2)%m + 1
	s.sum = s.sum.sized(e.words + 1)
	clear(s.sum)
	dropped := (e.terms - 1 - i) * e.cleared
	y, den := s.sum[dropped:], uint(1)
	for k := e.terms; k > 0; k, i = k-1, i-1 {
		if i < 0 { // a new block
			i, dropped = m-1, dropped-m*e.cleared
			product := s.quotientOfProduct(y, powers[m].from(dropped), len(y)-1)
			y = s.sum[dropped:]
			clear(y[copy(y, product):])
		}
		if over, _ := bits.Mul(den, 2*uint(k)); over != 0 {
			y.divWord(den)
			den = 1
		}
		if k < e.terms { // the first term needs no divisor
			den *= uint(k)
		}
		if i == 0 {
			y[len(y)-1] += big.Word(den)
		} else {
			power := powers[i].from(dropped)
			y[len(power):].addWord(mulRow(y, power, den))
		}
	}
	y[e.words] -= big.Word(den)
	s.sum = y.trimmed()
	s.sum.divWord(den)

	// Every step rounds down. A product loses at most words units, and as r is tiny, a power loses one more.
	// In its block's units, a term loses words + 2 in its power and 1 in a division. A change of block loses words in
	// its product and twice words + 2 in its power, as the running value is below 2. Later steps never enlarge a
	// loss, since r < 2^−(64·cleared). The last division and the tail add 1 each.
	return uint64((4*e.words+7)*e.terms + 2)
}

// quotientOfProduct is x·y without its last words, of which there is at least one. It is short by at most that many
// units, and lasts until the next call.
func (s *expSpace) quotientOfProduct(x, y nat, words int) nat {
	s.product = s.product.mulHigh(x, y, words-1)
	return s.product.from(1)
}
