package interval

import (
	"math"
	"math/big"
	"math/bits"
	"sync"
)

// expSeries sets lo at or below eʳ, for 0 ≤ r < 2^−small ≤ 2⁻⁸, and returns a bound on the shortfall. All are in
// units of 2^−places.
//
// It is Horner's rule in rᵐ over blocks of m terms (rectangular splitting), so most terms cost a product by one
// word. A block that starts at term k is scaled by rᵏ in the end, so it works with k·small fewer bits.
func expSeries(lo, r *big.Int, places, small uint) (shortfall uint64) {
	// The terms from n on sum to less than 2rⁿ/n! ≤ 2^−places.
	n := uint(1)
	for gained := small; gained <= places; gained += small + uint(bits.Len(n)-1) {
		n++
	}
	m := uint(math.Sqrt(float64(n)/2)) + 1

	// Every step below rounds down. Each power falls short by at most 2 units.
	s := seriesSpaces.Get().(*seriesSpace)
	defer seriesSpaces.Put(s)
	for uint(len(s.powers)) <= m {
		s.powers = append(s.powers, new(big.Int))
	}
	powers, term, product, word := s.powers, &s.term, &s.product, &s.word
	powers[0].Lsh(bigOne, places)
	powers[1].Set(r)
	for i := uint(2); i <= m; i++ {
		product.Mul(powers[i/2], powers[i-i/2])
		powers[i].Rsh(product, places)
	}

	// The running value is lo/den. Divisions wait until den fills a word.
	lo.SetInt64(0)
	den := uint64(1)
	for k := n; k > 0; k-- {
		i := (k - 1) % m
		dropped := (k - 1 - i) * small
		if i == m-1 && k < n {
			term.Rsh(powers[m], dropped)
			product.Mul(lo, term)
			lo.Rsh(product, places-dropped-m*small)
		}
		if over, _ := bits.Mul64(den, uint64(k)); over != 0 {
			lo.QuoRem(lo, word.SetUint64(den), term)
			den = 1
		}
		den *= uint64(k)
		term.Rsh(powers[i], dropped)
		product.Mul(term, word.SetUint64(den))
		lo.Add(lo, product)
	}
	lo.QuoRem(lo, word.SetUint64(den), term)

	// In its block's units, a term loses 3 in its power and 1 in a division, and a change of block loses 7 as
	// the running value is below 2. Later steps never enlarge a loss, since rᵐ < 2^−(m·small). The last
	// division and the tail add 1 each.
	return uint64(11*n + 2)
}

type seriesSpace struct {
	powers              []*big.Int
	term, product, word big.Int
}

var seriesSpaces = sync.Pool{New: func() any { return new(seriesSpace) }}
