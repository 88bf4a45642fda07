package interval

import (
	"math"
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
	return expSeries{words, cleared, n, int(math.Sqrt(float64(n)/2)) + 1}
}

// sum sets s.y at or below eʳ, and returns a bound on the shortfall.
//
// It is Horner's rule in rᵐ over blocks of m terms (rectangular splitting), so most terms cost a product by one
// word. A block that starts at term k is scaled by rᵏ in the end, so it works with k·cleared fewer words.
func (e expSeries) sum(s *expSpace) (shortfall uint64) {
	// Every step below rounds down. Each power falls short by at most 2 units.
	m := e.block
	for len(s.powers) <= m {
		s.powers = append(s.powers, nil)
	}
	powers := s.powers
	powers[0] = powers[0].shifted(nat{1}, int64(e.words*wordBits))
	powers[1] = append(powers[1][:0], s.r...)
	for i := 2; i <= m; i++ {
		s.product = s.product.mul(powers[i/2], powers[i-i/2])
		powers[i] = append(powers[i][:0], s.product.from(e.words)...)
	}

	// The running value is y/den. Divisions wait until den fills a word.
	y, den := s.y[:0], uint(1)
	for k, i := e.terms, (e.terms-1)%m; k > 0; k, i = k-1, i-1 {
		if i < 0 { // a new block
			i = m - 1
			s.product = s.product.mul(y, powers[m].from((k-m)*e.cleared))
			y = append(y[:0], s.product.from(e.words-k*e.cleared)...)
		}
		if over, _ := bits.Mul(den, uint(k)); over != 0 {
			y, den = y.divWord(den), 1
		}
		den *= uint(k)
		y = y.addMul(powers[i].from((k-1-i)*e.cleared), den)
	}
	s.y = y.divWord(den)

	// In its block's units, a term loses 3 in its power and 1 in a division, and a change of block loses 7 as
	// the running value is below 2. Later steps never enlarge a loss, since r < 2^−(64·cleared). The last
	// division and the tail add 1 each.
	return uint64(11*e.terms + 2)
}
